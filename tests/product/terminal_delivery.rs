//! Every action of the terminal client counts once or is said not to have, however it or its answer is lost.

use serde_json::{Value, json};

use crate::harness::{Direction, Home, Pair, Port, Proxy, Server, Socket, Terminal};

/// Something that Bo does.
struct Case {
    /// Ada's message that makes it possible, and the words by which Bo learns of that.
    setup: Option<(Value, &'static str)>,
    /// What Bo types first, and the words that show it done.
    before: Option<(&'static str, &'static str)>,
    typed: &'static str,
    /// The type of Bo's message, and of the event that it causes.
    message: &'static str,
    event: &'static str,
}

/// Every action that needs no waiting for an absent player.
fn cases() -> Vec<Case> {
    let case = |typed, message, event| Case { setup: None, before: None, typed, message, event };
    let offered = |what| Some((json!({"type": "offer", "what": what}), "or decline?"));
    vec![
        case("h8", "move", "placed"),
        case("say hello", "chat", "chat"),
        case("resign\ry", "resign", "ended"),
        case("abort", "abort", "ended"),
        case("end", "offer", "offered"),
        Case { before: Some(("end", "Square:")), ..case("withdraw", "withdraw", "withdrawn") },
        case("name Bo", "set_name", "named"),
        Case { setup: offered("end"), ..case("accept", "accept", "ended") },
        Case { setup: offered("takeback"), ..case("accept", "accept", "taken_back") },
        Case { setup: offered("end"), ..case("decline", "decline", "declined") },
        Case { setup: Some((json!({"type": "resign"}), "Type rematch")), ..case("rematch", "offer", "offered") },
    ]
}

/// Ada on a socket and Bo at a terminal behind a proxy, after her first move.
struct Table {
    ada: Socket,
    bo: Terminal,
    home: Home,
    proxy: Proxy,
}

impl Table {
    /// Seats them, with more options for Bo.
    fn new(server: &Server, options: &str) -> Self {
        let (home, proxy, (mut ada, room)) = (Home::new(), Proxy::to(server.address()), server.open_room());
        let mut bo = home.terminal(&format!("join {}/r/{room} --plain {options}", proxy.url()));
        let step = &ada.next_state()["step"];
        ada.play(step, [3, 3]);
        ada.next_state();
        bo.expect("Square:");
        Self { ada, bo, home, proxy }
    }

