//! The statements that find rooms to delete, and delete them.

use deadpool_postgres::{Client, GenericClient};
use oddclusters_protocol::RoomId;
use tokio_postgres::Error;

use super::log::room_ids;
use crate::store::columns::{number, room_id, status_of};
use crate::store::{Deletion, Summary};

/// The first rooms of the index of unjoined ones, but for those that are open on a node.
pub(super) async fn unjoined(db: Client, before: i64, limit: u32) -> Result<Vec<RoomId>, Error> {
    const UNJOINED: &str = "
        SELECT id FROM rooms WHERE unjoined_at < $1 AND NOT EXISTS
            (SELECT FROM presence JOIN nodes ON nodes.id = node WHERE room = rooms.id AND expires_at > now_ms())
        ORDER BY unjoined_at LIMIT $2";
    room_ids(&db.query(UNJOINED, &[&before, &i64::from(limit)]).await?)
}

/// Takes a room out of the index of unjoined ones.
pub(super) async fn exempt_from_expiry(db: Client, room: RoomId) -> Result<(), Error> {
    db.execute("UPDATE rooms SET unjoined_at = NULL WHERE id = $1", &[&number(room)]).await.map(drop)
}

/// Whether anybody is connected to a room through a node whose lease runs.
pub(super) async fn is_open(db: &impl GenericClient, room: RoomId) -> Result<bool, Error> {
    let query = "SELECT FROM presence JOIN nodes ON id = node WHERE room = $1 AND expires_at > now_ms()";
    Ok(db.execute(query, &[&number(room)]).await? > 0)
}

/// Deletes all that there is of a room, if the deletion's terms hold. Its row is locked first, so nobody comes in.
pub(super) async fn delete(mut db: Client, deletion: Deletion) -> Result<bool, Error> {
    const THE_REST: &str = "
        WITH log AS (DELETE FROM log WHERE room = $1), claimants AS (DELETE FROM claimants WHERE room = $1)
        DELETE FROM presence WHERE room = $1";
    let (db, room, seq) = (db.transaction().await?, number(deletion.room), deletion.seq.cast_signed());
    if db.execute("DELETE FROM rooms WHERE id = $1 AND seq = $2", &[&room, &seq]).await? == 0
        || !deletion.even_if_open && is_open(&db, deletion.room).await?
    {
        return Ok(false);
    }
    db.execute(THE_REST, &[&room]).await?;
    // An operator may delete from a database whose format is too old to have players.
    if db.query_one("SELECT to_regclass('player_games') IS NOT NULL", &[]).await?.try_get(0)? {
        db.execute("DELETE FROM player_games WHERE room = $1", &[&room]).await?;
    }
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
