//! The time from launching the command to its first board, which must stay under 100 ms.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

/// Starts a game against the computer, and times it up to the counts under the board. Leaving is not timed.
fn first_board(data_dir: &Path) -> io::Result<Duration> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oddclusters"));
    command.env_clear().arg("play").arg("--data-dir").arg(data_dir).stdin(Stdio::piped()).stdout(Stdio::piped());
    let start = Instant::now();
    let mut child = command.spawn()?;
    let mut lines = BufReader::new(child.stdout.take().expect("the output is piped")).lines().map_while(Result::ok);
    assert!(lines.any(|line| line == "Player 1 = 0 Player 2 = 0"), "no board was shown");
    let taken = start.elapsed();
    assert!(child.wait()?.success());
    Ok(taken)
}

/// Measures a first launch, which creates the database, and a later one, which finds it.
fn main() -> io::Result<()> {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("launch");
    group.sampling_mode(SamplingMode::Flat);
    let used = tempdir_on_disk()?;
    first_board(used.path())?;
    let fresh = || first_board(&tempdir_on_disk()?.path().join("data"));
    let again = || first_board(used.path());
    for (name, launch) in [("new data directory", &fresh as &dyn Fn() -> _), ("existing data directory", &again)] {
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|count| (0..count).map(|_| launch().expect("the command runs")).sum());
        });
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}

/// A folder beside the build, since the system's temporary one may be in memory, where a sync costs nothing.
fn tempdir_on_disk() -> io::Result<tempfile::TempDir> {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))
}
