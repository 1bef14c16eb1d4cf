//! What a move costs the store with 500 busy rooms, beside the layouts that it could have had.
//!
//! The table of costs needs the `/proc` of Linux.

#[allow(
    dead_code,
    unreachable_pub,
    unused_imports,
    unused_macros,
    reason = "the server's private module, of which this uses a part"
)]
#[path = "../src/store/mod.rs"]
mod store;

use std::io::{self, Write};
use std::path::Path;

use criterion::{Criterion, Throughput};
use futures_util::future::try_join_all;
use oddclusters_protocol::{RoomId, Status};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rusqlite::{Connection, params};
use store::{Append, LogStore, Row, Sqlite};
use tempfile::TempDir;

/// Writes a batch, and returns once it is on disk.
type Sink = Box<dyn FnMut(Vec<Append>)>;

/// A game in progress.
#[derive(Default)]
struct Game {
    id: u64,
    rows: u64,
    length: u64,
}

/// 500 rooms that move in random order. A new room replaces each one that ends.
struct Traffic {
    games: Vec<Game>,
    mean_length: u64,
    rng: Xoshiro256PlusPlus,
}

impl Traffic {
    /// The same traffic every time.
    fn new(mean_length: u64) -> Self {
        let games = std::iter::repeat_with(Game::default).take(500).collect();
        Self { games, mean_length, rng: Xoshiro256PlusPlus::seed_from_u64(1) }
    }

    /// One row each from this many rooms. A room's first is as long as a real one.
    fn batch(&mut self, size: usize) -> Vec<Append> {
        self.games.shuffle(&mut self.rng);
        let rows = self.games[..size].iter_mut().map(|game| {
            if game.rows == game.length {
                *game = Game { id: self.rng.random(), rows: 0, length: self.rng.random_range(1..2 * self.mean_length) };
            }
            game.rows += 1;
            let entries = if game.rows == 1 { "x".repeat(220) } else { r#"[{"moved":[3,4]}]"#.into() };
            let row = Row { seq: game.rows, at: 1_800_000_000_000 + self.rng.random_range(0..1_000_000), entries };
            Append::new(RoomId::from_bits(game.id), row, Status::Playing)
        });
        rows.collect()
    }
}

/// The real store. Its writer starts on the first append to arrive, so it may split a batch into several commits.
fn real(path: &Path) -> Sink {
    let store = Sqlite::open(path).expect("the store opens");
    let runtime = tokio::runtime::Builder::new_current_thread().build().expect("a runtime starts");
    Box::new(move |batch| {
        let writes = batch.into_iter().map(|append| async {
            match append.row.seq {
                1 => {
                    store
                        .append(Append { idempotency_key: Some(format!("{:064x}", append.room.bits())), ..append })
                        .await
                }
                _ => store.append(append).await,
            }
        });
        runtime.block_on(try_join_all(writes)).expect("every row is stored");
    })
}

/// A way to lay out the log. Each has the same summary row for a room, written in the same transaction.
#[derive(Clone, Copy, Debug)]
enum Layout {
    /// Clustered by random room ID and `seq`.
    Clustered,
    /// In order of arrival, with a unique index on a serial room number and `seq`.
    Indexed,
    /// In order of arrival, with no index: each row points to its room's previous one.
    Chained,
}

impl Layout {
    /// The log's columns and keys, and the values of a row out of the room's ID, number, head, seq, time and entries.
    fn sql(self) -> (&'static str, &'static str) {
        match self {
            Self::Clustered => ("(room, seq, at, entries, PRIMARY KEY (room, seq)) WITHOUT ROWID", "?1, ?4, ?5, ?6"),
            Self::Indexed => ("(room, seq, at, entries, UNIQUE (room, seq))", "?2, ?4, ?5, ?6"),
            Self::Chained => ("(room, previous, seq, at, entries)", "?1, ?3, ?4, ?5, ?6"),
        }
    }

