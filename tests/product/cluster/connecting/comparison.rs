//! Gives psql and `serve` the same URL and variables, and asserts that they fare alike.

use std::process::{Command, Stdio};

use super::recipes::Recipes;
use crate::harness::{Finished, Home, Postgres, Process, Text};

/// A server with TLS, whose users are named for what `pg_hba.conf` asks of them.
pub(super) struct TlsServer {
    pub(super) postgres: Postgres,
    pub(super) recipes: Recipes,
}

impl TlsServer {
    /// Its certificate, `server`, is for `localhost`, and is signed by `root`.
    pub(super) fn start() -> Self {
        const RULES: &str = "host all games 127.0.0.1/32 md5\n\
                             hostssl all tls_only 127.0.0.1/32 md5\n\
                             hostnossl all plain_only 127.0.0.1/32 md5\n\
                             hostssl all certified 127.0.0.1/32 cert";
        let mut server = Self { postgres: Postgres::start(), recipes: Recipes::new() };
        for user in ["tls_only", "plain_only", "certified"] {
            let create = format!("CREATE USER {user} SUPERUSER PASSWORD '{}'", Postgres::PASSWORD);
            server.postgres.query(&format!("SET password_encryption = 'scram-sha-256'; {create}"));
        }
        server.recipes.issue("server", "localhost", "root", "");
        server.postgres.reconfigure(&[("pg_hba.conf", RULES), ("root.crt", &server.recipes.read("root.crt"))]);
        server.present(&["server"], "");
        server
    }

    /// Restarts with a chain of certificates, its own first, and with further settings.
    pub(super) fn present(&mut self, chain: &[&str], settings: &str) {
        let certificates: String = chain.iter().map(|name| self.recipes.read(&format!("{name}.crt"))).collect();
        let key = self.recipes.read(&format!("{}.key", chain[0]));
        let settings = format!("ssl = on\n{settings}");
        self.postgres.reconfigure(&[
            ("server.crt", &certificates),
            ("server.key", &key),
            ("postgresql.auto.conf", &settings),
        ]);
    }

    /// An attempt as `USER@HOST`. In the query, `DIR` stands for the folder of the certificates.
    pub(super) fn attempt(&self, user_at_host: &str, query: &str) -> Attempt<'_> {
        let query = query.replace("DIR/", &self.recipes.path(""));
        let url = format!("postgres://{user_at_host}:{}/postgres?{query}", self.postgres.address().port());
        Attempt::new(&self.postgres, &url)
    }
}

/// One URL, and the environment in which both programs try it.
pub(super) struct Attempt<'a> {
    postgres: &'a Postgres,
    url: String,
    /// The `application_name` that tells this attempt's connections from all others.
    name: String,
    variables: Vec<(&'a str, String)>,
    pub(super) home: Home,
}

impl<'a> Attempt<'a> {
    /// The URL leads to `postgres`, and has a query, which may be empty.
    pub(super) fn new(postgres: &'a Postgres, url: &str) -> Self {
        let name = format!("attempt{}", rand::random::<u64>());
        let url = format!("{url}&application_name={name}").replace("?&", "?");
        Self { postgres, url, name, variables: vec![("PGPASSWORD", Postgres::PASSWORD.into())], home: Home::new() }
    }

    /// Sets a variable.
    pub(super) fn with(mut self, variable: &'a str, value: &str) -> Self {
        self.variables.push((variable, value.into()));
        self
    }

    /// Asserts that both connect over TLS.
    #[track_caller]
    pub(super) fn is_encrypted(&self) {
        self.connects("t");
    }

    /// Asserts that both connect without TLS, and returns the server, whose log may be read.
    #[track_caller]
    pub(super) fn is_plain(&self) -> Process {
        self.connects("f")
    }

    /// Asserts that both are refused, and returns the server's explanation.
    #[track_caller]
    pub(super) fn is_refused(&self) -> Text {
        self.psql().failure(2);
        self.refusal()
    }

    /// Asserts that psql connects and the server does not, and returns its explanation.
    #[track_caller]
    pub(super) fn needs_psql(&self) -> Text {
        self.psql().success();
        self.refusal()
    }

    /// Starts the server alone, and waits until it serves.
    #[track_caller]
    pub(super) fn serves(&self) -> Process {
        let mut server = self.serve();
        server.expect("listening on");
        server
    }

    /// Asserts that every connection of both has this value of `pg_stat_ssl.ssl`.
    #[track_caller]
    fn connects(&self, ssl: &str) -> Process {
        assert_eq!(self.psql().success().trim(), ssl, "psql");
        let server = self.serves();
        assert_eq!(self.postgres.query(&self.ssl_query()), ssl, "serve");
        server
    }

    /// Why the server does not start. It never says the password.
    #[track_caller]
    pub(super) fn refusal(&self) -> Text {
        let errors = self.serve().finish().failure(1);
        errors.lacks(Postgres::PASSWORD);
        errors
    }

    /// SQL that tells whether this attempt's connections are encrypted.
    fn ssl_query(&self) -> String {
        let name = &self.name;
        format!(
            "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = '{name}'"
        )
    }

    /// Starts the server.
    fn serve(&self) -> Process {
        Process::start(self.home.command("serve --listen :0 --database").arg(&self.url).envs(self.variables.clone()))
    }

    /// Has psql say whether its connection is encrypted.
    fn psql(&self) -> Finished {
        let mut psql = Command::new(Postgres::program("psql"));
        psql.args(["--no-psqlrc", "--tuples-only", "--no-align", "--command", &self.ssl_query(), &self.url]);
        psql.env_clear().env("HOME", self.home.path("")).envs(self.variables.clone());
        Process::start(psql.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped())).finish()
    }
}
