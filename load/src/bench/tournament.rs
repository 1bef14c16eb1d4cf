//! `tournament`: how fast a large Swiss seats a round, what following it costs, and whether other rooms notice.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use oddclusters_protocol::{self as wire, Secret, Status, TournamentId, TournamentSummary};
use serde_json::json;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use super::bystanders::time_moves_during;
use super::count;
use super::servers::{Servers, Target};
use crate::players::{Attendance, Counts, Entrant, Plan, Room};

/// The options of `tournament`.
#[derive(Debug, clap::Args)]
pub struct Tournament {
    /// How many players enter. A server takes 1,000
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count)]
    entrants: usize,
    /// How many rounds they play
    #[arg(long, value_name = "N", default_value = "7", value_parser = count)]
    rounds: usize,
    #[command(flatten)]
    target: Target,
}

/// A tournament under way, as its organiser has it.
struct Organiser<'a> {
    plan: &'a Plan,
    session: &'a Secret,
    id: TournamentId,
}

impl Tournament {
    /// How long the entrants may take over any one step.
    const PATIENCE: Duration = Duration::from_secs(60);

    /// Enters everybody, and then plays the rounds while two guests play in another room.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let servers = self.target.start(self.entrants + 4)?;
        let mut plan = servers.plan(0);
        let mut bystanders = Room::open(Arc::new(plan.clone()), 0, watch::Sender::new(Counts::default())).await?;
        // Sockets that are left unread for long are closed, and signing up takes a while.
        bystanders.idle(plan.sign_up(self.entrants)).await??;
        let organiser = Organiser::announce(&plan, self.rounds).await?;
        let attendance = watch::Sender::new(Attendance::default());
        let decide = watch::Sender::new(());
        let mut entrants = JoinSet::new();
        for (node, account) in plan.accounts.iter().enumerate() {
            bystanders.idle(organiser.post("/entrants", &account.session, "")).await??;
            let entrant =
                Entrant::new(plan.addresses.clone(), node, account.session.clone(), organiser.id, attendance.clone());
            entrants.spawn(entrant.play(decide.subscribe()));
        }
        let rounds = async {
            tokio::select! {
                played = self.play_rounds(&servers, &organiser, attendance.subscribe(), &decide, out) => played,
                Some(failed) = entrants.join_next() => failed?,
            }
        };
        let (played, moves) = time_moves_during(&mut bystanders, rounds).await?;
        played?;
        Ok(writeln!(out, "meanwhile, a move in another room: {moves}")?)
    }

    /// Starts each round, times it until everybody is seated, and then has all its games decided at once.
    async fn play_rounds(
        &self,
        servers: &Servers,
        organiser: &Organiser<'_>,
        mut attendance: watch::Receiver<Attendance>,
        decide: &watch::Sender<()>,
        out: &mut impl Write,
    ) -> anyhow::Result<()> {
        let entrants = organiser.plan.accounts.len();
        let seats = entrants / 2 * 2;
        let before = *timeout(Self::PATIENCE, attendance.wait_for(|all| all.following >= entrants)).await??;
        let cpu_before = servers.read().await?.map(|(usage, _)| usage.cpu);
        for number in 1..=self.rounds {
            let asked = Instant::now();
            organiser.post("/rounds", organiser.session, &json!({"number": number}).to_string()).await?;
            let stored = asked.elapsed();
            let seated = timeout(Self::PATIENCE, attendance.wait_for(|all| all.seated >= number * seats)).await;
            drop(seated.context("Not every entrant was seated.")??);
            writeln!(
                out,
                "round {number}: paired and stored in {} ms, {seats} seated in {} ms",
                stored.as_millis(),
                asked.elapsed().as_millis()
            )?;
            decide.send_replace(());
            timeout(Self::PATIENCE, organiser.await_results()).await.context("Not every result was counted.")??;
        }
        let shares = (entrants * self.rounds) as f64;
        let bytes = (attendance.borrow().followed_bytes - before.followed_bytes) as f64 / shares;
        writeln!(out, "for each entrant and round: {:.1} kB about the tournament", bytes / 1e3)?;
        if let Some((before, (after, _))) = cpu_before.zip(servers.read().await?) {
            writeln!(out, "  and {:.2} ms of the server's CPU", (after.cpu - before).as_secs_f64() * 1e3 / shares)?;
        }
        let tournament = organiser.read().await?;
        let halves: u32 = tournament.standings.iter().map(|line| line.points.halves()).sum();
        let is_sound =
            tournament.summary.status == Status::Over && halves as usize == entrants.next_multiple_of(2) * self.rounds;
        ensure!(is_sound, "The standings do not have one point for each game and bye.");
        Ok(writeln!(out, "the standings have exactly one point for each game and bye")?)
    }
}

impl<'a> Organiser<'a> {
    /// Has the plan's first player announce a Swiss.
    async fn announce(plan: &'a Plan, rounds: usize) -> anyhow::Result<Self> {
        let session = &plan.accounts[0].session;
        let clock = json!({"initial_ms": 600_000, "increment_ms": 0});
        let terms =
            json!({"name": "Load", "game": plan.create.game, "system": "swiss", "rounds": rounds, "clock": clock});
        let answer = plan.addresses.request(0, "POST /api/v1/tournaments", Some(session), &terms.to_string()).await?;
        Ok(Self { plan, session, id: serde_json::from_str::<TournamentSummary>(&answer)?.id })
    }

    /// Posts to one of the tournament's routes, as the player with this session.
    async fn post(&self, route: &str, session: &Secret, body: &str) -> anyhow::Result<()> {
        let route = format!("POST /api/v1/tournaments/{}{route}", self.id);
        self.plan.addresses.request(0, &route, Some(session), body).await.map(drop)
    }

    /// The whole tournament.
    async fn read(&self) -> anyhow::Result<wire::Tournament> {
        Ok(serde_json::from_str(&self.plan.addresses.get(0, &format!("/api/v1/tournaments/{}", self.id)).await?)?)
    }

    /// Looks once a second, as a person might, until the latest round has all its results.
    async fn await_results(&self) -> anyhow::Result<()> {
        loop {
            sleep(Duration::from_secs(1)).await;
            if self.read().await?.unfinished == 0 {
                return Ok(());
            }
        }
    }
}
