//! The servers under test: started here, or running already.

use std::ffi::OsString;
use std::net::SocketAddr;
use std::path::PathBuf;

use tempfile::TempDir;

use super::metrics::Metrics;
use super::node::Node;
use super::usage::{Usage, allow_sockets};
use crate::players::{Addresses, Plan};

/// The options that say which servers to use.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Servers")]
pub(super) struct Target {
    /// Start `serve` from this oddclusters binary, with its rate limits off
    #[arg(long, value_name = "PATH", required_unless_present = "server", conflicts_with = "server")]
    binary: Option<PathBuf>,
    /// Its database, which keeps the games that are played [default: a temporary file]
    #[arg(long, value_name = "PATH-OR-URL", conflicts_with = "server")]
    database: Option<OsString>,
    /// How many processes to start on that database
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u8).range(1..=16), conflicts_with = "server")]
    nodes: u8,
    /// Use a running server, such as 127.0.0.1:7878, whose CPU and memory are then not measured. Repeat it for more nodes
    #[arg(long, value_name = "ADDRESS")]
    server: Vec<SocketAddr>,
    /// Put a room's two players on different nodes
    #[arg(long)]
    apart: bool,
}

impl Target {
    /// Starts the servers, unless running ones were named, and raises the limit on open files to fit this many sockets.
    pub(super) fn start(&self, sockets: usize) -> anyhow::Result<Servers> {
        let has_several = self.nodes > 1 || self.server.len() > 1;
        anyhow::ensure!(has_several || !self.apart, "--apart needs two nodes. Add --nodes 2, or a second --server.");
        allow_sockets(sockets)?;
        let folder = TempDir::new()?;
        let database = self.database.clone().unwrap_or_else(|| folder.path().join("rooms.db").into());
        let binaries = self.binary.iter().cycle().take(self.nodes.into());
        let nodes: Vec<Node> = binaries.map(|binary| Node::start(binary, &database)).collect::<Result<_, _>>()?;
        let addresses = Addresses::new(nodes.iter().map(|node| node.address).chain(self.server.iter().copied()))?;
        let is_file = !nodes.is_empty() && !database.to_string_lossy().contains("://");
        Ok(Servers { nodes, addresses, is_apart: self.apart, file: is_file.then(|| database.into()), folder })
    }
}

/// Servers that accept connections.
pub(super) struct Servers {
    /// Those that were started here. Declared before `folder`, so that they end before it is removed.
    nodes: Vec<Node>,
    addresses: Addresses,
    is_apart: bool,
    /// Their SQLite database, if it is known.
    pub(super) file: Option<PathBuf>,
    pub(super) folder: TempDir,
}

impl Servers {
    /// Games between two people on these servers, as in [`Plan::new`].
    pub(super) fn plan(&self, turns: u32) -> Plan {
        Plan { is_apart: self.is_apart, ..Plan::new(self.addresses.clone(), turns) }
    }

    /// The servers' use of CPU and memory, and their metrics. `None` unless they were started here.
    pub(super) async fn read(&self) -> anyhow::Result<Option<(Usage, Metrics)>> {
        let Ok(addresses) = Addresses::new(self.nodes.iter().map(|node| node.metrics)) else { return Ok(None) };
        Ok(Some((Usage::of(self.nodes.iter().map(Node::pid))?, Metrics::fetch(&addresses).await?)))
    }
}
