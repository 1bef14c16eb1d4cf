//! What the process asks of the operating system: threads, signals, and enough open files.

use std::io;
use std::time::Duration;

use tokio::runtime::{Builder, Handle, Runtime};

/// Leaves one core to the store and the computer. A further worker would spend its time being woken.
pub(crate) fn runtime() -> io::Result<Runtime> {
    let workers = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
    Builder::new_multi_thread().worker_threads(workers).on_thread_park(let_input_gather).enable_all().build()
}

/// Has an idle worker of a crowded server nap, so that it next finds many messages and is not woken for each.
fn let_input_gather() {
    const CROWD_OF_TASKS: usize = 1_000;
    const NAP: Duration = Duration::from_micros(300);
    if Handle::current().metrics().num_alive_tasks() >= CROWD_OF_TASKS {
        std::thread::sleep(NAP);
    }
}

/// Completes on Ctrl-C or SIGTERM. Both are caught from the moment that this returns.
#[cfg(unix)]
pub(crate) fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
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
pub(crate) fn make_room_for(connections: u32) -> u32 {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    /// For the database, the listeners, and the connections that are being refused.
    const SPARE: u64 = 256;
    /// macOS refuses more, unless it has been configured otherwise.
    const MODEST: u64 = 10_240;
    let Rlimit { current: Some(current), maximum } = getrlimit(Resource::Nofile) else { return connections };
    let wanted = (u64::from(connections) + SPARE).min(maximum.unwrap_or(u64::MAX));
    let mut higher = [wanted, wanted.min(MODEST)].into_iter().filter(|&files| files > current);
    let raised = higher.find(|&files| setrlimit(Resource::Nofile, Rlimit { current: Some(files), maximum }).is_ok());
    let files = raised.unwrap_or(current);
    (files - SPARE.min(files / 2)).min(connections.into()) as u32
}

/// This system has no such limit.
#[cfg(not(unix))]
pub(crate) fn make_room_for(connections: u32) -> u32 {
    connections
}
