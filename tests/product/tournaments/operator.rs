//! What `admin` does with tournaments.

use super::*;
use crate::admin::admin;
use crate::harness::{Home, Postgres};

on_both_stores!(pruning_leaves_a_running_tournament_whole_and_takes_a_finished_one_with_its_games);

/// A Swiss of four whose first round has one result.
fn half_played(server: &Server) -> (Event, Vec<Value>) {
    let event = Event::announce(server, 4, json!({"rounds": 1}));
    let pairings = event.start(server, 1);
    event.play(server, &pairings[0]);
    event.until(server, "/unfinished", json!(1));
    (event, pairings)
}

fn pruning_leaves_a_running_tournament_whole_and_takes_a_finished_one_with_its_games([one, other]: &mut [Server; 2]) {
    let (event, pairings) = half_played(one);
    one.terminate().success();
    one.admin("prune --days 0").success().shows(&["Deleted 0 finished games."]);
    one.admin("tournaments").success().shows(&[&event.id, "round 1 of 1, 4 entrants, organised by Olga: Club <night>"]);
    event.play(other, &pairings[1]);
    event.until(other, "/status", json!("over"));
    other.terminate().success();
    one.admin("prune --days 1").success().shows(&["Deleted 0 finished games."]);
    one.admin("prune --days 0 --dry-run").success().shows(&["Would delete 2 finished games and 1 tournament."]);
    one.admin("prune --days 0").success().shows(&["Deleted 2 finished games and 1 tournament."]);
    one.admin("check").success().shows(&["Checked 0 rooms and 5 players: none is damaged."]);
}

#[test]
fn a_deleted_room_counts_as_no_points_for_either_and_a_deleted_tournament_leaves_its_games() {
    let server = Server::start();
    let (event, pairings) = half_played(&server);
    server.admin(&format!("delete {}", pairings[1]["room"].as_str().unwrap())).success();
    event.until(&server, "/status", json!("over"));
    assert_eq!(event.get(&server)["rounds"][0]["pairings"][1]["points"], json!([0.0, 0.0]));
    server.admin("check").success();
    server.admin(&format!("tournaments delete {}", event.id)).success().shows(&["Deleted tournament", "Club <night>"]);
    assert_eq!(event.ask(&server, "GET", "", Value::Null), 404);
    server.admin("check").success().shows(&["Checked 1 room and 5 players: none is damaged."]);
}

#[test]
fn a_tournament_that_waits_for_a_deleted_organiser_ends() {
    let mut server = Server::start();
    let event = Event::announce(&server, 2, json!({}));
    server.admin("players delete Olga").success();
    server.kill();
    server.restart();
    event.follow(server.connect(), "tournament").until("/status", json!("over"));
}

#[test]
fn a_check_finds_each_kind_of_damage_to_a_tournament() {
    let server = Server::start();
    half_played(&server);
    let home = Home::new();
    for (number, (damage, finding)) in [
        ("UPDATE tournament_log SET entries = '[' WHERE seq = 3", "an entry cannot be read"),
        (r#"UPDATE tournament_log SET entries = '["adjourned"]' WHERE seq = 7"#, "written by a newer"),
        ("DELETE FROM tournament_log WHERE seq = 7", "its summary disagrees"),
        ("UPDATE tournament_games SET is_counted = 0", "its games disagree"),
        ("DELETE FROM tournament_games WHERE board = 2", "its tournament has no such game"),
        ("UPDATE tournament_games SET result = NULL", "its result in its tournament disagrees"),
    ]
    .into_iter()
    .enumerate()
    {
        let copy = home.path(&format!("{number}.db")).display().to_string();
        server.admin(&format!("backup {copy}")).success();
        rusqlite::Connection::open(&copy).unwrap().execute_batch(damage).unwrap();
        let checked = admin(&copy, "check");
        checked.output.shows(&[finding]);
        checked.failure(1);
    }
}

#[test]
#[ignore = "needs PostgreSQL: run it under scripts/with-postgres"]
fn a_tournament_goes_on_in_postgresql_after_a_copy() {
    let mut server = Server::start();
    let (event, pairings) = half_played(&server);
    let before = event.get(&server);
    server.terminate().success();
    let postgres = Postgres::start();
    server.admin(&format!("copy {}", postgres.url())).success().shows(&["2 rooms, 5 players and 1 tournament"]);
    let node = Server::start_on(&postgres.url(), "");
    assert_eq!(event.get(&node), before);
    event.play(&node, &pairings[1]);
    event.until(&node, "/status", json!("over"));
    node.admin("check").success();
}
