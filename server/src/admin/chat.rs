//! Reads all of a room's chat from its log.

use oddclusters_protocol::{Player, RoomId, Seat};

use super::Admin;
use super::error::AdminError;
use super::scan::{Replay, replay, replay_by_row};
use crate::room::Entry;

/// One line of chat.
pub struct ChatEntry {
    /// When it was said, in milliseconds since 1970.
    pub at: i64,
    /// The speaker's seat.
    pub seat: Seat,
    /// Who held that seat then.
    pub speaker: Option<Player>,
    /// What was said.
    pub text: String,
}

impl Admin {
    /// Every line that was said in a room, the oldest first.
    pub async fn chat(&self, room: RoomId) -> Result<Vec<ChatEntry>, AdminError> {
        let rows = match replay(&*self.store, self.require_room(room).await?).await? {
            Replay::Sound(_, rows) => rows,
            Replay::Deleted => Vec::new(),
            Replay::Newer(cause) | Replay::Damaged(cause) => {
                return Err(AdminError::Failed(format!("Room {room} cannot be read: {cause}. Run `admin check`.")));
            }
        };
        let mut lines = Vec::new();
        replay_by_row(&rows, |room, entries, _| {
            for entry in entries {
                if let Entry::Said { seat, text, at } = entry {
                    let seat = Seat::from(*seat);
                    let speaker = room.state(*at).players[seat].take();
                    lines.push(ChatEntry { at: *at, seat, speaker, text: text.clone() });
                }
            }
        });
        Ok(lines)
    }
}
