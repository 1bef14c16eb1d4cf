//! The two engines of a match, and how each is asked for a move.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use oddclusters_client_cli::{Bot, Dialect, Fault, Program};
use oddclusters_engine::{Effort, Kind, Record, random_move, think_with};
use oddclusters_protocol::{Level, Square, printable};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tokio_util::sync::CancellationToken;

use crate::system::shell::Shell;

/// One side of a match: a level of our own computer, or another program.
pub(super) struct Engine {
    /// Its name in the report: what was typed, with any `--cut` that weakens it.
    pub(super) name: String,
    kind: EngineKind,
}

/// What makes an engine's moves.
enum EngineKind {
    /// A level with no effort plays at random.
    Level(Option<Effort>),
    Program(Program),
}

/// An engine while it plays one game.
pub(super) enum Player {
    Level(Option<Effort>),
    Bot(Box<Bot>),
}

impl Engine {
    /// Reads a level, a command or `gtp:COMMAND`, and makes sure that a command starts and can play the game.
    pub(super) fn new(text: &str, kind: Kind, cut: NonZeroU32, timeout: Duration) -> anyhow::Result<Self> {
        let name = printable(text.trim());
        if let Some(&level) = Level::ALL.iter().find(|level| level.to_string().eq_ignore_ascii_case(&name)) {
            let effort = Effort::of(level).map(|effort| effort.cut(cut.get()));
            let name = if effort == Effort::of(level) { name } else { format!("{name}/{cut}") };
            return Ok(Self { name, kind: EngineKind::Level(effort) });
        }
        let (dialect, line) = match text.strip_prefix("gtp:") {
            Some(line) => (Dialect::Gtp, line),
            None => (Dialect::Json, text),
        };
        if let Some(objection) = dialect.unsupported_reason(kind.id()) {
            bail!("{objection} Choose it with --game.");
        }
        let words = Shell::NATIVE.split(line).ok_or_else(|| anyhow!("`{name}` has an open quote. Close it."))?;
        let levels = Level::ALL.iter().map(Level::to_string).collect::<Vec<_>>().join(", ");
        ensure!(!words.is_empty(), "A side has no command. Give one, or a level: {levels}.");
        let program = Program { command: words.into_iter().map(Into::into).collect(), dialect, timeout };
        Bot::start(&program).map_err(|fault| anyhow!("`{name}` {fault} Or name a level: {levels}."))?;
        Ok(Self { name, kind: EngineKind::Program(program) })
    }

    /// Starts the engine for one game. A program gets a new process for each.
    pub(super) fn start(&self) -> Result<Player, Fault> {
        match &self.kind {
            EngineKind::Level(effort) => Ok(Player::Level(*effort)),
            EngineKind::Program(program) => Bot::start(program).map(|bot| Player::Bot(bot.into())),
        }
    }
}

impl Player {
    /// A legal move in an unfinished game. A level has no time cap here, so that the seed alone decides its move.
    pub(super) async fn choose(&mut self, record: &Record, seed: u64) -> Result<Square, Fault> {
        match self {
            Self::Level(effort) => {
                let game = record.game.clone();
                let effort = *effort;
                let mut rng = StdRng::seed_from_u64(seed);
                let cancel = CancellationToken::new();
                let _stop_on_drop = cancel.clone().drop_guard();
                let search = move || match effort {
                    Some(effort) => think_with(&game, effort, &mut rng, &|| cancel.is_cancelled()),
                    None => random_move(game.position(), &mut rng),
                };
                Ok(tokio::task::spawn_blocking(search).await.ok().flatten().expect("an unfinished game has a move"))
            }
            Self::Bot(bot) => {
                let past: Vec<_> = if bot.needs_history() { record.game.past(0).collect() } else { Vec::new() };
                bot.choose(&record.last_state(), &record.game.kind().description(), &past).await
            }
        }
    }

    /// Tells a program that its game is over, and ends its process.
    pub(super) async fn quit(self) {
        if let Self::Bot(bot) = self {
            bot.shut_down().await;
        }
    }
}
