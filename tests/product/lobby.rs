//! Public rooms, and pairing strangers.

use crate::harness::{Home, Relay, Server};

#[test]
fn the_lobby_lists_only_public_rooms_first_to_join_and_then_to_watch() {
    let (server, home, guest) = (Server::start(), Home::new(), Home::new());
    let (_ada, unlisted) = server.open_room();
    let lobby = || guest.run(&format!("lobby --server {}", server.url()), &[]).success();
    let play = format!("play --public --server {} --name Cy --clock 3+2", server.url());
    home.run(&play, &[]).failure(1).shows(&["turn"]);
    let mut cy = home.spawn(&format!("{play} --turns 20"));
    let room = cy.expect("in the lobby").room();
    let join = format!("join {}", server.link(&room));
    lobby().shows(&["Open rooms:", &room, "Odd Clusters", "3+2", "20", "Cy", &join, "watch: none."]).lacks(&unlisted);
    let mut di = guest.spawn(&format!("{join} --name Di"));
    di.expect("Di (you)");
    cy.expect("Di has joined.");
    lobby().shows(&["Open rooms: none.", &room, "Cy (guest) v Di (guest)"]);
}

#[test]
fn quick_pairs_strangers_and_nobody_with_themselves() {
    let (server, home, stranger) = (Server::start(), Home::new(), Home::new());
    let quick = format!("play --quick --server {}", server.url());
    let mut first = home.spawn(&quick);
    let room = first.expect("Searching").shows(&["5+3"]).lacks(" join ").room();
    let mut second = home.spawn(&quick);
    assert_ne!(second.expect("Searching").room(), room);
    let mut guest = stranger.spawn(&format!("{quick} --name Bo"));
    assert_eq!(guest.expect("Bo (you)").room(), room);
    first.expect("Bo has joined.");
    first.expect("to move, or the game is aborted.");
}

#[test]
fn a_search_that_is_cancelled_leaves_nothing_behind() {
    let (server, home) = (Server::start(), Home::new());
    let quick = format!("play --quick --server {}", server.url());
    let mut plain = home.terminal(&format!("{quick} --plain"));
    let room = plain.expect("(searching)").room();
    plain.leave().lacks("resume");
    assert_eq!(server.state(&room)["result"]["reason"], "aborted");
    home.screen(&quick).see("Searching").press("\x1b").see("New game").press("q").success().lacks("resume");
    assert!(home.seat_files().is_empty());
}

#[test]
fn a_searcher_who_was_disconnected_when_a_stranger_came_is_paired_on_returning() {
    for options in ["--plain", ""] {
        let (mut server, home, stranger) = (Server::start(), Home::new(), Home::new());
        let relay = Relay::to(server.address());
        let mut first =
            home.screen(&format!("play --quick --name Ada --heartbeat 0.3 --server {} {options}", relay.address()));
        first.see("Searching");
        relay.set_cut(true);
        first.see("onnection");
        // A relay that is cut passes on no close, so the room leaves the lobby when the server restarts.
        server.kill();
        server.restart();
        let mut second = stranger.spawn(&format!("play --quick --server {}", server.url()));
        second.expect("Searching");
        relay.set_cut(false);
        second.expect("Ada has joined.");
        assert_eq!(home.seat_files().len(), 1);
    }
}

#[test]
fn strangers_need_a_server_and_quick_takes_no_terms() {
    for command in ["lobby", "play --quick"] {
        Home::new().run(command, &[]).failure(1).shows(&["--server"]);
    }
    Home::new().run("play --quick --turns 3", &[]).failure(2);
}
