//! Measures how far a review's estimates are from exact or much deeper values, for each game and stage.
//!
//! `calibration GAMES` has `medium` and `hard` play that many seeded games of each kind, and reviews them.
//! `calibration GAMES FILE` reviews the first games of a file instead. It uses one thread, and its errors repeat exactly.

use std::error::Error;
use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use oddclusters_engine::{AnalysisBudget, Game, GameFile, Review, random_move, think};
use oddclusters_protocol::{Level, Verdict};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// The sums of the errors that were found in one stage of some games.
#[derive(Default)]
struct Errors {
    moves: f64,
    /// How many of those moves had an exact value to compare with.
    exact: f64,
    value: f64,
    cost: f64,
    /// How many were called costly, though no move was better.
    blamed_wrongly: f64,
}

impl Errors {
    /// Compares a verdict on a move of this game with a search that has 16 times the nodes, and solves two moves earlier.
    fn add(&mut self, game: &Game, verdict: &Verdict) {
        let usual = AnalysisBudget::of(Level::Master, game.kind());
        let deep = AnalysisBudget { nodes: 16 * usual.nodes, solver_empties: usual.solver_empties + 2 };
        let mut before = game.clone();
        before.rewind(verdict.number as usize - 1);
        let values = before.move_values(&|square| square == verdict.square, deep, &|| false).expect("nothing stops it");
        let played = values.last().expect("the played move is the best, or follows it");
        let cost = (values[0].value - played.value).abs();
        self.moves += 1.0;
        self.exact += f64::from(played.is_exact);
        self.value += (verdict.value - played.value).abs();
        self.cost += (verdict.cost - cost).abs();
        self.blamed_wrongly += f64::from(verdict.better.is_some() && cost == 0.0);
    }
}

/// Reports on each set of games.
fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [count] => {
            for (id, turns) in [("othello-8", 0), ("othello-15", 0), ("odd-clusters", 32), ("odd-clusters", 50)] {
                let start = Game::new(id.parse()?, turns.try_into().ok());
                let games: Vec<_> = (0..count.parse()?).map(|seed| play(start.clone(), seed)).collect();
                report(&if turns == 0 { id.into() } else { format!("{id}, {turns} turns") }, &games)?;
            }
            Ok(())
        }
        [count, path] => {
            let file = GameFile::new(std::fs::read(path)?);
            let games = file.games(None).take(count.parse()?).map(|record| record.map(|record| record.game));
            report(path, &games.collect::<Result<Vec<_>, _>>()?)
        }
        _ => Err("Usage: calibration GAMES [FILE]".into()),
    }
}

/// Plays a game to its end: six random moves, and then `medium` and `hard` by turns, which swap sides with the seed.
fn play(mut game: Game, seed: u64) -> Game {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    while game.outcome().is_none() {
        let square = match game.moves().len() as u64 {
            0..6 => random_move(game.position(), &mut rng),
            moves if (moves + seed).is_multiple_of(2) => think(&game, Level::Medium, &mut rng, &|| false),
            _ => think(&game, Level::Hard, &mut rng, &|| false),
        };
        game.play(square.expect("the game is not over")).expect("the computer's moves are legal");
    }
    game
}

/// Reviews games, and prints the mean errors of two moves in each third of the estimated moves, and of the last but one.
fn report(title: &str, games: &[Game]) -> Result<(), Box<dyn Error>> {
    let mut stages =
        ["first third", "second third", "last third", "almost exact"].map(|name| (name, Errors::default()));
    let mut took = Duration::ZERO;
    let mut exact = 0;
    for game in games {
        let started = Instant::now();
        let verdicts = Review::new(game.clone(), Level::Master).work(&|| false).expect("one thread does all the work");
        took += started.elapsed();
        let estimated = verdicts.partition_point(|verdict| !verdict.exact);
        exact += verdicts.len() - estimated;
        let Some(almost_exact) = estimated.checked_sub(2) else { continue };
        for sixth in 0..6 {
            stages[sixth / 2].1.add(game, &verdicts[estimated * (2 * sixth + 1) / 12]);
        }
        stages[3].1.add(game, &verdicts[almost_exact]);
    }
    let count = games.len() as f64;
    let (seconds, exact) = (took.as_secs_f64() / count, exact as f64 / count);
    writeln!(stdout(), "{title}: a review takes {seconds:.1} s, and is exact for the last {exact:.1} moves")?;
    for (name, Errors { moves, exact, value, cost, blamed_wrongly }) in stages {
        let (value, cost) = (value / moves, cost / moves);
        writeln!(
            stdout(),
            "  {name:<14} value off by {value:4.1}, cost by {cost:4.1}; \
             of {moves} moves, {exact} checked exactly and {blamed_wrongly} blamed wrongly"
        )?;
    }
    Ok(())
}
