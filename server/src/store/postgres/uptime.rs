//! The statements on time: when a node was last alive, and which rooms have deadlines.

use deadpool_postgres::Client;
use oddclusters_protocol::RoomId;
use tokio_postgres::Error;

use super::log::room_ids;
use crate::store::Heartbeat;
use crate::store::columns::number;

/// Notes that a node is alive. The time since the last note is an outage if it is longer than `tolerance`.
pub(super) async fn heartbeat(db: Client, now: i64, tolerance: i64) -> Result<Heartbeat, Error> {
    // The empty deletions make it wait for any lock that moves wait for. A note that was held up on its way must not
    // open a gap behind a later one.
    const HEARTBEAT: &str = "
        WITH no_row AS (DELETE FROM log WHERE false), no_room AS (DELETE FROM rooms WHERE false)
        UPDATE uptime SET alive_at = greatest(alive_at, $1),
            downtime = CASE WHEN alive_at > 0 AND $1 - alive_at > $2 THEN downtime + $1 - alive_at ELSE downtime END,
            back_at = CASE WHEN alive_at > 0 AND $1 - alive_at > $2 THEN $1 ELSE back_at END
        RETURNING downtime, back_at, (SELECT min(deadline) FROM rooms)";
    let row = db.query_one(&db.prepare_cached(HEARTBEAT).await?, &[&now, &tolerance]).await?;
    Ok(Heartbeat { downtime: row.try_get(0)?, back_at: row.try_get(1)?, next_deadline: row.try_get(2)? })
}

/// The rooms whose deadlines come before this time, the earliest first.
pub(super) async fn overdue(db: Client, time: i64) -> Result<Vec<RoomId>, Error> {
    room_ids(&db.query("SELECT id FROM rooms WHERE deadline < $1 ORDER BY deadline", &[&time]).await?)
}

/// Takes a room out of the index of deadlines, if its own is before this time.
pub(super) async fn clear_deadline(db: Client, room: RoomId, time: i64) -> Result<(), Error> {
    let update = "UPDATE rooms SET deadline = NULL WHERE id = $1 AND deadline < $2";
    db.execute(update, &[&number(room), &time]).await.map(drop)
}
