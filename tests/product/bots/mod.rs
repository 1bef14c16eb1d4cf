//! Programs as players, in rooms and in the arena.
//!
//! A program's descendants share the command's standard error, and `finish` waits for the end of that. So every test
//! whose script starts a `sleep` also proves that nothing is left running.

mod arena;
mod room;
mod standing;

use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

use crate::harness::{Home, Process};

/// Plays the first square marked `+`, or else `!`, and notes each state in the file `states`.
pub(crate) const FIRST_LEGAL: &str = r#"while read -r state; do
  echo "$state" >>states
  rows=${state#*\"options\":[}
  case $rows in *+*) before=${rows%%+*} ;; *) before=${rows%%!*} ;; esac
  row=0
  while [ "$before" != "${before#*,}" ]; do before=${before#*,} row=$((row + 1)); done
  echo "[$row, $((${#before} - 1))]"
done"#;

/// Scripts that fail at their first move, each with what is said of it.
const FAULTS: [(&str, &str); 9] = [
    ("read -r _; exit 3", "crashed or quit (exit status: 3)"),
    ("read -r _; kill -KILL $$", "crashed or quit (signal: 9"),
    ("read -r _; yes | tr -d '\\n'", "flooded its output"),
    ("read -r _; yes ''", "flooded its output"),
    ("read -r _; printf 'd3\\nd3\\n'; wait", "flooded its output"),
    ("read -r _; printf 'hello\\033[2J\\n'; wait", "answered nonsense: \"hello"),
    ("read -r _; echo 2,3; wait", "answered nonsense: \"2,3\""),
    ("read -r _; echo z9; wait", "answered an illegal square: z9."),
    ("read -r _; echo '[-1, 0]'; wait", "answered an illegal square: [-1, 0]."),
];

/// A home in which `sh bot.sh` starts a grandchild, and then runs this script.
pub(crate) fn home_with(script: &str) -> Home {
    let home = Home::new();
    home.write("bot.sh", format!("sleep 100 &\n{script}\n"));
    home
}

/// A GTP engine that gives these moves in turn and then resigns, and notes each command in the file `orders`.
fn engine(moves: &str) -> String {
    format!(
        r#"set -- {moves} resign
while read -r order; do
  echo "$order" >>orders
  case $order in genmove*) printf '= %s\n\n' "$1"; shift ;; *) printf '=\n\n' ;; esac
done"#
    )
}

/// Starts the command with the PATH that programs need.
pub(crate) fn spawn(home: &Home, arguments: &str) -> Process {
    Process::start(home.command(arguments).env("PATH", env::var_os("PATH").unwrap()))
}

/// Makes the named pipe `gate`, at which a script and its test can wait for each other.
fn make_gate(home: &Home) {
    assert!(Command::new("mkfifo").arg(home.path("gate")).status().unwrap().success());
}

/// Waits until the script writes to the gate.
fn meet_at_gate(home: &Home) {
    let (gate, (sender, met)) = (home.path("gate"), mpsc::channel());
    thread::spawn(move || sender.send(fs::read(gate).unwrap()));
    met.recv_timeout(Duration::from_secs(30)).expect("the script reaches the gate");
}
