//! The study board's routes, and the commands that open a room's game.

use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::harness::{Home, Server, Socket};

/// Posts a line to one of the study routes, and returns the status and the answer.
fn ask(server: &Server, route: &str, line: &Value) -> (u16, Value) {
    let answer = server.post(&format!("/api/v1/study/{route}"), &line.to_string());
    (answer.status, answer.json())
}

/// Opens the text of one game.
fn open(server: &Server, text: &str) -> Value {
    server.post("/api/v1/study/game", text).json()
}

/// A game of classic Othello that stops with 12 squares empty.
fn late_othello() -> &'static str {
    "f5f6e6f4g6d7c3c5d3g4c6c4e8g7f3c7h4b2g5h3b4f2e7e3g8a4c2c8b5d6a2c1b1h8d1a5h2e2b7a6g3f7g2h5d2b6h7g1"
}

/// Seats Ada and Bo in a room of Odd Clusters with these further options, and has each make a move if `has_moves`.
fn seat_two(server: &Server, mut options: Value, has_moves: bool) -> ([Socket; 2], String) {
    let [mut ada, mut bo] = [server.connect(), server.connect()];
    for (field, value) in [("type", "create"), ("opponent", "human"), ("name", "Ada")] {
        options[field] = value.into();
    }
    ada.send(options);
    let room = ada.expect("welcome")["room"].as_str().unwrap().to_owned();
    bo.send(json!({"type": "join", "room": room, "name": "Bo"}));
    let step = bo.expect("welcome")["state"]["step"].take();
    if has_moves {
        ada.play(&step, [0, 0]);
        let step = bo.next_state()["step"].take();
        bo.play(&step, [7, 7]);
        ada.until("/state/moves", json!(2));
    }
    ([ada, bo], room)
}

#[test]
fn a_downloaded_game_reopens_with_its_names_kinds_result_and_tags_however_it_ended() {
    let server = Server::start();
    let tags = "[Event \"Spring \\\"Open\\\"\"][Round \"3\"][Date \"2025.03.01\"]";
    let tagged = |rest: &str| format!("{tags}[Game \"odd-clusters\"]{rest}");
    let mut rooms = Vec::new();
    for (reason, more_tags, actions) in [
        ("resigned", "", vec![(1, json!({"type": "resign"}))]),
        (
            "agreed",
            "",
            vec![(0, json!({"type": "offer", "what": "end"})), (1, json!({"type": "accept", "what": "end"}))],
        ),
        ("aborted", "", vec![(0, json!({"type": "abort"}))]),
        ("turn_limit", "[Turns \"1\"]", vec![]),
        ("timeout", "[Clock \"0.02+0\"]", vec![]),
    ] {
        let (mut sockets, room) = seat_two(&server, json!({"record": tagged(more_tags)}), reason != "aborted");
        for (seat, action) in actions {
            sockets[seat].send(&action);
            if action["type"] == "offer" {
                sockets[1].until("/events/0/type", json!("offered"));
            }
        }
        sockets[1].until("/state/status", json!("over"));
        rooms.push((reason, room));
    }
    let full = format!("{}-OXXXXO- X;a8h8", "X".repeat(56));
    for (reason, moves) in [("no_moves", "d3c3b3d2e1d6d7e3f4"), ("board_full", &full)] {
        let create = json!({
            "type": "create", "record": format!("{tags}\n{moves}"), "opponent": "computer", "first": "opponent",
            "level": "easy", "name": "Cy"
        });
        rooms.push((reason, server.welcome(create)["room"].as_str().unwrap().to_owned()));
    }
    for (reason, room) in rooms {
        let state = server.state(&room);
        let reopened = open(&server, &server.get(&format!("/api/v1/rooms/{room}/record")).body);
        assert_eq!(state["result"]["reason"], reason);
        assert_eq!((&reopened["players"], &reopened["result"]), (&state["players"], &state["result"]), "{reason}");
        assert_eq!(reopened["tags"], json!([["Event", "Spring \"Open\""], ["Round", "3"], ["Date", "2025.03.01"]]));
        assert_eq!(
            reopened["played"]["positions"].as_array().unwrap().last().unwrap()["state"]["board"],
            state["board"]
        );
        assert_eq!(server.get(&format!("/api/v1/rooms/{room}/study")).json(), reopened, "{reason}");
    }
}

