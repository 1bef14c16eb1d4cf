//! The players of one game. They move at random, resume after any disconnection, and resend a move that was lost.

mod messages;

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

use super::connection::Connection;
use super::oracle::Oracle;
use super::player::{Phase, Player, Progress};
use super::{Counts, Plan};

/// One room, from its clients' side. Its sockets are served only while one of its methods is awaited.
pub(crate) struct Room {
    plan: Arc<Plan>,
    id: Option<RoomId>,
    players: Vec<Player>,
    oracle: Oracle,
    rng: Xoshiro256PlusPlus,
    counts: watch::Sender<Counts>,
    /// The latest update checked for one player. If the other receives the same bytes, they are not checked again.
    checked: Option<(Utf8Bytes, Progress)>,
    /// The latest `unavailable`, and when to try again.
    backoff: Option<(Refusal, Instant)>,
}

impl Room {
    /// How long anything may take, outages included.
    pub(super) const TIMEOUT: Duration = Duration::from_secs(60);

    /// Creates a room, and seats its players. Its number picks their nodes, and seeds their moves.
    pub(crate) async fn open(plan: Arc<Plan>, number: usize, counts: watch::Sender<Counts>) -> anyhow::Result<Self> {
        let game = Game::new(plan.create.game.as_deref().unwrap_or_default().parse()?, plan.create.turns);
        let oracle = Oracle { game, pending: None, computer: plan.has_computer().then_some(Seat::Second) };
        let node = |seat| number + usize::from(plan.is_apart && seat == Seat::Second);
        let people = Seat::BOTH.into_iter().filter(|&seat| Some(seat) != oracle.computer);
        let player = |seat| {
            let mut connection = Connection::new(plan.addresses.clone(), node(seat));
            connection.session = plan.session(number, seat);
            Player::new(seat, connection)
        };
        let players = people.map(player).collect();
        let rng = Xoshiro256PlusPlus::seed_from_u64(number as u64);
        let mut room = Self { plan, id: None, players, oracle, rng, counts, checked: None, backoff: None };
        room.enter().await?;
        Ok(room)
    }

    /// The ID that the server gave it.
    pub(crate) fn id(&self) -> RoomId {
        self.id.expect("an open room has had a welcome")
    }

    /// Points the players at a stored copy of their room, which has another ID. Call [`Self::enter`] next.
    pub(crate) fn switch_to_copy(&mut self, id: RoomId, plan: Arc<Plan>) {
        for player in &mut self.players {
            player.connection = Connection::new(plan.addresses.clone(), 0);
        }
        self.id = Some(id);
        self.plan = plan;
    }

    /// Whether the game has ended.
    pub(crate) fn is_over(&self) -> bool {
        self.oracle.to_move().is_none()
    }

    /// Gives every player a new socket, and waits until each is in the room and up to date.
    pub(crate) async fn enter(&mut self) -> anyhow::Result<()> {
        self.leave();
        for player in &mut self.players {
            player.connection.connect(None);
        }
        self.run_until_settled(|_| {}).await
    }

    /// Closes the sockets.
    pub(crate) fn leave(&mut self) {
        for player in &mut self.players {
            player.connection.close();
            player.phase = Phase::Disconnected;
            player.sent = None;
        }
    }

    /// Makes one move, and waits until all have seen it. Returns the time at which the opponent received it, or
    /// against the computer the time at which its reply came.
    pub(crate) async fn play(&mut self) -> anyhow::Result<Option<Instant>> {
        let mover = self.oracle.to_move().context("the game is over")?;
        let (listener, moves_to_wait) = if self.plan.has_computer() { (mover, 2) } else { (mover.other(), 1) };
        self.play_until_seen_by(listener, moves_to_wait).await
    }

    /// Like [`Self::play`] between two people, but returns the time at which the mover received their own move.
    pub(crate) async fn play_timing_the_mover(&mut self) -> anyhow::Result<Option<Instant>> {
        self.play_until_seen_by(self.oracle.to_move().context("the game is over")?, 1).await
    }

