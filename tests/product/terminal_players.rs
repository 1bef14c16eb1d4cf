//! Players in the terminal: signing in and out, games on another device, challenges, ratings and history.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::harness::{Home, Server};

/// Every file under a folder.
fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// Starts a game against the computer on a server, types these lines, and returns its room.
fn play(home: &Home, server: &Server, lines: &[&str]) -> String {
    home.run(&format!("play --server {}", server.url()), lines).success().room()
}

#[test]
fn a_game_is_found_on_another_device_and_signing_out_leaves_nothing_of_it() {
    let (server, school) = (Server::start(), Home::new());
    let room = play(&Home::signed_up(&server, "Ada", ""), &server, &["d4"]);
    school.sign_in(&server, "ada").shows(&["Ada is signed in"]);
    school.run("rooms", &[]).success().shows(&[&room, "Computer"]);
    for command in ["resume", &format!("resume {room}")] {
        school.run(command, &[]).success().shows(&[&room, "Ada (you)"]);
    }
    for file in files(&school.path("data")).iter().filter(|file| file.extension() == Some("json".as_ref())) {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "{file:?}");
    }
    school.run("logout", &[]).success().shows(&["Ada is signed out"]);
    assert_eq!(files(&school.path("data")), Vec::<PathBuf>::new());
    school.run(&format!("resume {}", server.link(&room)), &[]).failure(1).shows(&["no seat"]);
}

#[test]
fn a_password_is_not_echoed_at_a_terminal_and_a_wrong_one_stores_nothing() {
    let (server, home) = (Server::start(), Home::new());
    let mut terminal = home.terminal(&format!("login --sign-up --server {}", server.url()));
    terminal.answer("Name:", "Ada");
    for again in ["a slip", Home::PASSWORD] {
        terminal.answer("New password", Home::PASSWORD);
        terminal.answer("The same again:", again);
    }
    terminal.success().shows(&["differ", "Ada is signed in"]).lacks("horse").lacks("not encrypted");
    let other = Home::new();
    other.run(&format!("login Ada --server {}", server.url()), &["a wrong one"]).failure(1).shows(&["password"]);
    assert_eq!(files(&other.path("data")), Vec::<PathBuf>::new());
}

#[test]
fn a_session_that_is_ended_elsewhere_stops_the_game_and_is_forgotten() {
    let (server, school) = (Server::start(), Home::new());
    let own = Home::signed_up(&server, "Ada", "");
    school.sign_in(&server, "Ada");
    let mut playing = school.spawn(&format!("play --vs human --server {}", server.url()));
    playing.expect("The other player");
    own.run("account", &["change", Home::PASSWORD, "another password"]).success().lacks("horse");
    playing.finish().failure(1).shows(&["has ended"]);
    assert_eq!(files(&school.path("data")), Vec::<PathBuf>::new());
}

#[test]
fn guest_seats_are_adopted_on_request_and_the_history_merges_and_filters_both() {
    let (server, home, other) = (Server::start(), Home::new(), Home::new());
    let adopted = play(&home, &server, &["resign"]);
    let private = home.run("play --game othello-8 --level easy", &["resign"]).success().room();
    home.run("history", &[]).success().shows(&["Computer (easy)", "2-2", "lost", &private, &adopted]);
    home.sign_in(&server, "Ada --sign-up").shows(&["1 game", "--adopt"]);
    home.sign_in(&server, "Ada --adopt").shows(&["Added to your account: 1 game."]);
    assert_eq!(home.seat_files().len(), 1);
    let latest = play(&home, &server, &["resign"]);
    home.run("history --result lost", &[]).success().shows(&[&latest, &private, &adopted]);
    home.run("history --game othello-8", &[]).success().shows(&[&private]).lacks(&latest);
    home.run("history --vs human", &[]).success().shows(&["No game matches."]);

    other.sign_in(&server, "Ada");
    other.run("account", &["download", "all.pgn"]).success();
    assert_eq!(other.run("replay all.pgn --json", &[]).success().lines().count(), 2);
    other.run("account", &["download", "all.pgn"]).failure(1).shows(&["exists"]);
    other.run("account", &["delete", Home::PASSWORD]).success();
    home.run("rooms", &[]).failure(1).shows(&["has ended"]);
    home.run("history", &[]).success().shows(&[&private]).lacks(&latest);
}

