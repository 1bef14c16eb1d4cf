//! A link that breaks at the worst moment: every request still happens, and happens once.

use crate::harness::{Direction, Home, Pair, Proxy, Server};

#[test]
fn a_create_whose_welcome_is_lost_finds_the_same_room() {
    let (server, home) = (Server::start(), Home::new());
    let proxy = Proxy::to(server.address());
    let cut = proxy.cut_at(Direction::ToClient, "welcome");
    let output = home.run(&format!("play --server {}", proxy.url()), &["d4"]).success();
    assert_eq!(cut.lost_message()["room"], output.room());
    assert_eq!(server.state(&output.room())["moves"], 2);
    assert_eq!(home.seat_files().len(), 1);
}

#[test]
fn a_join_whose_welcome_is_lost_finds_the_same_seat() {
    let (server, home) = (Server::start(), Home::new());
    let (proxy, (mut ada, room)) = (Proxy::to(server.address()), server.open_room());
    let cut = proxy.cut_at(Direction::ToClient, "welcome");
    let mut bo = home.spawn(&format!("join {room} --name Bo --server {}", proxy.url()));
    assert_eq!(cut.lost_message()["seats"][0], 1);
    bo.expect("Player 2: Bo (you)");
    let step = &ada.next_state()["step"];
    ada.play(step, [3, 3]);
    bo.type_line("e5");
    bo.expect("Bo plays e5.");
    assert_eq!(home.seat_files().len(), 1);
}

#[test]
fn a_client_that_dies_before_its_welcome_resumes_in_the_same_room() {
    let (server, home) = (Server::start(), Home::new());
    let proxy = Proxy::to(server.address());
    let cut = proxy.cut_at(Direction::ToClient, "welcome");
    let client = home.spawn(&format!("play --server {}", proxy.url()));
    let welcome = cut.lost_message();
    drop(client);
    assert_eq!(welcome["room"], home.run("resume", &[]).success().room());
}

#[test]
fn a_move_is_played_once_whether_it_or_its_update_is_lost() {
    let (server, home) = (Server::start(), Home::new());
    let proxy = Proxy::to(server.address());
    for (direction, kind) in [(Direction::ToServer, "move"), (Direction::ToClient, "update")] {
        let cut = proxy.cut_at(direction, kind);
        let output = home.run(&format!("play --vs local --server {}", proxy.url()), &["d4", "e5", "save game.pgn"]);
        output.success().shows(&["The connection is lost", "Connected again."]).lacks("is taken");
        assert_eq!(cut.lost_message()["type"], kind);
        assert!(home.read("game.pgn").trim_end().ends_with("\n1. d4 e5"), "{direction:?}");
    }
}

#[test]
fn a_move_is_played_once_when_the_link_falls_silent_before_or_after_it_commits() {
    let (server, home) = (Server::start(), Home::new());
    let proxy = Proxy::to(server.address());
    for (direction, kind) in [(Direction::ToServer, "move"), (Direction::ToClient, "update")] {
        let _silence = proxy.silence_at(direction, kind);
        let play = format!("play --vs local --heartbeat 0.2 --server {}", proxy.url());
        let output = home.run(&play, &["d4", "e5"]).success();
        output.shows(&["the server is silent", "Connected again.", "plays d4.", "plays e5."]).lacks("is taken");
        assert_eq!(output.matches("plays d4.").count(), 1);
        assert_eq!(server.state(&output.room())["moves"], 2);
    }
}

#[test]
fn the_server_notices_a_silent_link_too() {
    let server = Server::start_with("--heartbeat 0.5");
    let proxy = Proxy::to(server.address());
    let mut pair = Pair::seat(&format!("--server {}", proxy.url()), &format!("--server {}", server.url()));
    let _silence = proxy.silence_at(Direction::ToServer, "move");
    pair.ada.answer("Square:", "d4");
    pair.bo.expect("Ada is away.").lacks("plays");
}

#[test]
fn an_old_socket_that_closes_late_does_not_mark_a_returned_player_as_gone() {
    let server = Server::start();
    let proxy = Proxy::to(server.address());
    let ada = format!("--heartbeat 0.5 --server {}", proxy.url());
    let mut pair = Pair::seat(&ada, &format!("--server {}", server.url()));
    let silence = proxy.silence_at(Direction::ToServer, "move");
    pair.ada.answer("Square:", "d4");
    pair.bo.expect("Ada plays d4.");
    silence.close_late();
    pair.bo.type_line("e5");
    pair.ada.answer("Bo plays e5.", "a1");
    pair.bo.expect("Ada plays a1.").lacks("Ada is away");
}

#[test]
fn both_players_return_by_themselves_after_a_restart() {
    let mut server = Server::start();
    let mut pair = Pair::on(&server.url(), "--clock 5+3");
    pair.exchange("d4", "a1");
    server.kill();
    pair.ada.expect("(reconnecting)");
    server.restart();
    pair.ada.answer("Connected again.", "f6");
    pair.bo.expect("Ada plays f6.").shows(&["The connection is lost", "Connected again."]);
}
