//! Other people's programs as players: in one room, standing on a server, or in the binary's arena.

mod fault;
mod gtp;
mod json;
mod process;
mod room;
mod standing;
mod table;

use std::ffi::OsString;
use std::time::Duration;

use oddclusters_protocol::{Description, Grid, PastMove, Square, State};
use tokio::time::timeout;

pub use self::fault::Fault;
use self::process::Process;
pub(crate) use self::room::play;
pub use self::standing::StandingTerms;
pub(crate) use self::standing::stand;
use crate::text::{SquareError, SquareInput, squares};

/// How a program is spoken to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// A `state` as a line of JSON, answered by a square.
    Json,
    /// The Go Text Protocol, as Othello engines speak it.
    Gtp,
}

impl Dialect {
    /// The reason why a program in this dialect cannot play the game with this ID. `None` if it can.
    pub fn unsupported_reason(self, game: &str) -> Option<String> {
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
    /// Starts the program's process. Nothing is sent to it yet.
    pub fn start(program: &Program) -> Result<Self, Fault> {
        let engine = (program.dialect == Dialect::Gtp).then(gtp::Engine::default);
        Ok(Self { process: Process::start(&program.command)?, timeout: program.timeout, engine })
    }

    /// Starts the program, and checks that it runs.
    async fn start_checked(program: &Program) -> Result<Self, Fault> {
        let mut bot = Self::start(program)?;
        bot.check_started().await?;
        Ok(bot)
    }

    /// Whether [`choose`](Self::choose) must be given the moves so far. Only a GTP engine needs them.
    pub fn needs_history(&self) -> bool {
        self.engine.is_some()
    }

    /// Asks the program for a move, and checks that the state's options allow it.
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

    /// Closes the program's input, and waits briefly for it to exit before it is killed.
    pub async fn shut_down(mut self) {
        const GRACE: Duration = Duration::from_millis(500);
        self.process.close_input();
        _ = timeout(GRACE, self.process.exit()).await;
    }

    /// Checks that the program runs: a GTP engine must answer, and any other program must not exit at once.
    async fn check_started(&mut self) -> Result<(), Fault> {
        const STARTUP_TIME: Duration = Duration::from_secs(1);
        match &mut self.engine {
            Some(engine) => {
                timeout(self.timeout, engine.reset(&mut self.process)).await.map_err(|_| Fault::Hung(self.timeout))?
            }
            None => timeout(STARTUP_TIME, self.process.exit()).await.map_or(Ok(()), Err),
        }
    }
}

/// Reads `[row, column]`, or a square's name. A person's looser forms are refused: `2 3` might count from 0 or from 1.
fn read_square(answer: &str, game: &Description) -> Result<Square, Fault> {
    let nonsense = || Fault::Nonsense { answer: answer.to_owned(), example: squares::example(game) };
    if answer.starts_with('[') {
        return serde_json::from_str(answer).map_err(|_| nonsense());
    }
    let name = answer.trim_matches('"').replace(' ', "").to_ascii_lowercase();
    match squares::parse(&name, game) {
        Ok(SquareInput::Square(square)) if game.name(square).as_ref() == Some(&name) => Ok(square),
        Err(SquareError::OffBoard(_)) => Err(Fault::Illegal(answer.to_owned())),
        _ => Err(nonsense()),
    }
}
