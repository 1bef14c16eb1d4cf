//! Each limit refuses quickly and says why, and a game beside it goes on.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::harness::{Home, Server, Socket};

/// The code of the refusal that a message gets on a new socket.
fn refusal(server: &Server, message: Value) -> Value {
    let mut socket = server.connect();
    socket.send(message);
    socket.expect("error")["code"].take()
}

/// A socket, once the server has noticed that an earlier connection has closed.
fn connect_when_there_is_room(server: &Server) -> Socket {
    (0..100_000).find_map(|_| Socket::connect(server.address(), None).ok()).unwrap()
}

#[test]
fn a_classroom_behind_one_address_meets_no_limit() {
    let server = Server::start_limited("");
    let _browsers: Vec<_> = (0..60 * 6).map(|_| TcpStream::connect(server.address()).unwrap()).collect();
    let seated = (0..60).map(|typo| {
        assert_eq!(server.get(&format!("/api/v1/rooms/{typo:08}")).status, 404);
        assert_eq!(refusal(&server, json!({"type": "join", "room": format!("{typo:08}")})), "unknown_room");
        let (pupil, room) = server.open_room();
        (0..10).for_each(|_| assert_eq!(server.state(&room)["status"], "waiting"));
        pupil
    });
    assert_eq!(seated.collect::<Vec<_>>().len(), 60);
}

#[test]
fn one_connection_too_many_is_told_why_and_gets_in_once_another_closes() {
    for (options, status, why) in [
        ("--max-connections 2", 503, "all the connections it can hold"),
        ("--max-address-connections 2", 429, "Your address has 2 connections"),
    ] {
        let server = Server::start_limited(options);
        let [_staying, leaving] = [server.connect(), server.connect()];
        assert_eq!(Socket::connect(server.address(), None).err(), Some(status));
        Home::new().run(&format!("play --server {}", server.url()), &[]).failure(1).shows(&[why]);
        drop(leaving);
        connect_when_there_is_room(&server);
    }
}

#[test]
fn wrong_guesses_of_every_kind_share_one_limit_and_seated_players_play_on() {
    let server = Server::start_limited("--guesses-per-hour 4 --key sesame");
    let mut ada = server.connect();
    let create = json!({"type": "create", "game": "odd-clusters", "opponent": "local"});
    ada.send(json!({"type": "key", "key": "sesame"}));
    ada.send(&create);
    let welcome = ada.expect("welcome");
    let (room, token, stranger) = (&welcome["room"], &welcome["token"], "6f1c2a9e-3b7d-4c58-9a10-2e4f6b8d0c13");
    let path = format!("/api/v1/rooms/{}", room.as_str().unwrap());
    (0..10).for_each(|_| assert_eq!(server.get(&path).status, 200));

    assert_eq!(server.get("/api/v1/rooms/0000-0000/record").status, 404);
    assert_eq!(refusal(&server, json!({"type": "resume", "room": room, "token": stranger})), "bad_token");
    assert_eq!(refusal(&server, json!({"type": "redeem", "room": room, "code": "0000-0000"})), "bad_code");
    let mut guesser = server.connect();
    guesser.send(json!({"type": "key", "key": "barley"}));
    for code in ["bad_key", "rate_limited"] {
        guesser.send(&create);
        assert_eq!(guesser.expect("error")["code"], code);
    }

    // Nothing tells a right ID from a wrong one any more.
    assert_eq!([&path, "/api/v1/rooms/0000-0000"].map(|path| server.get(path).status), [429; 2]);
    for room in [room, &json!("0000-0000")] {
        for kind in ["join", "watch", "resume"] {
            assert_eq!(refusal(&server, json!({"type": kind, "room": room, "token": stranger})), "rate_limited");
        }
    }
    server.welcome(json!({"type": "resume", "room": room, "token": token}));
    ada.play(&json!(0), [0, 0]);
    assert_eq!(ada.next_state()["moves"], 1);
}

#[test]
fn forwarded_addresses_count_apart_only_behind_a_trusted_proxy() {
    for (options, expected) in [
        ("--guesses-per-hour 1 --trusted-proxy 192.0.2.0/24,127.0.0.1", [404, 429, 404, 404, 429]),
        ("--guesses-per-hour 1 --trusted-proxy 192.0.2.0/24", [404, 429, 429, 429, 429]),
    ] {
        let server = Server::start_limited(options);
        let senders = ["198.51.100.1", "203.0.113.9, 198.51.100.1", "198.51.100.2", "2001:db8::1", "2001:db8::2"];
        let guess = |from| server.ask("GET", "/api/v1/rooms/0000-0000", &[("X-Forwarded-For", from)], b"").status;
        assert_eq!(senders.map(guess), expected, "{options}");
    }
}

