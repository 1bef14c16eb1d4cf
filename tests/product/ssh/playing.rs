//! What a visitor gets: the same full screen, and plain mode without a terminal.

use rustix::process::Signal;
use serde_json::json;

use super::Host;
use crate::harness::{Home, Port, Screen, Text, Visitor};

#[test]
#[ignore = "needs OpenSSH"]
fn a_visitor_gets_from_the_home_screen_to_a_result_against_a_terminal() {
    let (host, home) = (Host::start(""), Home::new());
    let mut ada = home.spawn(&format!("play --vs human --turns 1 --name Ada --server {}", host.server.url()));
    let room = ada.expect("The other player").room();
    let visitor = host.visitor();
    let mut bo = visitor.screen("--name Bo");
    bo.see("How to play").press("i").see("room's ID").press(&format!("\x1b[200~{room}\x1b[201~\r")).see("Ada");
    ada.expect("Bo has joined.");
    ada.type_line("c3");
    bo.see("c3").press("c4\r").see("draw");
    ada.expect("draw");
    assert_eq!(host.server.state(&room)["status"], "over");
    bo.press("s").see(&format!("/rooms/{room}/record")).press("\x1b").see_no("/record");
    bo.press("q").success().shows(&["c3 c4"]);
}

#[test]
#[ignore = "needs OpenSSH"]
fn two_presses_reach_a_game_against_the_computer() {
    let host = Host::start("");
    let visitor = host.visitor();
    let mut screen = visitor.screen("--name Ada");
    screen.see("How to play").press("\r").see("Opponent").press("\r").see("resign").press("c2\r").see("plays c2");
    screen.press("\x03").success().shows(&["ssh -t -p", "resume"]);
}

#[test]
#[ignore = "needs OpenSSH"]
fn the_screen_follows_the_window_and_the_mouse_and_a_move_redraws_only_what_changed() {
    let host = Host::start("");
    let (mut ada, room) = host.server.open_room();
    let visitor = host.visitor();
    let mut bo = visitor.screen(&format!("join {room} --name Bo"));
    bo.see("Ada");
    let before = bo.see(&room).output().len();
    let step = &ada.next_state()["step"];
    ada.play(step, [6, 6]);
    ada.next_state();
    bo.see("g7");
    Text::new(&bo.output()[before..]).lacks(&room).lacks("\x1b[2J");

    let width = |screen: &Screen| screen.text().lines().map(|line| line.trim_end().chars().count()).max().unwrap();
    bo.resize(40, 120).until("a wider screen", |screen| width(screen) > 80);
    let labels = bo.cells().rows(0, u16::MAX).find(|line| line.replace(' ', "").contains("abcdefgh")).unwrap();
    let column = labels.split(" c ").next().unwrap().chars().count() as u16 + 1;
    let row = bo.cells().rows(0, column).position(|line| line.split_whitespace().next() == Some("2")).unwrap();
    bo.click(row as u16, column);
    assert_eq!(ada.next_state()["last_move"], json!([1, 2]));
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_terminal_that_cannot_draw_gets_plain_mode() {
    let host = Host::start("");
    let visitor = host.visitor();
    let mut screen = Screen::start(visitor.command("-t", "play --vs local").env("TERM", "dumb"));
    screen
        .see("Player 1")
        .press("a2\x7f1\r")
        .see("Player 1 = 1")
        .press("quit\r")
        .see("Leave for later")
        .press("leave\r")
        .success();
    assert!(!screen.output().contains(&0x1b));
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_dropped_link_is_an_ordinary_absence() {
    let host = Host::start("");
    let (mut ada, room) = host.server.open_room();
    let visitor = host.visitor();
    let mut bo = visitor.spawn(&format!("join {room}"));
    bo.expect("Ada");
    let is_present = |is_so: bool| move |message: &serde_json::Value| message["connected"][1] == is_so;
    ada.first(is_present(true)).unwrap();
    bo.signal(Signal::KILL);
    ada.first(is_present(false)).unwrap();
    let _back = visitor.spawn("resume");
    ada.first(is_present(true)).unwrap();
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_game_is_saved_as_text_and_loaded_from_text() {
    let host = Host::start("");
    let visitor = host.visitor();
    let printed = visitor.run("play --vs local --game othello-8", &["f5", "d6", "help", "save", "quit"]).success();
    printed.shows(&["save, transcript  print the game", "[Game \"othello-8\"]", "1. f5 d6"]);
    let record = &printed[printed.find("[Game").unwrap()..printed.find("f5 d6").unwrap() + 5];
    let room = visitor.run("load --vs local", &[record]).success().room();
    assert_eq!(host.server.state(&room)["moves"], 2);
    visitor.run("replay", &["f5d6z9"]).failure(1).shows(&["z9"]);
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_paste_that_is_broken_off_makes_no_room() {
    let host = Host::start("");
    let visitor = host.visitor();
    visitor.screen("load").see("Paste the game").press("f5d6\r").see("f5d6").press("\x03").see("Nothing was read.");
    visitor.run("resume", &[]).failure(1).shows(&["no unfinished game"]);
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_visitor_studies_a_position() {
    let host = Host::start("");
    let visitor = host.visitor();
    visitor.screen("study f5d6c3").see("study").see("Best").press("\x03").success();
}

#[test]
#[ignore = "needs OpenSSH"]
fn visitors_organise_and_play_a_tournament() {
    let host = Host::start("");
    let [ada, bo] = ["Ada", "Bo"].map(|name| {
        let visitor = host.visitor();
        visitor.run(&format!("login {name} --sign-up"), &[Home::PASSWORD]).success();
        visitor
    });
    let id = ada.run("tournament create 'Club night' --rounds 1 --turns 1", &[]).success().after("");
    ada.run(&format!("tournament add {id} Ada Bo"), &[]).success();
    let entrants = [(&ada, "a1"), (&bo, "h8")].map(|(visitor, square)| {
        let mut entrant = visitor.spawn(&format!("join {id}"));
        entrant.type_line(square);
        entrant
    });
    ada.run(&format!("tournament start {id} --wait"), &[]).success();
    for entrant in entrants {
        entrant.finish().success().shows(&["Club night", "share first place"]);
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_hosted_room_invites_over_ssh_too() {
    let (home, http, ssh) = (Home::new(), Port::reserve(), Port::reserve());
    let mut ada = home.spawn(&format!("host --listen {} --ssh-listen {} --name Ada", http.address, ssh.address));
    let invitation = ada.expect("SHA256:");
    invitation.shows(&[&format!("ssh -t -p {} 127.0.0.1 join {}", ssh.address.port(), invitation.room()), "SHA256:"]);
    let visitor = Visitor::new(ssh.address);
    let mut bo = visitor.spawn(&format!("join {} --name Bo", invitation.room()));
    ada.expect("Bo has joined.");
    ada.type_line("c3");
    bo.expect("c3");
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_server_that_stops_restores_its_visitors_terminals() {
    let mut host = Host::start("");
    let visitor = host.visitor();
    let mut screen = visitor.screen("play --vs local");
    screen.see("resign");
    host.server.terminate().success();
    assert!(screen.see("The server is stopping.").is_restored());
}