#[test]
fn a_line_is_played_on_in_a_room_with_nobodys_name_or_result() {
    let server = Server::start();
    let saved = "[Event \"Final\"][Black \"Ada\"][White \"Bo\"][Result \"0-1\"][Termination \"resigned\"] f5 d6";
    assert_eq!(server.post("/api/v1/records", saved).json()["games"][0]["tags"], json!([["Event", "Final"]]));
    let game = open(&server, saved);
    assert_eq!(game["result"], json!({"winner": 1, "reason": "resigned"}));
    let mut line = game["played"]["line"].clone();
    line["moves"].as_array_mut().unwrap().push(json!([2, 2]));
    let (_, page) = ask(&server, "positions?from=3", &line);
    assert_eq!((page["positions"].as_array().unwrap().len(), &page["transcript"]), (1, &json!("f5d6c3")));
    let create = json!({"type": "create", "record": page["record"], "opponent": "computer", "first": "opponent"});
    let welcome = server.welcome(create);
    assert_eq!(welcome["state"]["board"], page["positions"][0]["state"]["board"]);
    assert_eq!((&welcome["seats"], &welcome["state"]["status"]), (&json!([1]), &json!("playing")));
    let record = server.get(&format!("/api/v1/rooms/{}/record", welcome["room"].as_str().unwrap())).body;
    record.lacks("Ada").lacks("Bo\"").lacks("Final").lacks("Result");
}

#[test]
fn what_the_rules_or_the_routes_forbid_is_refused_with_the_reason() {
    let server = Server::start();
    let even = format!("xx{} o", ".".repeat(62));
    for (route, line, code, reason) in [
        ("positions", json!({"game": "odd-clusters", "start": even}), "bad_record", "even"),
        ("positions", json!({"game": "othello-15", "start": even}), "bad_record", "15×15"),
        ("values", json!({"game": "othello-8", "start": "a board"}), "bad_record", "not a position"),
        ("review", json!({"game": "othello-8", "moves": [[0, 0]]}), "no_flip", "a1"),
        ("values", json!({"game": "othello-8", "moves": [[-1, 900]]}), "off_board", "board"),
        ("positions", json!({"game": "chess"}), "bad_message", "No game is called"),
        ("positions?from=1", json!({"game": "othello-8"}), "bad_message", "has 0 moves"),
        ("values?effort=much", json!({"game": "othello-8"}), "bad_message", "effort"),
        ("values", json!([]), "bad_message", "cannot be read"),
    ] {
        let (status, error) = ask(&server, route, &line);
        assert_eq!((status, error["code"].as_str()), (400, Some(code)), "{error}");
        assert!(error["message"].as_str().unwrap().contains(reason), "{error}");
    }
    for (text, reason) in [("f5d6\nf5f6", "more than one"), ("f5d6c3c3", "move 4"), ("", "not a saved game")] {
        assert!(open(&server, text)["message"].as_str().unwrap().contains(reason), "{text}");
    }
}

#[test]
fn values_improve_by_steps_and_agree_with_the_review_once_they_are_exact() {
    let server = Server::start_with("--max-level hard");
    let steps =
        [0, 1, 2].map(|effort| ask(&server, &format!("values?effort={effort}"), &json!({"game": "othello-8"})).1);
    assert_eq!(steps.each_ref().map(|values| values["next_effort"].as_u64()), [Some(1), Some(2), None]);
    for values in steps {
        assert_eq!((values["moves"].as_array().unwrap().len(), &values["exact"]), (4, &json!(false)));
        assert_eq!(values["best_line"][0], values["moves"][0]["square"]);
    }
    let line = open(&server, late_othello())["played"]["line"].take();
    let (_, values) = ask(&server, "values", &line);
    assert_eq!((&values["exact"], &values["next_effort"]), (&json!(true), &Value::Null));
    assert_eq!(ask(&server, "review?from=47", &line).1["verdicts"][0]["value"], values["value"]);
}

#[test]
fn the_searches_of_an_address_are_limited_and_end_when_their_asker_leaves() {
    let server = Server::start_limited("--max-address-searches 1");
    // The review of this game takes many seconds.
    let line =
        open(&server, &format!("[Game \"odd-clusters\"] {}", "a1 h8 a2 h7 ".repeat(5000)))["played"]["line"].take();
    let body = line.to_string();
    let start = json!({"game": "othello-8"});
    let leave_asking = || {
        let mut asker = TcpStream::connect(server.address()).unwrap();
        let head = format!("POST /api/v1/study/review HTTP/1.1\r\nHost: here\r\nContent-Length: {}", body.len());
        asker.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        asker
    };
    // The review is itself refused if it comes while values are being searched, so it is asked for until it is under way.
    let mut askers = Vec::new();
    while ask(&server, "values", &start).0 != 429 {
        assert!(askers.len() < 200, "no request was refused");
        askers.push(leave_asking());
    }
    drop(askers);
    assert!((0..2000).any(|_| ask(&server, "values", &start).0 == 200));
}

