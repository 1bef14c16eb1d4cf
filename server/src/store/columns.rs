//! How both stores hold a room's ID and its status.

use oddclusters_protocol::{RoomId, Status};

/// A room's ID as the tables hold it.
pub(crate) fn number(room: RoomId) -> i64 {
    room.bits().cast_signed()
}

/// The inverse of [`number`].
pub(crate) fn room_id(number: i64) -> RoomId {
    RoomId::from_bits(number.cast_unsigned())
}

/// A status as the tables hold it.
pub(super) fn status_code(status: Status) -> i16 {
    match status {
        Status::Waiting => 0,
        Status::Playing => 1,
        _ => 2,
    }
}

/// The inverse of [`status_code`]. A game is never taken to be over on the strength of an unknown code.
pub(super) fn status_of(code: i16) -> Status {
    match code {
        0 => Status::Waiting,
        2 => Status::Over,
        _ => Status::Playing,
    }
}
