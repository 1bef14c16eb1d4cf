//! The process's threads, signals and limits.

use std::io;
use std::time::Duration;

use tokio::runtime::{Builder, Handle, Runtime};

/// Builds the async runtime.
pub(crate) fn runtime() -> io::Result<Runtime> {
    Builder::new_multi_thread().worker_threads(worker_threads()).on_thread_park(nap_when_busy).enable_all().build()
}

/// One thread fewer than there are cores. That leaves a core to the store and the computer, and a further worker would
/// only spend its time being woken.
pub(crate) fn worker_threads() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1))
}

/// Puts this thread behind those that serve moves, and ahead of the computer's. Only Linux has a priority for each thread.
pub(crate) fn lower_thread_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

/// Runs when a worker has nothing to do. On a busy server it sleeps briefly, so that it then finds many messages at
/// once: waking a thread for each costs more than deciding a move.
fn nap_when_busy() {
    const BUSY_TASKS: usize = 1_000;
    const NAP: Duration = Duration::from_micros(300);
    if Handle::current().metrics().num_alive_tasks() >= BUSY_TASKS {
        std::thread::sleep(NAP);
    }
}

/// Completes on Ctrl-C or SIGTERM. Both are caught from the moment that this returns.
#[cfg(unix)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Completes on Ctrl-C.
#[cfg(not(unix))]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}

/// Makes a write past the limit on a file's size fail as on a full disk, and not kill the process.
pub(crate) fn survive_oversized_writes() {
    #[cfg(unix)]
    let _ = tokio::signal::unix::signal(rustix::process::Signal::XFSZ.as_raw().into());
}

/// Raises the limit on open files towards what so many connections need, and returns how many then fit.
#[cfg(unix)]
pub(crate) fn raise_open_file_limit(connections: u32) -> u32 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    /// For the database, the listeners, and the connections that are being refused.
    const SPARE: u64 = 256;
    /// macOS refuses more, unless it has been configured otherwise.
    const MACOS_MAX: u64 = 10_240;
    let Rlimit { current: Some(current), maximum } = getrlimit(Resource::Nofile) else { return connections };
    let wanted = (u64::from(connections) + SPARE).min(maximum.unwrap_or(u64::MAX));
    let mut files = current;
    for attempt in [wanted, wanted.min(MACOS_MAX)] {
        if attempt > current && setrlimit(Resource::Nofile, Rlimit { current: Some(attempt), maximum }).is_ok() {
            files = attempt;
            break;
        }
    }
    (files - SPARE.min(files / 2)).min(connections.into()) as u32
}

/// Returns `connections`, since this system has no limit on open files to raise.
#[cfg(not(unix))]
pub(crate) fn raise_open_file_limit(connections: u32) -> u32 {
    connections
}
