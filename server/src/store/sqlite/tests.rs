//! What only the SQLite store does, on real files.

use std::path::PathBuf;

use futures_util::future::join_all;
use oddclusters_protocol::Status;
use tempfile::TempDir;

use super::*;
use crate::store::tests::{claimed, id, row, texts};

/// A database's place, in a folder that goes with it.
struct File {
    path: PathBuf,
    _folder: TempDir,
}

impl File {
    fn absent() -> Self {
        let folder = TempDir::new().unwrap();
        Self { path: folder.path().join("games.db"), _folder: folder }
    }

    /// A closed store whose room 1 has three rows.
    async fn played() -> Self {
        let file = Self::absent();
        let store = file.open();
        store.append(claimed("ada", row(1, 1, "a"))).await.unwrap();
        store.append(row(1, 2, "b")).await.unwrap();
        store.append(row(1, 3, "c")).await.unwrap();
        file
    }

    fn open(&self) -> Sqlite {
        Sqlite::open(&self.path).unwrap()
    }

    fn edit(&self, sql: &str) {
        Connection::open(&self.path).unwrap().execute_batch(sql).unwrap();
    }

    #[track_caller]
    fn assert_refused_untouched(&self, cause: &str) {
        let before = std::fs::read(&self.path).unwrap();
        let message = Sqlite::open(&self.path).err().expect("the file is refused").to_string();
        assert!(message.starts_with(&format!("The database {} {cause}", self.path.display())), "{message}");
        assert!(std::fs::read(&self.path).unwrap() == before, "the file changed");
    }
}

#[tokio::test]
async fn a_write_that_fails_halfway_leaves_nothing_behind() {
    let file = File::played().await;
    let store = file.open();
    file.edit("CREATE TRIGGER jam BEFORE INSERT ON claimants BEGIN SELECT raise(ABORT, 'jammed'); END");
    assert_eq!(store.append(claimed("bob", row(2, 1, "x"))).await, Err(WriteError::Failed("jammed".into())));
    file.edit("DROP TRIGGER jam");
    assert_eq!(store.append(claimed("bob", row(2, 1, "y"))).await, Ok(id(2)));
    assert_eq!(texts(&store, 2, 0).await, ["y"]);
}

#[tokio::test(start_paused = true)]
async fn two_stores_share_one_log_and_hear_only_of_each_other() {
    let file = File::played().await;
    let (here, there) = (file.open(), file.open());
    there.append(row(1, 4, "d")).await.unwrap();
    assert_eq!(here.append(row(1, 4, "x")).await, Err(WriteError::Conflict));
    assert_eq!(
        (here.changed_elsewhere(&Vec::new).await, there.changed_elsewhere(&Vec::new).await),
        (vec![id(1)], vec![])
    );
    assert_eq!(here.changed_elsewhere(&Vec::new).await, []);
    assert_eq!(texts(&here, 1, 3).await, ["d"]);
}

#[test]
fn stores_that_start_together_on_a_new_file_all_open() {
    for _ in 0..10 {
        let file = File::absent();
        let failures = std::thread::scope(|scope| {
            let openers = [(); 4].map(|()| scope.spawn(|| Sqlite::open(&file.path).err().map(|e| e.to_string())));
            openers.map(|opener| opener.join().unwrap())
        });
        assert_eq!(failures, [None, None, None, None]);
    }
}

#[test]
fn a_foreign_file_is_refused_untouched() {
    for text in ["x", "milk\n", &"a long shopping list\n".repeat(500)] {
        let file = File::absent();
        std::fs::write(&file.path, text).unwrap();
        file.assert_refused_untouched("is not an Odd Clusters database");
    }
    for sql in ["CREATE TABLE t (x)", "PRAGMA journal_mode = WAL; CREATE TABLE t (x)", "PRAGMA application_id = 7"] {
        let file = File::absent();
        file.edit(sql);
        file.assert_refused_untouched("is not an Odd Clusters database");
    }
}

#[tokio::test]
async fn a_damaged_file_is_refused_untouched() {
    let damages: [fn(&mut Vec<u8>); 3] =
        [|bytes| bytes.truncate(5000), |bytes| bytes[100..4096].fill(0xff), |bytes| bytes[4096..].fill(0xff)];
    for damage in damages {
        let file = File::played().await;
        let mut bytes = std::fs::read(&file.path).unwrap();
        damage(&mut bytes);
        std::fs::write(&file.path, bytes).unwrap();
        file.assert_refused_untouched("is damaged");
    }
}

