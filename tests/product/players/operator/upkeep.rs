//! What `backup`, `check`, `copy`, `delete` and `prune` do with the players' tables.

use super::*;
use crate::admin::admin;
use crate::harness::{Home, Postgres};

on_both_stores!(pruning_and_deleting_empty_the_lists_and_change_no_rating);

/// Ada, who has beaten Bo, blocked Eve, and has a game under way in which there has been a takeback and chat.
fn club(server: &Server) -> Player {
    let [ada, bo, _] = ["Ada", "Bo", "Eve"].map(|name| Player::sign_up(server, name));
    beat(server, &ada, &bo);
    assert_eq!(ada.ask(server, "PUT /me/blocks/Eve", Value::Null).0, 204);
    let (mut first, room) = ada.create(server, json!({"invite": "Bo"}));
    let mut second = bo.join(server, &room);
    open(&mut first, &mut second);
    second.send(json!({"type": "offer", "what": "takeback"}));
    first.until("/events/0/type", json!("offered"));
    first.send(json!({"type": "accept", "what": "takeback"}));
    first.until("/state/moves", json!(1));
    say(&mut first, "Take your time");
    ada
}

/// All that a server shows Ada of the players' tables.
fn seen_by(ada: &Player, server: &Server) -> [Value; 4] {
    ["/me", "/me/games", "/players/Bo", "/ladders/othello-8"].map(|path| ada.get(server, path))
}

fn pruning_and_deleting_empty_the_lists_and_change_no_rating(nodes: &mut [Server; 2]) {
    let ada = club(&nodes[0]);
    let ladder = ada.get(&nodes[0], "/ladders/othello-8");
    let playing = ada.get(&nodes[0], "/me/games")["games"][0]["room"].take();
    nodes[0].admin("check").success().shows(&["Checked 2 rooms and 3 players: none is damaged."]);
    nodes[0].terminate().success();
    nodes[0].admin("prune --days 0").success().shows(&["Deleted 1 finished game."]);
    nodes[0].admin(&format!("delete {}", playing.as_str().unwrap())).success();
    assert_eq!(ada.get(&nodes[1], "/me/games")["games"], json!([]));
    assert_eq!(ada.get(&nodes[1], "/ladders/othello-8"), ladder);
    nodes[0].admin("check").success().shows(&["Checked 0 rooms and 3 players: none is damaged."]);
}

#[test]
fn a_result_that_waits_to_be_rated_outlives_its_pruned_room() {
    let mut server = Server::start();
    let [ada, bo, cy, di] = ["Ada", "Bo", "Cy", "Di"].map(|name| Player::sign_up(&server, name));
    beat(&server, &ada, &bo);
    server.terminate().success();
    let unrate = "DELETE FROM ratings; DELETE FROM rating_history;
                  UPDATE results SET first_before = NULL, first_after = NULL, second_before = NULL, second_after = NULL";
    rusqlite::Connection::open(server.file()).unwrap().execute_batch(unrate).unwrap();
    server.admin("check").success();
    server.admin("prune --days 0").success().shows(&["Deleted 1 finished game."]);
    server.restart();
    beat(&server, &cy, &di);
    assert_eq!(ada.get(&server, "/players/Ada")["ratings"]["othello-8"]["rating"], 1662);
}

#[test]
fn a_backup_has_the_players_and_a_check_finds_each_kind_of_damage_to_their_tables() {
    let (server, home) = (Server::start(), Home::new());
    let ada = club(&server);
    let backup = |name: &str| {
        let file = home.path(name).display().to_string();
        server.admin(&format!("backup {file}")).success();
        file
    };
    assert_eq!(seen_by(&ada, &Server::start_on(&backup("whole.db"), "")), seen_by(&ada, &server));
    let damages = [
        ("UPDATE rooms SET snapshot = NULL", "the position in its players' lists"),
        ("UPDATE rooms SET snapshot = replace(snapshot, '\"m\":1', '\"m\":2')", "the position in its players' lists"),
        ("DELETE FROM player_games WHERE points = 0", "its entry in a player's list"),
        ("UPDATE player_games SET is_visible = 1", "its entry in a player's list"),
        ("UPDATE player_games SET summary = '{'", "its entry in a player's list"),
        ("DELETE FROM rooms WHERE status = 1", "which is not stored"),
        ("UPDATE results SET points = 1", "its result for ratings"),
        ("DELETE FROM results", "its result for ratings"),
        ("UPDATE ratings SET games = 2", "their rating at othello-8"),
        ("UPDATE ratings SET rating = rating + 1", "their rating at othello-8"),
        ("DELETE FROM ratings", "their rating at othello-8"),
        ("UPDATE rating_history SET rating = 1500", "the history of their rating"),
        ("DELETE FROM rating_history", "the history of their rating"),
    ];
    for (number, (damage, finding)) in damages.into_iter().enumerate() {
        let file = backup(&format!("{number}.db"));
        rusqlite::Connection::open(&file).unwrap().execute_batch(damage).unwrap();
        let checked = admin(&file, "check");
        checked.output.shows(&["is damaged: ", finding]);
        checked.failure(1).shows(&["Restore a backup"]);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_copy_takes_sessions_lists_and_ratings_and_refuses_a_database_that_has_players() {
    let (mut server, postgres) = (Server::start(), Postgres::start());
    let ada = club(&server);
    server.admin("players mute Eve").success();
    let before = seen_by(&ada, &server);
    server.terminate().success();
    let mut node = Server::start_on(&postgres.url(), "");
    Player::sign_up(&node, "Zoë");
    node.terminate().success();
    let copy = format!("copy {}", postgres.url());
    server.admin(&copy).failure(1).shows(&["has players already"]);
    postgres.query("DROP SCHEMA oddclusters CASCADE");
    server.admin(&copy).success().shows(&["Copied 2 rooms and 3 players."]);
    assert_eq!(postgres.query("SELECT latest FROM oddclusters.revisions"), "1");
    node.restart();
    assert_eq!(seen_by(&ada, &node), before);
    beat(&node, &Player::sign_in(&node, "Bo", Player::PASSWORD), &ada);
    node.admin("players").success().shows(&["Eve (muted)"]);
    node.admin("check").success().shows(&["Checked 3 rooms and 3 players: none"]);
}
