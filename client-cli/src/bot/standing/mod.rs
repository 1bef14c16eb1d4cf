//! `bot` with no room: a bot's account that waits in the lobby, takes challenges and rematches, and plays many games.
//!
//! The server's list of the account's games is the only memory. Whenever that list or a job changes, the bot compares
//! the two and starts what is missing. So a restart of either side, or a game that somebody else set up, needs no code
//! of its own.

mod jobs;

use std::collections::HashSet;
use std::future::pending;
use std::num::NonZeroUsize;

use futures_util::StreamExt;
use futures_util::future::LocalBoxFuture;
use futures_util::stream::FuturesUnordered;
use oddclusters_protocol::{Create, First, GameSummary, RoomId, Status, TimeControl, Topic};

use self::jobs::{Jobs, Outcome};
use super::table::say;
use super::{Bot, Dialect, Program, gtp};
use crate::client::{Client, NewGame, OpponentChoice};
use crate::error::Error;
use crate::net::{ListEvent, Subscriptions};
use crate::session::Session;
use crate::text::wording;

/// What a standing bot takes on.
#[derive(Clone, Debug)]
pub struct StandingTerms {
    /// The ID of the only game to play. Without one it plays all, and waits in the lobby with the first.
    pub game: Option<String>,
    /// With so many games under way, it takes no more.
    pub max_games: NonZeroUsize,
}

/// The bot's room in the lobby.
enum LobbyRoom {
    None,
    Opening,
    Open(Box<Session>),
}

/// A standing bot's rooms, and the jobs that attend to them.
struct Standing<'a> {
    context: Jobs<'a>,
    /// The only game to accept, if there is one.
    game: Option<&'a str>,
    max_games: usize,
    /// The options of its room in the lobby.
    options: Create,
    /// The account's challenges and unfinished games. `None` while the server is out of reach.
    listed: Option<Vec<GameSummary>>,
    lobby_room: LobbyRoom,
    jobs: FuturesUnordered<LocalBoxFuture<'a, Outcome>>,
    /// The rooms that count towards the limit: those with a game being played, or a rematch being accepted.
    playing: HashSet<RoomId>,
    /// The rooms that the list may still show, but that need no job: they have ended, or are being called off.
    settled: HashSet<RoomId>,
}

/// Stands until the bot's session ends. It fails at once unless a bot's account is signed in, and the program runs.
pub(crate) async fn stand(client: &Client, program: &Program, terms: &StandingTerms) -> Result<(), Error> {
    let advice = "A bot with no room needs a bot's account: make one with `oddclusters login --sign-up --bot`.";
    let account = client.account().ok_or_else(|| Error::Other(advice.into()))?;
    let game = terms.game.as_deref().or((program.dialect == Dialect::Gtp).then_some(gtp::Engine::GAME));
    if let Some(reason) = game.and_then(|game| program.dialect.unsupported_reason(game)) {
        return Err(Error::Other(reason));
    }
    let cannot_play = |fault| Error::Other(format!("No seat was taken. The program {fault}"));
    Bot::start_checked(program).await.map_err(cannot_play)?.shut_down().await;

    let mut standing = Standing {
        context: Jobs { client, account: &account, program },
        game,
        max_games: terms.max_games.get(),
        options: lobby_options(client, game),
        listed: None,
        lobby_room: LobbyRoom::None,
        jobs: FuturesUnordered::new(),
        playing: HashSet::new(),
        settled: HashSet::new(),
    };
    let mut lists = Subscriptions::open(account.endpoint(), vec![Topic::Boards], client.settings.heartbeat);
    // The first list shows that the server is up, so a bot may be started before it.
    standing.on_list(next_list(&mut lists).await?);
    if !client.accounts_at(&account.server).await?.bot {
        return Err(Error::Other(format!("{} is a person's account. {advice}", account.player)));
    }
    say(&format!("{} is standing on {}.", account.player, account.server));
    standing.run(lists).await
}

/// Waits for the first list of games, and says so if the server is out of reach meanwhile.
async fn next_list(lists: &mut Subscriptions) -> Result<Vec<GameSummary>, Error> {
    loop {
        match lists.next().await {
            ListEvent::Games(list) => return Ok(list.games),
            ListEvent::Lost(cause) => say(&wording::lost(&cause)),
            ListEvent::Failed(error) => return Err(error),
            _ => {}
        }
    }
}

/// The options of the room in the lobby: the usual clock and match length, unrated so that a guest can join.
fn lobby_options(client: &Client, only: Option<&str>) -> Create {
    let games = client.backend.games();
    let game = games.iter().find(|game| only.is_none_or(|id| game.game == id)).cloned().unwrap_or_default();
    let mut new = NewGame::new(&game, &client.settings.preferences);
    new.set_opponent(OpponentChoice::Public);
    new.set_first(First::Random);
    let mut options = new.options().clone();
    options.clock = Some(TimeControl::QUICK);
    options
}

