//! Other people's programs as players: in a room, or in the binary's arena.

mod fault;
mod gtp;
mod json;
mod process;
mod seating;

use std::ffi::OsString;
use std::time::Duration;

use oddclusters_protocol::{Description, Grid, PastMove, Square, State};
use tokio::time::timeout;

pub use self::fault::Fault;
use self::process::Process;
pub(crate) use self::seating::play;
use crate::typed::{self, Typed};

/// How a program is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// A `state` as a line of JSON, answered by a square.
    Json,
    /// The Go Text Protocol, as Othello engines speak it.
    Gtp,
}

impl Dialect {
    /// Why a program that speaks this cannot play the game with this ID, if it cannot.
    pub fn objection(self, game: &str) -> Option<String> {
        let only = gtp::Engine::GAME;
        (self == Self::Gtp && game != only).then(|| format!("A GTP engine plays only {only}, and this game is {game}."))
    }
}

/// A program that plays, and how to run it.
#[derive(Clone, Debug)]
pub struct Program {
    /// The executable, and then its arguments.
    pub command: Vec<OsString>,
    /// What it speaks.
    pub dialect: Dialect,
    /// How long it may take over one move.
    pub timeout: Duration,
}

/// A running program. Dropping it kills the program, and whatever that has started.
pub struct Bot {
    process: Process,
    timeout: Duration,
    /// `None` for a program that speaks JSON.
    engine: Option<gtp::Engine>,
}

impl Bot {
    /// Starts the program, and says nothing to it yet.
    pub fn start(program: &Program) -> Result<Self, Fault> {
        let engine = (program.dialect == Dialect::Gtp).then(gtp::Engine::default);
        Ok(Self { process: Process::start(&program.command)?, timeout: program.timeout, engine })
    }

    /// Whether [`choose`](Self::choose) reads the moves so far.
    pub fn needs_past(&self) -> bool {
        self.engine.is_some()
    }

    /// Asks for a move, and holds it against the state's options.
    pub async fn choose(&mut self, state: &State, game: &Description, past: &[PastMove]) -> Result<Square, Fault> {
        let asking = async {
            match &mut self.engine {
                Some(engine) => engine.ask(&mut self.process, state, game, past).await,
                None => json::ask(&mut self.process, state).await,
            }
        };
        let answer = timeout(self.timeout, asking).await.map_err(|_| Fault::Hung(self.timeout))??;
        let square = read_square(&answer, game)?;
        match state.options.get(square) {
            Some(Grid::LEGAL | Grid::CLEARS) => Ok(square),
            _ => Err(Fault::Illegal(answer)),
        }
    }

    /// Ends the program's input, and gives it a moment to leave by itself.
    pub async fn dismiss(mut self) {
        const GRACE: Duration = Duration::from_millis(500);
        self.process.close_input();
        _ = timeout(GRACE, self.process.exit()).await;
    }

    /// Catches a program that does not get going: an engine must answer, and any other must not exit at once.
    async fn prove_alive(&mut self) -> Result<(), Fault> {
        const INFANCY: Duration = Duration::from_secs(1);
        match &mut self.engine {
            Some(engine) => {
                timeout(self.timeout, engine.reset(&mut self.process)).await.map_err(|_| Fault::Hung(self.timeout))?
            }
            None => timeout(INFANCY, self.process.exit()).await.map_or(Ok(()), Err),
        }
    }
}

/// Reads `[row, column]`, or a square's name. A person's looser forms are refused: `2 3` might count from 0 or from 1.
fn read_square(answer: &str, game: &Description) -> Result<Square, Fault> {
    let nonsense = || Fault::Nonsense { answer: answer.to_owned(), example: typed::example(game) };
    if answer.starts_with('[') {
        return serde_json::from_str(answer).map_err(|_| nonsense());
    }
    let name = answer.trim_matches('"').replace(' ', "").to_ascii_lowercase();
    match typed::square(&name, game) {
        Some(Ok(Typed::Square(square))) if game.name(square).as_ref() == Some(&name) => Ok(square),
        Some(Err(_)) => Err(Fault::Illegal(answer.to_owned())),
        _ => Err(nonsense()),
    }
}
