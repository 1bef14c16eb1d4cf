//! The statements on all rooms at once: their deadlines, their summaries, and which of them to delete.

use deadpool_postgres::Client;
use oddclusters_protocol::RoomId;
use tokio_postgres::Error;

use crate::store::columns::{number, room_id, status_of};
use crate::store::{Deletion, Pulse, Summary};

/// Notes that a node is alive. The time since the last note is an outage if it is longer than `tolerance`.
pub(super) async fn pulse(db: Client, now: i64, tolerance: i64) -> Result<Pulse, Error> {
    // The empty deletions make it wait for any lock that moves wait for. A note that was held up on its way must not
    // open a gap behind a later one.
    const PULSE: &str = "
        WITH no_row AS (DELETE FROM log WHERE false), no_room AS (DELETE FROM rooms WHERE false)
        UPDATE uptime SET alive_at = greatest(alive_at, $1),
            downtime = CASE WHEN alive_at > 0 AND $1 - alive_at > $2 THEN downtime + $1 - alive_at ELSE downtime END,
            back_at = CASE WHEN alive_at > 0 AND $1 - alive_at > $2 THEN $1 ELSE back_at END
        RETURNING downtime, back_at, (SELECT min(deadline) FROM rooms)";
    let row = db.query_one(&db.prepare_cached(PULSE).await?, &[&now, &tolerance]).await?;
    Ok(Pulse { downtime: row.try_get(0)?, back_at: row.try_get(1)?, next_deadline: row.try_get(2)? })
}

/// The rooms whose deadlines come before this time, the earliest first.
pub(super) async fn overdue(db: Client, time: i64) -> Result<Vec<RoomId>, Error> {
    room_ids(&db.query("SELECT id FROM rooms WHERE deadline < $1 ORDER BY deadline", &[&time]).await?)
}

/// The first rooms of the index of unjoined ones, but for those that are open on a node.
pub(super) async fn unjoined(db: Client, before: i64, limit: u32) -> Result<Vec<RoomId>, Error> {
    const UNJOINED: &str = "
        SELECT id FROM rooms WHERE unjoined_at < $1 AND NOT EXISTS
            (SELECT FROM presence JOIN nodes ON nodes.id = node WHERE room = rooms.id AND expires_at > now_ms())
        ORDER BY unjoined_at LIMIT $2";
    room_ids(&db.query(UNJOINED, &[&before, &i64::from(limit)]).await?)
}

/// Takes a room out of the index of unjoined ones, and out of that of deadlines if its own is before this time.
pub(super) async fn set_aside(db: Client, room: RoomId, time: i64) -> Result<(), Error> {
    let update = "UPDATE rooms SET aside = true, deadline = CASE WHEN deadline >= $1 THEN deadline END WHERE id = $2";
    db.execute(update, &[&time, &number(room)]).await.map(drop)
}

/// Deletes all that there is of a room, if the deletion's terms hold. Its row is locked first, so nobody comes in.
pub(super) async fn delete(mut db: Client, deletion: Deletion) -> Result<bool, Error> {
    const IS_OPEN: &str = "SELECT FROM presence JOIN nodes ON id = node WHERE room = $1 AND expires_at > now_ms()";
    const THE_REST: &str = "
        WITH log AS (DELETE FROM log WHERE room = $1), claimants AS (DELETE FROM claimants WHERE room = $1)
        DELETE FROM presence WHERE room = $1";
    let (db, room, seq) = (db.transaction().await?, number(deletion.room), deletion.seq.cast_signed());
    if db.execute("DELETE FROM rooms WHERE id = $1 AND seq = $2", &[&room, &seq]).await? == 0
        || !deletion.even_if_open && db.execute(IS_OPEN, &[&room]).await? > 0
    {
        return Ok(false);
    }
    db.execute(THE_REST, &[&room]).await?;
    db.commit().await.map(|()| true)
}

/// The summaries from this ID on, in order.
pub(super) async fn summaries(db: Client, from: RoomId, limit: u32) -> Result<Vec<Summary>, Error> {
    let query = "SELECT id, seq, status, deadline, active_at FROM rooms WHERE id >= $1 ORDER BY id LIMIT $2";
    let summary = |row: &tokio_postgres::Row| {
        let (room, seq) = (room_id(row.try_get(0)?), row.try_get::<_, i64>(1)?.cast_unsigned());
        let status = status_of(row.try_get(2)?);
        Ok(Summary { room, seq, status, deadline: row.try_get(3)?, active_at: row.try_get(4)? })
    };
    db.query(query, &[&number(from), &i64::from(limit)]).await?.iter().map(summary).collect()
}

/// How many rooms there are.
pub(super) async fn count(db: Client) -> Result<u64, Error> {
    Ok(db.query_one("SELECT count(*) FROM rooms", &[]).await?.try_get::<_, i64>(0)?.cast_unsigned())
}

/// The first column of each row.
fn room_ids(rows: &[tokio_postgres::Row]) -> Result<Vec<RoomId>, Error> {
    rows.iter().map(|row| row.try_get(0).map(room_id)).collect()
}
