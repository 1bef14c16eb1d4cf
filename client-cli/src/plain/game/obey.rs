//! What each typed line does.

use std::ops::ControlFlow::{self, Break, Continue};

use oddclusters_protocol::{Square, Status};

use super::input::Input;
use super::prompt::Question;
use super::{Dialogue, help};
use crate::session::{Action, Attendance, Session};
use crate::{Error, save};

/// Whether the dialogue goes on.
type Flow = Result<ControlFlow<()>, Error>;

impl Dialogue<'_> {
    /// Does what a line says.
    pub(super) async fn obey(&mut self, line: &str) -> Flow {
        let question = self.question.take();
        let row = match question {
            Some(Question::Column(row)) => Some(row),
            Some(question) => return self.confirm(question, &line.to_lowercase()),
            None => None,
        };
        let Session { state, description: game, seats, lost_at, .. } = &self.session;
        let can_resign =
            self.console.is_interactive() && state.status == Status::Playing && !seats.is_empty() && lost_at.is_none();
        match Input::parse(line, row, game) {
            Ok(Input::Blank) if state.result.is_some() && self.session.offer_to_answer().is_none() => {
                return Ok(Break(()));
            }
            Ok(Input::Blank) => self.question = question,
            Ok(Input::Help) => help::show(self.console, game)?,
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
            Ok(Input::Save(file, format)) => {
                match save::game(&*self.client.backend, &self.session.past(), &file, format).await {
                    Ok(()) => self.console.say(&format!("Saved to {}.", file.display()))?,
                    Err(error) => self.console.explain(&error.to_string())?,
                }
            }
            Ok(Input::Quit) if can_resign => self.question = Some(Question::LeaveOrResign),
            Ok(Input::Quit) => return Ok(Break(())),
            Ok(Input::Row(row)) if self.session.own_turn().is_some() => self.question = Some(Question::Column(row)),
            Ok(Input::Row(row)) => {
                let obstacle = self.session.obstacle(&Action::Place(Square::new(row, 0)));
                self.console.say(obstacle.unwrap_or("It is not your turn."))?;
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
            (_, "r" | "resign") | (Question::ReallyResign, "y" | "yes") => self.act(Action::Resign)?,
            (Question::LeaveOrResign, "s" | "stay") | (Question::ReallyResign, _) => {}
            _ => self.question = Some(question),
        }
        Ok(Continue(()))
    }

    /// Acts, or says why not. A person is not left to wait on a broken link, though a script is.
    fn act(&mut self, action: Action) -> Result<(), Error> {
        if self.console.is_interactive() && self.session.lost_at.is_some() && self.session.obstacle(&action).is_none() {
            return self.console.say("That must wait until the connection is back. You can quit, and resume later.");
        }
        self.session.act(action).or_else(|why| self.console.explain(&why.to_string()))
    }
}
