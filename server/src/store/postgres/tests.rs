//! What only the PostgreSQL store does.

use futures_util::future::join_all;

use super::*;
use crate::store::Database;
use crate::store::tests::{TestDatabase, hears_of, id, row, texts};

async fn connect(database: &TestDatabase) -> Postgres {
    let Database::Postgres(address) = &database.address else { unreachable!() };
    Postgres::connect(address).await.unwrap()
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
async fn nodes_that_start_together_on_a_new_database_all_open() {
    let database = TestDatabase::postgres("").await;
    for store in join_all((0..6).map(|_| database.open())).await {
        assert_eq!(store.probe().await, Ok(()));
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
async fn commits_are_synced_whatever_the_databases_default() {
    let database = TestDatabase::postgres("").await;
    for (default, used) in [("off", "on"), ("remote_apply", "remote_apply")] {
        let alter = format!("ALTER DATABASE %I SET synchronous_commit = {default}");
        database.edit(&format!("DO $$ BEGIN EXECUTE format('{alter}', current_database()); END $$")).await;
        let store = connect(&database).await;
        let setting = store.run(|db| async move { db.query_one("SHOW synchronous_commit", &[]).await }).await;
        assert_eq!(setting.unwrap().get::<_, &str>(0), used);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
async fn a_database_that_cannot_hold_every_name_is_refused() {
    let database = TestDatabase::postgres("ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0").await;
    assert!(database.address.open().await.err().unwrap().to_string().contains("has the encoding LATIN1"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
async fn a_refused_write_has_failed_and_one_whose_connection_ends_is_in_doubt() {
    let database = TestDatabase::postgres("").await;
    database.play().await;
    let store = database.open().await;
    let jam = |statement| {
        format!(
            "CREATE OR REPLACE FUNCTION jam() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {statement}; RETURN NEW; END $$"
        )
    };
    database.edit(&jam("RAISE 'jammed'")).await;
    database.edit("CREATE TRIGGER jam BEFORE INSERT ON log FOR EACH ROW EXECUTE FUNCTION jam()").await;
    assert_eq!(store.append(row(1, 4, "x")).await, Err(WriteError::Failed("jammed".into())));
    database.edit(&jam("PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(30)")).await;
    assert!(matches!(store.append(row(1, 4, "x")).await, Err(WriteError::OutcomeUnknown(_))));
    assert_eq!(texts(&*store, 1, 2).await, ["c"]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
async fn a_notification_names_a_room_with_no_help_from_the_poll() {
    let database = TestDatabase::postgres("").await;
    database.play().await;
    let (here, there) = (connect(&database).await, connect(&database).await);
    assert_eq!(here.sessions.changed_elsewhere.take().await, None, "it begins to listen by catching up on everything");
    there.append(row(1, 4, "d")).await.unwrap();
    hears_of(&here, 1, &[]).await;
    there.sessions.changed_here.add((2..2_000).map(id));
    hears_of(&here, 1_999, &[]).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
async fn the_poll_names_an_open_room_that_nobody_has_named() {
    let store = connect(&TestDatabase::postgres("").await).await;
    store.sessions.changed_elsewhere.take().await;
    hears_of(&store, 3, &[id(3)]).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
async fn a_node_whose_lease_has_expired_lets_go_and_comes_back_as_another() {
    let database = TestDatabase::postgres("").await;
    database.play().await;
    let store = connect(&database).await;
    let (lease_lost, occupancy) = (store.lease_lost().unwrap(), Occupancy { seats: [true, false], watchers: 0 });
    store.publish(id(1), occupancy, None).await.unwrap();
    store.sessions.changed_elsewhere.take().await;
    database.edit("UPDATE nodes SET expires_at = 0").await;
    lease_lost.cancelled().await;
    store.sessions.changed_elsewhere.take().await;
    assert!(store.probe().await.is_ok() && !store.lease_lost().unwrap().is_cancelled());
    assert_eq!(store.append(row(1, 4, "d")).await, Ok(id(1)));
    assert!(!store.remote_presence(id(1)).await.unwrap().iter().any(RemotePresence::is_alive));
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
async fn a_released_node_loses_its_lease_to_the_migration_before_the_new_node_serves() {
    const TAKE: &str = "INSERT INTO nodes VALUES ($1, now_ms(), now_ms() + 3000)";
    const RENEW: &str = "UPDATE nodes SET alive_at = now_ms(), expires_at = now_ms() + 3000 WHERE id = $1";
    let database = TestDatabase::postgres("").await;
    database.release(&[]).await;
    database.edit(&TAKE.replace("$1", "1")).await;
    let store = connect(&database).await;
    let run = |statement, node: i64| store.run(move |db| async move { db.execute(statement, &[&node]).await });
    assert_eq!(run("SELECT FROM nodes WHERE id = $1 AND expires_at <= now_ms()", 1).await, Ok(1));
    for refused in [run(RENEW, 1).await, run(TAKE, 2).await] {
        assert!(
            matches!(&refused, Err(WriteError::Failed(cause)) if cause.contains("must be upgraded")),
            "{refused:?}"
        );
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
async fn a_running_node_lets_go_when_a_later_version_refuses_it() {
    let database = TestDatabase::postgres("").await;
    let store = connect(&database).await;
    let lease_lost = store.lease_lost().unwrap();
    database.edit("UPDATE format SET version = 99, oldest_reader = 98").await;
    lease_lost.cancelled().await;
    assert!(matches!(store.append(row(1, 1, "a")).await, Err(WriteError::Failed(_))));
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
async fn the_nodes_keep_their_time_and_their_leases_when_the_databases_clock_steps_back() {
    let database = TestDatabase::postgres("").await;
    let (here, there) = (connect(&database).await, connect(&database).await);
    let (before, leases) = (here.now(), [here.lease_lost().unwrap(), there.lease_lost().unwrap()]);
    // The skew is added to the machine's clock, so lowering it is a step back.
    database.edit("UPDATE clock SET skew = skew - 3600000").await;
    let renewed = format!("(SELECT min(alive_at) FROM nodes) > {before} + 2000");
    let wait = format!("FOR i IN 1..600 LOOP IF {renewed} THEN RETURN; END IF; PERFORM pg_sleep(0.05); END LOOP");
    database.edit(&format!("DO $$ BEGIN {wait}; RAISE 'the time stands still'; END $$")).await;
    for now in [here.now(), there.now(), connect(&database).await.now()] {
        assert!((before + 1_000..before + 60_000).contains(&now), "{}", now - before);
    }
    assert!(!leases.iter().any(CancellationToken::is_cancelled));
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
async fn a_probe_fails_after_a_refused_append_until_the_store_can_write_again() {
    let database = TestDatabase::postgres("").await;
    let store = database.open().await;
    assert_eq!(store.probe().await, Ok(()));
    database.edit("ALTER TABLE log ADD CONSTRAINT no_space CHECK (false) NOT VALID").await;
    assert!(matches!(store.append(row(1, 1, "a")).await, Err(WriteError::Failed(_))));
    assert!(store.probe().await.is_err() && store.probe().await.is_err());
    database.edit("ALTER TABLE log DROP CONSTRAINT no_space").await;
    assert_eq!(store.probe().await, Ok(()));
}
