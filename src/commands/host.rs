//! `host`: starts a game that another machine can join.

use std::net::Ipv4Addr;

use oddclusters_client_cli::Command;
use oddclusters_protocol::Opponent;

use crate::cli::{HostOptions, SavedOptions};

/// Asks the client for a room for two people, served on every address of this machine unless `--listen` names one.
pub(super) fn client_command(HostOptions { mut options, listen, load, .. }: HostOptions) -> Command {
    options.vs = Some(Opponent::Human);
    let create = if load.is_some() { options.to_create() } else { options.to_create_with_defaults() };
    let load = load.map(|file| SavedOptions { file, number: None }.into_source(options.game));
    let address = listen.unwrap_or_default().with_default_ip(Ipv4Addr::UNSPECIFIED);
    Command::Play { create, load, host: Some(address) }
}
