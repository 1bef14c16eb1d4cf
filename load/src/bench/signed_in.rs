//! `signed-in`: whether a move by a player who is signed in costs more than a guest's.

use std::io::Write;
use std::time::Duration;

use anyhow::Context;

use super::servers::{Servers, Target};
use super::{count, seconds};
use crate::players::{Pace, Workload};

/// The options of `signed-in`.
#[derive(Debug, clap::Args)]
pub struct SignedIn {
    /// How many rooms the guests have, and how many the players have
    #[arg(long, value_name = "N", default_value = "500", value_parser = count)]
    rooms: usize,
    /// How many players sign up, to share the seats between them
    #[arg(long, value_name = "N", default_value = "200", value_parser = count)]
    players: usize,
    /// How often each side plays. Short rounds in turn give both the same share of the machine's changes of speed
    #[arg(long, value_name = "N", default_value = "10", value_parser = count)]
    rounds: usize,
    /// How long a round lasts
    #[arg(long, default_value = "2", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    target: Target,
}

impl SignedIn {
    /// Seats both sides, has them play in turn as fast as they can, and verifies that every move was stored.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let servers = self.target.start(4 * self.rooms)?;
        cpu(&servers).await?;
        let mut plan = servers.plan(0);
        let guests = Workload::seat(plan.clone(), self.rooms).await?;
        plan.sign_up(self.players).await?;
        let players = Workload::seat(plan, self.rooms).await?;
        let mut sides = [("guests", guests, Duration::ZERO), ("signed in", players, Duration::ZERO)];
        for _ in 0..self.rounds {
            for (_, workload, spent) in &mut sides {
                let before = cpu(&servers).await?;
                workload.play(Pace::Closed { pause: Duration::ZERO }, self.seconds).await?;
                *spent += cpu(&servers).await? - before;
            }
        }
        let mut guests_cost = None;
        for (who, workload, spent) in &sides {
            let moves = workload.counts().moves;
            let cost = spent.as_secs_f64() * 1e6 / moves as f64;
            let ratio = cost / *guests_cost.get_or_insert(cost);
            writeln!(out, "{who}: {moves} moves; server's CPU per move: {cost:.1} µs, {ratio:.2} times a guest's")?;
        }
        for (_, workload, _) in sides {
            workload.verify().await?;
        }
        Ok(writeln!(out, "every room has stored exactly the moves that its players saw")?)
    }
}

/// The CPU time that the servers have taken so far.
async fn cpu(servers: &Servers) -> anyhow::Result<Duration> {
    let (usage, _) = servers.read().await?.context("A running server's CPU cannot be measured. Use --binary.")?;
    Ok(usage.cpu)
}