    /// Makes one move, and returns the time at which `listener` had seen so many more moves.
    async fn play_until_seen_by(&mut self, listener: Seat, more_moves: u32) -> anyhow::Result<Option<Instant>> {
        let awaited = self.oracle.moves() + more_moves;
        let mut received_at = None;
        self.oracle.pending = random_move(self.oracle.game.position(), &mut self.rng);
        self.run_until_settled(|room| {
            if room.players[listener as usize].has_seen(awaited) {
                received_at.get_or_insert_with(Instant::now);
            }
        })
        .await?;
        self.counts.send_modify(|counts| counts.moves += 1);
        Ok(received_at)
    }

    /// Keeps the players connected until something else completes.
    pub(crate) async fn idle<T>(&mut self, until: impl Future<Output = T>) -> anyhow::Result<T> {
        let mut until = pin!(until);
        loop {
            if let Some(outcome) = self.step(&mut until).await? {
                return Ok(outcome);
            }
        }
    }

    /// Verifies that each token still opens the position that was seen, and that the stored moves are the seen ones.
    pub(crate) async fn verify(&mut self) -> anyhow::Result<()> {
        self.enter().await?;
        let id = self.id();
        let addresses = &self.plan.addresses;
        let mut stored = Vec::new();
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
        let seen = self.oracle.game.moves();
        ensure!(stored == seen, "Room {id} has stored {stored:?}, but its players saw {seen:?}.");
        self.leave();
        Ok(())
    }

    /// Handles events until no move is in flight and every player is up to date. `observe` is called after each event.
    async fn run_until_settled(&mut self, mut observe: impl FnMut(&Self)) -> anyhow::Result<()> {
        let mut timeout = pin!(sleep(Self::TIMEOUT));
        loop {
            let Oracle { pending, computer, .. } = self.oracle;
            let is_quiet = pending.is_none() && (computer.is_none() || computer != self.oracle.to_move());
            if is_quiet && self.players.iter().all(|player| player.has_seen(self.oracle.moves())) {
                return Ok(());
            }
            if self.step(&mut timeout).await?.is_some() {
                let mut facts: Vec<_> = self.players.iter().map(Player::to_string).collect();
                if let Some((refusal, _)) = &self.backoff {
                    facts.push(refusal.to_string());
                }
                return Err(self.name_in_error(anyhow!("stuck for {:?}: {}", Self::TIMEOUT, facts.join("; "))));
            }
            observe(self);
        }
    }

    /// Sends the messages that are due, and then handles one event. If `other` completes first, returns its output.
    async fn step<T>(&mut self, other: impl Future<Output = T>) -> anyhow::Result<Option<T>> {
        let backoff_until = self.backoff.as_ref().map(|(_, until)| *until);
        if backoff_until.is_none() {
            for index in 0..self.players.len() {
                if let Some(message) = self.next_message(index) {
                    self.players[index].connection.send(&message).await;
                }
            }
        }
        let (first, others) = self.players.split_first_mut().expect("a room has a player");
        let second = async {
            match others {
                [second] => second.connection.event().await,
                _ => pending().await,
            }
        };
        let (index, event) = tokio::select! {
            biased;
            outcome = other => return Ok(Some(outcome)),
            event = first.connection.event() => (0, event),
            event = second => (1, event),
            () = async { sleep_until(backoff_until.unwrap_or_else(Instant::now)).await }, if backoff_until.is_some() => {
                self.backoff = None;
                return Ok(None);
            }
        };
        self.handle(index, event).map_err(|error| self.name_in_error(error))?;
        Ok(None)
    }

    /// Adds the room's ID to an error.
    fn name_in_error(&self, error: anyhow::Error) -> anyhow::Error {
        error
            .context(self.id.map_or_else(|| "A room could not be created".to_owned(), |id| format!("Room {id} failed")))
    }
}
