//! `lists`: whether a player's games, a profile and the ladder cost more as the tables grow.

mod database;
mod population;

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use oddclusters_protocol::{GameList, Ladder, Profile};

use self::database::Database;
use self::population::Population;
use super::count;
use super::node::Node;
use super::timings::{Baseline, Timings};
use crate::players::Addresses;

/// The options of `lists`.
#[derive(Debug, clap::Args)]
pub struct Lists {
    /// The oddclusters binary to start `serve` from
    #[arg(long, value_name = "PATH")]
    binary: PathBuf,
    /// How many games are stored, with a tenth as many players. Each number is a run of its own, and is compared with the first
    #[arg(long, value_name = "N,...", default_value = "1000,1000000", value_delimiter = ',', value_parser = Population::parse)]
    games: Vec<Population>,
    /// How often each request is timed, each time for another player
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count)]
    samples: usize,
    /// An empty PostgreSQL database on this machine, which keeps the last run's rows [default: a temporary SQLite file]
    #[arg(long, value_name = "URL")]
    postgres: Option<String>,
}

impl Lists {
    /// Fills the database for each number of games, and times the three requests on it.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let database = Database::prepare(&self.binary, self.postgres.clone()).await?;
        let mut first = Baseline::default();
        for population in &self.games {
            let start = Instant::now();
            database.fill(population, self.samples).await?;
            let seconds = start.elapsed().as_secs_f64();
            writeln!(out, "{} games and {} players, stored in {seconds:.0} s", population.games(), population.players)?;
            let node = Node::start(&self.binary, &database.address())?;
            first.report(&self.time(&Addresses::new([node.address])?, population).await?, out)?;
        }
        Ok(())
    }

    /// Has players from all over the tables ask for their games, an opponent's profile and the ladder. Each answer is
    /// checked after it has been timed.
    async fn time(&self, server: &Addresses, population: &Population) -> anyhow::Result<[(&str, Timings); 3]> {
        const LADDER_PAGE: usize = 50;
        let game = Population::GAME;
        let [mut lists, mut profiles, mut ladders] = [(); 3].map(|()| Vec::new());
        for player in population.sample(self.samples) {
            let session = Population::session(player);
            let fetch = async |path: String, samples: &mut Vec<_>| {
                let start = Instant::now();
                let answer = server.request(0, &format!("GET /api/v1/{path}"), Some(&session), "").await;
                samples.push(start.elapsed());
                answer
            };
            let list: GameList = serde_json::from_str(&fetch("me/games".into(), &mut lists).await?)?;
            let rated = list.games.iter().filter(|game| game.rating_changes.is_some()).count();
            ensure!((list.games.len(), rated) == (2 * Population::ROUNDS, Population::RESULTS), "Wrong: {list:?}");

            let opponent = format!("players/p{}", (player + 1) % population.players);
            let profile: Profile = serde_json::from_str(&fetch(opponent, &mut profiles).await?)?;
            let history = profile.history.get(game).map_or(0, Vec::len);
            ensure!(
                history == Population::RESULTS && profile.record.is_some_and(|it| it.wins == 1),
                "Wrong: {profile:?}"
            );

            let ladder: Ladder = serde_json::from_str(&fetch(format!("ladders/{game}"), &mut ladders).await?)?;
            ensure!(ladder.players.len() == LADDER_PAGE, "Wrong: {ladder:?}");
        }
        Ok([
            ("my games", Timings::new(lists)?),
            ("a profile", Timings::new(profiles)?),
            ("the ladder", Timings::new(ladders)?),
        ])
    }
}
