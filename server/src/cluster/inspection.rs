//! Looks at a stored room without bringing it into memory, so that nothing is written or logged.

use oddclusters_protocol::RoomId;

use crate::room::{ReplayError, Room};
use crate::store::{LogStore, ReadError, Row};

/// What replaying a stored log shows.
pub(super) enum Inspection {
    /// The log replays. `active_at` is the time of its last row.
    Sound {
        room: Box<Room>,
        active_at: i64,
    },
    /// A newer version wrote to it. The room is left to the nodes that understand it.
    Newer,
    Damaged,
    /// The log cannot be read now, or has been deleted.
    Unavailable,
}

/// Reads and replays a room's whole log.
pub(super) async fn inspect(logs: &dyn LogStore, room: RoomId) -> Inspection {
    let rows = match logs.read(room, 0).await {
        Ok(rows) => rows,
        Err(ReadError::Broken(_)) => return Inspection::Damaged,
        Err(_) => return Inspection::Unavailable,
    };
    let Some(active_at) = rows.last().map(|row| row.at) else { return Inspection::Unavailable };
    let replay = move || match Room::replay(rows.iter().map(Row::dated)) {
        Ok(room) => Inspection::Sound { room: room.into(), active_at },
        Err(ReplayError::Newer(_)) => Inspection::Newer,
        Err(_) => Inspection::Damaged,
    };
    tokio::task::spawn_blocking(replay).await.unwrap_or(Inspection::Damaged)
}
