//! The actions that a server has not answered, kept beside the saved seat so that they outlive the client.
//!
//! The file is written before every action is sent, on the player's time, so it is not synced. That is why it is not
//! part of the seat's own file, whose token must survive a loss of power.

use std::io;
use std::path::Path;

use oddclusters_protocol::RoomId;
use serde::{Deserialize, Serialize};

use super::data_dir::DataDir;
use super::request::Request;

/// A player's unanswered actions. This is a file format: add optional fields, and change nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pending {
    /// The room that the actions were meant for.
    pub(crate) room: RoomId,
    /// The oldest first.
    pub(crate) actions: Vec<Request>,
    /// Whether the oldest action may have reached the server. The others certainly have not.
    pub(crate) is_first_sent: bool,
}

impl Pending {
    /// Reads a file. `None` if there is none, or if a loss of power has cut it short.
    pub(super) fn read(dir: &dyn DataDir, file: &Path) -> Option<Self> {
        serde_json::from_slice(&dir.read(file).ok()?).ok()
    }

    /// Replaces a file, without waiting for the disk.
    pub(super) fn write(&self, dir: &dyn DataDir, file: &Path) -> io::Result<()> {
        dir.write_unsynced(file, &serde_json::to_vec(self)?)
    }
}
