//! Takebacks and rematches.

use crate::harness::{Direction, Home, Pair, Proxy, Server};

#[test]
fn the_computer_grants_a_takeback_that_restores_a_cleared_cluster() {
    let output = Home::new().run("play --seed 7", &["takeback", "a1", "b1", "takeback", "h8"]).success();
    output.shows(&["even cluster", "Taken back: 2 moves.", " 1  X  . ", "Player 1 = 1 Player 2 = 1", "plays h8."]);
}

#[test]
fn a_takeback_between_people_needs_consent() {
    let server = Server::start();
    let mut pair = Pair::on(&server.url(), "");
    pair.exchange("d4", "a1");
    pair.bo.type_line("takeback");
    pair.ada.answer("Ada, accept or decline?", "decline").shows(&["Bo asks for a takeback."]);
    pair.bo.expect("Ada declines the request for a takeback.");
    pair.exchange("f6", "h8");
    pair.bo.type_line("takeback");
    pair.ada.answer("Ada, accept or decline?", "accept");
    pair.bo.expect("Square:").shows(&["Taken back: 1 move.", "Player 1 = 2 Player 2 = 1"]);
}

#[test]
fn an_offer_is_withdrawn_or_lapses_and_a_declined_rematch_can_be_offered_again() {
    let server = Server::start();
    let mut pair = Pair::on(&server.url(), "--turns 1");
    pair.bo.type_line("withdraw\rend\rwithdraw\rend");
    pair.bo.expect("You have no offer open.");
    pair.ada.expect("Bo withdraws the offer to end.");
    pair.ada.answer("accept or decline?", "d4");
    pair.ada.expect("Bo's offer to end has lapsed.");
    pair.bo.answer("Your offer to end has lapsed.", "a1\rrematch");
    pair.ada.answer("accept or decline?", "decline");
    pair.bo.answer("Ada declines the offer of a rematch.", "rematch");
    pair.ada.answer("accept or decline?", "accept");
    pair.bo.expect("A rematch begins");
}

#[test]
fn two_at_one_keyboard_can_agree_to_end_after_declining_to() {
    let output =
        Home::new().run("play --vs local", &["name Ada", "name Bo", "end", "decline", "end", "accept"]).success();
    output.shows(&["Bo declines the offer to end.", "Ada offers to end", "The players agreed"]);
}

#[test]
fn a_rematch_with_the_computer_starts_at_once_and_is_the_game_to_resume() {
    let home = Home::new();
    let mut terminal = home.terminal("play --plain --name Ada");
    let old = terminal.answer("Square:", "resign\ry\rrematch").room();
    let rematch = terminal.expect("Computer plays");
    rematch.shows(&["A rematch begins", "Player 2: Ada (you)", "Series: Ada 0, Computer 1."]);
    terminal.leave().shows(&[&format!("resume {}", rematch.room())]);
    for command in ["resume".to_owned(), format!("resume {old}")] {
        assert_eq!(home.run(&command, &[]).success().room(), rematch.room());
    }
    assert_eq!(home.seat_files().len(), 2);
}

#[test]
fn a_rematch_takes_both_players_along_even_over_a_cut_and_tells_watchers_where() {
    let (server, home) = (Server::start(), Home::new());
    let proxy = Proxy::to(server.address());
    let mut pair = Pair::seat(&format!("--server {} --turns 1", proxy.url()), &format!("--server {}", server.url()));
    let mut watcher = home.terminal(&format!("watch {} --plain", server.link(&pair.room)));
    watcher.expect("You are watching.");
    pair.exchange("d4", "a1");
    let _cut = proxy.cut_at(Direction::ToClient, "welcome");
    pair.ada.answer("Type rematch", "rematch");
    pair.bo.answer("Bo, accept or decline?", "accept").shows(&["Ada offers a rematch."]);
    let room = pair.ada.expect("(waiting for Bo)").shows(&["Player 2: Ada (you)", "drawn 1."]).room();
    watcher.expect(&format!("watch {}", server.link(&room)));

    let _cut = proxy.cut_at(Direction::ToClient, "update");
    pair.bo.answer("Square:", "e5");
    pair.ada.expect("Square:").shows(&["Connected again.", "Bo plays e5."]).lacks(", room ");
    drop((server, pair.ada));
    let old_room = pair.homes[0].run("rooms", &[]).success().after(&pair.room);
    assert!(!old_room.contains("not answering"), "{old_room}");
}

#[test]
fn a_player_who_offered_a_rematch_and_left_finds_it() {
    for command in ["rooms", "resume", "resume OLD"] {
        let server = Server::start();
        let mut pair = Pair::on(&server.url(), "--turns 1");
        pair.exchange("d4", "a1");
        pair.bo.answer("Type rematch", "rematch");
        pair.bo.expect("Bo offers a rematch.");
        pair.bo.leave().shows(&["Your offer stands."]);
        pair.ada.answer("Bo is away.", "accept");
        let room = pair.ada.expect("Bo is away.").shows(&["A rematch begins"]).room();
        pair.homes[1].run(&command.replace("OLD", &pair.room), &[]).success().shows(&[&room, "you"]);
        let list = pair.homes[1].run("rooms", &[]).success();
        assert_eq!(list.shows(&[&room, "your turn", &pair.room, "a draw"]).lines().count(), 3, "{list}");
    }
}
