//! A PostgreSQL server that exists for one test, on loopback.

use std::fs;
use std::net::SocketAddr;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use rustix::process::Signal;

use super::{Home, Port, Process};

/// An instance whose one user needs a password. It is stopped when it is dropped.
pub(crate) struct Postgres {
    process: Option<Process>,
    port: Port,
    home: Home,
}

impl Postgres {
    /// The user's password, which no output of ours may hold.
    pub(crate) const PASSWORD: &str = "swordfish";

    /// Returns once it accepts connections.
    pub(crate) fn start() -> Self {
        let mut postgres = Self { process: None, port: Port::reserve(), home: Home::new() };
        chown(postgres.home.path(""), owner(), None).unwrap();
        postgres.write("password", Self::PASSWORD);
        postgres
            .run("initdb", &["-D", "data", "-U", "games", "-A", "md5", "--pwfile=password", "-E", "UTF8", "--no-sync"]);
        postgres.restart();
        postgres
    }

    /// Restarts it with these files, given by name and text, in its data folder.
    pub(crate) fn reconfigure(&mut self, files: &[(&str, &str)]) {
        self.stop(Signal::INT);
        for (name, text) in files {
            self.write(&format!("data/{name}"), text);
        }
        self.restart();
    }

    /// Starts it again after [`stop`](Self::stop).
    pub(crate) fn restart(&mut self) {
        let (mut command, port) = (self.command("postgres"), self.address().port().to_string());
        command.args(["-D", "data", "-h", "127.0.0.1", "-p", &port, "-k", ""]);
        self.process.insert(Process::start(&mut command)).expect_error("ready to accept connections");
    }

    /// Stops it cleanly with SIGINT, or as in a crash with SIGQUIT.
    pub(crate) fn stop(&mut self, signal: Signal) {
        if let Some(process) = self.process.take() {
            process.signal(signal);
            _ = process.finish();
        }
    }

    /// Where it listens.
    pub(crate) fn address(&self) -> SocketAddr {
        self.port.address
    }

    /// What `--database` takes.
    pub(crate) fn url(&self) -> String {
        Self::url_at(&self.address().to_string())
    }

    /// The same, by way of another host and port.
    pub(crate) fn url_at(address: &str) -> String {
        format!("postgres://games:{}@{address}/postgres", Self::PASSWORD)
    }

    /// Runs SQL, and returns what it selects.
    pub(crate) fn query(&self, sql: &str) -> String {
        self.run("psql", &["--no-psqlrc", "--tuples-only", "--no-align", "--command", sql, &self.url()])
            .trim()
            .to_owned()
    }

    /// Runs one of PostgreSQL's programs to its end.
    fn run(&self, program: &str, arguments: &[&str]) -> String {
        Process::start(self.command(program).args(arguments)).finish().success().to_string()
    }

    /// One of PostgreSQL's programs: from the folder in `POSTGRES_BIN`, from where Debian keeps them, or from the PATH.
    pub(crate) fn program(name: &str) -> PathBuf {
        let chosen = std::env::var_os("POSTGRES_BIN").map(|folder| PathBuf::from(folder).join(name));
        let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let debian = versions.map(|version| version.path().join("bin").join(name)).filter(|path| path.exists()).max();
        chosen.or(debian).unwrap_or_else(|| PathBuf::from(name))
    }

    /// One of PostgreSQL's programs, as the server's user and in its folder.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(Self::program(program));
        command.current_dir(self.home.path("")).env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        owner().into_iter().for_each(|user| _ = command.uid(user));
        command
    }

    /// Writes a file that only the server's user can read.
    fn write(&self, name: &str, text: &str) {
        self.home.write(name, text);
        fs::set_permissions(self.home.path(name), fs::Permissions::from_mode(0o600)).unwrap();
        chown(self.home.path(name), owner(), None).unwrap();
    }
}

impl Drop for Postgres {
    /// Lets it end its own children, and free its shared memory.
    fn drop(&mut self) {
        self.stop(Signal::QUIT);
    }
}

/// PostgreSQL and PgBouncer refuse to run as root, so then they run as `nobody`.
pub(super) fn owner() -> Option<u32> {
    rustix::process::geteuid().is_root().then_some(65_534)
}
