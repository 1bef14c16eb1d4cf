//! Plays one room's game with a program's moves.

use std::io::{self, Write};
use std::pin::pin;
use std::time::Duration;

use oddclusters_protocol::{Code, History, PastMove, Square, State, printable};
use tokio::time::{sleep, timeout};

use super::{Bot, Fault};
use crate::deadline::until;
use crate::error::Error;
use crate::session::{Action, HistoryFetcher, Notice, Session, Wait};
use crate::text::{Narrator, delivery, wording};

/// What came of asking the program for a move.
enum Reply {
    Move(Square),
    Fault(Fault),
    /// The game ended first, or the moves so far could not be fetched for the program.
    Interrupted,
}

/// Why a program has stopped playing in a room.
pub(super) enum Stop {
    Over,
    /// It did this wrong, and has resigned.
    Forfeit(Fault),
    /// The opponent is taking their time, and no clock calls for staying.
    Idle,
}

/// A program's seat in a room.
pub(super) struct Table {
    pub(super) session: Session,
    /// Whether this is one of a standing bot's many games. It then prints no moves, claims a win when it may, and does
    /// not wait long for an opponent whose clock is not running.
    is_standing: bool,
}

impl Table {
    /// How long a standing bot waits in a room for an opponent who has no clock to beat.
    pub(super) const PATIENCE: Duration = Duration::from_secs(60);

    /// The seat of a bot that plays one game, and then exits.
    pub(super) fn single(session: Session) -> Self {
        Self { session, is_standing: false }
    }

    /// One of a standing bot's seats.
    pub(super) fn standing(session: Session) -> Self {
        Self { session, is_standing: true }
    }

    /// Makes the program's moves for as long as there is reason to stay, and then stops the program. A fault resigns.
    pub(super) async fn play(&mut self, mut bot: Bot) -> Result<Stop, Error> {
        let stop = self.take_turns(&mut bot).await?;
        if let Stop::Forfeit(_) = stop {
            drop(bot);
            self.resign().await;
        } else {
            bot.shut_down().await;
        }
        Ok(stop)
    }

    /// Makes the program's moves until there is a result, it commits a fault, or the game is idle.
    async fn take_turns(&mut self, bot: &mut Bot) -> Result<Stop, Error> {
        while self.session.room.state.result.is_none() {
            self.answer_opponent()?;
            let room = &self.session.room;
            if room.own_turn().is_none() || self.session.is_busy() || room.lost_at.is_some() {
                let has_deadline = room.running_clock().is_some() || room.state.tournament.is_some();
                let has_clock_to_watch = room.state.days.is_none() && has_deadline;
                let may_leave = self.is_standing && room.own_turn().is_none() && !has_clock_to_watch;
                let leave_at = may_leave.then(|| room.arrived + Self::PATIENCE);
                tokio::select! {
                    heard = self.hear() => heard?,
                    () = until(leave_at) => return Ok(Stop::Idle),
                }
                continue;
            }
            let asked = room.state.clone();
            match self.ask_for_move(bot).await? {
                Reply::Move(square) if is_same_position(&asked, &self.session.room.state) => {
                    self.session.act(Action::Place(square))?;
                }
                Reply::Fault(fault) => return Ok(Stop::Forfeit(fault)),
                Reply::Move(_) | Reply::Interrupted => {}
            }
        }
        Ok(Stop::Over)
    }

    /// Asks the program for a move, and goes on printing the room's changes and declining offers while it thinks.
    async fn ask_for_move(&mut self, bot: &mut Bot) -> Result<Reply, Error> {
        const RETRY: Duration = Duration::from_millis(500);
        let state = self.session.room.state.clone();
        let game = self.session.room.description.clone();
        let history = self.session.history();
        let mut answer = pin!(async {
            let moves = if bot.needs_history() { moves_before(&history, &state).await } else { Some(Vec::new()) };
            let Some(moves) = moves else {
                sleep(RETRY).await;
                return Reply::Interrupted;
            };
            bot.choose(&state, &game, &moves).await.map_or_else(Reply::Fault, Reply::Move)
        });
        while self.session.room.state.result.is_none() {
            self.answer_opponent()?;
            tokio::select! {
                answer = &mut answer => return Ok(answer),
                heard = self.hear() => heard?,
            }
        }
        Ok(Reply::Interrupted)
    }

    /// Says no to whatever the opponent proposes, since a program cannot be asked. A standing bot also claims the win
    /// from an opponent who has stayed away, to free itself for another.
    fn answer_opponent(&mut self) -> Result<(), Error> {
        let room = &self.session.room;
        match room.offer_to_answer() {
            _ if self.session.is_busy() => Ok(()),
            Some(_) => self.session.act(Action::Decline),
            None if self.is_standing && room.attendance.claim == Wait::Over => self.session.act(Action::Claim),
            None => Ok(()),
        }
    }

    /// Waits for the next change, and prints it unless the bot is a standing one. It is safe to cancel.
    pub(super) async fn hear(&mut self) -> Result<(), Error> {
        const RETRY_DELAY: Duration = Duration::from_millis(250);
        match self.session.next().await? {
            Notice::Refused(refusal) if refusal.code != Code::GameOver => {
                say(&refusal.message);
                // The request is about to be made again, and a server that is busy must not be hammered.
                sleep(RETRY_DELAY).await;
            }
            _ if self.is_standing => {}
            Notice::Update(events) => {
                for line in events.iter().filter_map(|event| self.narrator().event(event)) {
                    say(&line);
                }
            }
            Notice::Lost(cause) => say(&wording::lost(&cause)),
            Notice::Undelivered(message, why) => {
                say(&delivery::undelivered(&message, &why, &self.session.room.description));
            }
            Notice::RolledBack(rollback) => say(&delivery::rollback(rollback)),
            Notice::Back { .. } => say("Connected again."),
            _ => {}
        }
        Ok(())
    }

    /// Resigns, and waits for the server to confirm it, though not for ever.
    pub(super) async fn resign(&mut self) {
        const TIMEOUT: Duration = Duration::from_secs(30);
        let resigning = async {
            while self.session.room.state.result.is_none() {
                if !self.session.is_busy() {
                    self.session.act(Action::Resign)?;
                }
                self.hear().await?;
            }
            Ok::<(), Error>(())
        };
        if !matches!(timeout(TIMEOUT, resigning).await, Ok(Ok(()))) {
            say("The server has not confirmed the resignation.");
        }
    }

    /// Tells of the room as to a watcher, since whoever reads the output is not the player.
    pub(super) fn narrator(&self) -> Narrator<'_> {
        Narrator::neutral(&self.session.room.state, &self.session.room.description)
    }
}

/// Whether two states have the same position. The boards are compared too, since a restored backup repeats steps.
fn is_same_position(one: &State, other: &State) -> bool {
    (one.step, &one.board) == (other.step, &other.board) && other.result.is_none()
}

/// Fetches the moves that led to a state. `None` if the server does not answer, or the position has changed. One page
/// is enough, since only classic Othello needs this.
async fn moves_before(history: &HistoryFetcher, state: &State) -> Option<Vec<PastMove>> {
    history.moves(0, History::MAX_PAGE).await.ok().filter(|page| page.step == state.step).map(|page| page.moves)
}

/// Prints lines. The game goes on even if nobody reads them.
pub(super) fn say(text: &str) {
    for line in text.lines() {
        _ = writeln!(io::stdout(), "{}", printable(line));
    }
}
