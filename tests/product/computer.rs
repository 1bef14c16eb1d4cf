//! The computer's levels, its hints, and who may have its help.

use serde_json::json;

use crate::harness::{Home, Server};

#[test]
fn a_level_plays_and_is_kept_in_the_saved_game_and_a_seed_repeats_it() {
    let home = Home::new();
    for file in ["one.pgn", "two.pgn"] {
        home.run("play --game othello-8 --level medium --seed 3", &["d3", &format!("save {file}")]).success();
    }
    assert!(home.read("one.pgn").contains("[Level \"medium\"]\n\n1. d3 "), "{}", home.read("one.pgn"));
    assert_eq!(home.read("one.pgn"), home.read("two.pgn"));
}

#[test]
fn a_hint_names_the_only_move_that_wins() {
    let home = Home::new();
    // Of Black's squares, only f4 takes every disc.
    home.write("game.txt", "[Game \"othello-8\"][Turns \"5\"] d3 c3 b3 d2 e1 d6 d7 e3");
    home.run("load game.txt --vs local", &["hint", "f4"]).success().shows(&["Hint: play f4.", "wins 13 to 0"]);
}

#[test]
fn two_remote_people_get_no_hint_and_no_analysis_until_the_end() {
    let server = Server::start();
    let ((mut ada, room), mut bo) = (server.open_room(), server.connect());
    bo.send(json!({"type": "join", "room": room}));
    bo.expect("welcome");
    ada.play(&json!(0), [0, 0]);
    bo.next_state();
    bo.send(json!({"type": "hint"}));
    assert_eq!(bo.expect("error")["code"], "not_allowed");
    let analysis = || server.get(&format!("/api/v1/rooms/{room}/analysis")).json();
    assert_eq!(analysis()["code"], "not_allowed");
    bo.send(json!({"type": "resign"}));
    bo.next_state();
    let page = analysis();
    assert_eq!((&page["total"], &page["verdicts"][0]["square"]), (&json!(1), &json!([0, 0])));
}
