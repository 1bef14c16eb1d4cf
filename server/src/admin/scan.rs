//! Goes through all the stored rooms, and replays them.

use futures_util::{Stream, TryStreamExt, stream};
use oddclusters_protocol::RoomId;

use super::error::AdminError;
use crate::room::{ReplayError, Room};
use crate::store::{AdminStore, ReadError, Row, Summary};

/// Is told how much of a job is done, and how much there is.
pub(super) type Progress<'a> = &'a dyn Fn(u64, u64);

/// What replaying a stored room shows.
pub(super) enum Replay {
    Sound(Box<Room>),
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
        Ok(room) => Replay::Sound(room.into()),
        Err(newer @ ReplayError::Newer(_)) => Replay::Newer(newer.to_string()),
        Err(damage) => Replay::Damaged(damage.to_string()),
    })
}

/// Rebuilds a room from all of its rows.
pub(super) fn replay_rows(rows: &[Row]) -> Result<Room, ReplayError> {
    Room::replay(rows.iter().map(Row::dated))
}
