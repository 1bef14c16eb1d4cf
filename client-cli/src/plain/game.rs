//! The dialogue of one game: what to ask, when to read, and what each line does.

use std::future::pending;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;
use std::pin::pin;
use std::time::Duration;

use oddclusters_protocol::{ClientMessage, Event, Proposal, Status};
use tokio::time::Instant;

use super::ahead::TypedAhead;
use super::console::Console;
use super::input::Input;
use super::{help, report};
use crate::book::Place;
use crate::session::{Notice, Session};
use crate::typed::{self, Typed};
use crate::{Client, Error, save, wording};

/// Plays or watches until the game ends or the player leaves.
pub(super) async fn play(client: &Client, console: &mut Console, session: Session) -> Result<(), Error> {
    let mut dialogue = Dialogue {
        client,
        console,
        session,
        question: None,
        ahead: TypedAhead::default(),
        lost_at: None,
        is_reminded: false,
    };
    let played = dialogue.converse().await;
    let left = dialogue.leave();
    played.and(left)
}

/// A question that the next line answers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// The column, after this row.
    Column(u8),
    LeaveOrResign,
    ReallyResign,
}

/// Whether the dialogue goes on.
type Flow = Result<ControlFlow<()>, Error>;

/// One game's dialogue.
struct Dialogue<'a> {
    client: &'a Client,
    console: &'a mut Console,
    session: Session,
    question: Option<Question>,
    ahead: TypedAhead,
    /// Since when the connection has been down.
    lost_at: Option<Instant>,
    /// Whether the player has been told, since this step began, that the game can be ended by agreement.
    is_reminded: bool,
}

