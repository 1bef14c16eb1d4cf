//! The players of one game. They move at random, resume after any break, and send again what it swallowed.

mod dialogue;

use std::future::pending;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use oddclusters_engine::{Game, random_move};
use oddclusters_protocol::{History, Refusal, RoomId, Seat};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::link::Link;
use super::player::{Player, Progress, Stage};
use super::witness::Witness;
use super::{Plan, Tally};

/// One room, from its clients' side. Its sockets are served only while one of its methods is awaited.
pub(crate) struct Room {
    plan: Arc<Plan>,
    id: Option<RoomId>,
    players: Vec<Player>,
    witness: Witness,
    rng: Xoshiro256PlusPlus,
    tally: watch::Sender<Tally>,
    /// An update that one player has had. The other's copy need only be the same bytes.
    checked: Option<(Utf8Bytes, Progress)>,
    /// The latest `unavailable`, and when to try again.
    rest: Option<(Refusal, Instant)>,
}

impl Room {
    /// How long anything may take, outages included.
    pub(super) const PATIENCE: Duration = Duration::from_secs(60);

    /// Creates a room, and seats its players. Its number picks their nodes, and seeds their moves.
    pub(crate) async fn open(plan: Arc<Plan>, number: usize, tally: watch::Sender<Tally>) -> anyhow::Result<Self> {
        let game = Game::new(plan.create.game.as_deref().unwrap_or_default().parse()?, plan.create.turns);
        let witness = Witness { game, pending: None, computer: plan.has_computer().then_some(Seat::Second) };
        let node = |seat| number + usize::from(plan.is_apart && seat == Seat::Second);
        let people = Seat::BOTH.into_iter().filter(|&seat| Some(seat) != witness.computer);
        let players = people.map(|seat| Player::new(seat, Link::new(plan.addresses.clone(), node(seat)))).collect();
        let rng = Xoshiro256PlusPlus::seed_from_u64(number as u64);
        let mut room = Self { plan, id: None, players, witness, rng, tally, checked: None, rest: None };
        room.enter().await?;
        Ok(room)
    }

    /// The ID that the server gave it.
    pub(crate) fn id(&self) -> RoomId {
        self.id.expect("an open room has had a welcome")
    }

    /// Takes the same players to a stored copy of their room.
    pub(crate) fn rename(&mut self, id: RoomId, plan: Arc<Plan>) {
        self.players.iter_mut().for_each(|player| player.link = Link::new(plan.addresses.clone(), 0));
        (self.id, self.plan) = (Some(id), plan);
    }

    /// Whether the game has ended.
    pub(crate) fn is_over(&self) -> bool {
        self.witness.to_move().is_none()
    }

    /// Gives every player a new socket, and waits until each is in the room and up to date.
    pub(crate) async fn enter(&mut self) -> anyhow::Result<()> {
        self.leave();
        self.players.iter_mut().for_each(|player| player.link.dial(None));
        self.settle(|_| {}).await
    }

    /// Closes the sockets.
    pub(crate) fn leave(&mut self) {
        for player in &mut self.players {
            player.link.hang_up();
            (player.stage, player.sent) = (Stage::Away, None);
        }
    }

    /// Makes one move, and waits until all have seen it. Returns when the opponent had it, or the computer's reply came.
    pub(crate) async fn play(&mut self) -> anyhow::Result<Option<Instant>> {
        let mover = self.witness.to_move().context("the game is over")?;
        let (listener, news) = if self.plan.has_computer() { (mover, 2) } else { (mover.other(), 1) };
        let (awaited, mut heard_at) = (self.witness.moves() + news, None);
        self.witness.pending = random_move(self.witness.game.position(), &mut self.rng);
        self.settle(|room| {
            if room.players[listener as usize].has_seen(awaited) {
                heard_at.get_or_insert_with(Instant::now);
            }
        })
        .await?;
        self.tally.send_modify(|tally| tally.moves += 1);
        Ok(heard_at)
    }

    /// Keeps the players connected until something else completes.
    pub(crate) async fn idle<T>(&mut self, until: impl Future<Output = T>) -> anyhow::Result<T> {
        let mut until = pin!(until);
        loop {
            if let Some(outcome) = self.serve(&mut until).await? {
                return Ok(outcome);
            }
        }
    }

    /// Proves that each token still opens the position that was seen, and that the stored moves are the seen ones.
    pub(crate) async fn prove(&mut self) -> anyhow::Result<()> {
        self.enter().await?;
        let (id, addresses, mut stored) = (self.id(), &self.plan.addresses, Vec::new());
        loop {
            let path = format!("/api/v1/rooms/{id}/moves?from={}&limit={}", stored.len(), History::MAX_PAGE);
            let mut answer = addresses.get(0, &path).await;
            for node in 1..addresses.count() {
                if answer.is_err() {
                    answer = addresses.get(node, &path).await;
                }
            }
            let page: History = serde_json::from_str(&answer?)?;
            stored.extend(page.moves.iter().map(|made| made.square));
            if page.moves.is_empty() || stored.len() >= page.total as usize {
                break;
            }
        }
        let seen = self.witness.game.moves();
        ensure!(stored == seen, "Room {id} has stored {stored:?}, but its players saw {seen:?}.");
        self.leave();
        Ok(())
    }

    /// Works until no move is in flight and everybody is up to date. `observe` looks on after each event.
    async fn settle(&mut self, mut observe: impl FnMut(&Self)) -> anyhow::Result<()> {
        let mut patience = pin!(sleep(Self::PATIENCE));
        loop {
            let Witness { pending, computer, .. } = self.witness;
            let is_quiet = pending.is_none() && (computer.is_none() || computer != self.witness.to_move());
            if is_quiet && self.players.iter().all(|player| player.has_seen(self.witness.moves())) {
                return Ok(());
            }
            if self.serve(&mut patience).await?.is_some() {
                let mut facts: Vec<_> = self.players.iter().map(Player::to_string).collect();
                facts.extend(self.rest.iter().map(|(refusal, _)| refusal.to_string()));
                return Err(self.blame(anyhow!("stuck for {:?}: {}", Self::PATIENCE, facts.join("; "))));
            }
            observe(self);
        }
    }

    /// Says what is due, and then deals with one event, unless `other` completes first.
    async fn serve<T>(&mut self, other: impl Future<Output = T>) -> anyhow::Result<Option<T>> {
        let rests_until = self.rest.as_ref().map(|(_, until)| *until);
        if rests_until.is_none() {
            for index in 0..self.players.len() {
                if let Some(message) = self.next_message(index) {
                    self.players[index].link.send(&message).await;
                }
            }
        }
        let (first, rest) = self.players.split_first_mut().expect("a room has a player");
        let second = async {
            match rest {
                [second] => second.link.hear().await,
                _ => pending().await,
            }
        };
        let (index, heard) = tokio::select! {
            biased;
            outcome = other => return Ok(Some(outcome)),
            heard = first.link.hear() => (0, heard),
            heard = second => (1, heard),
            () = async { sleep_until(rests_until.unwrap_or_else(Instant::now)).await }, if rests_until.is_some() => {
                self.rest = None;
                return Ok(None);
            }
        };
        self.take(index, heard).map(|()| None).map_err(|error| self.blame(error))
    }

    /// Names the room in an error.
    fn blame(&self, error: anyhow::Error) -> anyhow::Error {
        error
            .context(self.id.map_or_else(|| "A room could not be created".to_owned(), |id| format!("Room {id} failed")))
    }
}
