//! What every store must do. Each check runs on SQLite and on PostgreSQL.

/// Makes each check a test of each store.
macro_rules! for_both {
    ($($check:ident),* $(,)?) => {$(
        mod $check {
            #[tokio::test]
            async fn sqlite() {
                super::$check(super::TestDatabase::file()).await;
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
            async fn postgres() {
                super::$check(super::TestDatabase::postgres("").await).await;
            }
        }
    )*};
}

mod database;
mod time;
mod upgrades;

use std::time::Duration;

use futures_util::future::join_all;
use oddclusters_protocol::{RoomId, Status};

pub(super) use self::database::TestDatabase;
use super::*;

for_both!(
    a_log_outlasts_its_store_and_is_read_from_any_point,
    only_the_next_row_of_a_known_room_is_stored,
    a_repeated_create_finds_its_room_and_a_taken_id_is_a_conflict,
    a_rematch_writes_both_its_rooms_or_neither,
    deadlines_are_found_without_reading_any_log,
    a_heartbeat_that_was_held_up_makes_no_outage,
    a_conflict_fails_only_its_own_append,
    of_two_processes_racing_for_a_row_or_a_claim_one_wins,
    a_missing_row_is_an_error_and_never_a_shorter_log,
    each_process_hears_of_the_others_rows,
    only_a_gap_in_which_no_process_was_alive_is_downtime,
    presence_and_listings_end_with_their_process,
    one_process_pairs_at_a_time,
    a_room_is_deleted_only_as_it_was_seen_and_unless_it_is_open,
    unjoined_rooms_are_listed_until_they_are_exempted,
    summaries_come_in_pages,
);

pub(super) fn id(room: u64) -> RoomId {
    RoomId::from_bits(room)
}

pub(super) fn row(room: u64, seq: u64, entries: &str) -> Append {
    Append::new(id(room), Row { seq, at: 1000, entries: entries.into() }, Status::Playing)
}

pub(super) fn claimed(idempotency_key: &str, append: Append) -> Append {
    Append { idempotency_key: Some(idempotency_key.into()), ..append }
}

pub(super) async fn texts(store: &dyn Store, room: u64, after: u64) -> Vec<String> {
    store.read(id(room), after).await.unwrap().into_iter().map(|row| row.entries).collect()
}

/// Waits until a store names a room as changed, with these rooms open.
pub(super) async fn hears_of(store: &dyn Store, room: u64, open: &[RoomId]) {
    let hearing = async { while !store.changed_elsewhere(&|| open.to_vec()).await.contains(&id(room)) {} };
    tokio::time::timeout(Duration::from_secs(30), hearing).await.expect("the room was never named");
}

async fn a_log_outlasts_its_store_and_is_read_from_any_point(database: TestDatabase) {
    database.play().await;
    let store = database.open().await;
    assert_eq!(texts(&*store, 1, 0).await, ["a", "b", "c"]);
    assert_eq!(store.read(id(1), 2).await.unwrap(), [Row { seq: 3, at: 1000, entries: "c".into() }]);
    assert_eq!((texts(&*store, 1, 3).await, texts(&*store, 2, 0).await), (vec![], vec![]));
}

async fn only_the_next_row_of_a_known_room_is_stored(database: TestDatabase) {
    database.play().await;
    let store = database.open().await;
    for (room, seq) in [(1, 1), (1, 3), (1, 5), (2, 2)] {
        assert_eq!(store.append(row(room, seq, "x")).await, Err(WriteError::Conflict), "room {room}, row {seq}");
    }
    assert_eq!(store.append(row(1, 4, "d")).await, Ok(id(1)));
    assert_eq!(texts(&*store, 1, 0).await, ["a", "b", "c", "d"]);
}

async fn a_repeated_create_finds_its_room_and_a_taken_id_is_a_conflict(database: TestDatabase) {
    database.play().await;
    let store = database.open().await;
    assert_eq!(store.append(claimed("ada", row(2, 1, "x"))).await, Ok(id(1)));
    assert_eq!(store.append(claimed("bob", row(1, 1, "x"))).await, Err(WriteError::Conflict));
    assert_eq!(store.append(claimed("bob", row(2, 1, "y"))).await, Ok(id(2)));
    assert_eq!(texts(&*store, 1, 0).await, ["a", "b", "c"]);
}

async fn a_rematch_writes_both_its_rooms_or_neither(database: TestDatabase) {
    database.play().await;
    let store = database.open().await;
    let with = |seq, next| Append { rematch: Some(row(next, 1, "next").into()), ..row(1, seq, "d") };
    assert_eq!(store.append(with(3, 2)).await, Err(WriteError::Conflict));
    assert_eq!(store.append(with(4, 1)).await, Err(WriteError::Conflict));
    assert_eq!((texts(&*store, 1, 3).await, texts(&*store, 2, 0).await), (vec![], vec![]));
    assert_eq!(store.append(with(4, 2)).await, Ok(id(1)));
    assert_eq!((texts(&*store, 1, 3).await, texts(&*store, 2, 0).await), (vec!["d".into()], vec!["next".into()]));
}

async fn deadlines_are_found_without_reading_any_log(database: TestDatabase) {
    database.play().await;
    let store = database.open().await;
    store.append(Append { deadline: Some(9_000), ..row(1, 4, "d") }).await.unwrap();
    store.append(Append { deadline: Some(5_000), ..row(2, 1, "a") }).await.unwrap();
    assert_eq!(store.heartbeat(1).await.unwrap().next_deadline, Some(5_000));
    assert_eq!(store.overdue(9_000).await.unwrap(), [id(2)]);
    store.append(row(2, 2, "b")).await.unwrap();
    assert_eq!(store.overdue(i64::MAX).await.unwrap(), [id(1)]);
}

async fn a_heartbeat_that_was_held_up_makes_no_outage(database: TestDatabase) {
    let (steady, stalled) = (database.open().await, database.open().await);
    for (store, now) in [(&steady, 1_000), (&steady, 3_000), (&steady, 5_000), (&stalled, 1_500), (&steady, 6_000)] {
        assert_eq!(store.heartbeat(now).await.unwrap().downtime, 0, "at {now}");
    }
}

async fn a_conflict_fails_only_its_own_append(database: TestDatabase) {
    database.play().await;
    let store = database.open().await;
    join_all((2..50).map(|room| store.append(row(room, 1, "a")))).await;
    let appends =
        [row(1, 4, "d"), row(1, 3, "x"), row(99, 2, "x")].into_iter().chain((2..50).map(|room| row(room, 2, "b")));
    let results = join_all(appends.map(|row| store.append(row))).await;
    assert_eq!(results[..3], [Ok(id(1)), Err(WriteError::Conflict), Err(WriteError::Conflict)]);
    assert!(results[3..].iter().cloned().eq((2..50).map(|room| Ok(id(room)))));
    assert_eq!(
        (texts(&*store, 1, 2).await, texts(&*store, 49, 1).await),
        (vec!["c".into(), "d".into()], vec!["b".into()])
    );
}

async fn of_two_processes_racing_for_a_row_or_a_claim_one_wins(database: TestDatabase) {
    let (here, there) = (database.open().await, database.open().await);
    for seq in 1..=20 {
        let race = async |store: &dyn Store, text, rooms: Vec<u64>| {
            join_all(rooms.into_iter().map(|room| store.append(row(room, seq, text)))).await
        };
        let (ours, theirs) = tokio::join!(race(&*here, "here", vec![1, 2, 3]), race(&*there, "there", vec![3, 2, 1]));
        for (room, (ours, theirs)) in (1..).zip(ours.into_iter().zip(theirs.into_iter().rev())) {
            let (winner, lost) = if ours.is_ok() { ("here", theirs) } else { ("there", ours) };
            assert_eq!((texts(&*here, room, seq - 1).await, lost), (vec![winner.into()], Err(WriteError::Conflict)));
        }
        let claim = |room| claimed(&seq.to_string(), row(room + seq, 1, "a"));
        let (ours, theirs) = tokio::join!(here.append(claim(100)), there.append(claim(200)));
        assert_eq!(ours.unwrap(), theirs.unwrap());
    }
    assert_eq!(database.admin(Access::Read).await.count().await.unwrap(), 23);
}

async fn a_missing_row_is_an_error_and_never_a_shorter_log(database: TestDatabase) {
    database.play().await;
    for seq in [1, 3] {
        database.edit(&format!("DELETE FROM log WHERE seq = {seq}")).await;
        let read = database.open().await.read(id(1), seq - 1).await;
        assert!(matches!(read, Err(ReadError::Broken(missing)) if missing == seq), "{read:?}");
    }
}

async fn each_process_hears_of_the_others_rows(database: TestDatabase) {
    database.play().await;
    let (here, there) = (database.open().await, database.open().await);
    there.append(row(1, 4, "d")).await.unwrap();
    hears_of(&*here, 1, &[id(1)]).await;
    here.append(row(1, 5, "e")).await.unwrap();
    hears_of(&*there, 1, &[id(1)]).await;
    assert_eq!(texts(&*there, 1, 4).await, ["e"]);
}

async fn only_a_gap_in_which_no_process_was_alive_is_downtime(database: TestDatabase) {
    let downtime =
        async |store: &dyn Store, now| store.heartbeat(now).await.map(|it| (it.downtime, it.back_at)).unwrap();
    let first = database.open().await;
    assert_eq!([downtime(&*first, 1_000).await, downtime(&*first, 2_000).await], [(0, 0); 2]);
    let second = database.open().await;
    assert_eq!(downtime(&*second, 2_500).await, (0, 0), "another process was alive");
    assert_eq!(downtime(&*first, 12_500).await, (10_000, 12_500), "both were suspended");
    assert_eq!(downtime(&*second, 12_600).await, (10_000, 12_500), "it is counted once");
}

async fn presence_and_listings_end_with_their_process(database: TestDatabase) {
    database.play().await;
    let (here, there) = (database.open().await, database.open().await);
    let (occupancy, entry) =
        (Occupancy { seats: [false, true], watchers: 2 }, LobbyEntry { section: "open".into(), listing: "one".into() });
    assert_eq!(there.publish(id(2), occupancy, None).await, Err(WriteError::Conflict));
    there.publish(id(1), occupancy, Some(entry)).await.unwrap();
    let seen = async || {
        let remote_presence: Vec<_> =
            here.remote_presence(id(1)).await.unwrap().iter().map(|it| (it.occupancy, it.is_alive())).collect();
        (remote_presence, here.listings(vec!["open".into()], 9).await.unwrap())
    };
    hears_of(&*here, 1, &[id(1)]).await;
    assert_eq!(seen().await, (vec![(occupancy, true)], vec!["one".into()]));
    assert_eq!(there.remote_presence(id(1)).await.unwrap(), []);
    there.retire().await;
    drop(there);
    hears_of(&*here, 1, &[id(1)]).await;
    assert_eq!(seen().await, (vec![(occupancy, false)], vec![]));
}

async fn one_process_pairs_at_a_time(database: TestDatabase) {
    let (here, there) = (database.open().await, database.open().await);
    let lock = here.lock_pairing().await;
    assert!(lock.is_some() && there.lock_pairing().await.is_none());
    drop(lock);
    assert!(there.lock_pairing().await.is_some());
}

async fn a_room_is_deleted_only_as_it_was_seen_and_unless_it_is_open(database: TestDatabase) {
    database.play().await;
    let (here, there) = (database.open().await, database.open().await);
    there.publish(id(1), Occupancy { seats: [true, false], watchers: 0 }, None).await.unwrap();
    let delete = |seq, even_if_open| here.delete(Deletion { room: id(1), seq, even_if_open });
    assert_eq!([delete(2, true).await, delete(3, false).await], [Err(WriteError::Conflict), Err(WriteError::Conflict)]);
    assert_eq!((texts(&*here, 1, 0).await.len(), delete(3, true).await), (3, Ok(())));
    assert!(matches!(there.read(id(1), 3).await, Err(ReadError::Gone)));
    assert_eq!(there.append(row(1, 4, "d")).await, Err(WriteError::Conflict));
    assert_eq!(
        (here.room_of_key("ada".into()).await.unwrap(), here.remote_presence(id(1)).await.unwrap()),
        (None, vec![])
    );
    assert_eq!(here.append(row(1, 1, "again")).await, Ok(id(1)));
}

async fn unjoined_rooms_are_listed_until_they_are_exempted(database: TestDatabase) {
    database.play().await;
    let store = database.open().await;
    for room in [2, 3] {
        store.append(Append { is_unjoined: true, deadline: Some(5), ..row(room, 1, "a") }).await.unwrap();
    }
    store.publish(id(3), Occupancy { seats: [true, false], watchers: 0 }, None).await.unwrap();
    assert_eq!(
        (store.unjoined(1_000, 9).await.unwrap(), store.unjoined(1_001, 9).await.unwrap()),
        (vec![], vec![id(2)])
    );
    store.exempt_from_expiry(id(2)).await.unwrap();
    store.clear_deadline(id(2), 6).await.unwrap();
    assert_eq!((store.unjoined(1_001, 9).await.unwrap(), store.overdue(6).await.unwrap()), (vec![], vec![id(3)]));
}

async fn summaries_come_in_pages(database: TestDatabase) {
    database.play().await;
    let store = database.open().await;
    for room in [9, 5] {
        store.append(Append { status: Status::Over, ..row(room, 1, "a") }).await.unwrap();
    }
    let store = database.admin(Access::Read).await;
    let summary = |room, seq, status| Summary { room: id(room), seq, status, deadline: None, active_at: 1000 };
    assert_eq!(store.summaries(id(0), 2).await.unwrap(), [summary(1, 3, Status::Playing), summary(5, 1, Status::Over)]);
    assert_eq!(store.summaries(id(9), 2).await.unwrap(), [summary(9, 1, Status::Over)]);
}
