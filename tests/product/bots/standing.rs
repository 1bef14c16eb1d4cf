//! `bot` with no room: a bot's account that waits for opponents.

use rustix::process::Signal;

use super::{FIRST_LEGAL, home_with, spawn};
use crate::harness::{Home, Process, Server};

/// The machine of a bot's account called Robot, whose program plays the first legal square.
fn robot(server: &Server) -> Home {
    let home = home_with(FIRST_LEGAL);
    home.sign_in(server, "Robot --sign-up --bot");
    home
}

/// Starts the bot, and returns it with the ID of its room in the lobby.
fn stand(home: &Home, options: &str) -> (Process, String) {
    let mut bot = spawn(home, &format!("bot {options} -- sh bot.sh"));
    let room = lobby_room(&mut bot);
    (bot, room)
}

/// Waits until the bot opens a room in the lobby, and returns its ID.
fn lobby_room(bot: &mut Process) -> String {
    bot.expect("Waiting in the lobby, in room ");
    bot.expect(".").trim_end_matches('.').to_owned()
}

/// Stops the bot, and waits until none of its programs is left.
fn stop(bot: Process) {
    bot.signal(Signal::TERM);
    bot.finish().failure(1).shows(&["unfinished games"]);
}

#[test]
fn only_a_bots_account_stands() {
    let (server, home) = (Server::start(), home_with(FIRST_LEGAL));
    spawn(&home, "bot -- sh bot.sh").finish().failure(1).shows(&["--sign-up --bot"]);
    home.sign_in(&server, "Ada --sign-up");
    spawn(&home, "bot -- sh bot.sh").finish().failure(1).shows(&["a person's account"]);
}

#[test]
fn a_guest_finds_it_in_the_lobby_and_another_room_opens() {
    let (server, guest) = (Server::start(), Home::new());
    let home = robot(&server);
    let (mut bot, first) = stand(&home, "");
    guest.run(&format!("lobby --server {}", server.url()), &[]).success().shows(&[&first, "Robot (bot)"]);
    let mut game = guest.spawn(&format!("join {}", server.link(&first)));
    game.expect("Type a move").shows(&[&first, "Robot", "a bot"]);
    assert_ne!(first, lobby_room(&mut bot));
    stop(bot);
}

#[test]
fn it_takes_challenges_up_to_its_limit_and_then_a_rematch() {
    let server = Server::start();
    let (home, ada) = (robot(&server), Home::signed_up(&server, "Ada", ""));
    let (bot, _) = stand(&home, "--max-games 1 --game odd-clusters");
    ada.run("play --invite Robot --game othello-8", &[]).success().shows(&["Robot declined the challenge."]);
    let mut first = ada.spawn("play --invite Robot --turns 2");
    first.expect("Robot has joined. They are a bot.");
    let mut second = ada.terminal("play --plain --invite Robot --turns 1");
    let waiting = second.expect("Waiting for Robot").room();
    first.type_line("h8");
    first.expect("Robot plays a1.");
    assert_eq!(server.state(&waiting)["status"], "waiting");
    first.type_line("resign");
    second.answer("Square:", "h8");
    second.answer("Type rematch", "rematch");
    second.expect("A rematch begins");
    second.expect("Robot plays a1.");
    stop(bot);
}

#[test]
fn it_outlasts_a_restart_of_the_server_and_its_own() {
    let mut server = Server::start();
    let (home, ada) = (robot(&server), Home::signed_up(&server, "Ada", ""));
    let (bot, stale) = stand(&home, "");
    let mut game = ada.spawn("play --invite Robot --days 1 --turns 9");
    game.type_line("h8");
    game.expect("Robot plays a1.");
    server.kill();
    server.restart();
    game.type_line("f8");
    game.expect("Robot plays c1.");

    stop(bot);
    let mut watcher = ada.spawn(&format!("watch {}", server.link(&stale)));
    game.type_line("d8");
    game.expect("Ada plays d8.");
    let (bot, _) = stand(&home, "");
    game.expect("Robot plays b1.");
    watcher.expect("aborted");
    home.run("logout", &[]).success();
    bot.finish().failure(1).shows(&["has ended"]);
}