#[test]
fn a_game_between_two_people_is_studied_only_after_its_end() {
    let (server, home) = (Server::start(), Home::new());
    let ([mut ada, _bo], room) = seat_two(&server, json!({"game": "odd-clusters"}), true);
    assert_eq!(server.get(&format!("/api/v1/rooms/{room}/study")).json()["code"], "not_allowed");
    let by_id = format!("{room} --server {}", server.url());
    for command in ["analyse", "analyse --at 2", "replay"] {
        home.run(&format!("{command} {by_id}"), &[]).failure(1).shows(&["only after its end"]);
    }
    ada.send(json!({"type": "resign"}));
    ada.until("/state/status", json!("over"));
    home.run(&format!("replay {by_id}"), &[]).success().shows(&["Ada plays a1.", "Ada resign"]);
    home.run(&format!("replay {} --json", server.link(&room)), &[]).success().shows(&["\"score\":[1,1]"]);
    home.run(&format!("analyse '{}/study#room={room}&at=1'", server.url()), &[]).success().shows(&["moves of Bo"]);
}

#[test]
fn replay_takes_a_private_rooms_id_or_a_link_and_prefers_a_file() {
    let home = Home::new();
    let room = home.run("play --vs local --game othello-8", &["f5", "quit"]).success().room();
    home.run(&format!("replay {room} --transcript"), &[]).success().shows(&["f5\n"]);
    home.write(&room, "d3c3");
    home.run(&format!("replay {room} --transcript"), &[]).success().shows(&["d3c3\n"]);
    let link = "https://games.example/study#game=othello-8&moves=c4e3&at=1";
    home.run(&format!("replay '{link}' --transcript"), &[]).success().shows(&["c4e3\n"]);
    home.run("replay mygame01", &[]).failure(1).shows(&["mygame01 does not exist as a file"]);
    home.run("replay games/r/mygame01", &[]).failure(1).shows(&["does not exist. Check its name."]);
    for command in ["replay --json", "replay --transcript", "analyse --at 0"] {
        home.run(&format!("{command} {room} --number 2"), &[]).failure(1).shows(&["no such game. Choose from 1 to 1."]);
    }
}

#[test]
fn with_study_off_the_computer_judges_only_finished_rooms() {
    let server = Server::start_with("--no-study");
    assert_eq!(server.get("/api/v1/games").json()["study"], json!({"evaluates": false}));
    let line = json!({"game": "othello-8", "moves": [[4, 5]]});
    assert_eq!(["values", "review", "positions"].map(|route| ask(&server, route, &line).0), [403, 403, 200]);
    let mut player = server.connect();
    player.send(json!({"type": "create", "record": "f5d6", "opponent": "local"}));
    let room = player.expect("welcome")["room"].as_str().unwrap().to_owned();
    Home::new().run(&format!("replay {} --transcript", server.link(&room)), &[]).success().shows(&["f5d6"]);
    let analysis = format!("/api/v1/rooms/{room}/analysis");
    player.send(json!({"type": "hint"}));
    assert_eq!(player.expect("error")["code"], "not_allowed");
    assert_eq!(server.get(&analysis).json()["code"], "not_allowed");
    player.send(json!({"type": "resign"}));
    player.until("/state/status", json!("over"));
    assert_eq!(server.get(&analysis).json()["verdicts"].as_array().unwrap().len(), 2);
}

#[test]
fn a_random_opening_follows_the_seed_and_is_for_a_new_game_of_classic_othello() {
    let server = Server::start();
    let create = |game: &str, seed: u8| json!({"type": "create", "game": game, "opponent": "local", "random_opening": true, "seed": seed});
    let [one, same, other] = [1, 1, 2].map(|seed| server.welcome(create("othello-8", seed)));
    assert_eq!(one["state"]["board"], same["state"]["board"]);
    assert_ne!(one["state"]["board"], other["state"]["board"]);
    let game = server.get(&format!("/api/v1/rooms/{}/study", one["room"].as_str().unwrap())).json();
    let opening = open(&server, game["tags"][0][1].as_str().unwrap());
    assert_eq!(opening["played"]["positions"][8]["state"]["board"], one["state"]["board"]);
    let mut socket = server.connect();
    socket.send(create("odd-clusters", 1));
    assert!(socket.expect("error")["message"].as_str().unwrap().contains("has no random opening"));
    Home::new().run("play --random-opening", &["quit"]).success().shows(&["Classic Othello"]);
}
