//! Works out all that one decision stores, and whom to tell once it is stored.

use oddclusters_protocol::{RoomId, Status};

use crate::changes::{Changes, Subject};
use crate::players::game_index;
use crate::room::{Entry, PlayedResult, Room};
use crate::store::{Append, Row, Statement, room_number, statement};

/// The append that starts a room's log. `room` is what its `entries`, given as text, make.
pub(crate) fn first(id: RoomId, room: &Room, entries: String) -> Append {
    let at = room.created_at();
    Append {
        deadline: room.deadline(),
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
        Some(after) => {
            let mut consequences = game_index::statements(id, &after, at);
            consequences.extend(after.played_result().map(|result| report_to_tournament(id, result)));
            (after.snapshot_after(&[]), consequences)
        }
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

/// Leaves the result of a tournament's game where the tournament will find it. The first one stands.
pub(crate) fn report_to_tournament(room: RoomId, result: PlayedResult) -> Statement {
    let result = serde_json::to_string(&result).expect("a result is valid JSON");
    statement!("UPDATE tournament_games SET result = $2 WHERE room = $1 AND result IS NULL", room_number(room), result)
}

/// Whether an append changes which games some player has, or how one of them stands.
pub(super) fn changes_lists(append: &Append) -> bool {
    !append.consequences.is_empty() || append.rematch.is_some()
}

/// Tells those on this node who follow the games of a room's players, or of its tournament, that a row has been stored.
pub(crate) fn announce(changes: &Changes, room: &Room, changes_lists: bool) {
    for account in room.seated_or_invited() {
        changes.announce(Subject::Boards(account.id));
        if changes_lists || room.is_slow() {
            changes.announce(Subject::Games(account.id));
        }
    }
    if changes_lists && room.is_rated() && room.status() == Status::Over {
        changes.result_stored.notify_one();
    }
    if let Some(tournament) = room.tournament() {
        changes.announce(Subject::TournamentBoards(tournament));
        if changes_lists && room.status() == Status::Over {
            changes.tournament_due.notify_one();
        }
    }
}
