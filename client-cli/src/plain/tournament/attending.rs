//! The dialogue of somebody who attends a tournament: it waits for each round, plays their game, and shows the standings.
//!
//! A script is read only on its turn in a game, and is told only what does not depend on timing.

use std::ops::ControlFlow::{self, Break, Continue};
use std::pin::pin;
use std::time::Duration;

use oddclusters_protocol::{Code, RoomId, Topic, TournamentId};
use tokio::time::{Instant, sleep};

use super::input::{Input, advice};
use super::report;
use crate::client::{Client, Followed, Role, RoomRequest, TournamentChange};
use crate::command::Login;
use crate::deadline::until;
use crate::error::Error;
use crate::net::{ListEvent, RoomAddress, Subscriptions};
use crate::plain::console::Console;
use crate::plain::game::{Departure, play};
use crate::plain::{challenge, login};
use crate::text::wording;

/// Follows a tournament and plays the player's games in it, until it is over or they leave.
pub(crate) async fn attend(client: &Client, console: &mut Console, id: TournamentId, role: Role) -> Result<(), Error> {
    let player = client.account().map(|account| account.player);
    let followed = Followed::new(client.tournament(id).await?, player, Instant::now());
    report::heading(client, console, &followed.tournament)?;
    let mut attendee = Attendee { client, console, followed, played: None, told: None };
    if role == Role::Entrant && !attendee.followed.is_over() && !attendee.followed.is_entered() {
        let entered = attendee.enter().await;
        attendee.go_on_after(entered)?;
    }
    challenge::listen(client, attendee.console);
    let outcome = attendee.run().await;
    attendee.console.attended = None;
    outcome.and_then(|()| attendee.leave())
}

/// What ends a wait between games.
enum Next {
    /// The player's own game is due in this room.
    Play(RoomId),
    /// They have asked for another room.
    Visit(RoomRequest),
    /// Who is signed in may have changed, so the tournament is to be followed afresh.
    Resubscribe,
    Leave,
}

/// How far a tournament has got, as far as that calls for telling the player.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stage {
    round: u32,
    is_round_over: bool,
    is_entered: bool,
}

/// Somebody who attends a tournament.
struct Attendee<'a> {
    client: &'a Client,
    console: &'a mut Console,
    followed: Followed,
    /// The room of their latest game. For a moment after its end, the tournament still lists it with no result.
    played: Option<RoomId>,
    /// The stage that they were last told of.
    told: Option<Stage>,
}

