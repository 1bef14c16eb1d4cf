//! The two sides of a match: what they are, and how each is asked for a move.

use std::num::NonZeroU32;
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use oddclusters_client_cli::{Bot, Dialect, Fault, Program};
use oddclusters_engine::{Effort, Kind, Record, random_move, think_with};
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
    /// A level with no effort plays at random.
    Level(Option<Effort>),
    Program(Program),
}

/// A side during one game.
pub(super) enum Player {
    Level(Option<Effort>),
    Bot(Box<Bot>),
}

impl Contestant {
    /// Reads a level, a command or `gtp:COMMAND`, and makes sure that a command starts and can play the game.
    pub(super) fn enter(text: &str, kind: Kind, cut: NonZeroU32, timeout: Duration) -> anyhow::Result<Self> {
        let name = printable(text.trim());
        if let Some(&level) = Level::ALL.iter().find(|level| level.to_string().eq_ignore_ascii_case(&name)) {
            let effort = Effort::of(level).map(|effort| effort.cut(cut.get()));
            let name = if effort == Effort::of(level) { name } else { format!("{name}/{cut}") };
            return Ok(Self { name, nature: Nature::Level(effort) });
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
            Nature::Level(effort) => Ok(Player::Level(*effort)),
            Nature::Program(program) => Bot::start(program).map(|bot| Player::Bot(bot.into())),
        }
    }
}

impl Player {
    /// A legal move in an unfinished game. A level has no time cap here, so that the seed alone decides its move.
    pub(super) async fn choose(&mut self, record: &Record, seed: u64) -> Result<Square, Fault> {
        match self {
            Self::Level(effort) => {
                let (game, effort, unwanted) = (record.game.clone(), *effort, CancellationToken::new());
                let (_stop_on_drop, mut rng) = (unwanted.clone().drop_guard(), StdRng::seed_from_u64(seed));
                let search = move || match effort {
                    Some(effort) => think_with(&game, effort, &mut rng, &|| unwanted.is_cancelled()),
                    None => random_move(game.position(), &mut rng),
                };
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
