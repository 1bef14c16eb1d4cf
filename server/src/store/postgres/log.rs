//! The statements that write and read logs. The `.sql` files explain the tables.

use deadpool_postgres::{Client, GenericClient};
use futures_util::future::try_join_all;
use oddclusters_protocol::RoomId;
use tokio_postgres::Error;

use super::sql;
use crate::store::columns::{number, room_id, status_code};
use crate::store::{Append, ReadError, Row, Statement};

/// Adds each row that is the next of a known room, in one statement, and says which were.
pub(super) async fn extend(db: &impl GenericClient, appends: &[Append]) -> Result<Vec<bool>, Error> {
    // Rooms are locked in order of their IDs, so that two nodes' batches do not wait for each other in a ring.
    const EXTEND: &str = "
        WITH new AS (
            SELECT * FROM unnest(
                $1::bigint[], $2::bigint[], $3::bigint[], $4::text[], $5::smallint[], $6::bigint[], $7::bigint[],
                $8::text[]
            ) WITH ORDINALITY AS new (room, seq, at, entries, status, deadline, unjoined_at, snapshot, place)
            ORDER BY room, place
        ), next AS (
            UPDATE rooms SET seq = new.seq, status = new.status, deadline = new.deadline, active_at = new.at,
                unjoined_at = new.unjoined_at, snapshot = new.snapshot
            FROM new WHERE rooms.id = new.room AND rooms.seq = new.seq - 1 RETURNING new.*
        ), logged AS (INSERT INTO log (room, seq, at, entries) SELECT room, seq, at, entries FROM next)
        SELECT place FROM next";
    let rooms: Vec<_> = appends.iter().map(|it| number(it.room)).collect();
    let seqs: Vec<_> = appends.iter().map(|it| it.row.seq.cast_signed()).collect();
    let times: Vec<_> = appends.iter().map(|it| it.row.at).collect();
    let entries: Vec<_> = appends.iter().map(|it| it.row.entries.as_str()).collect();
    let statuses: Vec<_> = appends.iter().map(|it| status_code(it.status)).collect();
    let deadlines: Vec<_> = appends.iter().map(|it| it.deadline).collect();
    let unjoined: Vec<_> = appends.iter().map(Append::unjoined_at).collect();
    let snapshots: Vec<_> = appends.iter().map(|it| it.snapshot.as_deref()).collect();
    let statement = db.prepare_cached(EXTEND).await?;
    let mut stored = vec![false; appends.len()];
    for row in
        db.query(&statement, &[&rooms, &seqs, &times, &entries, &statuses, &deadlines, &unjoined, &snapshots]).await?
    {
        stored[batch_index(&row)?] = true;
    }
    Ok(stored)
}

/// Adds a first row, or one that writes to other tables too, in a transaction of its own. `None` for a conflict.
pub(super) async fn append(mut db: Client, append: &Append) -> Result<Option<RoomId>, Error> {
    let db = db.transaction().await?;
    if let Some(idempotency_key) = &append.idempotency_key {
        let claim =
            db.prepare_cached("INSERT INTO claimants (key, room) VALUES ($1, $2) ON CONFLICT DO NOTHING").await?;
        if db.execute(&claim, &[idempotency_key, &number(append.room)]).await? == 0 {
            return room_of_key(&db, idempotency_key).await;
        }
    }
    for append in [append].into_iter().chain(append.rematch.as_deref()) {
        let is_stored = match append.row.seq {
            1 => start(&db, append).await?,
            _ => extend(&db, std::slice::from_ref(append)).await? == [true],
        };
        if !is_stored {
            return Ok(None);
        }
        sql::execute(&db, &append.consequences).await?;
    }
    db.commit().await.map(|()| Some(append.room))
}

/// Runs statements and starts logs in one transaction, and says whether that was done. If not, it is rolled back.
pub(super) async fn start_all(mut db: Client, statements: &[Statement], first_rows: &[Append]) -> Result<bool, Error> {
    let db = db.transaction().await?;
    if !sql::execute(&db, statements).await? {
        return Ok(false);
    }
    // The first room has the statements prepared. The others' are then sent together, without waiting for answers.
    let (first, others) = first_rows.split_at(first_rows.len().min(1));
    for batch in [first, others] {
        let started = batch.iter().map(|first_row| async {
            Ok::<_, Error>(start(&db, first_row).await? && sql::execute(&db, &first_row.consequences).await?)
        });
        if try_join_all(started).await?.contains(&false) {
            return Ok(false);
        }
    }
    db.commit().await.map(|()| true)
}

