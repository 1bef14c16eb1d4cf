//! Games that start from a position, and the value of every move in one.

use serde_json::{Value, json};

use crate::harness::{Home, Server};

/// Black has h8 and a8 left. Either flips one disc, and White then has no move.
fn endgame() -> String {
    format!("{}-OXXXXO- X", "X".repeat(56))
}

#[test]
fn a_position_from_standard_input_gets_an_exact_value_for_every_move() {
    let home = Home::new();
    let run = home.run("analyse - --at 0 --json", &[&endgame()]);
    let study: Value = serde_json::from_str(&run.output).unwrap();
    let moves = study["moves"].as_array().unwrap();
    assert_eq!(
        moves.iter().map(|it| (&it["value"], &it["exact"])).collect::<Vec<_>>(),
        [(&json!(64.0), &json!(true)); 2]
    );
    assert_eq!(study["line"], json!([moves[0]["square"], moves[1]["square"]]));
    home.run("analyse - --at 1", &[&format!("{};a8", endgame())]).output.shows(&["h8", "+64.0 exact", "Best line: h8"]);
    home.run("analyse - --at 3", &["f5d6"]).failure(1).shows(&["no move 3. Choose from 0 to 2."]);
    home.run("analyse - --at 0", &["f5d6", "f5f6"]).failure(1).shows(&["several games"]);
}

#[test]
fn a_room_keeps_its_start_and_its_tags_across_a_restart() {
    let mut server = Server::start();
    let record = format!("[Event \"Problem 1\"][Date \"2025.03.01\"]\n{};a8", endgame());
    let room = server.welcome(json!({"type": "create", "opponent": "local", "record": record}))["room"].take();
    server.kill();
    server.restart();
    let saved = server.get(&format!("/api/v1/rooms/{}/record", room.as_str().unwrap())).body;
    saved.shows(&["[Event \"Problem 1\"]\n[Date \"2025.03.01\"]\n[Player1", "/xxxxxxxx/.oxxxxo. x\"]", "1. a8"]);
}
