//! What each typed line does.

use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;

use oddclusters_protocol::{Name, Square, Status};

use super::Question;
use super::input::Input;
use super::{Dialogue, help};
use crate::client::Saved;
use crate::error::Error;
use crate::plain::challenge::{self, Answer};
use crate::session::{Action, Attendance, Room};
use crate::storage::Format;

/// Whether the dialogue goes on.
type Flow = Result<ControlFlow<()>, Error>;

impl Dialogue<'_> {
    /// Does what a line says.
    pub(super) async fn execute(&mut self, line: &str) -> Flow {
        let question = self.question.take();
        let row = match question {
            Some(Question::Column(row)) => Some(row),
            Some(question) => return self.confirm(question, &line.to_lowercase()),
            None => None,
        };
        let Room { state, description: game, seats, lost_at, .. } = &self.session.room;
        let can_resign = self.console.is_interactive() && state.status == Status::Playing && !seats.is_empty();
        match Input::parse(line, row, game) {
            Ok(Input::Blank) if state.result.is_some() && self.session.room.offer_to_answer().is_none() => {
                return Ok(Break(()));
            }
            Ok(Input::Blank) => self.question = question,
            Ok(Input::Help) => help::show(self.console, &self.session.room, self.client.files().is_ok())?,
            Ok(Input::Board(None)) => {
                self.show_position()?;
                self.show_attendance(Attendance::default())?;
            }
            Ok(Input::Board(Some(moves))) => self.show_past_position(moves).await?,
            Ok(Input::Moves(first)) => self.show_moves(first).await?,
            Ok(Input::Mute(is_muted)) => {
                self.session.mute(is_muted)?;
                self.console.say(if is_muted {
                    "Chat is muted. Type unmute to see it again."
                } else {
                    "Chat is on."
                })?;
            }
            Ok(Input::Save(file, format)) => self.save(file, format).await?,
            Ok(Input::Name(name)) => self.set_name(name)?,
            Ok(Input::Challenge(answer)) => self.answer_challenge(answer).await?,
            Ok(Input::NextLevel) => self.play_next_level().await?,
            Ok(Input::Quit) if can_resign && lost_at.is_none() => self.question = Some(Question::LeaveOrResign),
            Ok(Input::Quit) => return Ok(Break(())),
            Ok(Input::Row(row)) if self.session.room.own_turn().is_some() => {
                self.question = Some(Question::Column(row));
            }
            Ok(Input::Row(row)) => {
                let refusal_reason = self.session.room.refusal_reason(&Action::Place(Square::new(row, 0)));
                self.console.say(refusal_reason.unwrap_or("It is not your turn."))?;
            }
            Ok(Input::Act(Action::Resign)) if can_resign => self.question = Some(Question::ReallyResign),
            Ok(Input::Act(action)) => self.act(action)?,
            Err(advice) => self.console.explain(&advice)?,
        }
        Ok(Continue(()))
    }

    /// Takes the answer to a question about resigning. Only a clear word resigns.
    fn confirm(&mut self, question: Question, answer: &str) -> Flow {
        match (question, answer) {
            (Question::LeaveOrResign, "" | "l" | "leave" | "later") | (_, "q" | "quit" | "exit") => {
                return Ok(Break(()));
            }
            (Question::LeaveOrResign, "r") => self.question = Some(Question::ReallyResign),
            (_, "resign") | (Question::ReallyResign, "y" | "yes") => self.act(Action::Resign)?,
            (Question::LeaveOrResign, "s" | "stay") | (Question::ReallyResign, _) => {}
            _ => self.question = Some(question),
        }
        Ok(Continue(()))
    }

    /// Saves the game in a file. A player who has no files gets it printed, and need name none.
    async fn save(&mut self, file: PathBuf, format: Format) -> Result<(), Error> {
        if file.as_os_str().is_empty() && self.client.files().is_ok() {
            return self.console.explain(match format {
                Format::Record => "Name the file too, as in: save my-game.pgn",
                Format::Transcript => "Name the file too, as in: transcript my-game.txt",
            });
        }
        match self.client.save_game(&self.session.history(), file, format).await {
            Ok(Saved::InFile(file)) => self.console.say(&format!("Saved to {}.", file.display())),
            Ok(Saved::AsText { text, link }) => {
                text.lines().try_for_each(|line| self.console.say(line))?;
                link.map_or(Ok(()), |link| self.console.say(&format!("Copy that, or download the game from {link}")))
            }
            Err(error) => self.console.explain(&error.to_string()),
        }
    }

    /// Names the player. At one keyboard, that is the one to move, or else the other.
    fn set_name(&mut self, name: Name) -> Result<(), Error> {
        match self.session.room.unnamed_seats().first() {
            Some(&seat) => self.act(Action::SetName(seat, name)),
            None => self.console.say("No name can be given here. For your next game, use --name."),
        }
    }

    /// Starts the game at the next level that has been offered, and remembers that level.
    async fn play_next_level(&mut self) -> Result<(), Error> {
        let Some(next) = self.next_level.clone() else {
            return self.console.say("The next level is offered once you have beaten the computer.");
        };
        match self.client.enter(next.request()).await {
            Ok(session) => {
                self.client.remember(&next)?;
                self.switch_to(session).await
            }
            Err(error) => self.console.explain(&error.to_string()),
        }
    }

    /// Answers the latest challenge. Accepting it leaves this room, and says how to come back.
    async fn answer_challenge(&mut self, answer: Answer) -> Result<(), Error> {
        let Some(request) = challenge::answer_latest(&self.client, self.console, answer).await? else { return Ok(()) };
        match self.client.enter(request).await {
            Ok(session) => {
                self.session.prepare_to_leave().await;
                self.leave()?;
                self.switch_to(session).await
            }
            Err(error) => self.console.explain(&error.to_string()),
        }
    }

    /// Sends an action, or says why not. While the connection is down it is queued, and a person is told so.
    fn act(&mut self, action: Action) -> Result<(), Error> {
        match self.session.act(action) {
            Ok(()) if self.session.is_late() => self.show_unconfirmed(),
            Ok(()) => Ok(()),
            Err(why) => self.console.explain(&why.to_string()),
        }
    }
}
