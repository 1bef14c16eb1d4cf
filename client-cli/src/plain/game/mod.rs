//! The dialogue of one game: when to read a line, and when to listen to the server.

mod commands;
mod help;
mod history;
mod input;
mod notices;
mod prompt;
mod type_ahead;

use std::ops::ControlFlow::{Break, Continue};
use std::pin::pin;

use futures_util::FutureExt;

use self::input::Input;
use self::type_ahead::TypeAhead;
use super::challenge;
use super::console::Console;
use crate::client::{Client, NewGame};
use crate::deadline::until;
use crate::error::Error;
use crate::net::TournamentAddress;
use crate::session::{Room, Session};
use crate::text::Narrator;

/// Where a player goes from a game.
pub(crate) enum Departure {
    /// They have left it, or it is over and leads nowhere.
    Left,
    /// Back to the standings of this tournament, whose game has ended.
    ToTournament(TournamentAddress),
}

/// Plays or watches until the game ends or the player leaves.
pub(crate) async fn play(client: Client, console: &mut Console, session: Session) -> Result<Departure, Error> {
    challenge::listen(&client, console);
    let mut dialogue = Dialogue {
        client,
        console,
        session,
        question: None,
        type_ahead: TypeAhead::default(),
        is_reminded: false,
        next_level: None,
        has_told_ratings: false,
    };
    let played = dialogue.run().await;
    dialogue.session.prepare_to_leave().await;
    let left = dialogue.leave();
    played.and(left)?;
    Ok(dialogue.tournament_to_return_to().map_or(Departure::Left, Departure::ToTournament))
}

/// A question that the next line answers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// The column, after this row.
    Column(u8),
    LeaveOrResign,
    ReallyResign,
}

/// One game's dialogue, and that of its rematches.
struct Dialogue<'a> {
    client: Client,
    console: &'a mut Console,
    session: Session,
    question: Option<Question>,
    type_ahead: TypeAhead,
    /// Whether the player has been told, since this step began, that the game can be ended by agreement.
    is_reminded: bool,
    /// The game that `next` starts, after a win against the computer.
    next_level: Option<NewGame>,
    /// Whether the player has been told what this game's result did to the ratings.
    has_told_ratings: bool,
}

/// Tells of a room at this console. A script's first game names the seats, as its counts do, and never says "you".
fn narrator<'a>(room: &'a Room, console: &Console) -> Narrator<'a> {
    Narrator { is_personal: console.is_interactive() || room.state.series.is_some(), ..Narrator::of(room) }
}

impl Dialogue<'_> {
    /// Handles the server's notices and the player's lines as they come, until the player leaves, or a script's or a
    /// tournament's game ends.
    async fn run(&mut self) -> Result<(), Error> {
        let streams = self.client.surroundings.streams.clone();
        let mut interrupted = pin!(streams.interrupted());
        // Ctrl-C is caught only from the first poll, which must come before the first prompt.
        if interrupted.as_mut().now_or_never().is_some() {
            return Ok(());
        }
        self.introduce().await?;
        let is_interactive = self.console.is_interactive();
        while is_interactive && self.tournament_to_return_to().is_none() || self.session.room.state.result.is_none() {
            let flow = if let Some(line) = self.next_line() {
                self.execute(&line).await?
            } else {
                self.prompt()?;
                let wants_line = self.wants_line();
                let give_up = self.session.room.lost_at.zip(self.console.patience()).map(|(at, wait)| at + wait);
                tokio::select! {
                    biased;
                    () = &mut interrupted => Break(()),
                    notice = self.session.next() => Continue(self.show_notice(notice?).await?),
                    line = self.console.line(), if wants_line => match line? {
                        Some(line) => Continue(self.queue(line)?),
                        None => Break(()),
                    },
                    () = until(self.type_ahead.leave_at()) => Break(()),
                    () = until(give_up) => {
                        return Err(Error::Other("The server did not come back. Resume later.".into()));
                    }
                }
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The tournament that the player attends, once its game in this room has ended.
    fn tournament_to_return_to(&self) -> Option<TournamentAddress> {
        let room = &self.session.room;
        room.tournament().filter(|it| room.state.result.is_some() && self.console.attended == Some(it.id))
    }

    /// Whether to read a line now. A terminal is always read, and a script only on its turn or to answer an offer.
    fn wants_line(&self) -> bool {
        let is_asked = self.session.room.own_turn().is_some() || self.session.room.offer_to_answer().is_some();
        self.console.is_interactive() || is_asked && !self.session.is_busy() && self.type_ahead.is_empty()
    }

    /// Adds a typed line to those that wait to be executed.
    fn queue(&mut self, line: String) -> Result<(), Error> {
        let is_quit = Input::parse(&line, None, &self.session.room.description) == Ok(Input::Quit);
        if self.type_ahead.push(line, is_quit) {
            return Ok(());
        }
        self.console.say("Too many lines are waiting, so that one is dropped.")
    }

    /// The oldest waiting line, once no earlier request is outstanding. A script's move also waits for its turn.
    fn next_line(&mut self) -> Option<String> {
        let session = &self.session;
        if self.console.is_interactive() {
            return self.type_ahead.pop_if(|_| !session.expects_update());
        }
        let is_move =
            |line: &str| Input::parse(line, None, &session.room.description).is_ok_and(|input| input.is_move());
        self.type_ahead.pop_if(|line| !session.is_busy() && (session.room.own_turn().is_some() || !is_move(line)))
    }

    /// Leaves the room for that of another session, and shows that.
    async fn switch_to(&mut self, session: Session) -> Result<(), Error> {
        std::mem::replace(&mut self.session, session).save_seat()?;
        self.console.say("")?;
        self.introduce().await
    }

    /// Stores how the game stands, and prints how to come back to one that is unfinished.
    fn leave(&mut self) -> Result<(), Error> {
        let saved = self.session.save_seat();
        self.console.draw("")?;
        for line in &self.client.leaving_message(&self.session) {
            self.console.say(line)?;
        }
        saved
    }
}
