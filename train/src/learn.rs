//! The `learn` command: rounds of self-play and fitting.

use std::io::Write;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cpu_time::ProcessTime;
use oddclusters_engine::{Kind, Weights};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::folder::{Checkpoint, Folder};
use crate::model::{Fitter, Model};
use crate::samples::{Sample, samples};
use crate::self_play::{PlayedGame, Style};

/// What to learn, and for how long.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The game to learn
    game: Kind,
    /// Where the run is kept. The weights are written to FOLDER/GAME/weights.bin after each round
    folder: PathBuf,
    /// Stop once the run has this many rounds in all
    #[arg(long)]
    rounds: u32,
    /// How many games a round plays
    #[arg(long, default_value = "2000")]
    games: NonZeroU32,
    /// How many earlier rounds' games each round fits again. They are drawn from the later two thirds of the run
    #[arg(long, default_value_t = 3)]
    revisit: u32,
    /// The size of the fit's steps, as a percentage of the usual. Smaller steps settle the weights at the end of a run
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=400))]
    rate: u16,
    /// The same seed and commands give the same weights, on any number of cores
    #[arg(long, default_value_t = 1)]
    seed: u32,
    #[command(flatten)]
    style: Style,
}

/// Runs the rounds that the folder lacks, and writes a line about each.
pub(crate) fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let kind = options.game;
    let folder = Folder::open(&options.folder, kind)?;
    let fitter = Fitter::new(kind.shape(), f32::from(options.rate) / 100.0);
    let mut checkpoint = folder.checkpoint(kind)?.unwrap_or_else(|| Checkpoint {
        rounds: 0,
        cpu_seconds: 0.0,
        model: Model::new(&kind.shape(), &mut options.rng(0)),
    });
    let mut weights = fitter.export(&checkpoint.model);
    writeln!(out, "Errors are root mean squares, in pieces. The new games' is measured before they are fitted.")?;
    for round in checkpoint.rounds + 1..=options.rounds {
        let start = ProcessTime::now();
        let rng = &mut options.rng(round);
        let games = options.games_of(round, &folder, Weights::read(&kind.shape(), &weights)?, rng.random())?;
        let mut fitted = samples(kind, &games)?;
        let unseen_error = fitter.error(&checkpoint.model, &fitted);
        fitted.extend(options.earlier_samples(round, &folder, rng)?);
        fitted.shuffle(rng);
        let fitted_error = fitter.fit(&mut checkpoint.model, &fitted);
        weights = fitter.export(&checkpoint.model);
        checkpoint.rounds = round;
        checkpoint.cpu_seconds += start.elapsed().as_secs_f64();
        folder.save(&checkpoint, &weights)?;
        writeln!(
            out,
            "Round {round} of {}: error {unseen_error:.3} on new games, {fitted_error:.3} in the fit; {:.0} s of CPU so far",
            options.rounds, checkpoint.cpu_seconds
        )?;
    }
    Ok(())
}

impl Options {
    /// The generator of one round, which does not depend on whether the run was interrupted before it.
    fn rng(&self, round: u32) -> Xoshiro256PlusPlus {
        Xoshiro256PlusPlus::seed_from_u64(u64::from(self.seed) << 32 | u64::from(round))
    }

    /// A round's games: those in the folder, or else new ones, which are played on every core and stored.
    fn games_of(&self, round: u32, folder: &Folder, weights: Weights<'_>, seed: u64) -> Result<Vec<PlayedGame>> {
        if let Some(stored) = folder.games(round)? {
            return Ok(stored);
        }
        let play = |number: u32| {
            self.style.play(self.game, weights, &mut Xoshiro256PlusPlus::seed_from_u64(seed ^ u64::from(number)))
        };
        let games: Vec<_> = (0..self.games.get()).into_par_iter().map(play).collect();
        folder.save_games(round, &games)?;
        Ok(games)
    }

    /// The positions of some rounds before this one. The first third of a run is left out, since its play was weaker.
    fn earlier_samples(&self, round: u32, folder: &Folder, rng: &mut Xoshiro256PlusPlus) -> Result<Vec<Sample>> {
        let mut rounds: Vec<_> = (round / 3 + 1..round).collect();
        rounds.shuffle(rng);
        let mut games = Vec::new();
        for &earlier in rounds.iter().take(self.revisit as usize) {
            games.extend(folder.games(earlier)?.with_context(|| format!("The games of round {earlier} are missing."))?);
        }
        samples(self.game, &games)
    }
}