    /// The types of the events that Ada is told before a line of chat, by a seat or by anybody.
    fn events_before(&mut self, line: &str) -> Vec<Value> {
        let mut events = Vec::new();
        loop {
            for event in self.ada.expect("update")["events"].as_array().unwrap() {
                if event["text"] == line {
                    return events;
                }
                events.push(event["type"].clone());
            }
        }
    }
}

/// Loses each case's request, or else its answer of this type, and has Ada chat before Bo is back.
fn each_counts_once(lost_answer: Option<&str>, is_silent: bool, restarts: bool) {
    let server = Server::start();
    for Case { setup, before, typed, message, event } in cases() {
        let mut table = Table::new(&server, if is_silent { "--heartbeat 0.5" } else { "" });
        if let Some((message, words)) = setup {
            table.ada.send(message);
            table.ada.next_state();
            table.bo.expect(words);
        }
        if let Some((line, words)) = before {
            table.bo.type_line(line);
            table.ada.next_state();
            table.bo.expect(words);
        }
        table.proxy.set_barred(true);
        let (direction, kind) = lost_answer.map_or((Direction::ToServer, message), |kind| (Direction::ToClient, kind));
        let cut = if is_silent { table.proxy.silence_at(direction, kind) } else { table.proxy.cut_at(direction, kind) };
        table.bo.type_line(typed);
        cut.lost_message();
        table.bo.expect("Pending until the connection is back: ");
        table.ada.send(json!({"type": "chat", "text": "Still there?"}));
        let mut events = table.events_before("Still there?");
        if restarts {
            drop(table.bo);
            table.proxy.set_barred(false);
            let room = std::fs::read_to_string(&table.home.seat_files()[0]).unwrap();
            let room = serde_json::from_str::<Value>(&room).unwrap()["room"].as_str().unwrap().to_owned();
            table.bo = table.home.terminal(&format!("resume {room} --plain"));
        } else {
            table.proxy.set_barred(false);
        }
        table.bo.answer("Ada says: Still there?", "say Back");
        events.extend(table.events_before("Back"));
        assert_eq!(events, [event], "{typed}");
        table.bo.expect(": Back").lacks("Not carried out").lacks("ot sent");
    }
}

#[test]
fn an_action_whose_request_is_lost_counts_once() {
    each_counts_once(None, false, false);
}

#[test]
fn an_action_whose_update_is_lost_counts_once() {
    each_counts_once(Some("update"), false, false);
}

#[test]
fn an_action_whose_confirmation_is_lost_counts_once() {
    each_counts_once(Some("done"), false, false);
}

#[test]
fn an_action_counts_once_when_the_link_falls_silent_before_or_after_it_is_stored() {
    each_counts_once(None, true, false);
    each_counts_once(Some("update"), true, false);
}

#[test]
fn an_action_counts_once_when_the_client_is_killed_before_or_after_it_is_stored() {
    each_counts_once(None, false, true);
    each_counts_once(Some("update"), false, true);
}

#[test]
fn what_is_typed_during_a_break_arrives_in_order_even_after_leaving() {
    let server = Server::start();
    let mut table = Table::new(&server, "");
    table.proxy.set_barred(true);
    let _cut = table.proxy.cut_at(Direction::ToServer, "chat");
    table.bo.type_line("say one");
    table.bo.answer("(reconnecting)", "say one\rh8\rresign\ry");
    table.bo.expect("your resignation.");
    table.bo.leave().shows(&["Not confirmed yet, and sent when you return: ", "your move h8, your resignation."]);
    table.proxy.set_barred(false);
    table.bo = table.home.terminal("resume --plain");
    table.bo.answer("resigned.", "say Bye");
    assert_eq!(table.events_before("Bye"), ["chat", "chat", "placed", "ended"]);
}

#[test]
fn an_acceptance_that_comes_too_late_is_named_with_the_reason() {
    let server = Server::start();
    let mut table = Table::new(&server, "");
    table.ada.send(json!({"type": "offer", "what": "end"}));
    table.ada.next_state();
    table.proxy.set_barred(true);
    let _cut = table.proxy.cut_at(Direction::ToServer, "accept");
    table.bo.answer("or decline?", "accept");
    table.bo.expect("Pending");
    table.ada.send(json!({"type": "resign"}));
    table.ada.next_state();
    table.proxy.set_barred(false);
    table.bo.expect("Not carried out: accepting the offer to end.").shows(&["Ada resigned."]);
}

#[test]
fn an_accepted_rematch_is_entered_once_whichever_message_is_lost() {
    let server = Server::start();
    for (direction, kind) in
        [(Direction::ToServer, "accept"), (Direction::ToClient, "update"), (Direction::ToClient, "done")]
    {
        let mut table = Table::new(&server, "");
        table.ada.send(json!({"type": "resign"}));
        table.ada.send(json!({"type": "offer", "what": "rematch"}));
        table.bo.expect("or decline?");
        let _cut = table.proxy.cut_at(direction, kind);
        table.bo.type_line("accept");
        let rematch = table.ada.until("/type", json!("welcome"))["room"].take();
        table.bo.expect("Square:").shows(&[rematch.as_str().unwrap()]).lacks("ot sent").lacks("Not carried out");
    }
}

#[test]
fn a_rematch_that_began_after_leaving_gets_the_unsent_chat_and_never_a_line_twice() {
    let server = Server::start();
    for names_room in [true, false] {
        let mut table = Table::new(&server, "");
        table.bo.type_line("resign\ry\rrematch");
        table.ada.until("/events/0/type", json!("offered"));
        // A typed line waits for the answer to the one before it.
        table.bo.answer("resigned.", "board");
        table.bo.expect("Player 1 = ");
        table.proxy.set_barred(true);
        let _cut = table.proxy.cut_at(Direction::ToClient, "update");
        table.bo.type_line("say Again?");
        table.bo.answer("Pending until the connection is back: your line", "say Back soon\rwithdraw");
        table.bo.expect("withdrawing");
        table.events_before("Again?");
        let room = table.bo.leave().room();
        table.ada.send(json!({"type": "accept", "what": "rematch"}));
        table.ada.until("/type", json!("welcome"));
        table.proxy.set_barred(false);
        table.bo = table.home.terminal(&format!("resume {} --plain", if names_room { &room } else { "" }));
        assert_eq!(table.events_before("Back soon"), [] as [Value; 0]);
        table.bo.expect("Not sent: withdrawing").shows(&["Perhaps not sent: your line \"Again?\""]);
    }
}

#[test]
fn an_action_outlives_a_client_that_is_killed_as_soon_as_it_has_sent_it() {
    let server = Server::start();
    for (direction, kind) in [(Direction::ToServer, "chat"), (Direction::ToClient, "update")] {
        let mut table = Table::new(&server, "");
        let silence = table.proxy.silence_at(direction, kind);
        table.bo.type_line("say hello");
        silence.lost_message();
        drop(table.bo);
        table.bo = table.home.terminal("resume --plain");
        table.bo.answer("Square:", "say Back");
        assert_eq!(table.events_before("Back"), ["chat"]);
    }
}

#[test]
fn a_hint_or_a_code_is_asked_for_again_if_it_is_lost() {
    let (server, home) = (Server::start(), Home::new());
    let proxy = Proxy::to(server.address());
    for (typed, kind, answer) in [("hint", "hint", "Hint: play"), ("device", "handoff", "It works once.")] {
        for direction in [Direction::ToServer, Direction::ToClient] {
            let _cut = proxy.cut_at(direction, kind);
            let output = home.run(&format!("play --server {}", proxy.url()), &[typed]).success();
            assert_eq!(output.shows(&["Connected again."]).matches(answer).count(), 1, "{output}");
        }
    }
}

#[test]
fn a_restore_from_a_backup_is_told_to_a_player_who_stays_and_to_one_who_returns() {
    let (mut server, home) = (Server::start(), Home::new());
    let mut pair = Pair::on(&server.url(), "");
    pair.exchange("d4", "a1");
    home.run(&format!("admin backup old.db --database {}", server.file()), &[]).success();
    pair.exchange("f6", "h8");
    pair.bo.leave();
    server.terminate().success();
    pair.ada.answer("(reconnecting)", "b2");
    pair.ada.expect("your move b2");
    std::fs::copy(home.path("old.db"), server.file()).unwrap();
    server.restart();
    pair.ada
        .expect("Not sent: your move b2.")
        .shows(&["restored from a backup", "from move 4 to move 2"])
        .lacks("is lost.");
    pair.homes[1].terminal("resume --plain").expect("from move 4 to move 2");
}

#[test]
fn a_room_that_a_restore_has_removed_is_not_said_to_be_stored() {
    let (mut server, home) = (Server::start(), Home::new());
    home.run(&format!("admin backup old.db --database {}", server.file()), &[]).success();
    let mut client = home.spawn(&format!("play --vs human --server {}", server.url()));
    client.expect("Player 1 = 0");
    server.terminate().success();
    std::fs::copy(home.path("old.db"), server.file()).unwrap();
    server.restart();
    let finished = client.finish();
    finished.output.lacks("is stored");
    finished.failure(1).shows(&["no longer has room", "backup"]);
}

#[test]
fn a_guest_who_resumes_first_waits_for_the_host_and_the_clocks_wait_for_both() {
    let (here, there) = (Home::new(), Home::new());
    let port = Port::reserve();
    let mut ada = here.terminal(&format!("host --plain --clock 5+3 --name Ada --listen {}", port.address));
    let link = ada.expect("paused").after("oddclusters join ");
    let mut bo = there.terminal(&format!("join {link} --plain --name Bo"));
    ada.answer("Square:", "d4");
    bo.answer("Square:", "a1");
    ada.answer("Bo plays a1.", "f6");
    bo.expect("Ada plays f6.");
    ada.leave();
    bo.expect("(reconnecting)");
    bo.leave().shows(&["Its clocks run only while its server does."]).lacks("do not wait");

    let mut ada = here.terminal("resume --plain");
    ada.answer("start the clocks in 10", "start").shows(&["(paused)"]).lacks("claim");
    ada.expect("(waiting for Bo)");
    ada.leave().lacks("The clocks go on");

    let mut bo = there.terminal("resume --plain");
    bo.expect("Waiting for the game's host").lacks("--server");
    let _ada = here.terminal("resume --plain");
    bo.expect("Square:");
}
