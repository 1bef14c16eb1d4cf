//! The statements on who is connected. A row counts only while its node's lease runs.

use deadpool_postgres::Client;
use oddclusters_protocol::RoomId;
use tokio::sync::oneshot;
use tokio_postgres::Error;

use super::log::batch_index;
use crate::store::columns::number;
use crate::store::{LobbyEntry, NodeStatus, Occupancy, RemotePresence};

/// Replaces what one node says of a room, and says whether it could: nobody can be in a room that is not stored.
pub(super) async fn publish(
    db: Client,
    node: i64,
    room: RoomId,
    occupancy: Occupancy,
    entry: Option<LobbyEntry>,
) -> Result<bool, Error> {
    const UPSERT: &str = "
        INSERT INTO presence (room, node, first, second, watchers, shelf, listing)
        SELECT id, $2, $3, $4, $5, $6, $7 FROM rooms WHERE id = $1 FOR KEY SHARE
        ON CONFLICT (room, node) DO UPDATE SET first = $3, second = $4, watchers = $5, shelf = $6, listing = $7";
    let room = number(room);
    if occupancy == Occupancy::default() {
        let withdraw = db.prepare_cached("DELETE FROM presence WHERE room = $1 AND node = $2").await?;
        return db.execute(&withdraw, &[&room, &node]).await.map(|_| true);
    }
    let (section, listing) = entry.map(|entry| (entry.section, entry.listing)).unzip();
    let ([first, second], watchers) = (occupancy.seats, i64::from(occupancy.watchers));
    let upsert = db.prepare_cached(UPSERT).await?;
    Ok(db.execute(&upsert, &[&room, &node, &first, &second, &watchers, &section, &listing]).await? > 0)
}

/// What every node but this one has said of each room.
pub(super) async fn remote_presence(
    db: Client,
    node: i64,
    rooms: &[RoomId],
) -> Result<Vec<Vec<RemotePresence>>, Error> {
    const SIGHTINGS: &str = "
        SELECT place, first, second, watchers, alive_at, expires_at, expires_at > now_ms()
        FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (room, place)
        JOIN presence USING (room) JOIN nodes ON id = node WHERE node <> $2";
    let (numbers, mut found) = (rooms.iter().copied().map(number).collect::<Vec<_>>(), vec![Vec::new(); rooms.len()]);
    for row in db.query(&db.prepare_cached(SIGHTINGS).await?, &[&numbers, &node]).await? {
        let occupancy =
            Occupancy { seats: [row.try_get(1)?, row.try_get(2)?], watchers: row.try_get::<_, i64>(3)? as u32 };
        let (last_alive_at, until) = (row.try_get(4)?, row.try_get(5)?);
        let status = if row.try_get(6)? {
            NodeStatus::Alive { last_alive_at }
        } else {
            NodeStatus::Dead { last_alive_at, detected_at: until }
        };
        found[batch_index(&row)?].push(RemotePresence { occupancy, status });
    }
    Ok(found)
}

/// The first listings on some sections of the lobby. Only the head of each shelf is read, with room for a row from each seat's node.
pub(super) async fn listings(db: Client, sections: &[String], limit: u32) -> Result<Vec<String>, Error> {
    const SHELVED: &str = "
        SELECT min(listing) FROM unnest($1::text[]) AS wanted (name), LATERAL (
            SELECT room, since, listing FROM presence
            WHERE shelf = name AND node = ANY (ARRAY(SELECT id FROM nodes WHERE expires_at > now_ms()))
            ORDER BY since LIMIT 2 * $2::bigint
        ) AS head GROUP BY room ORDER BY min(since) LIMIT $2";
    let rows = db.query(&db.prepare_cached(SHELVED).await?, &[&sections, &i64::from(limit)]).await?;
    rows.iter().map(|row| row.try_get(0)).collect()
}

/// Takes the lock on quick pairing, sends a value that stands for it, and lets go once that is dropped.
pub(super) async fn hold_pairing(mut db: Client, taken: oneshot::Sender<oneshot::Sender<()>>) -> Result<(), Error> {
    const LOCK: i64 = 0x4f64_6451;
    let (transaction, (held, released)) = (db.transaction().await?, oneshot::channel());
    transaction.batch_execute(&format!("SET LOCAL lock_timeout = '1s'; SELECT pg_advisory_xact_lock({LOCK})")).await?;
    _ = taken.send(held);
    _ = released.await;
    transaction.rollback().await
}
