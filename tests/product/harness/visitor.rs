//! Somebody who has nothing but OpenSSH's client.

use std::net::SocketAddr;
use std::process::{Command, Stdio};

use super::process::Finished;
use super::{Home, Process, Screen};

/// A machine with its own key, or with none, which trusts the first host key that it is shown and no other.
pub(crate) struct Visitor {
    pub(crate) home: Home,
    /// Where it connects.
    pub(crate) server: SocketAddr,
    /// The name that it logs in with.
    pub(crate) user: String,
}

impl Visitor {
    /// One with no key.
    pub(crate) fn keyless(server: SocketAddr) -> Self {
        Self { home: Home::new(), server, user: "someone".to_owned() }
    }

    /// One with a new Ed25519 key.
    pub(crate) fn new(server: SocketAddr) -> Self {
        Self::with_key(server, "ed25519")
    }

    /// One with a new key of a kind that `ssh-keygen -t` takes.
    pub(crate) fn with_key(server: SocketAddr, kind: &str) -> Self {
        let visitor = Self::keyless(server);
        let mut keygen = Command::new("ssh-keygen");
        keygen.args(["-q", "-N", "", "-t", kind, "-f"]).arg(visitor.home.path("key"));
        assert!(keygen.status().expect("the tests need OpenSSH's client").success());
        visitor
    }

    /// `ssh` with these options and these words after the host. It reads no settings and asks no agent.
    pub(crate) fn command(&self, options: &str, words: &str) -> Command {
        const SETTINGS: &str = "-F /dev/null -i key -o IdentitiesOnly=yes -o IdentityAgent=none -o LogLevel=ERROR \
            -o UserKnownHostsFile=known -o StrictHostKeyChecking=accept-new -o HostKeyAlias=games";
        let mut command = Command::new("ssh");
        command.args(shell_words::split(&format!("{options} {SETTINGS}")).unwrap()).current_dir(self.home.path(""));
        command.args(["-p", &self.server.port().to_string(), "-l", &self.user, "--", &self.server.ip().to_string()]);
        command.args((!words.is_empty()).then_some(words)).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Starts a command with no terminal.
    pub(crate) fn spawn(&self, words: &str) -> Process {
        Process::start(&mut self.command("-T", words))
    }

    /// Runs a command with no terminal to its end, with these lines as all of its input.
    #[track_caller]
    pub(crate) fn run(&self, words: &str, lines: &[&str]) -> Finished {
        let mut process = self.spawn(words);
        lines.iter().for_each(|line| process.type_line(line));
        process.finish()
    }

    /// Starts a command at a terminal whose screen is drawn.
    pub(crate) fn screen(&self, words: &str) -> Screen {
        Screen::start(&self.command("-t", words))
    }
}
