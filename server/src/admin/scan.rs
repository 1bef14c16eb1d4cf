//! Goes through all the stored rooms, and replays them.

use futures_util::{Stream, TryStreamExt, stream};
use oddclusters_protocol::RoomId;

use super::error::AdminError;
use crate::room::{Entry, ReplayError, Room};
use crate::store::{AdminStore, ReadError, Row, Summary, room_number, statement};

/// Is told how much of a job is done, and how much there is.
pub(super) type Progress<'a> = &'a dyn Fn(u64, u64);

/// What replaying a stored room shows.
pub(super) enum Replay {
    /// With the rows of its log.
    Sound(Box<Room>, Vec<Row>),
    /// A newer version wrote to it. With what is not understood.
    Newer(String),
    /// With what is wrong, in words for an operator.
    Damaged(String),
    /// The room was deleted after its summary was read.
    Deleted,
}

/// Every room's summary, in order of their IDs.
pub(super) fn rooms<'a>(
    store: &'a dyn AdminStore,
    progress: Progress<'a>,
) -> impl Stream<Item = Result<Summary, AdminError>> + 'a {
    const PAGE: u32 = 1_000;
    let next_page = move |(from, done, total): (Option<RoomId>, u64, Option<u64>)| async move {
        let Some(from) = from else { return Ok::<_, AdminError>(None) };
        let total = if let Some(total) = total { total } else { store.count().await? };
        progress(done, total.max(done));
        let mut page = store.summaries(from, PAGE + 1).await?;
        let next = page.get(PAGE as usize).map(|summary| summary.room);
        page.truncate(PAGE as usize);
        Ok(Some((stream::iter(page.into_iter().map(Ok)), (next, done + u64::from(PAGE), Some(total)))))
    };
    stream::try_unfold((Some(RoomId::from_bits(0)), 0, None), next_page).try_flatten()
}

/// One room's summary, if it is stored.
pub(super) async fn summary(store: &dyn AdminStore, room: RoomId) -> Result<Option<Summary>, AdminError> {
    Ok(store.summaries(room, 1).await?.pop().filter(|summary| summary.room == room))
}

/// The column `rooms.snapshot`, with the number of the row of the log that it was stored with.
pub(super) struct StoredSnapshot {
    pub(super) seq: u64,
    pub(super) text: Option<String>,
}

/// A room's snapshot, if the room is stored. The store's format must [have players](AdminStore::has_players).
pub(super) async fn stored_snapshot(
    store: &dyn AdminStore,
    room: RoomId,
) -> Result<Option<StoredSnapshot>, AdminError> {
    let found =
        store.select(statement!("SELECT seq, snapshot FROM rooms WHERE id = $1", room_number(room))).await?.pop();
    Ok(found.map(|row| StoredSnapshot { seq: row[0].as_u64().unwrap_or(0), text: row[1].as_str().map(String::from) }))
}

/// Replays a room's log, and compares the result with the room's summary.
pub(super) async fn replay(store: &dyn AdminStore, summary: Summary) -> Result<Replay, AdminError> {
    let rows = match store.log(summary.room).await {
        Ok(rows) if rows.is_empty() => return Ok(Replay::Deleted),
        Err(broken @ ReadError::Broken(_)) => return Ok(Replay::Damaged(broken.to_string())),
        read => read?,
    };
    Ok(match replay_rows(&rows) {
        Ok(room) if room.seq() == summary.seq && room.status() != summary.status => {
            Replay::Damaged("its summary disagrees with its log".to_owned())
        }
        Ok(room) => Replay::Sound(room.into(), rows),
        Err(newer @ ReplayError::Newer(_)) => Replay::Newer(newer.to_string()),
        Err(damage) => Replay::Damaged(damage.to_string()),
    })
}

/// Rebuilds a room from all of its rows.
pub(super) fn replay_rows(rows: &[Row]) -> Result<Room, ReplayError> {
    Room::replay(rows.iter().map(Row::dated))
}

/// Replays a log that has been found sound, and shows `visit` the room after each row, with that row's entries and time.
pub(super) fn replay_by_row(rows: &[Row], mut visit: impl FnMut(&Room, &[Entry], i64)) {
    const SOUND: &str = "the log has been replayed before";
    let mut room: Option<Room> = None;
    for row in rows {
        let entries = Entry::decode(&row.entries).expect(SOUND);
        if let Some(room) = &mut room {
            room.apply(entries.clone(), row.at, &mut drop).expect(SOUND);
        }
        visit(room.get_or_insert_with(|| Room::open(entries.clone(), row.at).expect(SOUND)), &entries, row.at);
    }
}
