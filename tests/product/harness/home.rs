//! One player's machine: a temporary folder, and an environment with nothing of the developer's in it.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::process::Finished;
use super::{PROGRAM, Process, Screen, Server, Terminal, Text};

/// The working folder of the commands that it runs. Their data directory is `data` inside it.
pub(crate) struct Home(TempDir);

impl Home {
    /// The password of every player who signs up through a `Home`.
    pub(crate) const PASSWORD: &str = "correct horse";

    /// An empty folder.
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// The command with these arguments, which are split as a shell splits them, and with its three streams piped.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_clear().env("HOME", self.0.path()).env("ODDCLUSTERS_DATA_DIR", self.path("data"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the command to its end, with these lines as all of its input.
    #[track_caller]
    pub(crate) fn run(&self, arguments: &str, lines: &[&str]) -> Finished {
        let mut process = self.spawn(arguments);
        lines.iter().for_each(|line| process.type_line(line));
        process.finish()
    }

    /// Starts the command on pipes.
    pub(crate) fn spawn(&self, arguments: &str) -> Process {
        Process::start(&mut self.command(arguments))
    }

    /// Starts the command at a terminal.
    pub(crate) fn terminal(&self, arguments: &str) -> Terminal {
        Terminal::start(&self.command(arguments))
    }

    /// Starts the command at a terminal whose screen is drawn.
    pub(crate) fn screen(&self, arguments: &str) -> Screen {
        Screen::start(&self.command(arguments))
    }

    /// A machine on which a new player of this name is signed in to a server. `options` go to `login`.
    #[track_caller]
    pub(crate) fn signed_up(server: &Server, name: &str, options: &str) -> Self {
        let home = Self::new();
        home.sign_in(server, &format!("{name} --sign-up {options}"));
        home
    }

    /// Runs `login` with these arguments and the tests' password.
    #[track_caller]
    pub(crate) fn sign_in(&self, server: &Server, arguments: &str) -> Text {
        self.run(&format!("login {arguments} --server {}", server.url()), &[Self::PASSWORD]).success()
    }

    /// Where a file of this name is.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and makes its folder if need be.
    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// A file's text.
    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The files that hold this player's tokens.
    pub(crate) fn seat_files(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.path("data/seats")).into_iter().flatten().map(|entry| entry.unwrap().path());
        files.filter(|file| file.extension() == Some("json".as_ref())).collect()
    }
}
