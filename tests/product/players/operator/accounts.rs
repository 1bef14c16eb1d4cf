//! Adding, muting, banning and deleting players.

use std::time::{Duration, Instant};

use super::*;
use crate::admin::{admin, first_format};
use crate::harness::Home;

on_both_stores!(
    a_forgotten_password_is_replaced_and_its_sessions_end,
    a_ban_closes_sockets_on_every_node_until_it_is_lifted,
    a_mute_reaches_an_open_socket_and_so_does_its_end,
    a_deleted_player_is_signed_out_and_the_opponent_keeps_the_game,
);

/// The password that a command prints.
fn password(server: &Server, job: &str) -> String {
    server.admin(job).success().lines().last().unwrap().to_owned()
}

/// The status with which signing in with the usual password is answered.
fn sign_in_status(server: &Server, name: &str) -> u16 {
    request(server, "POST /sessions", &[], json!({"name": name, "password": Player::PASSWORD})).0
}

#[test]
fn a_player_is_added_where_sign_up_is_closed() {
    let server = Server::start_with("--sign-up closed");
    let [zoe, edax] = ["players add Zoë", "players add Edax --bot"].map(|job| password(&server, job));
    assert_ne!(zoe, edax);
    assert_eq!(Player::sign_in(&server, "zoë", &zoe).get(&server, "/players/Edax")["bot"], true);
    server.admin("players").success().shows(&["  Edax (bot)\n", "  Zoë\n", "2 players."]);
    server.admin("players add ZOË").failure(1).shows(&["is taken"]);
    server.admin("players add '<b>'").failure(1).shows(&["cannot hold <"]);
    server.admin("players add Bo hunter22").failure(2);
    server.admin("players ban Bo").failure(1).shows(&["No player here is called \"Bo\""]);
}

#[test]
fn an_older_format_has_no_players_and_still_lists_its_games() {
    let home = Home::new();
    let database = first_format(&home);
    for job in ["players", "players add Ada", "players ban Ada", "games --player Ada"] {
        admin(&database, job).failure(1).shows(&["older format", "oddclusters serve"]);
    }
    admin(&database, "games").success().shows(&["guest \"", " games."]).lacks("B0GJ-ADRA");
    admin(&database, "chat B0GJ-ADRA").success().shows(&["0 lines of chat"]);
}

fn a_forgotten_password_is_replaced_and_its_sessions_end([here, there]: &mut [Server; 2]) {
    let mut socket = Player::sign_up(here, "Ada").create(there, json!({})).0;
    let new = password(here, "players reset-password ada");
    assert_eq!((socket.end(), sign_in_status(there, "Ada")), (Some(4001), 401));
    Player::sign_in(there, "Ada", &new);
}

fn a_ban_closes_sockets_on_every_node_until_it_is_lifted([here, there]: &mut [Server; 2]) {
    let (ada, eve) = (Player::sign_up(here, "Ada"), Player::sign_up(here, "Eve"));
    let (mut unharmed, room) = ada.create(here, json!({}));
    let sockets = [eve.join(here, &room), eve.create(there, json!({"invite": "Ada"})).0];
    here.admin("players ban EVE").success().shows(&["Eve is banned"]);
    assert_eq!(sockets.map(|mut socket| socket.end().is_some()), [true; 2]);
    assert_eq!((eve.ask(there, "GET /me", Value::Null).0, sign_in_status(there, "Eve")), (401, 403));
    assert_eq!(each(&ada.get(there, "/me/games"), "room"), json!([room]));
    unharmed.play(&json!(0), [4, 5]);
    unharmed.until("/state/moves", json!(1));
    here.admin("players").success().shows(&["Ada\n", "Eve (banned)\n"]);
    here.admin("players unban Eve").success();
    assert_eq!((eve.ask(there, "GET /me", Value::Null).0, sign_in_status(there, "Eve")), (401, 201));
    let mut socket = Player::sign_in(here, "Eve", Player::PASSWORD).join(there, &room);
    here.admin("players ban Eve").success();
    assert_eq!(socket.end(), Some(4001));
}

fn a_mute_reaches_an_open_socket_and_so_does_its_end([here, there]: &mut [Server; 2]) {
    let (mut socket, _) = Player::sign_up(here, "Eve").create(there, json!({"opponent": "local"}));
    assert_eq!(say(&mut socket, "Before"), "done");
    for (job, listed, answer) in
        [("players mute Eve", "Eve (muted)\n", "error"), ("players unmute Eve", "Eve\n", "done")]
    {
        here.admin(job).success();
        here.admin("players").success().shows(&[listed]);
        // No message tells of a mute, so this asks, and slowly enough not to use up the room's lines.
        let deadline = Instant::now() + Duration::from_secs(30);
        while say(&mut socket, "Hello?") != answer {
            assert!(Instant::now() < deadline, "{job} never arrived");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

fn a_deleted_player_is_signed_out_and_the_opponent_keeps_the_game([here, there]: &mut [Server; 2]) {
    let (ada, eve) = (Player::sign_up(here, "Ada"), Player::sign_up(here, "Eve"));
    let room = beat(here, &ada, &eve);
    eve.create(here, json!({"invite": "Ada"}));
    let mut socket = eve.join(there, &room);
    here.admin("players delete eve --dry-run").success().shows(&["Would delete the account of Eve."]);
    assert_eq!(eve.get(there, "/me/games")["games"].as_array().unwrap().len(), 2);
    here.admin("players delete eve").success().shows(&["Deleted the account of Eve."]);
    assert_eq!((socket.end(), sign_in_status(there, "Eve")), (Some(4001), 401));
    assert_eq!(each(&ada.get(there, "/me/games"), "room"), json!([room]));
    here.admin("players").success().shows(&["Ada\n1 player."]);
    here.admin("players unban Eve").failure(1).shows(&["No player here"]);
    here.admin("check").success();
}
