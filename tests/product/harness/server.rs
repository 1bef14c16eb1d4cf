//! A `serve` process that keeps its port and its database when it is killed and started again.

use std::net::SocketAddr;

use rustix::process::{Pid, Signal};
use serde_json::{Value, json};

use super::http::{self, Response};
use super::process::Finished;
use super::{Home, Port, Process, Socket, Text};

/// A lasting server on loopback.
pub(crate) struct Server {
    process: Option<Process>,
    port: Port,
    home: Home,
    /// A path or a URL.
    database: String,
    /// The other options of `serve`.
    options: String,
    /// Its environment, beyond that of every command.
    variables: Vec<[&'static str; 2]>,
}

impl Server {
    const NO_RATE_LIMITS: [&str; 2] = ["ODDCLUSTERS_RATE_LIMITS", "off"];

    /// Returns once it accepts connections.
    pub(crate) fn start() -> Self {
        Self::start_with("")
    }

    /// The same, with more options for `serve`.
    pub(crate) fn start_with(options: &str) -> Self {
        Self::start_on("rooms.db", options)
    }

    /// The same, with a variable in its environment.
    pub(crate) fn start_with_variable(options: &str, name: &'static str, value: &'static str) -> Self {
        Self::launch("rooms.db", options, vec![Self::NO_RATE_LIMITS, [name, value]])
    }

    /// The same, on a database that others may share.
    pub(crate) fn start_on(database: &str, options: &str) -> Self {
        Self::launch(database, options, vec![Self::NO_RATE_LIMITS])
    }

    /// The same, with its limits on rates and addresses in force.
    pub(crate) fn start_limited(options: &str) -> Self {
        Self::launch("rooms.db", options, Vec::new())
    }

    /// Starts it in a new folder.
    fn launch(database: &str, options: &str, variables: Vec<[&'static str; 2]>) -> Self {
        let (database, options) = (database.to_owned(), options.to_owned());
        let mut server = Self { process: None, port: Port::reserve(), home: Home::new(), database, options, variables };
        server.restart();
        server
    }

    /// Starts it again after [`kill`](Self::kill) or [`terminate`](Self::terminate).
    pub(crate) fn restart(&mut self) {
        let options = format!("--database {} {}", shell_words::quote(&self.database), self.options);
        let mut command = self.home.command(&format!("serve --listen {} {options}", self.address()));
        let mut process = Process::start(command.envs(self.variables.iter().map(|&[name, value]| (name, value))));
        process.expect(&format!("listening on {}\n", self.url()));
        self.process = Some(process);
    }

    /// Sends SIGKILL, and waits until the process has gone.
    pub(crate) fn kill(&mut self) {
        drop(self.process.take().unwrap());
    }

    /// Sends SIGTERM, and waits until the process has gone.
    pub(crate) fn terminate(&mut self) -> Finished {
        let process = self.process.take().unwrap();
        process.signal(Signal::TERM);
        process.finish()
    }

    /// The path of its SQLite file, unless it was given another.
    pub(crate) fn file(&self) -> String {
        self.home.path("rooms.db").display().to_string()
    }

    /// Runs one of `admin`'s commands on its database.
    #[track_caller]
    pub(crate) fn admin(&self, job: &str) -> Finished {
        self.home.run(&format!("admin {job} --database {}", shell_words::quote(&self.database)), &[])
    }

    /// Its process.
    pub(crate) fn pid(&self) -> Pid {
        self.process.as_ref().unwrap().pid()
    }

    /// Waits for a text in its log.
    pub(crate) fn expect_log(&mut self, text: &str) {
        self.process.as_mut().unwrap().expect_error(text);
    }

    /// Its metrics, once, if it was started with `--metrics-listen`.
    pub(crate) fn scrape(&mut self) -> Text {
        let line = self.process.as_mut().unwrap().expect("/metrics\n");
        let address = line.trim().trim_start_matches("metrics on http://").trim_end_matches("/metrics");
        http::ask(address.parse().unwrap(), "GET", "/metrics", &[], b"").body
    }

    /// The fingerprint of its host key, once, if it was started with `--ssh-listen`.
    pub(crate) fn host_key(&mut self) -> String {
        let process = self.process.as_mut().unwrap();
        process.expect("The ssh host key is ");
        process.expect("\n").trim().to_owned()
    }

    /// Where it listens.
    pub(crate) fn address(&self) -> SocketAddr {
        self.port.address
    }

    /// What `--server` takes.
    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.address())
    }

    /// A room's invitation link.
    pub(crate) fn link(&self, room: &str) -> String {
        format!("{}/r/{room}", self.url())
    }

    /// A socket that is in no room.
    pub(crate) fn connect(&self) -> Socket {
        Socket::connect(self.address(), None).unwrap()
    }

    /// A room of Odd Clusters that Ada has made and opens in: her socket, and its ID.
    pub(crate) fn open_room(&self) -> (Socket, String) {
        let mut ada = self.connect();
        ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "human", "name": "Ada"}));
        let room = ada.expect("welcome")["room"].as_str().unwrap().to_owned();
        (ada, room)
    }

    /// Asks over HTTP.
    pub(crate) fn get(&self, path: &str) -> Response {
        self.ask("GET", path, &[], b"")
    }

    /// Uploads a text.
    pub(crate) fn post(&self, path: &str, body: &str) -> Response {
        self.ask("POST", path, &[("Content-Length", &body.len().to_string())], body.as_bytes())
    }

    /// Makes any request.
    pub(crate) fn ask(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Response {
        http::ask(self.address(), method, path, headers, body)
    }

    /// The `welcome` that a message gets on a new socket.
    pub(crate) fn welcome(&self, entry: Value) -> Value {
        let mut socket = self.connect();
        socket.send(entry);
        socket.expect("welcome")
    }

    /// A room's `state`.
    pub(crate) fn state(&self, room: &str) -> Value {
        self.get(&format!("/api/v1/rooms/{room}")).json()
    }
}
