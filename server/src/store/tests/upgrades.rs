//! What every store must do with the databases of earlier and later versions.

use super::*;

for_both!(
    a_released_database_keeps_its_logs_and_learns_which_rooms_may_expire,
    a_later_version_may_add_tables_and_columns_until_it_refuses_this_one,
    an_operator_reads_and_deletes_in_a_released_database_without_migrating_it,
    an_operator_can_only_read_a_database_of_a_later_version,
);

async fn a_released_database_keeps_its_logs_and_learns_which_rooms_may_expire(database: TestDatabase) {
    let (moved, said) = (r#"[{"moved":[0,0]}]"#, r#"[{"said":{"text":"{\"moved\":"}}]"#);
    let rooms: [(_, _, &[_]); 6] = [
        (1, 0, &["created"]),
        (2, 2, &["created", said, "aborted"]),
        (3, 1, &["created", "seated"]),
        (4, 2, &["created", "seated", moved, "resigned"]),
        (5, 0, &[moved]),
        (6, 0, &["exempt"]),
    ];
    database.release(&rooms).await;
    database.edit("UPDATE rooms SET aside = true WHERE id = 6").await;
    let store = database.open().await;
    for (room, _, rows) in rooms {
        assert_eq!(texts(&*store, room, 0).await, rows);
    }
    assert_eq!(store.unjoined(i64::MAX, 9).await.unwrap(), [id(1), id(2)]);
    store.append(row(1, 2, "seated")).await.unwrap();
    store.append(Append { is_unjoined: true, ..row(2, 4, said) }).await.unwrap();
    assert_eq!(
        (store.unjoined(1_000, 9).await.unwrap(), store.unjoined(1_001, 9).await.unwrap()),
        (vec![], vec![id(2)])
    );
}

async fn a_later_version_may_add_tables_and_columns_until_it_refuses_this_one(database: TestDatabase) {
    database.play().await;
    let running = database.open().await;
    running.append(row(1, 4, "d")).await.unwrap();
    database.edit("UPDATE format SET version = 99; CREATE TABLE trophies (name text)").await;
    for table in ["format", "log", "rooms", "claimants", "uptime", "nodes", "presence"] {
        database.edit(&format!("ALTER TABLE {table} ADD COLUMN mood text")).await;
    }
    for (number, store) in (0..).zip([running, database.open().await]) {
        assert_eq!(store.append(row(1, 5 + number, "x")).await, Ok(id(1)));
        assert_eq!(store.append(claimed(&number.to_string(), row(2 + number, 1, "x"))).await, Ok(id(2 + number)));
        assert_eq!(texts(&*store, 1, 4 + number).await, ["x"]);
        store.publish(id(1), Occupancy { seats: [true, false], watchers: 0 }, None).await.unwrap();
        store.heartbeat(store.now()).await.unwrap();
    }
    database.edit("UPDATE format SET oldest_reader = 98").await;
    let error = database.address.open().await.err().unwrap().to_string();
    assert!(error.contains("was written by a newer Odd Clusters (format 99)"), "{error}");
}

async fn an_operator_reads_and_deletes_in_a_released_database_without_migrating_it(database: TestDatabase) {
    database.release(&[(1, 2, &["a", "b"]), (2, 0, &["c"])]).await;
    let admin = database.admin(Access::Write).await;
    assert_eq!((admin.log(id(1)).await.unwrap().len(), admin.is_open(id(1)).await.unwrap()), (2, false));
    assert_eq!(admin.delete(Deletion { room: id(1), seq: 2, even_if_open: false }).await, Ok(()));
    let admin = database.admin(Access::Read).await;
    let rooms: Vec<_> = admin.summaries(id(0), 9).await.unwrap().iter().map(|summary| summary.room).collect();
    assert_eq!((rooms, admin.count().await.unwrap()), (vec![id(2)], 1));
    assert!(admin.now().await.unwrap() > 0);
    // Only the released format has this column.
    database.edit("UPDATE rooms SET aside = true").await;
}

async fn an_operator_can_only_read_a_database_of_a_later_version(database: TestDatabase) {
    database.play().await;
    database.edit("UPDATE format SET version = 99").await;
    assert_eq!(database.admin(Access::Read).await.log(id(1)).await.unwrap().len(), 3);
    for access in [Access::Copy, Access::Write] {
        let error = database.address.open_for_admin(access).await.err().unwrap().to_string();
        assert!(error.contains("was written by a newer Odd Clusters (format 99)"), "{error}");
    }
}
