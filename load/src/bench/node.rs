//! One `serve` process.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, bail};

/// A server on free loopback ports, with no limits on rates. It is killed when it is dropped.
pub(super) struct Node {
    process: KillOnDrop,
    pub(super) address: SocketAddr,
    pub(super) metrics: SocketAddr,
    /// Where it takes visitors, if it does.
    pub(super) ssh: Option<SocketAddr>,
}

impl Node {
    /// Starts `serve` on a database, and blocks until it accepts connections. It shares this process's standard error.
    pub(super) fn start(binary: &Path, database: &OsStr) -> anyhow::Result<Self> {
        Self::start_with(binary, database, false)
    }

    /// Like [`Self::start`], for a server that may take visitors over ssh too.
    pub(super) fn start_with(binary: &Path, database: &OsStr, has_ssh: bool) -> anyhow::Result<Self> {
        let mut command = Command::new(binary);
        command.args(["serve", "--listen", "127.0.0.1:0", "--metrics-listen", "127.0.0.1:0", "--log-level", "warn"]);
        command.args(has_ssh.then_some("--ssh-listen=127.0.0.1:0"));
        command
            .arg("--database")
            .arg(database)
            .env("ODDCLUSTERS_RATE_LIMITS", "off")
            .stdin(Stdio::null())
            .stdout(Stdio::piped());
        let advice = || format!("{} cannot be run. Give --binary the path of oddclusters.", binary.display());
        let mut process = KillOnDrop(command.spawn().with_context(advice)?);
        let mut lines = BufReader::new(process.0.stdout.as_mut().expect("it is piped")).lines();
        let mut address_after = |label: &str| {
            for line in lines.by_ref() {
                if let Some(url) = line?.strip_prefix(label) {
                    return Ok(url.trim_end_matches("/metrics").parse()?);
                }
            }
            bail!("{} ended before it served. Its reason is above.", binary.display())
        };
        let address = address_after("listening on http://")?;
        let ssh = has_ssh.then(|| address_after("listening on ssh://")).transpose()?;
        let metrics = address_after("metrics on http://")?;
        Ok(Self { process, address, metrics, ssh })
    }

    /// Its process ID.
    pub(super) fn pid(&self) -> u32 {
        self.process.0.id()
    }
}

/// A child process that is killed when this value is dropped.
struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    /// Kills the process, and waits for it to exit so that its files can be removed.
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
