//! What every store must do when its machine's clock has been set back.

use super::*;

for_both!(
    the_time_goes_on_from_a_heartbeat_that_lies_in_the_machines_future,
    a_skew_is_dropped_once_the_machines_clock_has_caught_up,
    a_released_database_forgets_a_heartbeat_from_before_its_clock_was_set_back,
);

/// Asserts that a time is at most a minute after another.
#[track_caller]
fn assert_soon_after(time: i64, earlier: i64) {
    assert!((earlier..earlier + 60_000).contains(&time), "{} ms after", time - earlier);
}

fn machine_time() -> i64 {
    std::time::UNIX_EPOCH.elapsed().unwrap().as_millis() as i64
}

async fn the_time_goes_on_from_a_heartbeat_that_lies_in_the_machines_future(database: TestDatabase) {
    let next_year = machine_time() + 365 * 86_400_000;
    let earlier = database.open().await;
    earlier.heartbeat(next_year).await.unwrap();
    drop(earlier);
    let store = database.open().await;
    assert_soon_after(store.now(), next_year - 250);
    assert_soon_after(database.admin(Access::Read).await.now().await.unwrap(), next_year - 250);
    let (now, joining) = (store.now(), database.open().await);
    assert_soon_after(joining.now(), now - 250);
    let before = store.heartbeat(now).await.unwrap().downtime;
    let after = store.heartbeat(now.max(next_year) + 8_000).await.unwrap().downtime;
    assert_eq!(after - before, 8_000, "an outage is still counted");
}

async fn a_skew_is_dropped_once_the_machines_clock_has_caught_up(database: TestDatabase) {
    database.play().await;
    let table = if database.is_postgres() { "clock" } else { "uptime" };
    database.edit(&format!("DELETE FROM nodes; UPDATE {table} SET skew = 3600000")).await;
    let before = machine_time();
    assert_soon_after(database.open().await.now(), before - 250);
}

async fn a_released_database_forgets_a_heartbeat_from_before_its_clock_was_set_back(database: TestDatabase) {
    let last_heartbeat = machine_time() - 8_000;
    let next_year = last_heartbeat + 365 * 86_400_000;
    database.release(&[]).await;
    let nodes = match database.is_postgres() {
        true => format!("(1, {next_year}, {next_year} + 3000), (2, {last_heartbeat}, {last_heartbeat} + 3000)"),
        false => format!("(2, {last_heartbeat})"),
    };
    database.edit(&format!("UPDATE uptime SET alive_at = {next_year}; INSERT INTO nodes VALUES {nodes}")).await;
    let store = database.open().await;
    let now = store.now();
    assert_soon_after(now, last_heartbeat);
    assert_eq!(store.heartbeat(now).await.unwrap().downtime, now - last_heartbeat);
}
