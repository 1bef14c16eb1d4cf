//! The review of a game, from `analyse` and from the server.

use serde_json::{Value, json};

use crate::harness::{Home, Server};

/// A game of classic Othello that stops with 12 squares empty.
fn unfinished_othello() -> &'static str {
    "[Game \"othello-8\"] f5 f6 e6 f4 g6 d7 c3 c5 d3 g4 c6 c4 e8 g7 f3 c7 h4 b2 g5 h3 b4 f2 e7 e3 \
     g8 a4 c2 c8 b5 d6 a2 c1 b1 h8 d1 a5 h2 e2 b7 a6 g3 f7 g2 h5 d2 b6 h7 g1"
}

/// Loads a saved game into a new room, and returns the route of its analysis.
fn analysis_route(server: &Server, record: &str) -> String {
    let welcome = server.welcome(json!({"type": "create", "record": record, "opponent": "local"}));
    format!("/api/v1/rooms/{}/analysis", welcome["room"].as_str().expect("a room"))
}

#[test]
fn analyse_marks_exact_values_and_grades_the_costliest_moves_as_text_and_as_json() {
    let home = Home::new();
    home.write("game.pgn", "[Game \"odd-clusters\"][Player1 \"Ada\"][Turns \"2\"] a1 h8 a2 f6");
    home.run("analyse game.pgn", &[]).success().shows(&[
        "   3. a2      exact -2          #|",
        "Costliest moves of Ada:\n  3. a2 cost 2; better ",
        " (mistake)\nCostliest moves of Player 2: none",
    ]);
    let all: Value = serde_json::from_str(&home.run("analyse game.pgn --json", &[]).success()).unwrap();
    let last = json!({
        "number": 4, "seat": 1, "square": [5, 5], "value": -2.0, "better": null, "cost": 0.0,
        "exact": true, "grade": null
    });
    assert_eq!(all["verdicts"][3], last);
    assert_eq!(all["costliest"], json!([[all["verdicts"][2]], []]));
}

#[test]
fn the_servers_pages_make_up_one_review_from_any_starting_move() {
    let server = Server::start_with("--max-level medium");
    // Each player clears the piece just placed, over and over.
    let route = analysis_route(&server, &format!("[Game \"odd-clusters\"] {}", "a1 h8 a2 h7 ".repeat(100)));
    let page = |from: usize| {
        let mut page = server.get(&format!("{route}?from={from}")).json();
        assert_eq!(page["total"], 400);
        serde_json::from_value::<Vec<Value>>(page["verdicts"].take()).unwrap()
    };
    let mut verdicts = page(0);
    verdicts.extend(page(verdicts.len()));
    assert!(verdicts.iter().map(|verdict| verdict["number"].as_u64().unwrap()).eq(1..=400));
    assert_eq!(page(390), verdicts[390..]);
    assert!(page(400).is_empty() && page(4000).is_empty());
}

#[test]
fn a_lower_highest_level_solves_fewer_empty_squares() {
    for (level, exact_from) in [("medium", 45), ("hard", 42)] {
        let server = Server::start_with(&format!("--max-level {level}"));
        let page = server.get(&analysis_route(&server, unfinished_othello())).json();
        let first_exact = page["verdicts"].as_array().unwrap().iter().find(|verdict| verdict["exact"] == true);
        assert_eq!(first_exact.unwrap()["number"], exact_from, "{level}");
    }
}