impl Attendee<'_> {
    /// How many lines of the standings are printed without being asked for.
    const LEADERS: usize = 10;

    /// Waits and plays in turn, until the tournament is over or the player leaves.
    async fn run(&mut self) -> Result<(), Error> {
        loop {
            self.console.attended = Some(self.followed.id());
            let flow = match self.wait().await? {
                Next::Play(room) => self.play_own_game(room).await?,
                Next::Visit(request) => Continue(self.visit(request).await?),
                Next::Resubscribe => Continue(()),
                Next::Leave => Break(()),
            };
            if flow.is_break() {
                return Ok(());
            }
        }
    }

    /// Follows the tournament and obeys a person's lines, until there is a room to enter or nothing to wait for.
    async fn wait(&mut self) -> Result<Next, Error> {
        let client = self.client;
        let topics = vec![Topic::Tournament(self.followed.id())];
        let mut lists = Subscriptions::open(client.tournament_server()?, topics, client.settings.heartbeat);
        let mut interrupted = pin!(client.surroundings.streams.interrupted());
        let mut lost_at = None;
        let is_interactive = self.console.is_interactive();
        loop {
            let give_up = lost_at.zip(self.console.patience()).map(|(at, wait): (Instant, _)| at + wait);
            let next = tokio::select! {
                biased;
                () = &mut interrupted => Some(Next::Leave),
                event = lists.next() => self.on_event(event, &mut lost_at).await?,
                line = self.console.line(), if is_interactive && self.told.is_some() => match line? {
                    Some(line) => self.execute(&line).await?,
                    None => Some(Next::Leave),
                },
                () = until(give_up) => {
                    return Err(Error::Other("The server did not come back. Run the same command later.".into()));
                }
            };
            if let Some(next) = next {
                return Ok(next);
            }
            if is_interactive && self.told.is_some() && !self.console.is_prompting() {
                self.console.prompt("Tournament:")?;
            }
        }
    }

    /// Takes in what the subscription reports, and tells the player what is new. `lost_at` is when the connection broke.
    async fn on_event(&mut self, event: ListEvent, lost_at: &mut Option<Instant>) -> Result<Option<Next>, Error> {
        match event {
            ListEvent::Tournament(tournament) => self.followed.update(*tournament, Instant::now()),
            ListEvent::Entrant(entrant) => self.followed.update_entrant(*entrant),
            ListEvent::Lost(cause) => {
                *lost_at = Some(Instant::now());
                return self.console.explain(&wording::lost(&cause)).map(|()| None);
            }
            ListEvent::NoTournament(refusal) => return Err(refusal.into()),
            ListEvent::Failed(error) => return Err(error),
            ListEvent::Lobby(_) | ListEvent::Games(_) => return Ok(None),
        }
        if lost_at.take().is_some() {
            self.console.say("Connected again.")?;
        }
        match self.followed.own_room() {
            Some(room) if self.played == Some(room) => Ok(None),
            Some(room) => Ok(Some(Next::Play(room))),
            None if self.followed.is_over() || self.is_script_out() => {
                self.show_standings().await?;
                self.console.say("")?;
                self.show_news().map(|()| Some(Next::Leave))
            }
            None => self.show_stage().map(|()| None),
        }
    }

    /// Whether this is a script whose player has been withdrawn, and so has nothing to wait for.
    fn is_script_out(&self) -> bool {
        !self.console.is_interactive() && self.followed.own_standing().is_some_and(|own| own.withdrawn.is_some())
    }

    /// Tells the player how things stand, if the tournament has moved on since they were last told.
    fn show_stage(&mut self) -> Result<(), Error> {
        let followed = &self.followed;
        let summary = &followed.tournament.summary;
        let is_round_over = followed.tournament.unfinished == 0;
        let stage = Stage { round: summary.round, is_round_over, is_entered: followed.is_entered() };
        let before = self.told.replace(stage);
        if before == Some(stage) {
            return Ok(());
        }
        if !self.console.is_interactive() {
            if before.is_some_and(|before| before.round == stage.round) || stage.round >= summary.planned_rounds.max(1)
            {
                return Ok(());
            }
            return self.console.say(&format!("Waiting for round {}.", stage.round + 1));
        }
        if let Some(round) = followed.round() {
            if !is_round_over {
                report::round(self.console, round, followed.tournament.summary.status)?;
            }
            report::standings(self.console, &followed.standings(Self::LEADERS), followed.player.as_deref())?;
        }
        self.console.say("")?;
        self.show_news()?;
        self.console.explain(&advice(&self.followed))
    }

    /// Says how far the tournament has got, and where the player stands.
    fn show_news(&mut self) -> Result<(), Error> {
        self.console.explain(&self.followed.progress(Instant::now()))?;
        self.followed.own_news().map_or(Ok(()), |news| self.console.explain(&news))
    }

    /// Prints all of the standings.
    async fn show_standings(&mut self) -> Result<(), Error> {
        self.complete().await?;
        report::standings(self.console, &self.followed.standings(usize::MAX), self.followed.player.as_deref())
    }

    /// Prints all of the latest round's pairings.
    async fn show_pairings(&mut self) -> Result<(), Error> {
        self.complete().await?;
        match self.followed.round() {
            Some(round) => report::round(self.console, round, self.followed.tournament.summary.status),
            None => self.console.say("No round has begun."),
        }
    }

    /// Fetches the whole tournament, if what is held leaves some of it out.
    async fn complete(&mut self) -> Result<(), Error> {
        if self.followed.omitted() > 0 {
            self.followed.update(self.client.tournament(self.followed.id()).await?, Instant::now());
        }
        Ok(())
    }

    /// Does what a person's line says. A failure is explained, and the dialogue goes on.
    async fn execute(&mut self, line: &str) -> Result<Option<Next>, Error> {
        let mut next = None;
        let done = match Input::parse(line) {
            None => self.console.explain(&advice(&self.followed)),
            Some(Input::Blank) => Ok(()),
            Some(Input::Standings) => self.show_standings().await,
            Some(Input::Pairings) => self.show_pairings().await,
            Some(Input::Watch(board)) => self.board(board).await.map(|address| {
                next = Some(Next::Visit(RoomRequest::Watch(address)));
            }),
            Some(Input::Enter) => {
                next = Some(Next::Resubscribe);
                self.told = None;
                self.enter().await
            }
            Some(Input::Withdraw) => self.change(TournamentChange::Withdraw(None)).await,
            Some(Input::Next) => {
                self.change(TournamentChange::StartRound(self.followed.tournament.summary.round + 1)).await
            }
            Some(Input::Answer(answer)) => {
                next = challenge::answer_latest(self.client, self.console, answer).await?.map(Next::Visit);
                Ok(())
            }
            Some(Input::Quit) => return Ok(Some(Next::Leave)),
        };
        self.go_on_after(done).map(|()| next)
    }

    /// Explains a failure to a person, who can then go on. A script stops at it.
    fn go_on_after(&mut self, outcome: Result<(), Error>) -> Result<(), Error> {
        match outcome {
            Err(error) if self.console.is_interactive() && !matches!(error, Error::Output(_)) => {
                self.client.forget_ended_session(&error);
                self.console.explain(&error.to_string())
            }
            outcome => outcome,
        }
    }

    /// Enters the player. A person who is not signed in is first asked to sign in or up.
    async fn enter(&mut self) -> Result<(), Error> {
        if self.client.account().is_none() && self.console.is_interactive() {
            let has_account =
                self.console.confirm("Entrants sign in. Do you have an account on this server?", false).await?;
            login(self.client, self.console, Login { is_new: !has_account, ..Login::default() }).await?;
            challenge::listen_afresh(self.client, self.console);
        }
        self.followed.player = self.client.account().map(|account| account.player);
        self.change(TournamentChange::Enter(None)).await
    }

    /// Changes the tournament, and says so.
    async fn change(&mut self, change: TournamentChange) -> Result<(), Error> {
        self.console.say(&self.client.change_tournament(self.followed.id(), change).await?)
    }

    /// The address of the game at a board of the latest round.
    async fn board(&mut self, board: u32) -> Result<RoomAddress, Error> {
        self.complete().await?;
        let room = self.followed.pairings().iter().find(|it| it.board == board).and_then(|it| it.room);
        let none = || Error::Other(format!("This round has no game at board {board}. Type pairings for the list."));
        Ok(self.address(room.ok_or_else(none)?))
    }

    /// The address of one of the tournament's rooms.
    fn address(&self, room: RoomId) -> RoomAddress {
        RoomAddress { room, server: self.client.lasting_server(), code: None }
    }

    /// Takes the player to their board. The dialogue ends if they leave before the game does.
    async fn play_own_game(&mut self, room: RoomId) -> Result<ControlFlow<()>, Error> {
        const RETRY: Duration = Duration::from_secs(1);
        let session = match self.client.join(&self.address(room)).await {
            Ok(session) => session,
            // The game has ended already.
            Err(Error::RoomFull { .. }) => {
                self.played = Some(room);
                return Ok(Continue(()));
            }
            Err(error) if is_passing(&error) => {
                sleep(RETRY).await;
                return Ok(Continue(()));
            }
            Err(error) => return Err(error),
        };
        self.played = Some(room);
        self.told = None;
        if self.client.settings.preferences.bell {
            self.console.ring()?;
        }
        self.console.say("")?;
        Ok(match play(self.client.clone(), self.console, session).await? {
            Departure::Left => Break(()),
            Departure::ToTournament(_) => Continue(()),
        })
    }

    /// Watches or plays in another room, and then goes on with the tournament.
    async fn visit(&mut self, request: RoomRequest) -> Result<(), Error> {
        self.told = None;
        let visited = match self.client.enter(request).await {
            Ok(session) => play(self.client.clone(), self.console, session).await.map(drop),
            Err(error) => Err(error),
        };
        self.go_on_after(visited)
    }

    /// Tells a player who leaves while they are still entered what that means, and how to come back.
    fn leave(&mut self) -> Result<(), Error> {
        self.console.draw("")?;
        if !self.followed.is_entered() {
            return Ok(());
        }
        let id = self.followed.id();
        let link = self.client.id_or_link(id, self.client.tournament_server()?.url.tournament_link(id));
        self.console.say("You are still entered, and forfeit any game that you miss. To return:")?;
        self.console.say(&format!("  {} join {link}{}", self.client.settings.program, self.client.settings.options))
    }
}

/// Whether a failure to enter a room is the server's being away or busy.
fn is_passing(error: &Error) -> bool {
    match error {
        Error::Refused(why) => matches!(why.code, Code::Unavailable | Code::RateLimited),
        error => matches!(error, Error::Unreachable { .. } | Error::ServerAway { .. } | Error::Lost { .. }),
    }
}
