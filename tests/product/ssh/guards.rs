//! What a visitor never gets.

use std::io::ErrorKind;
use std::net::TcpListener;

use super::Host;
use crate::harness::{Home, Port, Process, Server};

#[test]
#[ignore = "needs OpenSSH"]
fn no_words_reach_a_file_a_program_or_an_operators_command() {
    let (host, folder) = (Host::start(""), Home::new());
    folder.write("private", "[Game \"odd-clusters\"]\n[Player1 \"Secret\"]\n\na1 h8\n");
    let [private, written] = ["private", "written"].map(|name| folder.path(name).display().to_string());
    let visitor = host.visitor();
    for words in [
        format!("replay {private}"),
        format!("load {private}"),
        format!("analyse {private}"),
        format!("host --load {private}"),
        format!("play --config {private}"),
        format!("play --data-dir {written}"),
        format!("admin backup {written}"),
        format!("manual {written}"),
        format!("bot -- touch {written}"),
        format!("lobby; touch {written}"),
        format!("play --name a $(touch {written})"),
        "serve".to_owned(),
    ] {
        visitor.run(&words, &[]).failure(2).lacks("Secret");
    }
    visitor.run("play --vs local", &["a1", &format!("save {written}"), "quit"]).success();
    visitor.screen(&format!("study {private}")).see("not a").text().lacks("Secret");
    assert!(!folder.path("written").exists());
}

#[test]
#[ignore = "needs OpenSSH"]
fn no_link_leads_to_another_server() {
    let (host, other) = (Host::start(""), TcpListener::bind("127.0.0.1:0").unwrap());
    let url = format!("http://{}", other.local_addr().unwrap());
    let visitor = host.visitor();
    for words in ["join {}/r/K7QM-2XPD", "watch {}/t/K7QM-2XPD", "tournament show {}/t/K7QM-2XPD"] {
        visitor.run(&words.replace("{}", &url), &[]).failure(1);
    }
    visitor.run(&format!("lobby --server {url}"), &[]).failure(2);
    visitor.screen(&format!("study {url}/r/K7QM-2XPD")).until("an end", |screen| screen.text().contains("server"));
    other.set_nonblocking(true).unwrap();
    assert_eq!(other.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
#[ignore = "needs OpenSSH"]
fn forwarding_and_subsystems_are_refused() {
    let (host, free) = (Host::start(""), Port::reserve());
    let visitor = host.visitor();
    let refusal = |options: &str, words| {
        Process::start(&mut visitor.command(&format!("-o LogLevel=INFO {options}"), words)).finish().failure(255)
    };
    refusal(&format!("-W {}", host.server.address()), "").shows(&["administratively prohibited"]);
    let backwards = format!("-o ExitOnForwardFailure=yes -N -R {}:{}", free.address, host.server.address());
    refusal(&backwards, "").shows(&["forwarding failed"]);
    refusal("-s", "sftp").shows(&["subsystem request failed"]);
}

#[test]
#[ignore = "needs OpenSSH"]
fn the_clubs_key_is_needed_and_no_variable_of_the_servers_gives_it() {
    let host = Host::start_by(|ssh| Server::start_with_variable(ssh, "ODDCLUSTERS_KEY", "sesame"));
    let visitor = host.visitor();
    visitor.run("play --vs local", &["quit"]).failure(1).shows(&["key"]);
    visitor.run("play --help", &[]).success().lacks("sesame").lacks("ODDCLUSTERS_");
    visitor.run("play --vs local --key sesame", &["quit"]).success();
}

#[test]
#[ignore = "needs OpenSSH"]
#[cfg(debug_assertions)]
fn a_panic_ends_only_its_own_session() {
    let host = Host::start_by(|ssh| Server::start_with_variable(ssh, "ODDCLUSTERS_SSH_PANIC", "%"));
    let (ada, bo) = (host.visitor(), host.visitor());
    let mut bystander = bo.spawn("play --vs local");
    bystander.expect("Player 1");
    let mut screen = ada.screen("play --vs local");
    screen.see("resign").press("c2\r").see("plays c2").press("%").see("This session has failed");
    assert!(screen.is_restored());
    bystander.type_line("a1");
    bystander.expect("Player 1 = 1");
    ada.run("resume", &["quit"]).success().shows(&["Player 1 = 1"]);
}
