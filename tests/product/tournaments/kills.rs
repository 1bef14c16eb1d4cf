//! Whole tournaments on two nodes that are killed at random moments, with the organiser pressing on both at once.

use std::collections::{BTreeMap, HashSet};
use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

on_both_stores!(no_round_is_paired_twice_and_no_result_is_lost_or_counted_twice);

fn no_round_is_paired_twice_and_no_result_is_lost_or_counted_twice(nodes: &mut [Server; 2]) {
    const ROUNDS: usize = 5;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(18);
    let event = Event::announce(&nodes[0], 9, json!({"system": "round_robin"}));
    let mut points: BTreeMap<_, _> = (0..9).map(|number| (format!("P{number}"), 0.0)).collect();
    let mut rooms = HashSet::new();
    for number in 1..=ROUNDS {
        let presses = nodes.each_ref().map(|node| press(&event, node, number));
        kill_some(nodes, &mut rng);
        let mut statuses = presses.map(status).to_vec();
        statuses.extend(nodes.each_ref().map(|node| press(&event, node, number)).map(status));
        assert!(statuses.iter().filter(|&status| status == "201").count() <= 1, "{statuses:?}");
        assert!(statuses[2..].iter().all(|status| status.starts_with("20")), "{statuses:?}");

        let tournament = event.get(&nodes[number % 2]);
        let [round] = &tournament["rounds"].as_array().unwrap()[number - 1..] else { panic!("{tournament}") };
        *points.get_mut(round["bye"].as_str().unwrap()).unwrap() += 1.0;
        let pairings = round["pairings"].as_array().unwrap();
        let losers: Vec<usize> = pairings.iter().map(|_| rng.random_range(0..2)).collect();
        let resignation = json!({"type": "resign", "id": "once"});
        let sit = |nodes: &[Server; 2], board: usize| event.sit(&nodes[board % 2], &pairings[board], losers[board]);
        let mut sockets: Vec<_> = (0..pairings.len()).map(|board| sit(nodes, board)).collect();
        sockets.iter_mut().for_each(|socket| socket.send(&resignation));
        kill_some(nodes, &mut rng);
        for (board, pairing) in pairings.iter().enumerate() {
            let mut loser = sit(nodes, board);
            loser.send(&resignation);
            loser.until("/type", json!("done"));
            *points.get_mut(pairing["players"][1 - losers[board]].as_str().unwrap()).unwrap() += 1.0;
            assert!(rooms.insert(pairing["room"].clone()));
        }
    }
    let standings = event.until(&nodes[0], "/unfinished", json!(0))["standings"].take();
    let line = |line: &Value| (line["player"].as_str().unwrap().to_owned(), line["points"].as_f64().unwrap());
    assert_eq!(standings.as_array().unwrap().iter().map(line).collect::<BTreeMap<_, _>>(), points);
    nodes[0].admin("check").success().shows(&[&format!("Checked {} rooms, 10 players and 1 tournament", rooms.len())]);
}

/// Asks for a round, without waiting for the answer.
fn press(event: &Event, node: &Server, number: usize) -> TcpStream {
    let body = json!({"number": number}).to_string();
    let headers = format!("Authorization: {}\r\nContent-Length: {}", event.organiser.authorization, body.len());
    let mut stream = TcpStream::connect(node.address()).unwrap();
    stream
        .write_all(
            format!("POST /api/v1/tournaments/{}/rounds HTTP/1.0\r\n{headers}\r\n\r\n{body}", event.id).as_bytes(),
        )
        .unwrap();
    stream
}

/// The status that a request got, which is empty if its node died first.
fn status(mut stream: TcpStream) -> String {
    let mut answer = String::new();
    _ = stream.read_to_string(&mut answer);
    answer.split(' ').nth(1).unwrap_or_default().to_owned()
}

/// Kills one node or both within the next moment, and starts them again.
fn kill_some(nodes: &mut [Server; 2], rng: &mut Xoshiro256PlusPlus) {
    // This waits for nothing. It is the random moment.
    std::thread::sleep(Duration::from_micros(rng.random_range(0..25_000)));
    let killed = &mut nodes[[0..1, 1..2, 0..2][rng.random_range(0..3)].clone()];
    killed.iter_mut().for_each(Server::kill);
    killed.iter_mut().for_each(Server::restart);
}

#[test]
fn a_result_that_a_dead_node_left_uncounted_is_counted_once_by_the_next() {
    let mut server = Server::start();
    let event = Event::announce(&server, 2, json!({}));
    let pairing = &event.start(&server, 1)[0];
    let database = rusqlite::Connection::open(server.file()).unwrap();
    let jam = "CREATE TRIGGER jam BEFORE UPDATE ON tournaments BEGIN SELECT RAISE(IGNORE); END";
    database.execute_batch(jam).unwrap();
    event.play(&server, pairing);
    assert_eq!(event.get(&server)["unfinished"], 1);
    server.kill();
    database.execute_batch("DROP TRIGGER jam").unwrap();
    server.restart();
    assert_eq!(event.until(&server, "/status", json!("over"))["standings"][0]["points"], 1.0);
    server.admin("check").success();
}

#[test]
fn a_round_whose_last_room_cannot_be_stored_leaves_nothing() {
    let server = Server::start();
    let event = Event::announce(&server, 6, json!({}));
    let database = rusqlite::Connection::open(server.file()).unwrap();
    let jam = "CREATE TRIGGER jam BEFORE INSERT ON tournament_games WHEN new.board = 3 BEGIN SELECT RAISE(ABORT, 'full'); END";
    database.execute_batch(jam).unwrap();
    assert_eq!(event.ask(&server, "POST", "/rounds", json!({"number": 1})), 503);
    server.admin("check").success().shows(&["Checked 0 rooms"]);
    database.execute_batch("DROP TRIGGER jam").unwrap();
    assert_eq!(event.start(&server, 1).len(), 3);
}
