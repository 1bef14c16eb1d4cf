//! What an operator sees: readiness, metrics and the log.

use serde_json::{Value, json};

use crate::harness::Server;

#[test]
fn metrics_count_what_happened_on_an_address_of_their_own() {
    let mut server = Server::start_with("--metrics-listen :0");
    assert_eq!(["/readyz", "/metrics"].map(|path| server.get(path).status), [200, 404]);
    let mut ada = server.connect();
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "computer", "level": "medium"}));
    ada.expect("welcome");
    ada.play(&json!(0), [0, 0]);
    assert_eq!([1, 2].map(|_| ada.next_state()["moves"].take()), [1, 2]);
    ada.play(&json!(0), [0, 0]);
    ada.expect("error");
    server.get("/api/v1/rooms/0000-0000");
    server.scrape().shows(&[
        "\noddclusters_connections ",
        "\noddclusters_rooms_created_total 1\n",
        "\noddclusters_moves_total 2\n",
        "\noddclusters_commit_seconds_count ",
        "\noddclusters_batch_writes_count ",
        "\noddclusters_computer_queue 0\n",
        "\noddclusters_search_nodes_count 1\n",
    ]);
}

#[test]
fn refusals_are_counted_by_code_wherever_they_are_made() {
    let mut server = Server::start_with("--metrics-listen 127.0.0.1:0");
    let (mut ada, _) = server.open_room();
    for message in [json!("nonsense"), json!({"type": "resign"}), json!({"type": "watch", "room": "0000-0000"})] {
        ada.send(message);
        ada.expect("error");
    }
    server.get("/api/v1/rooms/0000-0000");
    let metrics = server.scrape();
    for (code, count) in [("bad_message", 1), ("not_started", 1), ("unknown_room", 2)] {
        metrics.shows(&[&format!("oddclusters_refusals_total{{code=\"{code}\"}} {count}\n")]);
    }
}

#[test]
fn the_log_names_the_room_and_never_a_secret() {
    let mut server = Server::start_with("--log-format json --log-level debug --key sesame");
    let mut ada = server.connect();
    ada.send(json!({"type": "key", "key": "sesame"}));
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "human"}));
    let welcome = ada.expect("welcome");
    let log = server.terminate().errors;
    log.lacks(welcome["token"].as_str().unwrap()).lacks("sesame");
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let entered = lines.iter().find(|line| line["message"] == "a socket entered").unwrap();
    assert_eq!(entered["span"], json!({"name": "room", "id": welcome["room"]}));
}