#[tokio::test]
async fn a_file_that_is_too_new_is_refused_untouched() {
    let file = File::played().await;
    file.edit("UPDATE format SET version = 99, oldest_reader = 98");
    file.assert_refused_untouched("was written by a newer Odd Clusters (format 99)");
}

#[tokio::test]
async fn a_newer_file_that_allows_this_reader_is_used_and_keeps_its_version() {
    let file = File::played().await;
    file.edit("UPDATE format SET version = 99; ALTER TABLE rooms ADD COLUMN mood TEXT");
    assert_eq!(file.open().append(row(1, 4, "d")).await, Ok(id(1)));
    let version = Connection::open(&file.path).unwrap().query_row("SELECT version FROM format", [], |row| row.get(0));
    assert_eq!(version, Ok(99));
}

#[test]
fn a_file_is_not_migrated_while_an_older_program_has_it_open() {
    let file = File::absent();
    file.edit("PRAGMA journal_mode = WAL; PRAGMA application_id = 0x4f646443");
    file.edit(concat!(include_str!("001.sql"), include_str!("002.sql")));
    let older = Node::register(&file.path).unwrap();
    file.assert_refused_untouched("must be upgraded, but an older Odd Clusters has it open");
    drop(older);
    file.open();
    let format = "SELECT version, oldest_reader FROM format";
    assert_eq!(Connection::open(&file.path).unwrap().query_row(format, [], |row| row.try_into()), Ok((4, 4)));
}

#[tokio::test]
async fn a_broken_chain_is_an_error_and_never_a_shorter_log() {
    for sql in [
        "DELETE FROM log WHERE seq = 2",
        "UPDATE log SET previous = 1 WHERE seq = 3",
        "UPDATE log SET previous = NULL WHERE seq = 3",
        "UPDATE log SET room = 2 WHERE seq = 2",
    ] {
        let file = File::played().await;
        file.edit(sql);
        assert!(matches!(file.open().read(id(1), 0).await, Err(ReadError::Broken(2))), "{sql}");
    }
}

#[test]
fn sqlite_is_new_enough_for_two_connections_to_checkpoint() {
    assert!(rusqlite::version_number() >= 3_051_003, "{}", rusqlite::version());
}

#[test]
fn the_writer_syncs_its_write_ahead_log_at_every_commit() {
    let file = File::absent();
    let (writer, _) = open::for_serving(&file.path).unwrap();
    assert_eq!(writer.pragma_query_value(None, "journal_mode", |row| row.get(0)), Ok("wal".to_owned()));
    assert_eq!(writer.pragma_query_value(None, "synchronous", |row| row.get(0)), Ok(2), "FULL");
    assert_eq!(writer.pragma_query_value(None, "fullfsync", |row| row.get(0)), Ok(true));
}

/// Rooms 1 and 2 with 600 rows each, which alternate in the file. Also gives the rows of room 1.
async fn long_logs() -> (File, Vec<Row>) {
    let file = File::absent();
    let store = file.open();
    let rows = |room| (1..=600).map(move |seq| Row { seq, at: -(seq as i64), entries: format!("é\n{room} {seq}") });
    for (one, two) in rows(1).zip(rows(2)) {
        let appends = [(1, one), (2, two)].map(|(room, row)| store.append(Append::new(id(room), row, Status::Playing)));
        assert_eq!(join_all(appends).await, [Ok(id(1)), Ok(id(2))]);
    }
    (file, rows(1).collect())
}

#[tokio::test]
async fn a_long_log_reads_the_same_from_any_point_whatever_becomes_of_its_packs() {
    let (file, rows) = long_logs().await;
    let store = file.open();
    for sql in [
        "",
        "UPDATE packs SET run = CAST(run || 'x' AS BLOB) WHERE seq = 256",
        "UPDATE packs SET run = substr(run, 1, 100)",
        "DELETE FROM packs",
    ] {
        file.edit(sql);
        for after in [0, 1, 255, 256, 257, 511, 512, 600] {
            assert!(store.read(id(1), after as u64).await.unwrap() == rows[after..], "after {after}: {sql}");
        }
    }
}

