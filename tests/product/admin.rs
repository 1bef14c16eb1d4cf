//! `admin`: backups, checks, copies and deletions.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::harness::{Finished, Home, Postgres, Server, plan, workload};

/// Runs a job on a database.
pub(crate) fn admin(database: &str, job: &str) -> Finished {
    Home::new().run(&format!("admin {job} --database {database}"), &[])
}

/// The welcome to a room in which one move has been made, and which is then resigned or not.
fn played(server: &Server, is_over: bool) -> Value {
    let mut ada = server.connect();
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
    let welcome = ada.expect("welcome");
    ada.play(&json!(0), [3, 3]);
    ada.next_state();
    if is_over {
        ada.send(json!({"type": "resign"}));
        ada.next_state();
    }
    welcome
}

/// The state that a welcome's token opens on a server.
fn resumed(server: &Server, welcome: &Value) -> Value {
    server.welcome(json!({"type": "resume", "room": welcome["room"], "token": welcome["token"]}))["state"].take()
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_backup_of_a_busy_server_is_whole_and_private_and_can_be_served() {
    let (server, home) = (Server::start(), Home::new());
    let (welcome, mut workload) = (played(&server, false), workload(plan(&[server.address()]), 10).await);
    let backup = home.path("backup.db").display().to_string();
    admin(&server.file(), &format!("backup {backup}")).success().shows(&["Backed up to"]);
    admin(&server.file(), &format!("backup {backup}")).failure(1).shows(&["exists already"]);
    workload.advance(1).await.unwrap();
    assert_eq!(workload.verify().await.unwrap().refusals, 0);
    drop(server);
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 1, "the backup is one file");
    assert_eq!(home.path("backup.db").metadata().unwrap().permissions().mode() & 0o077, 0);
    admin(&backup, "check").success().shows(&["none is damaged"]);
    let restored = Server::start_on(&backup, "");
    assert_eq!(resumed(&restored, &welcome)["last_move"], json!([3, 3]));
    played(&restored, true);
}

#[test]
fn a_database_that_is_missing_or_foreign_is_left_as_it_is() {
    let home = Home::new();
    home.write("notes.txt", "milk\n");
    for job in ["check", "backup copy.db", "prune --days 1", "delete K7QM-2XPD"] {
        home.run(&format!("admin {job}"), &[]).failure(1).shows(&["There is no database", "rooms.db"]);
        home.run(&format!("admin --database notes.txt {job}"), &[]).failure(1).shows(&["not an Odd Clusters database"]);
    }
    assert_eq!((std::fs::read_dir(home.path("")).unwrap().count(), home.read("notes.txt")), (1, "milk\n".into()));
}

#[test]
fn a_check_names_each_damaged_room_and_such_a_room_can_be_deleted() {
    let mut server = Server::start();
    let rooms = [(); 3].map(|()| played(&server, false)["room"].as_str().unwrap().to_owned());
    server.terminate().success();
    let damage = "DELETE FROM log WHERE id = 1; UPDATE log SET entries = '[{\"moved\":[9,9]}]' WHERE id = 4";
    rusqlite::Connection::open(server.file()).unwrap().execute_batch(damage).unwrap();
    let checked = admin(&server.file(), "check");
    checked.output.shows(&[&rooms[0]]).shows(&[&rooms[1]]).lacks(&rooms[2]);
    checked.failure(1).shows(&["Checked 3 rooms: 2 damaged"]);
    for room in &rooms[..2] {
        admin(&server.file(), &format!("delete {room}")).success().shows(&["damaged"]);
    }
    admin(&server.file(), "check").success().shows(&["Checked 1 room: none"]);
}

#[test]
fn a_check_does_not_take_a_room_from_a_newer_version_for_a_damaged_one() {
    let mut server = Server::start();
    let room = played(&server, false)["room"].as_str().unwrap().to_owned();
    server.terminate().success();
    let rewrite = r#"UPDATE log SET entries = '[{"teleported":[0,0]}]' WHERE seq = 2"#;
    rusqlite::Connection::open(server.file()).unwrap().execute_batch(rewrite).unwrap();
    let checked = admin(&server.file(), "check");
    checked.output.shows(&[&room, "a newer Odd Clusters", "teleported"]).lacks("damaged");
    checked.failure(1).shows(&["Checked 1 room: 1 written by a newer"]).lacks("damaged");
}

/// A closed database of the first format, with six rooms, in this folder.
pub(crate) fn first_format(home: &Home) -> String {
    let file = home.path("old games?.db");
    let script = concat!("PRAGMA journal_mode = WAL;", include_str!("../../server/src/tests/format-1.sql"));
    rusqlite::Connection::open(&file).unwrap().execute_batch(script).unwrap();
    shell_words::quote(&file.display().to_string()).into()
}

