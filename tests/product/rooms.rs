//! Listing, resuming, hosting, joining and watching rooms, and keeping their tokens safe.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::harness::{Home, Mock, Port, Server};

#[test]
fn rooms_lists_the_opponent_and_the_turn_until_a_room_is_forgotten() {
    let home = Home::new();
    home.run("rooms", &[]).success().shows(&["no games yet"]);
    let open = home.run("play", &["d4"]).success().room();
    let lost = home.run("play --game othello-15", &["resign"]).success().room();
    let list = home.run("rooms", &[]).success();
    list.shows(&[&lost, "Othello 15", "you lost", &open, "Odd Clusters", "Computer", "your turn"]);
    home.run(&format!("rooms --forget {open}"), &[]).success();
    home.run("rooms", &[]).success().shows(&[&lost]).lacks(&open);
    home.run(&format!("resume {open}"), &[]).failure(1).shows(&["no seat"]);
}

#[test]
fn resume_without_an_id_takes_the_latest_unfinished_game() {
    let home = Home::new();
    home.run("resume", &[]).failure(1).shows(&["no unfinished game"]);
    let [older, newer, _] = ["quit", "d4", "resign"].map(|line| home.run("play", &[line]).success().room());
    home.run("resume", &[]).success().shows(&[&newer, "Player 1 = 1 Player 2 = 1"]);
    let loosely = older.to_lowercase().replace('-', "");
    assert_eq!(home.run(&format!("resume {loosely}"), &[]).success().room(), older);
}

#[test]
fn two_processes_on_one_data_directory_take_the_two_seats() {
    let home = Home::new();
    let mut ada = home.spawn("play --vs human --name Ada");
    let room = ada.expect(" join ").room();
    let mut bo = home.spawn(&format!("join {room} --name Bo"));
    ada.type_line("d4");
    bo.type_line("e5");
    ada.expect("Bo plays e5.");
    ada.finish().success().shows(&["Only this machine can join", "host", &format!("resume {room} --player 1")]);

    let ada = home.run(&format!("resume {room}"), &["resign"]).success();
    ada.shows(&["Player 1: Ada (you)", "Player 1 = 1 Player 2 = 1"]);
    bo.finish().success().shows(&["Player 2: Bo (you)", "Ada plays d4.", "Congratulations to Bo"]);
}

#[test]
fn only_their_owner_can_read_the_seats() {
    let home = Home::new();
    home.run("play", &[]).success();
    let [seat] = home.seat_files().try_into().unwrap();
    let modes = [home.path("data"), home.path("data/seats"), seat].map(|path| path.metadata().unwrap().permissions());
    assert_eq!(modes.map(|permissions| permissions.mode() & 0o777), [0o700, 0o700, 0o600]);
}

#[test]
fn a_hosted_game_goes_on_later_at_the_same_address() {
    let (here, there) = (Home::new(), Home::new());
    let mut ada = here.spawn("host --listen 127.0.0.1:0 --name Ada");
    let invitation = ada.expect("paused");
    let (room, link) = (invitation.room(), invitation.after("oddclusters join "));
    let mut bo = there.spawn(&format!("join {link} --name Bo"));
    ada.type_line("d4");
    bo.type_line("e5");
    bo.expect("Bo plays e5.");
    ada.finish().success().shows(&["paused until you host it again"]);
    let _port = Port::hold(link.split('/').nth(2).unwrap().parse().unwrap());
    bo.expect("The connection is lost");

    let mut ada = here.spawn(&format!("resume {room}"));
    ada.type_line("a1");
    bo.expect("Player 1 = 2 Player 2 = 1");
    bo.type_line("resign");
    bo.finish().success().shows(&["Connected again.", "Congratulations to Ada"]);
    ada.finish().success().shows(&["Bo resigned."]);
}

