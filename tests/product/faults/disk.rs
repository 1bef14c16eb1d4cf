//! A disk that refuses writes, and the order of writes, syncs and sends.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::net::SocketAddr;
use std::process::{Command, Stdio};

use oddclusters_load::Workload;
use rustix::process::{Resource, Rlimit, Signal, getrlimit, prlimit};
use serde_json::json;

use crate::harness::{Home, PROGRAM, Port, Process, Server, Socket, http, plan, workload};

/// Has the disk fail under a workload until every room has been refused, and then mends it.
async fn outlast(address: SocketAddr, break_disk: impl FnOnce(), mend_disk: impl FnOnce()) {
    let mut ada = Socket::connect(address, None).unwrap();
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
    let (room, mut workload): (_, Workload) =
        (ada.expect("welcome")["room"].take(), workload(plan(&[address]), 10).await);
    break_disk();
    workload.until_each(|before, now| now.refusals > before.refusals + 1).await.unwrap();
    ada.play(&json!(0), [0, 0]);
    assert_eq!(ada.expect("error")["code"], "unavailable");
    assert_eq!(http::ask(address, "GET", "/readyz", &[], b"").status, 503);
    let mut watcher = Socket::connect(address, None).unwrap();
    watcher.send(json!({"type": "watch", "room": room}));
    assert_eq!(watcher.expect("welcome")["state"]["moves"], 0, "reading goes on");
    mend_disk();
    assert_eq!(http::ask(address, "GET", "/readyz", &[], b"").status, 200);
    ada.play(&json!(0), [1, 1]);
    assert_eq!(watcher.next_state()["last_move"], json!([1, 1]));
    workload.advance(3).await.unwrap();
    assert_eq!(workload.verify().await.unwrap().drops, 0);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_failing_write_is_refused_and_play_resumes() {
    let server = Server::start();
    let limit = |current| {
        prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current, ..getrlimit(Resource::Fsize) }).unwrap();
    };
    outlast(server.address(), || limit(Some(0)), || limit(getrlimit(Resource::Fsize).current)).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "needs unshare, and the right to mount a tmpfs in a namespace"]
async fn a_full_disk_is_refused_and_play_resumes_when_space_returns() {
    let (home, port, mut unshare) = (Home::new(), Port::reserve(), Command::new("unshare"));
    let script =
        r#"mount -t tmpfs -o size=16m tmpfs "$1" && cd "$1" && exec "$0" serve --database rooms.db --listen "$2""#;
    unshare.args(["--map-root-user", "--mount", "sh", "-c", script, PROGRAM]).arg(home.path(""));
    let mut server = serve(unshare.arg(port.address.to_string()));
    let filler = format!("/proc/{}/cwd/filler", server.pid());
    let fill = || {
        let mut file = File::create(&filler).unwrap();
        while file.write_all(&[1; 4096]).is_ok() {}
    };
    outlast(port.address, fill, || fs::remove_file(&filler).unwrap()).await;
    server.expect_error("disk is full");
}

