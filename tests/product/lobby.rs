//! Public rooms, and pairing strangers.

use crate::harness::{Home, Server};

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
    lobby().shows(&["Open rooms: none.", &room, "Cy v Di"]);
}

#[test]
fn quick_pairs_strangers_and_nobody_with_themselves() {
    let (server, home, stranger) = (Server::start(), Home::new(), Home::new());
    let quick = format!("play --quick --server {}", server.url());
    let mut first = home.spawn(&quick);
    let room = first.expect("in the lobby").shows(&["5+3"]).room();
    let mut second = home.spawn(&quick);
    assert_ne!(second.expect("in the lobby").room(), room);
    let mut guest = stranger.spawn(&format!("{quick} --name Bo"));
    assert_eq!(guest.expect("Bo (you)").room(), room);
    first.expect("Bo has joined.");
}

#[test]
fn strangers_need_a_server_and_quick_takes_no_terms() {
    for command in ["lobby", "play --quick"] {
        Home::new().run(command, &[]).failure(1).shows(&["--server"]);
    }
    Home::new().run("play --quick --clock 1+0", &[]).failure(2);
}