#[test]
fn a_check_or_a_dry_run_leaves_an_older_read_only_backup_as_it_is() {
    let home = Home::new();
    let (database, file) = (first_format(&home), home.path("old games?.db"));
    let before = std::fs::read(&file).unwrap();
    for mode in [0o600, 0o400] {
        std::fs::set_permissions(&file, PermissionsExt::from_mode(mode)).unwrap();
        admin(&database, "check").success().shows(&["Checked 6 rooms: none is damaged."]);
        admin(&database, "prune --days 0 --dry-run").success().shows(&["Would delete"]);
        admin(&database, "delete B0GJ-ADRA --dry-run").success().shows(&["waiting for a player"]);
        admin(&database, "backup copy.db").success();
        assert!(std::fs::read(&file).unwrap() == before, "the file changed");
        assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 1, "nothing is left beside it");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_copy_leaves_an_older_file_as_it_is_and_its_unjoined_room_can_still_expire() {
    let (home, postgres) = (Home::new(), Postgres::start());
    let (database, file) = (first_format(&home), home.path("old games?.db"));
    let before = std::fs::read(&file).unwrap();
    admin(&database, &format!("copy {}", postgres.url())).success().shows(&["Copied 6 rooms."]);
    assert!(std::fs::read(&file).unwrap() == before, "the file changed");
    assert_eq!(postgres.query("SELECT count(unjoined_at) FROM oddclusters.rooms"), "1");
}

/// Deletes and prunes on a database that is being served.
fn delete_and_prune(database: &str) {
    let mut server = Server::start_on(database, "");
    let [live, over, open] = [false, true, true].map(|is_over| played(&server, is_over));
    let id = |welcome: &Value| welcome["room"].as_str().unwrap().to_owned();
    server.terminate().success();
    server.restart();
    let mut watchers = [&live, &open].map(|welcome| {
        let mut watcher = server.connect();
        watcher.send(json!({"type": "watch", "room": welcome["room"]}));
        watcher.expect("welcome");
        watcher
    });
    let kept = || [&live, &over, &open].map(|it| server.get(&format!("/api/v1/rooms/{}", id(it))).status == 200);

    admin(database, "prune --days 1").success().shows(&["Deleted 0 finished games."]);
    admin(database, "prune --days 0 --dry-run").success().shows(&[&id(&over), "Would delete 1 finished game."]);
    admin(database, &format!("delete {} --dry-run", id(&live).to_lowercase()))
        .success()
        .shows(&["Would delete room", "Odd Clusters, 1 move, being played."]);
    assert_eq!(kept(), [true; 3]);
    admin(database, "prune --days 0").success().shows(&[&id(&over), "Deleted 1 finished game."]);
    admin(database, &format!("delete {}", id(&live))).success();
    assert_eq!(watchers[0].expect("error")["code"], "unknown_room");
    assert_eq!(kept(), [false, false, true]);
    admin(database, &format!("delete {}", id(&live))).failure(1).shows(&["has no room"]);
}

#[test]
fn a_deleted_room_is_listed_as_gone_and_resume_passes_over_it() {
    let (server, home) = (Server::start(), Home::new());
    let [kept, deleted] = [(); 2].map(|()| home.run(&format!("play --server {}", server.url()), &[]).success().room());
    admin(&server.file(), &format!("delete {deleted}")).success();
    home.run("rooms", &[]).success().shows(&[&deleted, "the room is gone", &kept]).lacks("not answering");
    assert_eq!(home.run("resume", &[]).success().room(), kept);
}

#[test]
fn a_backup_or_a_copy_to_the_wrong_place_says_what_to_do() {
    let server = Server::start();
    admin(&server.file(), "backup nowhere/copy.db").failure(1).shows(&["its folder does not exist"]);
    admin(&server.file(), "copy copy.db").failure(1).shows(&["admin backup"]);
}

#[test]
fn deleting_and_pruning_on_sqlite() {
    let home = Home::new();
    delete_and_prune(&home.path("rooms.db").display().to_string());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn deleting_and_pruning_on_postgres() {
    delete_and_prune(&Postgres::start().url());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_copy_to_postgres_keeps_every_room_token_and_clock() {
    let (mut server, postgres) = (Server::start(), Postgres::start());
    let (welcomes, mut ada) = ([false, true].map(|is_over| played(&server, is_over)), server.connect());
    let clock = json!({"initial_ms": 5_000, "increment_ms": 0});
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local", "clock": clock}));
    let (timed, states) = (ada.expect("welcome"), welcomes.each_ref().map(|it| resumed(&server, it)));
    (0..2).for_each(|step| ada.play(&json!(step), [step, step]));
    ada.until("/state/moves", json!(2));
    let copy = format!("copy {}", postgres.url());
    admin(&server.file(), &copy).failure(1).shows(&["A server is using the SQLite file", "Nothing was copied."]);
    server.terminate().success();
    // The server has been down for an hour, as far as the clock can tell.
    let file = rusqlite::Connection::open(server.file()).unwrap();
    file.execute("UPDATE uptime SET alive_at = alive_at - 3600000, downtime = 7", []).unwrap();
    admin(&server.file(), &copy).success().shows(&["Copied 3 rooms."]);
    admin(&server.file(), &copy).failure(1).shows(&["has rooms already"]).lacks(Postgres::PASSWORD);
    assert_eq!(postgres.query("SELECT downtime FROM oddclusters.uptime"), "7");
    admin(&postgres.url(), "check").success().shows(&["Checked 3 rooms: none"]);
    admin(&postgres.url(), "backup x.db").failure(1).shows(&["pg_dump"]);

    let node = Server::start_on(&postgres.url(), "");
    assert_eq!(welcomes.each_ref().map(|it| resumed(&node, it)), states);
    assert!(resumed(&node, &timed)["clock"]["hold_ms"].as_u64().unwrap() > 0);
    let again = json!({"type": "create", "game": "odd-clusters", "opponent": "local", "token": timed["token"]});
    assert_eq!(node.welcome(again)["room"], timed["room"]);
}
