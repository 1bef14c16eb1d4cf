//! `study`: how soon the study board's values and reviews come, for one person and for a class behind one address.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::ensure;
use futures_util::future::try_join_all;
use oddclusters_engine::{Game, Kind, random_move};
use oddclusters_protocol::{Analysis, Values};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::count;
use super::servers::Target;
use super::timings::Timings;
use crate::players::Addresses;

/// The options of `study`.
#[derive(Debug, clap::Args)]
pub struct Study {
    /// How many people study at once, each a game of their own. Each number is a run of its own
    #[arg(long, value_name = "N,...", default_value = "1,60", value_delimiter = ',', value_parser = count)]
    people: Vec<usize>,
    /// Their game [default: each in turn]
    #[arg(long)]
    game: Option<Kind>,
    /// How many moves each game has at most. They are random
    #[arg(long, value_name = "N", default_value = "60", value_parser = count)]
    moves: usize,
    /// How many positions each person looks at, spread over the game
    #[arg(long, value_name = "N", default_value = "10", value_parser = count)]
    positions: usize,
    #[command(flatten)]
    target: Target,
}

/// How long one person waited.
struct Waits {
    /// For each position: until its first values, and until its last.
    values: Vec<[Duration; 2]>,
    review: Duration,
}

impl Study {
    /// How long any one answer may take.
    const PATIENCE: Duration = Duration::from_secs(1800);

    /// Has each number of people study each game, and writes how long they waited.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let servers = self.target.start(2 * self.people.iter().max().unwrap_or(&0))?;
        let addresses = servers.plan(0).addresses;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        for &kind in Kind::ALL.iter().filter(|&&kind| self.game.is_none_or(|chosen| chosen == kind)) {
            for &people in &self.people {
                let games: Vec<_> = (0..people).map(|_| random_game(kind, self.moves, &mut rng)).collect();
                let waits = try_join_all(games.iter().map(|game| self.study(&addresses, game))).await?;
                writeln!(out, "{}, {people} at once", kind.id())?;
                for (step, what) in ["first values", "last values"].into_iter().enumerate() {
                    let times = waits.iter().flat_map(|person| &person.values).map(|times| times[step]);
                    writeln!(out, "  {what}: {}", Timings::new(times.collect())?)?;
                }
                writeln!(out, "  review: {}", Timings::new(waits.iter().map(|person| person.review).collect())?)?;
            }
        }
        Ok(())
    }

    /// Does what a board does for one person: asks for a game's review, and meanwhile for the values of one position after another.
    async fn study(&self, addresses: &Addresses, game: &Game) -> anyhow::Result<Waits> {
        let stepping = async {
            let mut times = Vec::new();
            for number in 0..self.positions {
                let mut earlier = game.clone();
                earlier.rewind(game.moves().len() * number / self.positions);
                times.push(time_values(addresses, &earlier).await?);
            }
            anyhow::Ok(times)
        };
        let (values, review) = tokio::try_join!(stepping, time_review(addresses, game))?;
        Ok(Waits { values, review })
    }
}

/// A game of random moves, which ends after so many unless the rules end it sooner.
fn random_game(kind: Kind, moves: usize, rng: &mut Xoshiro256PlusPlus) -> Game {
    let mut game = Game::new(kind, None);
    while game.moves().len() < moves
        && let Some(square) = random_move(game.position(), rng)
        && game.play(square).is_ok()
    {}
    game
}

/// Asks for a position's values at every effort, and returns how long the first answer and the last took to come.
async fn time_values(addresses: &Addresses, game: &Game) -> anyhow::Result<[Duration; 2]> {
    let started = Instant::now();
    let mut first = None;
    let mut next_effort = Some(0);
    while let Some(effort) = next_effort {
        let values: Values = serde_json::from_str(&ask(addresses, &format!("values?effort={effort}"), game).await?)?;
        ensure!(values.moves.len() == usize::from(game.position().legal().len()), "A legal move has no value.");
        first.get_or_insert_with(|| started.elapsed());
        next_effort = values.next_effort;
    }
    Ok([first.unwrap_or_default(), started.elapsed()])
}

/// Asks for a game's review, and returns how long it took to come.
async fn time_review(addresses: &Addresses, game: &Game) -> anyhow::Result<Duration> {
    let started = Instant::now();
    let analysis: Analysis = serde_json::from_str(&ask(addresses, "review", game).await?)?;
    ensure!(analysis.total as usize == game.moves().len(), "The review is of another game.");
    Ok(started.elapsed())
}

/// Sends a game to one of the study routes, and returns the answer.
async fn ask(addresses: &Addresses, route: &str, game: &Game) -> anyhow::Result<String> {
    let route = format!("POST /api/v1/study/{route}");
    addresses.request_within(Study::PATIENCE, 0, &route, None, &serde_json::to_string(&game.line())?).await
}