/// Makes a room with its first row, unless its ID is taken.
async fn start(db: &impl GenericClient, append: &Append) -> Result<bool, Error> {
    const START: &str = "
        WITH made AS (
            INSERT INTO rooms (id, seq, status, deadline, active_at, unjoined_at, snapshot)
            VALUES ($1, 1, $2, $3, $4, $6, $7)
            ON CONFLICT DO NOTHING RETURNING id
        ) INSERT INTO log (room, seq, at, entries) SELECT id, 1, $4, $5 FROM made";
    let Append { room, row, status, deadline, snapshot, .. } = append;
    let statement = db.prepare_cached(START).await?;
    let status = status_code(*status);
    Ok(db
        .execute(
            &statement,
            &[&number(*room), &status, deadline, &row.at, &row.entries, &append.unjoined_at(), snapshot],
        )
        .await?
        == 1)
}

/// Writes a few pages of rows that belong to no room, and takes them back. It fails where an append would.
pub(super) async fn try_writing(mut db: Client) -> Result<(), Error> {
    const WRITE: &str = "INSERT INTO log (room, seq, at, entries)
                         SELECT -pg_backend_pid(), seq, 0, repeat(' ', 1000) FROM generate_series(1, 16) AS seq";
    let db = db.transaction().await?;
    db.batch_execute(WRITE).await?;
    db.rollback().await
}

/// The room that an idempotency key was given.
pub(super) async fn room_of_key(db: &impl GenericClient, idempotency_key: &str) -> Result<Option<RoomId>, Error> {
    let query = db.prepare_cached("SELECT room FROM claimants WHERE key = $1").await?;
    db.query_opt(&query, &[&idempotency_key]).await?.map(|row| row.try_get(0).map(room_id)).transpose()
}

/// Estimates a log's size from its number of rows and the size of its first.
pub(super) async fn size(db: Client, room: RoomId) -> Result<usize, Error> {
    const SIZE: &str = "
        SELECT rooms.seq * $2::bigint + octet_length(entries) FROM rooms JOIN log ON room = id AND log.seq = 1
        WHERE id = $1";
    let found = db.query_opt(&db.prepare_cached(SIZE).await?, &[&number(room), &(Row::USUAL_BYTES as i64)]).await?;
    found.map_or(Ok(0), |row| row.try_get::<_, i64>(0).map(|bytes| bytes as usize))
}

/// What is stored of a room after some row.
#[derive(Clone, Default)]
pub(super) struct Tail {
    /// The `seq` in the room's summary, if it has one.
    last: Option<u64>,
    rows: Vec<Row>,
}

impl Tail {
    /// The rows, or an error if they are not exactly those from `after` to the room's last.
    pub(super) fn checked(self, after: u64) -> Result<Vec<Row>, ReadError> {
        let Some(last) = self.last else { return if after == 0 { Ok(Vec::new()) } else { Err(ReadError::Gone) } };
        let sound = self.rows.iter().zip(after + 1..=last).take_while(|(row, seq)| row.seq == *seq).count();
        let end = after + sound as u64;
        if sound == self.rows.len() && end == last { Ok(self.rows) } else { Err(ReadError::Broken(end + 1)) }
    }
}

/// Each room's rows after a `seq`, in one snapshot.
pub(super) async fn tails(db: Client, wanted: &[(RoomId, u64)]) -> Result<Vec<Tail>, Error> {
    const TAILS: &str = "
        SELECT place, rooms.seq, log.seq, at, entries
        FROM unnest($1::bigint[], $2::bigint[]) WITH ORDINALITY AS wanted (room, after, place)
        JOIN rooms ON id = wanted.room LEFT JOIN log ON log.room = wanted.room AND log.seq > after
        ORDER BY place, log.seq";
    let (rooms, afters): (Vec<_>, Vec<_>) = wanted.iter().map(|&(room, after)| (number(room), after as i64)).unzip();
    let mut tails = vec![Tail::default(); wanted.len()];
    for row in db.query(&db.prepare_cached(TAILS).await?, &[&rooms, &afters]).await? {
        let tail = &mut tails[batch_index(&row)?];
        tail.last = Some(row.try_get::<_, i64>(1)?.cast_unsigned());
        if let Some(seq) = row.try_get::<_, Option<i64>>(2)? {
            tail.rows.push(Row { seq: seq.cast_unsigned(), at: row.try_get(3)?, entries: row.try_get(4)? });
        }
    }
    Ok(tails)
}

/// Which request of a batch a row answers. `WITH ORDINALITY` counts from 1.
pub(super) fn batch_index(row: &tokio_postgres::Row) -> Result<usize, Error> {
    Ok(row.try_get::<_, i64>("place")? as usize - 1)
}

/// The room IDs in the first column of these rows.
pub(super) fn room_ids(rows: &[tokio_postgres::Row]) -> Result<Vec<RoomId>, Error> {
    rows.iter().map(|row| row.try_get(0).map(room_id)).collect()
}
