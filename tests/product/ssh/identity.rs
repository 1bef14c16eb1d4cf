//! A key is its holder's identity, and the host key is the server's.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;

use super::Host;
use crate::harness::{Home, Postgres, Server, Text, Visitor};
use crate::players::Player;

/// Checks that a key finds its seat on another node, and on its own after a kill. A visitor refuses a second host key.
fn a_key_returns_to_its_seat([mut first, second]: [Host; 2]) {
    let mut ada = first.visitor();
    let room = ada.run("play --vs local", &["a1", "h8", "c3", "quit"]).success().room();
    first.server.kill();
    ada.server = second.port.address;
    ada.run("resume", &["h6", "quit"]).success().shows(&[&room, "Player 1 = 2 Player 2 = 1"]);
    first.server.restart();
    ada.server = first.port.address;
    ada.run("resume", &["quit"]).success().shows(&["Player 1 = 2 Player 2 = 2"]);
    first.visitor().run(&format!("resume {room}"), &["quit"]).failure(1);
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_key_returns_to_its_seat_on_sqlite() {
    let first = Host::start("");
    let second = Host::start_by(|ssh| Server::start_on(&first.server.file(), ssh));
    a_key_returns_to_its_seat([first, second]);
}

#[test]
#[ignore = "needs OpenSSH and PostgreSQL"]
fn a_key_returns_to_its_seat_on_postgres() {
    let postgres = Postgres::start();
    a_key_returns_to_its_seat([(); 2].map(|()| Host::start_by(|ssh| Server::start_on(&postgres.url(), ssh))));
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_room_is_found_by_its_id_after_a_kill_that_comes_as_soon_as_that_is_shown() {
    let mut host = Host::start("");
    let ada = host.visitor();
    let mut playing = ada.spawn("play --vs local");
    let room = playing.expect("what is your move?").room();
    host.server.kill();
    host.server.restart();
    ada.run(&format!("resume {room}"), &["a1", "quit"]).success().shows(&["Player 1 = 1 Player 2 = 0"]);
}

#[test]
#[ignore = "needs OpenSSH"]
fn every_usual_kind_of_key_is_let_in() {
    let host = Host::start("");
    for kind in ["rsa", "ecdsa"] {
        let visitor = Visitor::with_key(host.port.address, kind);
        let room = visitor.run("play --vs local", &["a1", "quit"]).success().room();
        visitor.run("rooms", &[]).success().shows(&[&room]);
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn the_printed_fingerprint_is_the_one_that_ssh_sees_and_its_file_is_private() {
    let mut host = Host::start("");
    let visitor = host.visitor();
    visitor.run("lobby", &[]).success();
    let seen = Command::new("ssh-keygen").arg("-lf").arg(visitor.home.path("known")).output().unwrap();
    Text::new(&seen.stdout).shows(&[&host.server.host_key()]);
    for suffix in ["", "-wal"] {
        assert_eq!(std::fs::metadata(host.server.file() + suffix).unwrap().permissions().mode() & 0o077, 0);
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn signing_in_ties_the_key_to_a_player_who_can_untie_it_and_a_ban_does() {
    let host = Host::start("");
    let visitor = host.visitor();
    visitor.run("login Ada --sign-up", &[Home::PASSWORD]).success();
    visitor.run("profile", &[]).success().shows(&["Ada"]);

    let elsewhere = Player::sign_in(&host.server, "Ada", Home::PASSWORD);
    let sessions = elsewhere.get(&host.server, "/me");
    let is_key = |session: &&Value| session["device"].as_str().unwrap().starts_with("ssh key SHA256:");
    let id = sessions["sessions"].as_array().unwrap().iter().find(is_key).unwrap()["id"].as_str().unwrap();
    assert_eq!(elsewhere.ask(&host.server, &format!("DELETE /sessions/{id}"), Value::Null).0, 204);
    visitor.run("history", &[]).failure(1).shows(&["you are signed out"]);

    visitor.run("login Ada", &[Home::PASSWORD]).success();
    host.server.admin("players ban Ada").success();
    visitor.run("history", &[]).failure(1);
    visitor.run("login Ada", &[Home::PASSWORD]).failure(1).shows(&["banned"]);
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_visitor_with_no_key_is_told_how_to_come_back() {
    let host = Host::start("");
    let mut guest = Visitor::keyless(host.port.address);
    let first = guest.run("play --vs local", &["a1", "quit"]);
    let name = first.errors.shows(&["You have no ssh key"]).after("guest-");
    let room = first.success().room();
    guest.run("resume", &["quit"]).failure(1);
    guest.user = format!("guest-{}", name.split('@').next().unwrap());
    guest.run("resume", &["quit"]).success().shows(&[&room]);
}

#[test]
#[ignore = "needs OpenSSH"]
fn what_the_store_keeps_for_a_visitor_opens_no_seat_for_anybody_else() {
    let host = Host::start("");
    let room = host.visitor().run("play --vs local", &["a1", "quit"]).success().room();
    let database = rusqlite::Connection::open(host.server.file()).unwrap();
    let stored: String = database.query_row("SELECT data FROM ssh_visitors", [], |row| row.get(0)).unwrap();
    let files: std::collections::BTreeMap<String, Option<String>> = serde_json::from_str(&stored).unwrap();
    let seat = files.iter().find(|(path, _)| path.starts_with("seats/") && path.ends_with(".json")).unwrap().1;
    let token = serde_json::from_str::<Value>(seat.as_ref().unwrap()).unwrap()["token"].take();
    assert!(token.is_string());
    let mut thief = host.server.connect();
    thief.send(serde_json::json!({"type": "resume", "room": room, "token": token}));
    assert_eq!(thief.expect("error")["code"], "bad_token");
}

#[test]
#[ignore = "needs OpenSSH"]
fn two_sessions_of_one_key_keep_each_others_settings() {
    let host = Host::start("");
    let visitor = host.visitor();
    let [mut one, mut other] = [(); 2].map(|()| visitor.screen(""));
    for screen in [&mut one, &mut other] {
        screen.see("How to play").press("s").see("Bell");
    }
    one.press("\r").see("call you").press("Zelda\r").see_no("call you").press("q").success();
    other.press("\x1b[A\x1b[C").see("Off").press("q").success();
    visitor.screen("").see("How to play").press("s").see("Zelda").see("Off");
}
