//! The `match` command, which tries weights before they are built in. Unlike the arena, it can read them from a file.

use std::io::Write;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;
use oddclusters_engine::{Effort, Game, Kind, Limits, Weights, random_move, think_with};
use oddclusters_protocol::{Level, Seat};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::prelude::*;

/// Who plays, and how many games.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The game to play
    game: Kind,
    /// A file of weights for the first side [default: those built in]
    #[arg(long)]
    weights: Option<PathBuf>,
    /// The second side
    #[arg(long, value_enum, default_value = "expert")]
    against: Opponent,
    /// Count each game after this many turns each
    #[arg(long)]
    turns: Option<NonZeroU32>,
    /// How many pairs of games to play. A pair has one random opening, with the colours swapped
    #[arg(long, default_value = "100")]
    pairs: NonZeroU32,
    /// Divide both sides' budgets by this
    #[arg(long, default_value = "100")]
    cut: NonZeroU32,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u32,
}

/// A level to play against.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Opponent {
    /// The best level whose weights were set by judgement
    Expert,
    /// The weights that are built in
    Master,
}

/// How one game went. Pairs are for the first side and then the second.
struct Played {
    /// The first side's final lead.
    lead: i32,
    cpu: [Duration; 2],
    moves: [u32; 2],
}

/// Plays the match on every core, and writes its result.
pub(crate) fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let kind = options.game;
    let read = |path: &Path| std::fs::read(path).with_context(|| format!("Cannot read {}", path.display()));
    let file = options.weights.as_deref().map(read).transpose()?;
    let weights = Weights::read(&kind.shape(), file.as_deref().unwrap_or(kind.weights().file()))?;
    let play_pair = |pair| Seat::BOTH.map(|seat| options.play(weights, pair, seat));
    let pairs: Vec<_> = (0..options.pairs.get()).into_par_iter().map(play_pair).collect();
    let games = pairs.as_flattened();
    let [wins, losses, draws] = [1, -1, 0].map(|sign| games.iter().filter(|game| game.lead.signum() == sign).count());
    let count = games.len() as f64;
    let score = (wins as f64 + draws as f64 / 2.0) / count;
    let [low, high] = wilson_interval(score, count).map(|share| 100.0 * share);
    let lead = f64::from(games.iter().map(|game| game.lead).sum::<i32>()) / count;
    writeln!(out, "{wins}–{losses}–{draws}: {:.1}% ({low:.0}% to {high:.0}%), mean lead {lead:+.1}", 100.0 * score)?;
    let [first, second] = [0, 1].map(|side| {
        let moves: u32 = games.iter().map(|game| game.moves[side]).sum();
        games.iter().map(|game| game.cpu[side]).sum::<Duration>() / moves.max(1)
    });
    Ok(writeln!(out, "CPU time a move: {first:.1?} against {second:.1?}")?)
}

impl Options {
    /// How many random moves open a game.
    const OPENING: usize = 6;
    /// A game with no limit that usually ends by agreement is counted after this many moves. The players are not told.
    const ENDLESS_MOVES: usize = 200;

    /// Plays one game of a pair, with the first side in `seat`.
    fn play(&self, weights: Weights<'_>, pair: u32, seat: Seat) -> Played {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(u64::from(self.seed) << 32 | u64::from(pair));
        let effort = |level| Effort::of(level).expect("the level searches").cut(self.cut.get());
        let limits = Limits { weights, ..effort(Level::Master).limits(self.game, &|| false) };
        let opponent = effort(match self.against {
            Opponent::Expert => Level::Expert,
            Opponent::Master => Level::Master,
        });
        let is_endless = self.turns.is_none() && self.game.description().agree_after.is_some();
        let mut game = Game::new(self.game, self.turns);
        let mut played = Played { lead: 0, cpu: [Duration::ZERO; 2], moves: [0; 2] };
        while game.outcome().is_none() && !(is_endless && game.moves().len() == Self::ENDLESS_MOVES) {
            let square = if game.moves().len() < Self::OPENING {
                random_move(game.position(), rng)
            } else {
                let side = usize::from(game.position().to_move() != Some(seat));
                let start = ThreadTime::now();
                let square = match side {
                    0 => game.searched_move(limits, rng),
                    _ => think_with(&game, opponent, rng, &|| false),
                };
                played.cpu[side] += start.elapsed();
                played.moves[side] += 1;
                square
            };
            game.play(square.expect("the game is not over")).expect("the move is legal");
        }
        let score = game.position().score().map(i32::from);
        Played { lead: score[seat] - score[seat.other()], ..played }
    }
}

/// The 95% Wilson interval of a share that was seen in this many games. Draws and paired openings make it a little wide.
fn wilson_interval(share: f64, games: f64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let prior = Z * Z / games;
    let half_width = Z * ((share * (1.0 - share) + prior / 4.0) / games).sqrt();
    [-half_width, half_width].map(|offset| (share + prior / 2.0 + offset) / (1.0 + prior))
}
