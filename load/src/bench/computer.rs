//! `computer`: whether the server stays responsive while the computer is searching.

use std::io::Write;
use std::time::Duration;

use oddclusters_engine::Kind;
use oddclusters_protocol::{Level, Opponent};

use super::servers::Target;
use super::timings::Timings;
use super::{count, seconds};
use crate::players::{Pace, Workload};

/// The options of `computer`.
#[derive(Debug, clap::Args)]
pub struct Computer {
    /// How many games against the computer are played at once. Each number is a run of its own
    #[arg(long, value_name = "N,...", default_value = "4,200", value_delimiter = ',', value_parser = count)]
    games: Vec<usize>,
    /// Their game. Each player has 32 turns, and a new game follows a finished one
    #[arg(long, default_value = Kind::ALL[0].id())]
    game: Kind,
    /// How long each run takes, the one on the idle server too
    #[arg(long, default_value = "30", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    target: Target,
}

impl Computer {
    /// The two people pause between moves, so that they sample the whole run and add no load of their own.
    const PEOPLE: Pace = Pace::Closed { pause: Duration::from_millis(20) };

    /// Times a game between two people on the idle server, and then beside each number of games against the computer.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let servers = self.target.start(self.games.iter().max().unwrap_or(&0) + 2)?;
        let mut people = Workload::seat(servers.plan(0), 1).await?;
        let idle = Timings::new(people.play(Self::PEOPLE, self.seconds).await?)?;
        writeln!(out, "idle server\n  a move between two people: {idle}")?;
        let mut plan = servers.plan(32);
        plan.create.game = Some(self.game.id().to_owned());
        plan.create.opponent = Some(Opponent::Computer);
        plan.create.level = Some(Level::Master);
        for games in self.games {
            let mut workload = Workload::seat(plan.clone(), games).await?;
            let before = servers.read().await?;
            let (replies, moves) = tokio::try_join!(
                workload.play(Pace::Closed { pause: Duration::ZERO }, self.seconds),
                people.play(Self::PEOPLE, self.seconds)
            )?;
            writeln!(out, "{games} games against master")?;
            writeln!(out, "  a move to the computer's reply: {}", Timings::new(replies)?)?;
            if let (Some((_, before)), Some((_, after))) = (before, servers.read().await?) {
                let searches = after.growth(&before, "oddclusters_search_nodes_count");
                let nodes = after.mean(&before, "oddclusters_search_nodes");
                let cut_short = after.growth(&before, "oddclusters_searches_cut_short_total");
                let (Some(searches), Some(nodes), Some(cut_short)) = (searches, nodes, cut_short) else {
                    anyhow::bail!("The server's metrics show no search. Give --binary a build of this version.");
                };
                writeln!(out, "  nodes per search: {nodes:.0}; cut short: {cut_short} of {searches}")?;
            }
            let moves = Timings::new(moves)?;
            writeln!(out, "  a move between two people: {moves}")?;
            writeln!(out, "  its median is {:.2} times the idle server's", moves.percentile(50) / idle.percentile(50))?;
            workload.verify().await?;
        }
        people.verify().await?;
        Ok(())
    }
}
