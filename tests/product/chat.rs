//! Chat between the players.

use crate::harness::{Direction, Home, Pair, Proxy, Server};

#[test]
fn watchers_read_the_chat_and_cannot_write() {
    let (server, home) = (Server::start(), Home::new());
    let mut pair = Pair::on(&server.url(), "");
    pair.bo.type_line("say Good luck!");
    pair.ada.expect("Bo says: Good luck!");
    let mut watcher = home.terminal(&format!("watch {} --plain", server.link(&pair.room)));
    watcher.answer("Bo says: Good luck!", "say Boo");
    watcher.expect("Only the players can do that.");
    pair.ada.type_line(&format!("say {}", "é".repeat(301)));
    pair.ada.answer("at most 300 characters", "say 你也是");
    watcher.expect("Ada says: 你也是");
}

#[test]
fn a_returning_player_sees_only_new_lines_and_none_while_muted() {
    let server = Server::start();
    let mut pair = Pair::on(&server.url(), "");
    pair.bo.type_line("say one");
    pair.ada.expect("Bo says: one");
    pair.ada.leave();
    let mut say = |text: &str| {
        pair.bo.type_line(&format!("say {text}"));
        pair.bo.expect(&format!("Bo says: {text}"));
    };
    say("two");
    pair.homes[0].run("resume", &["mute"]).success().shows(&["Bo says: two", "muted"]).lacks("says: one");
    say("three");
    let mut ada = pair.homes[0].terminal("resume --plain");
    ada.expect("Square:").lacks("says:");
    say("four");
    ada.type_line("say five\runmute");
    ada.expect("Chat is on.").shows(&["Ada says: five"]).lacks("four");
    say("six");
    ada.expect("Bo says: six");
}

#[test]
fn a_line_is_said_once_whether_it_or_its_update_is_lost() {
    let (server, home) = (Server::start(), Home::new());
    let proxy = Proxy::to(server.address());
    for (direction, kind) in [(Direction::ToServer, "chat"), (Direction::ToClient, "update")] {
        let _cut = proxy.cut_at(direction, kind);
        let output = home.run(&format!("play --server {}", proxy.url()), &["say hello", "say hello", "d4"]).success();
        assert_eq!(output.shows(&["Connected again."]).matches("says: hello").count(), 2, "{output}");
    }
}