impl Standing<'_> {
    /// Starts the jobs that are due, and waits for the next change, until the session ends.
    async fn run(&mut self, mut lists: Subscriptions) -> Result<(), Error> {
        loop {
            self.start_due_jobs();
            tokio::select! {
                event = lists.next() => match event {
                    ListEvent::Games(list) => {
                        if self.listed.is_none() {
                            say("Connected again.");
                        }
                        self.on_list(list.games);
                    }
                    ListEvent::Lost(cause) => {
                        say(&wording::lost(&cause));
                        self.listed = None;
                    }
                    ListEvent::Failed(error) => return Err(error),
                    _ => {}
                },
                Some(outcome) = self.jobs.next() => self.on_outcome(outcome)?,
                taken = end_of_wait(&mut self.lobby_room) => {
                    self.lobby_room = LobbyRoom::None;
                    if let Some(room) = taken {
                        self.attend(room);
                    }
                }
            }
        }
    }

    /// Takes in a new list of the account's games.
    fn on_list(&mut self, games: Vec<GameSummary>) {
        self.settled.retain(|room| games.iter().any(|game| game.room == *room));
        self.listed = Some(games);
    }

    /// Takes in the end of a job, and starts any that follows from it.
    fn on_outcome(&mut self, outcome: Outcome) -> Result<(), Error> {
        match outcome {
            Outcome::Opened(session) => self.lobby_room = LobbyRoom::Open(session),
            Outcome::NotOpened => self.lobby_room = LobbyRoom::None,
            Outcome::Left(room) => {
                self.playing.remove(&room);
                self.settled.remove(&room);
            }
            Outcome::Closed(room) => self.settle(room),
            Outcome::Ended(table) => {
                self.settle(table.session.room.id);
                if table.session.room.state.tournament.is_none() {
                    self.jobs.push(Box::pin(jobs::await_offer(table)));
                }
            }
            Outcome::Offered(table) => {
                let accepts = self.has_capacity();
                if accepts {
                    self.playing.insert(table.session.room.id);
                }
                self.jobs.push(Box::pin(jobs::answer_offer(table, accepts)));
            }
            Outcome::Rematched(room, rematch) => {
                self.settle(room);
                if let Some(rematch) = rematch {
                    self.attend(rematch);
                }
            }
            Outcome::SignedOut(error) => return Err(error),
        }
        Ok(())
    }

    /// Starts a job for each listed room that needs one: games that have begun first, and then challenges, the oldest
    /// first. If there is capacity left, it keeps a room open in the lobby.
    fn start_due_jobs(&mut self) {
        let Some(mut listed) = self.listed.clone() else { return };
        listed.retain(|game| !self.playing.contains(&game.room) && !self.settled.contains(&game.room));
        listed.sort_by_key(|game| (game.is_challenge(), game.created_at));
        for game in &listed {
            if game.is_challenge() && self.game.is_some_and(|only| game.game != only) {
                self.call_off(game.room);
            } else if self.is_due(game) {
                self.attend(game.room);
            }
        }
        if !self.has_capacity() && matches!(self.lobby_room, LobbyRoom::Open(_)) {
            self.lobby_room = LobbyRoom::None;
        }
        let own = match &self.lobby_room {
            // The list may show the new room before its ID is known here.
            LobbyRoom::Opening => return,
            LobbyRoom::Open(session) => Some(session.room.id),
            LobbyRoom::None => None,
        };
        let is_stale = |game: &&GameSummary| game.status == Status::Waiting && game.invitation.is_none();
        for stale in listed.iter().filter(is_stale).filter(|game| Some(game.room) != own) {
            self.call_off(stale.room);
        }
        if own.is_none() && self.has_capacity() {
            self.lobby_room = LobbyRoom::Opening;
            self.jobs.push(Box::pin(self.context.open(self.options.clone())));
        }
    }

    /// Whether to enter a listed room now. A game whose clock runs cannot wait for capacity, nor can a move in a
    /// tournament. A game in which the bot has both seats is never played.
    fn is_due(&self, game: &GameSummary) -> bool {
        let is_under_way = game.status == Status::Playing && game.seats.len() == 1;
        let is_urgent = is_under_way && game.clock.is_some() && (game.awaits_player() || game.time_left_ms.is_some());
        let is_awaited_in_tournament = is_under_way && game.tournament.is_some() && game.awaits_player();
        is_urgent
            || is_awaited_in_tournament
            || self.has_capacity() && (game.is_challenge() || is_under_way && game.awaits_player())
    }

    /// Whether another game may be taken on.
    fn has_capacity(&self) -> bool {
        self.playing.len() < self.max_games
    }

    /// Starts to play in a room, unless a job does already or its game has ended.
    fn attend(&mut self, room: RoomId) {
        if !self.settled.contains(&room) && self.playing.insert(room) {
            self.jobs.push(Box::pin(self.context.attend(room)));
        }
    }

    /// Starts to decline a challenge, or to withdraw a room.
    fn call_off(&mut self, room: RoomId) {
        self.settled.insert(room);
        self.jobs.push(Box::pin(self.context.call_off(room)));
    }

    /// Notes that a room needs nothing more.
    fn settle(&mut self, room: RoomId) {
        self.playing.remove(&room);
        self.settled.insert(room);
    }
}

/// Waits until the room in the lobby no longer waits, and returns its ID if a game has begun there. With no such room,
/// this never completes. It is safe to cancel.
async fn end_of_wait(lobby_room: &mut LobbyRoom) -> Option<RoomId> {
    let LobbyRoom::Open(session) = lobby_room else { return pending().await };
    while session.room.state.status == Status::Waiting {
        session.next().await.ok()?;
    }
    (session.room.state.status == Status::Playing).then_some(session.room.id)
}