/// Runs a command in a folder that is a file system of its own, with a copy of a database, after a shell's command.
fn on_own_disk(database: &str, preparation: &str, arguments: &str) -> (Home, Command) {
    let (home, mut unshare) = (Home::new(), Command::new("unshare"));
    let mount = r#"mount -t tmpfs -o size=4m tmpfs "$1" && cd "$1" && cp "$2" rooms.db"#;
    let script = format!(r#"{mount} && {preparation} && exec "$0" {arguments} --database rooms.db"#);
    unshare.args(["--map-root-user", "--mount", "sh", "-c", &script, PROGRAM]).arg(home.path("")).arg(database);
    unshare.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    (home, unshare)
}

#[test]
#[ignore = "needs unshare, and the right to mount a tmpfs in a namespace"]
fn a_database_that_cannot_be_written_can_be_checked_and_the_rest_name_the_cause() {
    let mut server = Server::start();
    server.open_room();
    server.terminate().success();
    let (fill, freeze) = ("! cat /dev/zero > filler 2> /dev/null", r#"mount -o remount,bind,ro "$1""#);
    for (preparation, cause) in [(fill, "its disk is full"), (freeze, "it is read-only")] {
        let run = |arguments| {
            let (_home, mut command) = on_own_disk(&server.file(), preparation, arguments);
            Process::start(&mut command).finish()
        };
        run("admin check").success().shows(&["Checked 1 room: none is damaged."]);
        run("admin prune --days 1 --dry-run").success().shows(&["Would delete 0"]);
        run("admin prune --days 1").failure(1).shows(&[cause]);
        run("serve --listen 127.0.0.1:0").failure(1).shows(&[cause]);
    }
}

#[test]
#[ignore = "needs unshare, and the right to mount a tmpfs in a namespace"]
fn a_server_on_a_full_disk_is_not_ready_even_before_a_move_has_failed() {
    let port = Port::reserve();
    let (_home, mut command) = on_own_disk("/dev/null", "true", &format!("serve --listen {}", port.address));
    let mut server = serve(&mut command);
    let readiness = || http::ask(port.address, "GET", "/readyz", &[], b"").status;
    assert_eq!(readiness(), 200);
    let filler = format!("/proc/{}/cwd/filler", server.pid());
    assert!(fs::write(&filler, vec![1; 8 << 20]).is_err());
    assert_eq!(readiness(), 503);
    server.expect_error("disk is full");
    fs::remove_file(filler).unwrap();
    assert_eq!(readiness(), 200);
}

#[test]
#[ignore = "needs strace"]
fn every_move_is_written_and_synced_before_it_is_sent() {
    let (home, port, mut strace) = (Home::new(), Port::reserve(), Command::new("strace"));
    strace.args(["--daemonize", "--follow-forks", "--decode-fds=path", "--string-limit=5000", "--output=/dev/stderr"]);
    strace.args(["--trace=pwrite64,fsync,fdatasync,write,writev,sendto,sendmsg", PROGRAM, "serve", "--database"]);
    let server = serve(strace.arg(home.path("rooms.db")).args(["--listen", &port.address.to_string()]));
    let mut rooms = [(); 8].map(|()| Socket::connect(port.address, None).unwrap());
    for room in &mut rooms {
        room.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
        room.expect("welcome");
    }
    // Each room fills a row of its own, so a square names a move.
    for column in 0..8 {
        rooms.iter_mut().enumerate().for_each(|(row, room)| room.play(&json!(column), [row, column]));
        rooms.iter_mut().for_each(|room| _ = room.next_state());
    }
    server.signal(Signal::TERM);
    let trace = server.finish().errors.replace('\\', "");
    let (lines, syncs) = (trace.lines().collect::<Vec<_>>(), syncs_of_the_log(&trace));
    for square in (0..64).map(|square| format!("[{},{}]", square / 8, square % 8)) {
        let first = |place: &str, text: String| lines.iter().position(|it| it.contains(place) && it.contains(&text));
        let written = first("rooms.db-wal>", format!(r#""moved":{square}"#)).expect("the move is written");
        let sent = first("<socket:", format!(r#""square":{square}"#)).expect("the move is sent");
        assert!(syncs.iter().any(|&(began, ended)| written < began && ended < sent), "{square} was sent too early");
    }
}

/// The lines of a trace at which each successful sync of the write-ahead log begins and ends.
fn syncs_of_the_log(trace: &str) -> Vec<(usize, usize)> {
    let (mut begun, mut syncs) = (HashMap::new(), Vec::new());
    for (number, line) in trace.lines().enumerate() {
        let thread = line.split(' ').next();
        if line.contains("sync(") && line.contains("rooms.db-wal>") {
            begun.insert(thread, number);
        }
        if !line.ends_with("<unfinished ...>") {
            syncs.extend(begun.remove(&thread).filter(|_| line.ends_with("= 0")).map(|began| (began, number)));
        }
    }
    syncs
}

/// Starts a command that becomes a server.
fn serve(command: &mut Command) -> Process {
    let mut server =
        Process::start(command.env("ODDCLUSTERS_RATE_LIMITS", "off").stdout(Stdio::piped()).stderr(Stdio::piped()));
    server.expect("listening on");
    server
}