impl Dialogue<'_> {
    /// How long a script waits for its server to come back. A person waits as long as they like.
    const SCRIPT_PATIENCE: Duration = Duration::from_secs(30);

    /// Listens to the server and to the player at once.
    async fn converse(&mut self) -> Result<(), Error> {
        self.introduce().await?;
        let mut interrupted = pin!(tokio::signal::ctrl_c());
        let is_interactive = self.console.is_interactive();
        while is_interactive || self.session.state.result.is_none() {
            let flow = if let Some(line) = self.next_line() {
                self.obey(line).await?
            } else {
                self.prompt()?;
                let wants_line = self.wants_line();
                let give_up = self.lost_at.filter(|_| !is_interactive).map(|at| at + Self::SCRIPT_PATIENCE);
                tokio::select! {
                    biased;
                    Ok(()) = &mut interrupted => Break(()),
                    notice = self.session.next() => Continue(self.tell(notice?).await?),
                    line = self.console.line(), if wants_line => match line? {
                        Some(line) => Continue(self.queue(line)?),
                        None => Break(()),
                    },
                    () = until(self.ahead.leave_at()) => Break(()),
                    () = until(give_up) => {
                        return Err(Error::Said("The server did not come back. No move is lost: resume later.".into()));
                    }
                }
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Shows the room, its players and its first board.
    async fn introduce(&mut self) -> Result<(), Error> {
        let Session { room, seats, state, description: game, .. } = &self.session;
        self.console.say(&format!("{}, room {room}", game.title))?;
        report::players(self.console, state, game, seats)?;
        if state.result.is_none() {
            if let Some(opening) = game.opening.as_ref().filter(|_| state.moves == 0) {
                self.console.explain(opening)?;
            }
            if game.agree_after.is_some() && state.turns.is_none() {
                self.console.say("With no turn limit, this game usually ends by agreement: type end to offer it.")?;
            }
            let example = typed::example(game);
            self.console.say(&match seats[..] {
                [] => "You are watching.".to_owned(),
                _ => format!("Type a move such as {example}, or help for the rules and the commands."),
            })?;
        }
        self.console.say("")?;
        report::position(self.console, state, game)?;
        if state.status == Status::Waiting && !seats.is_empty() {
            self.console.say("")?;
            report::invitation(self.console, *room, self.session.place(), &self.client.settings)?;
        }
        self.show_open_offer()?;
        self.after_change().await
    }

    /// A terminal is always listened to. A script is read only on its turn, or to answer an offer.
    fn wants_line(&self) -> bool {
        let is_asked = self.session.own_turn().is_some() || self.session.offer_to_answer().is_some();
        self.console.is_interactive() || is_asked && !self.session.is_busy() && self.ahead.is_empty()
    }

    /// Puts a line behind those that wait.
    fn queue(&mut self, line: String) -> Result<(), Error> {
        let is_quit = Input::parse(&line, None, &self.session.description) == Ok(Input::Quit);
        if self.ahead.push(line, is_quit) {
            Ok(())
        } else {
            self.console.say("Too many lines wait. That one is dropped.")
        }
    }

    /// The next line, once it overtakes nothing. A script's move also waits for its turn.
    fn next_line(&mut self) -> Option<String> {
        let session = &self.session;
        if self.console.is_interactive() {
            return self
                .ahead
                .pop_if(|_| self.lost_at.is_some() || !session.is_busy() && !session.is_computer_to_move());
        }
        let is_move = |line: &str| matches!(Input::parse(line, None, &session.description), Ok(Input::Place(_)));
        self.ahead.pop_if(|line| !session.is_busy() && (session.own_turn().is_some() || !is_move(line)))
    }

    /// Asks for whatever is needed now, unless that has been asked already.
    fn prompt(&mut self) -> Result<(), Error> {
        let Session { state, description: game, .. } = &self.session;
        let is_passing = self.lost_at.is_none() && (self.session.is_busy() || self.session.is_computer_to_move());
        if self.console.is_prompting() || !self.wants_line() || is_passing && self.question.is_none() {
            return Ok(());
        }
        let prompt = match (self.question, self.session.offer_to_answer(), self.session.own_turn()) {
            (Some(Question::Column(_)), ..) => "Col:".to_owned(),
            (Some(Question::LeaveOrResign), ..) => "Leave for later, or resign? [leave/resign/stay]".to_owned(),
            (Some(Question::ReallyResign), ..) => "Resign, and lose the game? [y/N]".to_owned(),
            _ if state.result.is_some() => "Type save FILE to keep the game, or press Enter to leave:".to_owned(),
            _ if self.lost_at.is_some() && self.console.is_interactive() => "(reconnecting)".to_owned(),
            (_, Some(offer), _) => format!("{}, accept or decline?", state.name(offer.seat.other())),
            (_, _, Some(seat)) => {
                let is_late = game.agree_after.is_some_and(|moves| state.moves >= moves) && state.turns.is_none();
                if is_late && !std::mem::replace(&mut self.is_reminded, true) {
                    self.console.say(&format!("{} moves so far. Type end to offer to stop and count.", state.moves))?;
                }
                if let Some(turn) = wording::turn(state) {
                    self.console.say(&format!("{turn}."))?;
                }
                self.console.say(&format!("{}, what is your move?", state.name(seat)))?;
                if game.is_lettered() { "Square:" } else { "Row:" }.to_owned()
            }
            _ => state
                .to_move
                .map_or("(waiting for an opponent)".into(), |seat| format!("(waiting for {})", state.name(seat))),
        };
        self.console.prompt(&prompt)
    }

    /// Prints what the server said.
    async fn tell(&mut self, notice: Notice) -> Result<(), Error> {
        let Session { state, description: game, .. } = &self.session;
        match notice {
            Notice::Update(events) => {
                report::change(self.console, &events, state, game)?;
                if events.iter().any(|event| matches!(event, Event::Placed { .. } | Event::Ended)) {
                    self.is_reminded = false;
                    self.question.take_if(|question| matches!(question, Question::Column(_)));
                }
            }
            Notice::Refused(refusal) => self.console.explain(&refusal.message)?,
            Notice::Lost(_) if state.result.is_some() => {}
            Notice::Lost(cause) => {
                self.lost_at = Some(Instant::now());
                self.console.explain(&format!("The connection is lost ({cause}). No move is lost. Trying again..."))?;
            }
            Notice::Hosting => self.console.say("The other terminal has gone, so this one now hosts the game.")?,
            Notice::Back => {
                if self.lost_at.take().is_some() {
                    self.console.say("Connected again.")?;
                    report::position(self.console, state, game)?;
                    self.show_open_offer()?;
                }
            }
        }
        self.after_change().await
    }

    /// Repeats an offer that was made while this client was not listening.
    fn show_open_offer(&mut self) -> Result<(), Error> {
        let Session { state, description: game, .. } = &self.session;
        let events = state.offers.iter().map(|offer| Event::Offered { seat: offer.seat, what: offer.what });
        events.filter_map(|event| wording::event(&event, state, game)).try_for_each(|line| self.console.say(&line))
    }

    /// Once the game is over, drops any question, and fetches the record before a host can leave with it.
    async fn after_change(&mut self) -> Result<(), Error> {
        if self.session.state.result.is_some() && self.console.is_interactive() {
            self.question = None;
            _ = tokio::time::timeout(Duration::from_secs(1), self.session.record()).await;
        }
        Ok(())
    }

    /// Does what a line says.
    async fn obey(&mut self, line: String) -> Flow {
        let question = self.question.take();
        let row = match question {
            Some(Question::Column(row)) => Some(row),
            Some(question) => return self.confirm(question, &line.to_lowercase()),
            None => None,
        };
        let Session { state, description: game, seats, .. } = &self.session;
        let (step, is_interactive) = (state.step, self.console.is_interactive());
        let can_resign = is_interactive && state.status == Status::Playing && !seats.is_empty();
        let what = self.session.offer_to_answer().map_or(Proposal::End, |offer| offer.what);
        match Input::parse(&line, row, game) {
            Ok(Input::Blank) if state.result.is_some() => return Ok(Break(())),
            Ok(Input::Blank) => self.question = question,
            Ok(Input::Help) => help::show(self.console, game)?,
            Ok(Input::Board) => report::position(self.console, state, game)?,
            Ok(Input::Quit) if can_resign && self.lost_at.is_none() => self.question = Some(Question::LeaveOrResign),
            Ok(Input::Quit) => return Ok(Break(())),
            Ok(Input::Save(file)) => self.save(&file).await?,
            Ok(_) if state.result.is_some() => self.console.say("The game is over.")?,
            Ok(_) if is_interactive && self.lost_at.is_some() => {
                self.console
                    .say("That must wait until the connection is back. You can type quit, and resume later.")?;
            }
            Ok(Input::Resign) if can_resign => self.question = Some(Question::ReallyResign),
            Ok(Input::Place(Typed::Row(row))) if self.session.own_turn().is_some() => {
                self.question = Some(Question::Column(row));
            }
            Ok(Input::Place(Typed::Row(_))) => self.console.say("It is not your turn.")?,
            Ok(Input::Place(Typed::Square(square))) => self.session.send(ClientMessage::Move { step, square }),
            Ok(Input::Resign) => self.session.send(ClientMessage::Resign),
            Ok(Input::End) => self.session.send(ClientMessage::Offer { what: Proposal::End, step: Some(step) }),
            Ok(Input::Accept) => self.session.send(ClientMessage::Accept { what, step: Some(step) }),
            Ok(Input::Decline) => self.session.send(ClientMessage::Decline { what, step: Some(step) }),
            Err(advice) => self.console.explain(&advice)?,
        }
        Ok(Continue(()))
    }

    /// Takes the answer to a question about resigning. Only a clear word resigns.
    fn confirm(&mut self, question: Question, answer: &str) -> Flow {
        match (question, answer) {
            (Question::LeaveOrResign, "" | "l" | "leave" | "later" | "q" | "quit") => return Ok(Break(())),
            (_, "r" | "resign") | (Question::ReallyResign, "y" | "yes") => self.session.send(ClientMessage::Resign),
            (Question::LeaveOrResign, "s" | "stay") | (Question::ReallyResign, _) => {}
            _ => self.question = Some(question),
        }
        Ok(Continue(()))
    }

    /// Saves, or says why not. Either way the game goes on.
    async fn save(&mut self, file: &Path) -> Result<(), Error> {
        let record = self.session.record().await.map_err(|error| match error {
            Error::Refused(_) => error,
            _ => Error::Said("Not saved: the server, which holds the moves, does not answer. Try again later.".into()),
        });
        match record.and_then(|record| save::save_game(&*self.client.backend, file, &record)) {
            Ok(()) => self.console.say(&format!("Saved to {}.", file.display())),
            Err(error) => self.console.explain(&error.to_string()),
        }
    }

    /// Notes how the game stands, and says how to come back to one that is unfinished.
    fn leave(&mut self) -> Result<(), Error> {
        let remembered = self.session.remember();
        self.console.draw("")?;
        if self.session.state.result.is_none() {
            self.console.say(match self.session.place() {
                _ if self.session.seats.is_empty() => "To watch again:",
                Place::Hosted(_) => "The game is stored, and paused until you host it again with:",
                _ => "The game is stored. To go on with it:",
            })?;
            self.console.say(&format!("  {}", self.client.way_back(&self.session)))?;
        }
        remembered
    }
}

/// Completes at the deadline, or never.
async fn until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => tokio::time::sleep_until(deadline).await,
        None => pending().await,
    }
}
