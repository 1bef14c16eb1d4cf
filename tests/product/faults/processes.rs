//! Servers that are killed, stopped or doubled, and a database with a damaged room.

use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::harness::{Home, Server, plan, workload};

/// Kills the server at random moments: most in full play, and some while the players are still coming back.
async fn kill_under_load(kills: usize, rooms: usize) {
    let (mut server, mut rng) = (Server::start(), Xoshiro256PlusPlus::seed_from_u64(9));
    let mut workload = workload(plan(&[server.address()]), rooms).await;
    for _ in 0..kills {
        if rng.random_ratio(3, 4) {
            workload.advance(1).await.unwrap();
        }
        // This waits for nothing. It is the random moment.
        std::thread::sleep(Duration::from_micros(rng.random_range(0..40_000)));
        server.kill();
        server.restart();
    }
    workload.advance(2).await.unwrap();
    let counts = workload.verify().await.unwrap();
    println!("{kills} kills: {counts:?}");
    assert!(counts.drops >= 2 * rooms as u64 && counts.resends > 0, "no move was ever in flight: {counts:?}");
    Home::new().run(&format!("admin check --database {}", server.file()), &[]).success().shows(&["none is damaged"]);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_few_kills() {
    kill_under_load(6, 20).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "a long run"]
async fn two_hundred_kills() {
    kill_under_load(200, 100).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn every_client_reconnects_at_once() {
    let mut server = Server::start();
    let mut workload = workload(plan(&[server.address()]), 200).await;
    server.kill();
    server.restart();
    workload.advance(3).await.unwrap();
    let counts = workload.verify().await.unwrap();
    assert!(counts.drops >= 390 && counts.refusals == 0, "{counts:?}");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn sigterm_tells_everybody_to_come_back_and_waits_for_nobody() {
    let mut server = Server::start();
    let (mut deaf, _unfinished) = (server.connect(), std::net::TcpStream::connect(server.address()).unwrap());
    let (mut workload, told) = (workload(plan(&[server.address()]), 20).await, Instant::now());
    let finished = server.terminate();
    assert!(told.elapsed() < Duration::from_secs(5), "the promised deadline has passed");
    finished.errors.shows(&["stopped"]);
    finished.success();
    assert_eq!(deaf.end(), Some(1012));
    server.restart();
    workload.advance(2).await.unwrap();
    let counts = workload.verify().await.unwrap();
    assert!(counts.restart_closes >= 40, "{counts:?}");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn two_processes_on_one_file_race_on_one_room() {
    let here = Server::start();
    let there = Server::start_on(&here.file(), "");
    let workload = workload(plan(&[here.address(), there.address()]), 10).await;
    crate::cluster::race(&[here, there], workload).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_damaged_room_harms_no_other() {
    let mut server = Server::start();
    let (_, room) = server.open_room();
    server.terminate().success();
    rusqlite::Connection::open(server.file()).unwrap().execute("UPDATE log SET entries = '[{\"mov'", []).unwrap();
    server.restart();
    let (mut workload, mut visitor) = (workload(plan(&[server.address()]), 10).await, server.connect());
    visitor.send(json!({"type": "join", "room": room}));
    assert!(visitor.expect("error")["message"].as_str().unwrap().contains("is damaged"));
    workload.advance(3).await.unwrap();
    let counts = workload.verify().await.unwrap();
    assert_eq!((counts.drops, counts.refusals), (0, 0));
}

#[test]
fn a_client_carries_on_across_a_restart_of_its_server() {
    let (mut server, home) = (Server::start(), Home::new());
    let mut client = home.spawn(&format!("play --seed 7 --server {}", server.url()));
    client.type_line("a1");
    client.expect("Computer plays g1.");
    server.kill();
    client.expect("The connection is lost");
    client.type_line("h8");
    server.restart();
    client.finish().success().shows(&[
        "Connected again.",
        "Player 1 = 1 Player 2 = 1",
        "plays h8",
        "Computer plays b4.",
    ]);
}

#[test]
fn killing_a_client_with_its_private_server_loses_no_seen_move() {
    let home = Home::new();
    let mut client = home.spawn("play --vs local");
    client.type_line("d4");
    let room = client.expect("plays d4.").room();
    drop(client);
    home.run("resume", &[]).success().shows(&[&room, "Player 1 = 1 Player 2 = 0"]);
}
