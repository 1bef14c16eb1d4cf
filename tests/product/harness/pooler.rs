//! A PgBouncer that exists for one test, on loopback.

use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use super::postgres::owner;
use super::{Home, Port, Postgres, Process};

/// A pooler in front of one server. It is killed when it is dropped.
pub(crate) struct Pooler {
    _process: Process,
    port: Port,
    _home: Home,
}

impl Pooler {
    /// Returns once it accepts connections. `settings` are further lines for its `[pgbouncer]` section.
    pub(crate) fn start(postgres: &Postgres, settings: &str) -> Self {
        let (port, home) = (Port::reserve(), Home::new());
        let (own_port, server_port) = (port.address.port(), postgres.address().port());
        home.write("users", format!(r#""games" "{}""#, Postgres::PASSWORD));
        let configuration = format!(
            "[databases]\n* = host=127.0.0.1 port={server_port}\n\
             [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {own_port}\nunix_socket_dir =\n\
             auth_type = scram-sha-256\nauth_file = users\n{settings}\n"
        );
        home.write("pgbouncer.ini", configuration);
        for name in ["", "users", "pgbouncer.ini"] {
            chown(home.path(name), owner(), None).unwrap();
        }
        let debian = Path::new("/usr/sbin/pgbouncer");
        let mut command = Command::new(if debian.exists() { debian } else { Path::new("pgbouncer") });
        command.arg("pgbouncer.ini").current_dir(home.path("")).stdin(Stdio::null()).stderr(Stdio::piped());
        if let Some(user) = owner() {
            command.uid(user);
        }
        let mut process = Process::start(&mut command);
        process.expect_error("process up");
        Self { _process: process, port, _home: home }
    }

    /// What `--database` takes.
    pub(crate) fn url(&self) -> String {
        Postgres::url_at(&self.port.address.to_string())
    }
}
