//! The CPU time and memory of processes, from Linux's /proc.

use std::fs;
use std::time::Duration;

use anyhow::Context;

/// The CPU time and resident memory of some processes, summed.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// User and system time so far, over all threads.
    pub(super) cpu: Duration,
    pub(super) resident_kib: f64,
}

impl Usage {
    /// Reads the processes with these IDs.
    pub(super) fn of(pids: impl IntoIterator<Item = u32>) -> anyhow::Result<Self> {
        let mut sum = Self::default();
        for pid in pids {
            let one = Self::read(pid).with_context(|| format!("/proc/{pid} cannot be read. Has the server ended?"))?;
            sum.cpu += one.cpu;
            sum.resident_kib += one.resident_kib;
        }
        Ok(sum)
    }

    /// Reads one process. The fields of `stat` are counted from the end of the name, which may hold spaces.
    fn read(pid: u32) -> Option<Self> {
        const TICK: Duration = Duration::from_millis(10);
        let file = |name| fs::read_to_string(format!("/proc/{pid}/{name}")).ok();
        let stat = file("stat")?;
        let status = file("status")?;
        let times = stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2);
        let ticks: u32 = times.map(|ticks| ticks.parse::<u32>().ok()).sum::<Option<_>>()?;
        let resident_kib = status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(Self { cpu: TICK * ticks, resident_kib })
    }
}

/// Raises this process's limit on open files as far as it may go, and fails if these sockets would still not fit.
pub(super) fn allow_sockets(sockets: usize) -> anyhow::Result<()> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        const SPARE: usize = 150;
        let maximum = getrlimit(Resource::Nofile).maximum;
        _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
        if let Some(limit) = getrlimit(Resource::Nofile).current.filter(|&limit| limit < (sockets + SPARE) as u64) {
            anyhow::bail!(
                "{sockets} sockets do not fit in {limit} open files. Use fewer rooms, or raise `ulimit -Hn`."
            );
        }
    }
    _ = sockets;
    Ok(())
}
