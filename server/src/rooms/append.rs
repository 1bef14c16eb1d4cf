//! Works out all that one decision stores, and whom to tell once it is stored.

use oddclusters_protocol::{RoomId, Status};

use crate::changes::{Changes, Subject};
use crate::players::game_index;
use crate::room::{Entry, Room};
use crate::store::{Append, Row};

/// The append that starts a room's log. `room` is what its `entries`, given as text, make.
pub(super) fn first(id: RoomId, room: &Room, entries: String) -> Append {
    let at = room.created_at();
    Append {
        is_unjoined: room.is_unplayed(),
        snapshot: room.snapshot_after(&[]).map(|snapshot| snapshot.encode()),
        consequences: game_index::statements(id, room, at),
        ..Append::new(id, Row { seq: 1, at, entries }, room.status())
    }
}

/// The append of a decision that was made at the time `at`, with the first row of the rematch that it starts.
pub(super) fn next(id: RoomId, room: &Room, entries: &[Entry], at: i64) -> Append {
    let rematch = room.rematch(entries).map(|(id, opening)| {
        let text = Entry::encode(&opening);
        first(id, &Room::open(opening, at).expect("a rematch opens"), text).into()
    });
    let (snapshot, consequences) = match room.after_summary_change(entries, at) {
        Some(after) => (after.snapshot_after(&[]), game_index::statements(id, &after, at)),
        None => (room.snapshot_after(entries), Vec::new()),
    };
    let row = Row { seq: room.seq() + 1, at, entries: Entry::encode(entries) };
    Append {
        deadline: room.deadline_after(entries),
        is_unjoined: room.is_unplayed_after(entries),
        rematch,
        snapshot: snapshot.map(|snapshot| snapshot.encode()),
        consequences,
        ..Append::new(id, row, room.status_after(entries))
    }
}

/// Whether an append changes which games some player has, or how one of them stands.
pub(super) fn changes_lists(append: &Append) -> bool {
    !append.consequences.is_empty() || append.rematch.is_some()
}

/// Tells those on this node who follow the games of a room's players that a row has been stored.
pub(super) fn announce(changes: &Changes, room: &Room, changes_lists: bool) {
    for account in room.accounts().into_iter().chain([room.invited()]).flatten() {
        changes.announce(Subject::Boards(account.id));
        if changes_lists || room.is_slow() {
            changes.announce(Subject::Games(account.id));
        }
    }
    if changes_lists && room.is_rated() && room.status() == Status::Over {
        changes.result_stored.notify_one();
    }
}
