//! The dialogue of one game: when to read a line, and when to listen to the server.

mod ahead;
mod help;
mod input;
mod obey;
mod past;
mod prompt;
mod tell;

use std::ops::ControlFlow::{Break, Continue};
use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;

use self::ahead::TypedAhead;
use self::input::Input;
use self::prompt::Question;
use super::console::Console;
use crate::deadline::until;
use crate::session::Session;
use crate::{Client, Error};

/// Plays or watches until the game ends or the player leaves.
pub(super) async fn play(client: &Client, console: &mut Console, session: Session) -> Result<(), Error> {
    let mut dialogue =
        Dialogue { client, console, session, question: None, ahead: TypedAhead::default(), is_reminded: false };
    let played = dialogue.converse().await;
    let left = dialogue.leave();
    played.and(left)
}

/// One game's dialogue, and that of its rematches.
struct Dialogue<'a> {
    client: &'a Client,
    console: &'a mut Console,
    session: Session,
    question: Option<Question>,
    ahead: TypedAhead,
    /// Whether the player has been told, since this step began, that the game can be ended by agreement.
    is_reminded: bool,
}

impl Dialogue<'_> {
    /// How long a script waits for its server to come back. A person waits as long as they like.
    const SCRIPT_PATIENCE: Duration = Duration::from_secs(30);

    /// Listens to the server and to the player at once.
    async fn converse(&mut self) -> Result<(), Error> {
        let mut interrupted = pin!(tokio::signal::ctrl_c().fuse());
        // Ctrl-C is caught only from the first poll, which must come before the first prompt.
        if interrupted.as_mut().now_or_never().is_some_and(|caught| caught.is_ok()) {
            return Ok(());
        }
        self.introduce().await?;
        let is_interactive = self.console.is_interactive();
        while is_interactive || self.session.state.result.is_none() {
            let flow = if let Some(line) = self.next_line() {
                self.obey(&line).await?
            } else {
                self.prompt()?;
                let wants_line = self.wants_line();
                let give_up = self.session.lost_at.filter(|_| !is_interactive).map(|at| at + Self::SCRIPT_PATIENCE);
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

    /// A terminal is always listened to. A script is read only on its turn, or to answer an offer.
    fn wants_line(&self) -> bool {
        let is_asked = self.session.own_turn().is_some() || self.session.offer_to_answer().is_some();
        self.console.is_interactive() || is_asked && !self.session.is_busy() && self.ahead.is_empty()
    }

    /// Puts a line behind those that wait.
    fn queue(&mut self, line: String) -> Result<(), Error> {
        let is_quit = Input::parse(&line, None, &self.session.description) == Ok(Input::Quit);
        if self.ahead.push(line, is_quit) {
            return Ok(());
        }
        self.console.say("Too many lines are waiting, so that one is dropped.")
    }

    /// The next line, once it overtakes nothing. A script's move also waits for its turn.
    fn next_line(&mut self) -> Option<String> {
        let session = &self.session;
        if self.console.is_interactive() {
            return self.ahead.pop_if(|_| !session.is_settling());
        }
        let is_move = |line: &str| Input::parse(line, None, &session.description).is_ok_and(|input| input.is_move());
        self.ahead.pop_if(|line| !session.is_busy() && (session.own_turn().is_some() || !is_move(line)))
    }

    /// Notes how the game stands, and says how to come back to one that is unfinished.
    fn leave(&mut self) -> Result<(), Error> {
        let remembered = self.session.remember();
        self.console.draw("")?;
        self.client.farewell(&self.session).iter().try_for_each(|line| self.console.say(line))?;
        remembered
    }
}
