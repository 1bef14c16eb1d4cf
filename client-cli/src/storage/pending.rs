//! The actions that a server has not answered, kept beside the saved seat so that they outlive the client.
//!
//! The file is written before every action is sent, on the player's time, so it is not synced. That is why it is not
//! part of the seat's own file, whose token must survive a loss of power.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use oddclusters_protocol::RoomId;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::disk;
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
    pub(super) fn read(file: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(file).ok()?).ok()
    }

    /// Replaces a file atomically with one that only this user can read.
    pub(super) fn write(&self, file: &Path) -> io::Result<()> {
        let mut draft = NamedTempFile::new_in(disk::folder_of(file))?;
        draft.write_all(&serde_json::to_vec(self)?)?;
        draft.persist(file)?;
        Ok(())
    }
}
