//! A link that breaks at the worst moment: every request still happens, and happens once.

use crate::harness::{Direction, Home, Proxy, Server};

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
