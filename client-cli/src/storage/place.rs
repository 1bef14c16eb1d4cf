//! Where a room lives: on this machine, or on another server.

use std::fmt;
use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::net::ServerUrl;

/// Where a room lives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Place {
    /// In the data directory's database, served on loopback at whatever port is free.
    Private,
    /// In that database, served to other machines at this address.
    Hosted(SocketAddr),
    Remote(ServerUrl),
}

impl Place {
    /// The addresses at which others may reach a room here, the likeliest first. With none, only this machine can.
    pub(crate) fn servers(&self) -> Vec<ServerUrl> {
        match self {
            Self::Private => Vec::new(),
            Self::Remote(server) => vec![server.clone()],
            Self::Hosted(listen) => ServerUrl::leading_to(*listen),
        }
    }
}

impl fmt::Display for Place {
    /// Writes the place so that it can follow the word "on".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Private => f.write_str("this machine"),
            Self::Hosted(address) => write!(f, "this machine, port {}", address.port()),
            Self::Remote(server) => server.fmt(f),
        }
    }
}