#[test]
fn a_history_of_several_pages_lists_each_game_once() {
    let server = Server::start();
    let home = Home::signed_up(&server, "Ada", "");
    let mut rooms: Vec<_> = (0..32).map(|_| play(&home, &server, &["resign"])).collect();
    rooms.reverse();
    let listed = home.run("history", &[]).success();
    assert_eq!(listed.lines().skip(1).map(|line| line.rsplit(' ').next().unwrap()).collect::<Vec<_>>(), rooms);
}

#[test]
fn a_rated_challenge_reaches_a_game_on_the_full_screen_and_changes_both_ratings() {
    let server = Server::start();
    let [ada, bo] = ["Ada", "Bo"].map(|name| Home::signed_up(&server, name, ""));
    let mut screen = bo.screen("play");
    screen.see("Your move");
    let mut challenger = ada.terminal("play --plain --invite bo --rated --days 3 --turns 8");
    challenger.expect("Waiting for Bo to accept.");
    screen.see("Ada challenges you").press("!").see("accept").press("y").see("Rated, 3 days a move");
    challenger.answer("Square:", "d4");
    screen.see("plays d4").press("a1\r");
    challenger.answer("Square:", "takeback");
    challenger.expect("A rated game has no takebacks.");
    screen.press("r").see("Resign").press("y").see("1338 (-162)");
    challenger.expect("Ratings: Ada 1662 (+162), Bo 1338 (-162).");
    ada.run("ladder", &[]).success().shows(&["Ada", "1662?", "Bo", "1338?", "provisional"]);
    ada.run("profile Bo", &[]).success().shows(&["won 1, drawn 0 and lost 0", "1338? after 1 rated game"]);
}

#[test]
fn a_challenge_is_announced_at_a_plain_prompt_and_its_sender_can_be_blocked() {
    let server = Server::start();
    let [ada, bo] = ["Ada", "Bo"].map(|name| Home::signed_up(&server, name, ""));
    let mut challenger = ada.spawn("play --invite Bo");
    challenger.expect("Waiting for Bo");
    bo.run("rooms", &[]).success().shows(&["Ada", "challenges you", "To accept:"]);
    let mut menu = bo.terminal("--plain");
    menu.answer("Ada challenges you", "challenge block");
    menu.expect("Ada is blocked.");
    challenger.finish().success().shows(&["Bo declined the challenge."]);
    bo.run("account", &["blocked", "Ada"]).success().shows(&["Blocked: Ada.", "Ada is no longer blocked."]);
}

#[test]
fn a_challenge_is_accepted_by_its_bare_id() {
    let server = Server::start();
    let [ada, bo] = ["Ada", "Bo"].map(|name| Home::signed_up(&server, name, ""));
    let mut challenger = ada.spawn("play --invite Bo --first opponent");
    let room = challenger.expect("Waiting for Bo").room();
    bo.run(&format!("join {room}"), &[]).success().shows(&["Bo (you)"]);
    challenger.expect("Bo has joined.");
}

#[test]
fn a_guest_with_a_players_name_is_shown_as_a_guest() {
    let server = Server::start();
    let (own, other) = (Home::signed_up(&server, "Ada", ""), Home::new());
    let mut ada = own.spawn(&format!("play --vs human --server {}", server.url()));
    let room = ada.expect("The other player").room();
    let _guest = other.spawn(&format!("join {} --name Ada", server.link(&room)));
    ada.expect("Ada (guest) has joined.");
    own.run("rooms", &[]).success().shows(&["Ada (guest)"]);
}

#[test]
fn a_club_wants_its_key_to_sign_up_and_may_admit_no_guests() {
    let (server, home) = (Server::start_with("--key sesame --no-guests"), Home::new());
    home.run(&format!("play --server {}", server.url()), &[]).failure(1).shows(&["oddclusters login"]);
    home.run(&format!("login Ada --sign-up --server {}", server.url()), &[]).failure(1).shows(&["--key"]);
    home.sign_in(&server, "Ada --sign-up --key sesame");
    home.run(&format!("play --key sesame --server {}", server.url()), &["d4"]).success().shows(&["Ada plays d4."]);
}
