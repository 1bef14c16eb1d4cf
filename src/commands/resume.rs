//! `resume`: returns to a seat.

use std::net::Ipv4Addr;

use oddclusters_client_cli::{Command, Resume};
use oddclusters_protocol::Seat;

use crate::cli::ResumeOptions;

/// Asks the client to return to a seat. `--player` counts from 1, and seats from 0.
pub(super) fn client_command(ResumeOptions { room, player, listen, moved, .. }: ResumeOptions) -> Command {
    let seat = player.and_then(|player| Seat::try_from(player - 1).ok());
    let host = listen.map(|listen| listen.with_default_ip(Ipv4Addr::UNSPECIFIED));
    Command::Resume(Resume { room, seat, host, moved })
}