#[test]
fn joining_a_full_room_returns_to_ones_own_seat_or_offers_to_watch() {
    let (server, player, stranger) = (Server::start(), Home::new(), Home::new());
    let (_ada, room) = server.open_room();
    let join = format!("join {} --plain --name Bo", server.link(&room));
    for _ in 0..2 {
        player.spawn(&join).expect("Player 2: Bo (you)");
    }
    assert_eq!(player.seat_files().len(), 1);
    stranger.run(&join, &[]).failure(1).shows(&["Both seats", &format!("watch {}", server.link(&room))]);
    let mut terminal = stranger.terminal(&join);
    terminal.answer("Watch the game?", "");
    terminal.expect("You are watching.");
    assert!(stranger.seat_files().is_empty());
}

#[test]
fn a_watcher_follows_a_game_to_its_end_and_takes_no_seat() {
    let (server, home) = (Server::start(), Home::new());
    let (mut ada, room) = server.open_room();
    let mut watcher = home.spawn(&format!("watch {room} --server {}", server.url()));
    watcher.expect("You are watching.");
    server.connect().send(json!({"type": "join", "room": room, "name": "Bo"}));
    let step = &ada.next_state()["step"];
    ada.play(step, [3, 3]);
    ada.send(json!({"type": "resign"}));
    watcher.finish().success().shows(&["Bo has joined.", "Ada plays d4.", "Congratulations to Bo"]);
    assert!(home.seat_files().is_empty());
}

#[test]
fn a_token_goes_to_a_new_address_only_with_moved() {
    let (server, elsewhere, home) = (Server::start(), Mock::start(), Home::new());
    let room = home.run(&format!("play --server {}", server.url()), &[]).success().room();
    let resume = format!("resume {}/r/{room}", elsewhere.url());
    home.run(&resume, &[]).failure(1).shows(&[&server.url(), &elsewhere.url(), "--moved"]);
    let mut terminal = home.terminal(&format!("{resume} --plain"));
    terminal.answer("Send it to", "");
    terminal.success();

    // An earlier connection, had there been one, would be accepted first, and could not hear this answer.
    let moved = home.spawn(&format!("{resume} --moved"));
    let mut socket = elsewhere.accept();
    assert_eq!(socket.expect("resume")["room"], room);
    socket.send(json!({"type": "error", "code": "unknown_room", "message": "Not here."}));
    moved.finish().failure(1).shows(&["Not here."]);
    home.run(&format!("resume {room}"), &[]).success().shows(&["Player 1 (you)"]);
}

#[test]
fn a_second_terminal_takes_over_the_port_when_the_first_leaves() {
    let (here, there) = (Home::new(), Home::new());
    let mut first = here.spawn("host --listen 127.0.0.1:0 --name Ada");
    let link = first.expect("paused").after("oddclusters join ");
    let mut bo = there.spawn(&format!("join {link} --name Bo"));
    first.expect("Square:");
    let mut second = here.spawn("resume");
    second.expect("Square:");
    first.finish().success();
    second.expect("this one now hosts the game");
    second.type_line("d4");
    bo.expect("Player 1 = 1 Player 2 = 0");
}

#[test]
fn forgetting_an_unfinished_game_is_confirmed_at_a_terminal() {
    let home = Home::new();
    let room = home.run("play", &["d4"]).success().room();
    for (answer, seats) in [("", 1), ("y", 0)] {
        let mut terminal = home.terminal(&format!("rooms --forget {room}"));
        terminal.answer("Give up your seat for good?", answer);
        terminal.success();
        assert_eq!(home.seat_files().len(), seats);
    }
}

#[test]
fn a_refused_token_names_what_is_left_to_do() {
    let (server, home) = (Server::start(), Home::new());
    let room = home.run(&format!("play --server {}", server.url()), &[]).success().room();
    let [seat] = home.seat_files().try_into().unwrap();
    let mut ticket: serde_json::Value = serde_json::from_slice(&std::fs::read(&seat).unwrap()).unwrap();
    ticket["token"] = json!("00000000-0000-4000-8000-000000000000");
    std::fs::write(seat, ticket.to_string()).unwrap();
    for command in ["resume", "join"] {
        let advice = home.run(&format!("{command} {room}"), &[]).failure(1);
        advice.shows(&[&format!("watch {}", server.link(&room)), &format!("rooms --forget {room}")]);
    }
}
