//! The config file, and what beats it.

use crate::harness::{Home, Process, Server};

/// A home whose config file, in its usual place, holds this.
fn configured(text: &str) -> Home {
    let home = Home::new();
    home.write(".config/oddclusters/config.toml", text);
    home
}

#[test]
fn flags_beat_the_environment_which_beats_the_file() {
    let home = configured("name = 'File'\n");
    home.write("other.toml", "\u{feff}name = 'Other'\r\n");
    for (flags, variable, name) in [
        ("", "", "File"),
        ("--config other.toml", "", "Other"),
        ("", "Variable", "Variable"),
        ("--name Flag", "Variable", "Flag"),
    ] {
        let player = Process::start(home.command(&format!("play {flags}")).env("ODDCLUSTERS_NAME", variable));
        player.finish().success().shows(&[&format!("Player 1: {name} (you)")]);
    }
}

#[test]
fn the_files_server_takes_new_rooms_and_yields_to_the_one_that_a_room_remembers() {
    let (server, home) = (Server::start(), configured(""));
    let private = home.run("play", &[]).success().room();
    home.write(".config/oddclusters/config.toml", format!("server = '{}'", server.url()));
    assert_eq!(server.state(&home.run("play", &[]).success().room())["status"], "playing");
    assert_eq!(home.run(&format!("resume {private}"), &[]).success().room(), private);
}

#[test]
fn a_bad_file_stops_a_client_with_its_line_and_no_server() {
    let home = configured("name = 'Ada'\ntheme = 'pink'\n");
    home.run("play", &[]).failure(1).shows(&["config.toml, line 2", "auto, dark or light"]);
    home.spawn("serve --listen 127.0.0.1:0").expect("listening on");
}
