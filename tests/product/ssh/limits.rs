//! The limits on visitors.

use std::io::Read;
use std::net::TcpStream;

use rustix::process::Signal;

use super::Host;
use crate::harness::{Process, Server};

#[test]
#[ignore = "needs OpenSSH"]
fn one_session_too_many_is_told_why() {
    for (option, reason) in [
        ("--max-ssh-sessions 1", "all the ssh sessions it can hold"),
        ("--max-address-ssh-sessions 1", "Your address has 1 ssh sessions"),
        ("--ssh-sessions-per-hour 1", "connected too often"),
    ] {
        let host = Host::start_by(|ssh| Server::start_limited(&format!("{ssh} {option}")));
        let visitor = host.visitor();
        let mut first = visitor.spawn("play --vs local");
        first.expect("Player 1");
        visitor.run("lobby", &[]).failure(255).shows(&[reason]);
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_visitors_rooms_count_against_their_real_address() {
    let host = Host::start_by(|ssh| Server::start_limited(&format!("{ssh} --rooms-per-hour 1")));
    let _room = host.server.open_room();
    let visitor = host.visitor();
    visitor.run("play --vs local", &["quit"]).failure(1).shows(&["Try again"]);
    if cfg!(target_os = "linux") {
        Process::start(&mut visitor.command("-T -b 127.0.0.2", "play --vs local")).finish().success();
    }
}

#[test]
fn a_connection_that_never_logs_in_is_closed() {
    let host = Host::start("--ssh-login-seconds 1");
    let mut silent = TcpStream::connect(host.port.address).unwrap();
    silent.set_read_timeout(Some(std::time::Duration::from_secs(30))).unwrap();
    let mut greeting = String::new();
    silent.read_to_string(&mut greeting).unwrap();
    assert_eq!(greeting, "SSH-2.0-oddclusters\r\n");
}

#[test]
#[ignore = "needs OpenSSH"]
fn an_idle_visitor_is_sent_away_with_their_terminal_restored() {
    let host = Host::start("--ssh-idle-seconds 1");
    let visitor = host.visitor();
    assert!(visitor.screen("").see("Nothing was typed for 1 s").is_restored());
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_huge_window_is_drawn_in_only_in_part() {
    let host = Host::start("");
    let visitor = host.visitor();
    let mut screen = visitor.screen("play --vs local");
    screen.see("resign").resize(300, 900).see("resign");
    assert!(screen.text().lines().all(|line| line.trim_end().chars().count() <= 200));
    assert!(screen.text().trim_end().lines().count() <= 70);
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_visitor_who_never_reads_holds_up_nobody() {
    let host = Host::start("");
    let (mut ada, room) = host.server.open_room();
    let mut bo = host.server.connect();
    bo.send(serde_json::json!({"type": "join", "room": room}));
    bo.expect("welcome");
    let visitor = host.visitor();
    let mut stalled = visitor.screen(&format!("watch {room}"));
    stalled.see("Ada").signal(Signal::STOP);

    let neighbour = host.visitor();
    let mut other = neighbour.spawn("play --vs local");
    for (step, square) in [[0, 0], [7, 7], [0, 2], [7, 5]].into_iter().enumerate() {
        [&mut ada, &mut bo][step % 2].play(&step.into(), square);
        ada.until("/state/moves", (step + 1).into());
        bo.until("/state/moves", (step + 1).into());
    }
    other.type_line("a1");
    other.expect("Player 1 = 1");
    stalled.signal(Signal::CONT).see("f8");
}
