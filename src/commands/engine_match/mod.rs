//! `arena`: an engine match, which is a series of games between two levels or programs, with no server.

mod elo;
mod engine;
mod game;
mod results;
mod save_file;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::pin::pin;
use std::thread;

use anyhow::ensure;
use futures_util::{StreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};
use oddclusters_engine::{Game, Kind};

use self::engine::Engine;
use self::game::Match;
use self::results::Results;
use self::save_file::SaveFile;
use crate::cli::ArenaOptions;
use crate::system::output::{print_error, stdout_error};
use crate::system::process::stop_signal;

/// Plays the match and reports on it. One that is interrupted still reports and saves its finished games.
pub(super) async fn run(options: ArenaOptions) -> anyhow::Result<()> {
    let stop = stop_signal()?;
    let kind = options.game.unwrap_or(Kind::ALL[0]);
    let games = options.games.get();
    let file = options.save.map(SaveFile::new).transpose()?;
    let engine = |text| Engine::new(text, kind, options.cut, options.move_time.timeout);
    let engine_match = Match {
        engines: [engine(&options.a)?, engine(&options.b)?],
        start: Game::new(kind, options.turns),
        seed: options.seed.unwrap_or_else(|| rand::random::<u32>().into()),
    };
    let jobs = options.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);

    let mut results = Results::default();
    let mut records = BTreeMap::new();
    let bar = progress_bar(games);
    // Leaving this block drops any unfinished games, which stops their searches and their programs.
    {
        let finished = stream::iter(0..games).map(|number| engine_match.play(number)).buffer_unordered(jobs);
        let mut finished = pin!(finished.take_until(stop));
        while let Some(game) = finished.next().await {
            if let Some(sentence) = &game.forfeit {
                bar.suspend(|| print_error(sentence));
            }
            results.add(&game);
            bar.set_message(results.score_line());
            bar.inc(1);
            if file.is_some() {
                records.insert(game.number, game.record.to_string());
            }
        }
    }
    bar.finish_and_clear();

    let played = results.games();
    if played > 0 {
        // The games are saved even if the report cannot be printed.
        let printed = io::stdout().write_all(results.report(&engine_match).as_bytes());
        if let Some(file) = file {
            file.write(&records.into_values().collect::<Vec<_>>().join("\n"))?;
        }
        printed.map_err(stdout_error)?;
    }
    ensure!(played == games, "Stopped after {played} of {games} games.");
    Ok(())
}

/// A bar on standard error, which shows only at a terminal.
fn progress_bar(games: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left  {msg}");
    let bar = ProgressBar::new(games.into()).with_style(style.expect("the template is valid"));
    bar.tick();
    bar
}