    /// A scratch database in this layout, as durable as the real one.
    fn scratch(self, path: &Path) -> Sink {
        let (table, values) = self.sql();
        let mut db = Connection::open(path).expect("the file opens");
        let schema = format!(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log {table};
             CREATE TABLE rooms (number INTEGER PRIMARY KEY, id UNIQUE, seq, head, status, active_at)"
        );
        db.execute_batch(&schema).expect("the schema is valid");
        let insert = format!("INSERT INTO log VALUES ({values})");
        Box::new(move |batch| commit(&mut db, &insert, batch).expect("every row is stored"))
    }
}

/// Writes a batch to a scratch database in one transaction.
fn commit(db: &mut Connection, insert: &str, batch: Vec<Append>) -> rusqlite::Result<()> {
    let db = db.transaction()?;
    for Append { room, row: Row { seq, at, entries }, .. } in batch {
        let (id, seq) = (room.bits().cast_signed(), seq.cast_signed());
        if seq == 1 {
            db.prepare_cached("INSERT INTO rooms VALUES (NULL, ?, 0, 0, 1, 0)")?.execute([id])?;
        }
        let mut summary = db.prepare_cached("SELECT number, head FROM rooms WHERE id = ? AND seq = ?")?;
        let (number, head): (i64, i64) = summary.query_row([id, seq - 1], |row| row.try_into())?;
        let head = db.prepare_cached(insert)?.insert(params![id, number, head, seq, at, entries])?;
        db.prepare_cached("UPDATE rooms SET seq = ?, head = ?, active_at = ? WHERE number = ?")?
            .execute([seq, head, at, number])?;
    }
    db.commit()
}

/// The bytes that this process has written, and the microseconds of CPU that it has used.
fn spent() -> Option<[f64; 2]> {
    const MICROSECONDS_A_TICK: f64 = 10_000.0;
    let [io, stat] = ["/proc/self/io", "/proc/self/stat"].map(|path| std::fs::read_to_string(path).unwrap_or_default());
    let bytes = io.lines().find_map(|line| line.strip_prefix("wchar: "))?.parse().ok()?;
    let user_and_system = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: f64 = user_and_system.map(|field| field.parse::<f64>().ok()).sum::<Option<_>>()?;
    Some([bytes, ticks * MICROSECONDS_A_TICK])
}

/// A folder on the build's disk, since the system's temporary one may be in memory.
fn folder() -> io::Result<TempDir> {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))
}

/// Prints a move's cost over 800 batches and their checkpoints, after 400 that age the file. No layout is the store.
fn report(layout: Option<Layout>, mean_length: u64, size: usize) -> io::Result<()> {
    let folder = folder()?;
    let path = folder.path().join("games.db");
    let mut sink = layout.map_or_else(|| real(&path), |layout| layout.scratch(&path));
    let mut traffic = Traffic::new(mean_length);
    (0..400).for_each(|_| sink(traffic.batch(250)));
    let before = spent();
    (0..800).for_each(|_| sink(traffic.batch(size)));
    drop(sink);
    let (before, after) = before.zip(spent()).ok_or_else(|| io::Error::other("this system has no /proc/self/io"))?;
    let [bytes, cpu] = [0, 1].map(|index| (after[index] - before[index]) / (800 * size) as f64);
    let name = layout.map_or("The store".into(), |layout| format!("{layout:?}"));
    writeln!(io::stdout(), "{name:9} {mean_length:3}-move games, {size:3} at once: {bytes:5.0} B, {cpu:5.1} µs of CPU")
}

/// Prints the table of costs, which need a fixed amount of traffic, and then lets criterion time the real store.
fn main() -> io::Result<()> {
    if std::env::args().any(|argument| argument == "--bench") {
        for mean_length in [64, 600] {
            for layout in [Some(Layout::Clustered), Some(Layout::Indexed), Some(Layout::Chained), None] {
                report(layout, mean_length, 250)?;
            }
        }
        report(None, 64, 25)?;
        report(None, 64, 1)?;
    }
    let folder = folder()?;
    let (mut sink, mut traffic) = (real(&folder.path().join("games.db")), Traffic::new(64));
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("store");
    group.throughput(Throughput::Elements(250)).sample_size(20);
    group.bench_function("250 moves at once", |bencher| bencher.iter(|| sink(traffic.batch(250))));
    Ok(())
}
