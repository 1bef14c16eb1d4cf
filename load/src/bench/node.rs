//! One `serve` process.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, bail};

/// A server on free loopback ports, with no limits on rates. It is killed when it is dropped.
pub(super) struct Node {
    process: Killed,
    pub(super) address: SocketAddr,
    pub(super) metrics: SocketAddr,
}

impl Node {
    /// Blocks until it accepts connections. Its standard error is this process's.
    pub(super) fn start(binary: &Path, database: &OsStr) -> anyhow::Result<Self> {
        let mut command = Command::new(binary);
        command.args(["serve", "--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0", "--log-level", "warn"]);
        command
            .arg("--database")
            .arg(database)
            .env("ODDCLUSTERS_RATE_LIMITS", "off")
            .stdin(Stdio::null())
            .stdout(Stdio::piped());
        let advice = || format!("{} cannot be run. Give --binary the path of oddclusters.", binary.display());
        let mut process = Killed(command.spawn().with_context(advice)?);
        let mut lines = BufReader::new(process.0.stdout.as_mut().expect("it is piped")).lines();
        let mut address_after = |label: &str| {
            for line in lines.by_ref() {
                if let Some(url) = line?.strip_prefix(label) {
                    return Ok(url.trim_end_matches("/metrics").parse()?);
                }
            }
            bail!("{} ended before it served. Its reason is above.", binary.display())
        };
        let (address, metrics) = (address_after("listening on http://")?, address_after("metrics on http://")?);
        Ok(Self { process, address, metrics })
    }

    /// Its process ID.
    pub(super) fn pid(&self) -> u32 {
        self.process.0.id()
    }
}

/// A child that does not outlive this value.
struct Killed(Child);

impl Drop for Killed {
    /// Waits too, so that its files are free.
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