#[tokio::test]
async fn packed_rows_are_not_looked_up_one_by_one() {
    let (file, rows) = long_logs().await;
    file.edit("DELETE FROM log WHERE seq <= 512");
    assert!(file.open().read(id(1), 0).await.unwrap() == rows);
}

#[tokio::test]
async fn a_deleted_room_leaves_nothing_in_any_table_even_if_its_chain_was_broken() {
    for damage in ["", "UPDATE log SET previous = NULL WHERE room = 1 AND seq = 550"] {
        let (file, _) = long_logs().await;
        let store = file.open();
        store.append(claimed("ada", row(1, 601, "x"))).await.unwrap();
        store.publish(id(1), Occupancy { seats: [true, false], watchers: 0 }, None).await.unwrap();
        file.edit(damage);
        store.delete(Deletion { room: id(1), seq: 601, even_if_open: true }).await.unwrap();
        let left = "SELECT room FROM log WHERE seq > 0 UNION ALL SELECT room FROM packs UNION ALL SELECT id FROM rooms
                    UNION ALL SELECT room FROM claimants UNION ALL SELECT room FROM presence";
        let count = format!("SELECT count(*), min(room) FROM ({left})");
        let counted = Connection::open(&file.path).unwrap().query_row(&count, [], |row| row.try_into());
        assert_eq!(counted, Ok((603, 2)), "{damage}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_row_that_follows_the_deletion_of_the_latest_room_is_heard_of() {
    let file = File::played().await;
    let (here, there) = (file.open(), file.open());
    there.delete(Deletion { room: id(1), seq: 3, even_if_open: false }).await.unwrap();
    there.append(row(2, 1, "a")).await.unwrap();
    assert!(here.changed_elsewhere(&Vec::new).await.contains(&id(2)));
}

#[tokio::test]
async fn a_restart_is_an_outage_however_short() {
    let file = File::absent();
    file.open().heartbeat(12_600).await.unwrap();
    assert_eq!(file.open().heartbeat(12_900).await.map(|it| (it.downtime, it.back_at)), Ok((300, 12_900)));
}

#[tokio::test]
async fn a_step_back_that_one_process_notices_reaches_the_others_and_the_next_start() {
    let file = File::absent();
    let (mut here, there) = (file.open(), file.open());
    // To be an hour ahead of the machine's clock is what a step back leaves a process with.
    here.clock = Clock::new(clock::machine_time, 3_600_000);
    let now = here.now();
    here.heartbeat(now).await.unwrap();
    there.heartbeat(there.now()).await.unwrap();
    assert!((now - 1..now + 60_000).contains(&there.now()));
    drop((here, there));
    assert!((now..now + 60_000).contains(&file.open().now()));
}

#[cfg(unix)]
#[tokio::test]
async fn nothing_is_written_once_a_file_has_lost_its_name_even_if_it_comes_back() {
    for suffix in ["", "-wal", "-shm"] {
        for is_replaced in [false, true] {
            let file = File::played().await;
            let store = file.open();
            let (path, elsewhere) = (files::beside(&file.path, suffix), files::beside(&file.path, ".moved"));
            std::fs::rename(&path, &elsewhere).unwrap();
            if is_replaced {
                std::fs::write(&path, "").unwrap();
            }
            let refused = store.probe().await.unwrap_err();
            assert!(matches!(&refused, WriteError::Failed(cause) if cause.contains("moved or deleted")), "{refused}");
            std::fs::rename(&elsewhere, &path).unwrap();
            assert_eq!(store.append(row(1, 4, "d")).await, Err(refused), "{suffix}");
            assert_eq!(texts(&store, 1, 0).await, ["a", "b", "c"], "reading goes on");
        }
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_new_file_is_not_made_while_a_process_still_has_the_former_one_open() {
    let file = File::played().await;
    let former = file.open();
    std::fs::remove_file(&file.path).unwrap();
    assert!(Sqlite::open(&file.path).err().unwrap().to_string().contains("was moved or deleted while another"));
    drop(former);
    assert_eq!(texts(&file.open(), 1, 0).await, [""; 0]);
}
