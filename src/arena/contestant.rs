//! The two sides of a match: what they are, and how each is asked for a move.

use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use oddclusters_client_cli::{Bot, Dialect, Fault, Program};
use oddclusters_engine::{Kind, Record, think};
use oddclusters_protocol::{Level, Square, printable};
use rand::SeedableRng;
use rand::rngs::StdRng;
use tokio_util::sync::CancellationToken;

/// One side of a match.
pub(super) struct Contestant {
    /// As it was typed.
    pub(super) name: String,
    nature: Nature,
}

/// What makes a side's moves.
enum Nature {
    Level(Level),
    Program(Program),
}

/// A side during one game.
pub(super) enum Player {
    Level(Level),
    Bot(Box<Bot>),
}

impl Contestant {
    /// Reads a level, a command or `gtp:COMMAND`, and makes sure that a command starts and can play the game.
    pub(super) fn enter(text: &str, kind: Kind, timeout: Duration) -> anyhow::Result<Self> {
        let name = printable(text.trim());
        if let Some(&level) = Level::ALL.iter().find(|level| level.to_string().eq_ignore_ascii_case(&name)) {
            return Ok(Self { name, nature: Nature::Level(level) });
        }
        let (dialect, line) = text.strip_prefix("gtp:").map_or((Dialect::Json, text), |line| (Dialect::Gtp, line));
        if let Some(objection) = dialect.objection(kind.id()) {
            bail!("{objection} Choose it with --game.");
        }
        let words = shell_words::split(line).map_err(|_| anyhow!("`{name}` has an open quote. Close it."))?;
        let levels = Level::ALL.iter().map(Level::to_string).collect::<Vec<_>>().join(", ");
        ensure!(!words.is_empty(), "A side has no command. Give one, or a level: {levels}.");
        let program = Program { command: words.into_iter().map(Into::into).collect(), dialect, timeout };
        Bot::start(&program).map_err(|fault| anyhow!("`{name}` {fault} Or name a level: {levels}."))?;
        Ok(Self { name, nature: Nature::Program(program) })
    }

    /// Gets ready for a game. A program starts afresh for each.
    pub(super) fn sit(&self) -> Result<Player, Fault> {
        match &self.nature {
            Nature::Level(level) => Ok(Player::Level(*level)),
            Nature::Program(program) => Bot::start(program).map(|bot| Player::Bot(bot.into())),
        }
    }
}

impl Player {
    /// A legal move in an unfinished game. A level has no time cap here, so that the seed alone decides its move.
    pub(super) async fn choose(&mut self, record: &Record, seed: u64) -> Result<Square, Fault> {
        match self {
            Self::Level(level) => {
                let (game, level, unwanted) = (record.game.clone(), *level, CancellationToken::new());
                let _stop_on_drop = unwanted.clone().drop_guard();
                let search = move || think(&game, level, &mut StdRng::seed_from_u64(seed), &|| unwanted.is_cancelled());
                Ok(tokio::task::spawn_blocking(search).await.ok().flatten().expect("an unfinished game has a move"))
            }
            Self::Bot(bot) => {
                let past: Vec<_> = if bot.needs_past() { record.game.past(0).collect() } else { Vec::new() };
                bot.choose(&record.last_state(), &record.game.kind().description(), &past).await
            }
        }
    }

    /// Lets a program go.
    pub(super) async fn leave(self) {
        if let Self::Bot(bot) = self {
            bot.dismiss().await;
        }
    }
}