#[test]
fn a_request_through_a_proxy_counts_as_a_connection_while_it_lasts() {
    let server = Server::start_limited("--max-address-connections 1 --trusted-proxy 127.0.0.1");
    let status = |from| server.ask("GET", "/healthz", &[("X-Forwarded-For", from)], b"").status;
    let mut upload = TcpStream::connect(server.address()).unwrap();
    let headers = "Host: x\r\nX-Forwarded-For: 198.51.100.1\r\nContent-Length: 1\r\nExpect: 100-continue";
    write!(upload, "POST /api/v1/records HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
    upload.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    assert_eq!(["198.51.100.1", "198.51.100.2"].map(status), [429, 200]);
    upload.write_all(b"x").unwrap();
    upload.read_exact(&mut [0]).unwrap();
    assert_eq!(status("198.51.100.1"), 200);
}

#[test]
fn rooms_are_counted_however_they_are_made() {
    let server = Server::start_limited("--rooms-per-hour 2");
    server.welcome(json!({"type": "quick", "game": "othello-8"}));
    let (mut ada, create) = (server.connect(), json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
    ada.send(&create);
    ada.expect("welcome");
    ada.send(json!({"type": "resign"}));
    ada.next_state();
    for request in [json!({"type": "offer", "what": "rematch"}), create] {
        ada.send(request);
        let error = ada.expect("error");
        assert_eq!(error["code"], "rate_limited");
        assert!(error["message"].as_str().unwrap().contains("too many rooms. Try again in"), "{error}");
    }
}

#[test]
fn a_flood_is_refused_but_a_hasty_move_is_played() {
    let server = Server::start_limited("--messages-per-second 10");
    let mut ada = server.connect();
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
    ada.expect("welcome");
    // A long message counts as many, so the limit is met however slow this machine is.
    let long = json!({"type": "ping", "padding": "x".repeat(500_000)}).to_string();
    let mut answers = (0..100).map(|_| (ada.send(&long), ada.receive().unwrap()).1);
    assert_eq!(answers.find(|answer| answer["type"] != "pong").unwrap()["code"], "rate_limited");
    ada.play(&json!(0), [0, 0]);
    assert_eq!(ada.next_state()["moves"], 1);
}

#[test]
fn a_full_gallery_takes_no_more_watchers_but_still_its_players() {
    let server = Server::start_with("--max-watchers 1");
    let ((_ada, room), mut watcher) = (server.open_room(), server.connect());
    watcher.send(json!({"type": "watch", "room": room}));
    watcher.expect("welcome");
    assert_eq!(refusal(&server, json!({"type": "watch", "room": room})), "rate_limited");
    server.welcome(json!({"type": "join", "room": room}));
}

#[test]
fn sizes_can_be_lowered() {
    let server = Server::start_with("--max-message-bytes 4096 --max-record-bytes 30");
    let record = "[Game \"odd-clusters\"]\n\n1. d4 e5 2. d5";
    assert_eq!(refusal(&server, json!({"type": "create", "record": record})), "bad_record");
    server.welcome(json!({"type": "create", "record": record[..28]}));
    assert_eq!(server.post("/api/v1/records", record).status, 200);
    assert_eq!(server.ask("POST", "/api/v1/records", &[("Content-Length", "4097")], b"").status, 413);
    let mut socket = server.connect();
    socket.send(" ".repeat(4097));
    assert!(matches!(socket.receive(), Err(Some(1009) | None)));
}

#[test]
fn unfinished_headers_and_a_socket_in_no_room_are_dropped() {
    let server = Server::start_with("--header-seconds 2 --entry-seconds 2");
    let ((mut ada, _), mut idler) = (server.open_room(), server.connect());
    let mut stalled = TcpStream::connect(server.address()).unwrap();
    stalled.write_all(b"GET /healthz HTTP/1.1\r\nHost: x").unwrap();
    assert_eq!(idler.receive(), Err(Some(1008)));
    stalled.set_read_timeout(Some(std::time::Duration::from_secs(30))).unwrap();
    assert_eq!(stalled.read(&mut [0]).unwrap(), 0);
    ada.send(json!({"type": "ping"}));
    ada.expect("pong");
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_files_is_survived() {
    use rustix::process::{Resource, Rlimit, getrlimit, prlimit};
    let mut server = Server::start();
    let (mut ada, room) = server.open_room();
    let few = Rlimit { current: Some(0), ..getrlimit(Resource::Nofile) };
    let plenty = prlimit(Some(server.pid()), Resource::Nofile, few).unwrap();
    let _waiting = TcpStream::connect(server.address()).unwrap();
    server.expect_log("a connection could not be accepted");
    ada.send(json!({"type": "chat", "text": "Still here"}));
    ada.next_state();
    prlimit(Some(server.pid()), Resource::Nofile, plenty).unwrap();
    server.welcome(json!({"type": "join", "room": room}));
}

#[test]
fn the_limit_on_open_files_is_raised_and_caps_the_connections() {
    let home = Home::new();
    let mut shell = std::process::Command::new("/bin/sh");
    let script = r#"ulimit -Sn 64 && ulimit -Hn 1000 && exec "$0" serve --listen :0 --database "$1""#;
    shell.args(["-c", script, env!("CARGO_BIN_EXE_oddclusters")]).arg(home.path("rooms.db")).env_clear();
    let mut server = crate::harness::Process::start(shell.stdout(Stdio::null()).stderr(Stdio::piped()));
    server.expect_error("max_connections=744");
}

#[test]
fn a_limit_that_makes_no_sense_is_wrong_usage() {
    for (option, why) in [("--header-seconds 61", "1..=60"), ("--trusted-proxy proxy", "as in 127.0.0.1")] {
        Home::new().run(&format!("serve {option}"), &[]).failure(2).shows(&[why]);
    }
}

#[test]
fn right_ids_are_never_guesses_however_many_come_at_once_or_are_abandoned() {
    let server = Server::start_limited("--guesses-per-hour 1");
    let (_ada, room) = server.open_room();
    for _ in 0..20 {
        let mut abandoned = TcpStream::connect(server.address()).unwrap();
        write!(abandoned, "GET /api/v1/rooms/{room}/record HTTP/1.1\r\nHost: x\r\n\r\n").unwrap();
    }
    let mut class: Vec<_> = (0..100).map(|_| server.connect()).collect();
    class.iter_mut().for_each(|pupil| pupil.send(json!({"type": "watch", "room": room})));
    class.iter_mut().for_each(|pupil| _ = pupil.expect("welcome"));
}

#[test]
fn a_large_saved_game_counts_as_several_rooms() {
    let server = Server::start_limited("--rooms-per-hour 5");
    let create =
        |bytes| json!({"type": "create", "record": format!("[Game \"odd-clusters\"] {{{}}} a1", "x".repeat(bytes))});
    server.welcome(create(200_000));
    assert_eq!(refusal(&server, create(70_000)), "rate_limited");
    server.welcome(create(10));
}

#[test]
fn sockets_give_back_their_turns_after_large_messages_and_lose_nothing_that_followed() {
    let server = Server::start();
    let large = json!({"type": "ping", "padding": "x".repeat(40_000)});
    // That is more than may be received at a time, so each must have freed its memory for the last to be read.
    let mut sockets: Vec<_> = (0..40).map(|_| server.connect()).collect();
    for socket in &mut sockets {
        [&large, &json!({"type": "ping"}), &large].into_iter().for_each(|message| socket.send(message));
        (0..3).for_each(|_| _ = socket.expect("pong"));
    }
}

#[test]
fn one_address_that_uploads_slowly_holds_up_no_other() {
    let server = Server::start_limited("--trusted-proxy 127.0.0.1");
    let stall = |_| {
        let mut upload = TcpStream::connect(server.address()).unwrap();
        let headers = "Host: x\r\nX-Forwarded-For: 198.51.100.1\r\nContent-Length: 1000000";
        write!(upload, "POST /api/v1/records HTTP/1.1\r\n{headers}\r\n\r\nf5").unwrap();
        upload
    };
    let _stalled: Vec<_> = (0..100).map(stall).collect();
    let file = format!("[Game \"odd-clusters\"] {{{}}} a1", "x".repeat(100_000));
    let headers = [("X-Forwarded-For", "198.51.100.2"), ("Content-Length", &file.len().to_string())];
    assert_eq!(server.ask("POST", "/api/v1/records", &headers, file.as_bytes()).status, 200);
}
