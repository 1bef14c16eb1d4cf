//! `arena`: a match between levels or programs, with no server.

mod bout;
mod contestant;
mod elo;
mod save_file;
mod tally;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::pin::pin;
use std::thread;

use anyhow::ensure;
use futures_util::{StreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};
use oddclusters_engine::{Game, Kind};

use self::bout::Match;
use self::contestant::Contestant;
use self::save_file::SaveFile;
use self::tally::Tally;
use crate::bot_args::ArenaOptions;
use crate::dispatch::{closed_output, complain};
use crate::system::stop_signal;

/// Plays the match and reports on it. One that is interrupted still reports and saves its finished games.
pub(crate) async fn run(options: ArenaOptions) -> anyhow::Result<()> {
    let stop = stop_signal()?;
    let (kind, games) = (options.game.unwrap_or(Kind::ALL[0]), options.games.get());
    let file = options.save.map(SaveFile::claim).transpose()?;
    let enter = |text| Contestant::enter(text, kind, options.cut, options.patience.timeout);
    let contest = Match {
        sides: [enter(&options.a)?, enter(&options.b)?],
        start: Game::new(kind, options.turns),
        seed: options.seed.unwrap_or_else(|| rand::random::<u32>().into()),
    };
    let jobs = options.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);

    let (mut tally, mut records, bar) = (Tally::default(), BTreeMap::new(), progress_bar(games));
    {
        let bouts = stream::iter(0..games).map(|number| contest.play(number)).buffer_unordered(jobs);
        let mut bouts = pin!(bouts.take_until(stop));
        while let Some(bout) = bouts.next().await {
            bout.forfeit.iter().for_each(|sentence| bar.suspend(|| complain(sentence)));
            tally.add(&bout);
            bar.set_message(tally.standing());
            bar.inc(1);
            if file.is_some() {
                records.insert(bout.number, bout.record.to_string());
            }
        }
    }
    bar.finish_and_clear();

    let played = tally.games();
    if played > 0 {
        let printed = io::stdout().write_all(tally.report(&contest).as_bytes());
        file.map_or(Ok(()), |file| file.write(&records.into_values().collect::<Vec<_>>().join("\n")))?;
        printed.map_err(closed_output)?;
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
