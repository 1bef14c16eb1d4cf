//! Runs the terminal client for one visitor, with surroundings that hold nothing of the server's machine.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use oddclusters_client_cli::{Client, DataDir, Preferences, Remote, ServerUrl, Settings, SshAccess, Surroundings};
use oddclusters_protocol::printable;
use oddclusters_server::SshVisitor;

use super::Shared;
use super::backend::VisitorBackend;
use super::data_dir::StoredDir;
use super::identity::Identity;
use crate::cli::VisitorArgs;

/// How a visitor's command ended.
#[derive(Clone, Copy)]
pub(super) enum ExitStatus {
    Success = 0,
    Failure = 1,
    WrongUsage = 2,
    Interrupted = 130,
}

/// One visitor, from the start of their command.
pub(super) struct Visit<'a> {
    pub(super) shared: &'a Shared,
    pub(super) remote: Arc<Remote>,
    pub(super) visitor: Arc<SshVisitor>,
    pub(super) identity: Identity,
    /// The address at which their connection arrived.
    pub(super) local: SocketAddr,
}

impl Visit<'_> {
    /// Carries out the words after the host, and stores what the client keeps. A client that has been asked to leave and
    /// does not is dropped.
    pub(super) async fn run(&self, words: &str) -> ExitStatus {
        const TIME_TO_LEAVE: Duration = Duration::from_millis(1200);
        let args = match VisitorArgs::read(words, &self.program()) {
            Ok(args) => args,
            Err(answer) => return self.explain_usage(&answer),
        };
        let data_dir = Arc::new(StoredDir::new(Arc::clone(&self.visitor), self.shared.seat_locks.clone()));
        let overstays = async {
            self.remote.interrupted().await;
            tokio::time::sleep(TIME_TO_LEAVE).await;
        };
        let status = tokio::select! {
            outcome = self.run_client(args, &data_dir) => self.report(outcome.map_err(|error| error.to_string())),
            () = overstays => ExitStatus::Interrupted,
            never = data_dir.keep_stored() => match never {},
        };
        match data_dir.close().await {
            Ok(()) => status,
            failed => self.report(failed),
        }
    }

    /// Makes the visitor's client, and runs it to its end.
    async fn run_client(&self, mut args: VisitorArgs, data_dir: &Arc<StoredDir>) -> anyhow::Result<()> {
        data_dir.sync().await.map_err(anyhow::Error::msg)?;
        if let Identity::Guest { is_new: true, .. } = self.identity {
            self.remote.write_error(&format!(
                "You have no ssh key, so you are a guest. This brings you back to your games:\n  {}\n\
                 Keep it to yourself. With a key, which ssh-keygen makes, you need no such name.\n",
                self.program()
            ));
        }
        let input = if args.reads_input() { self.read_input().await? } else { Vec::new() };
        let backend = VisitorBackend { input };
        let visitor = Arc::clone(&self.visitor);
        let connect = Box::new(move || visitor.connect());
        let surroundings = Surroundings::visitor(Arc::clone(&self.remote), self.url(), connect, data_dir.clone());
        let command = args.take_command();
        let client = Client::new(self.settings(args, &surroundings)?, surroundings, Box::new(backend));
        Ok(oddclusters_client_cli::run(client, command).await?)
    }

    /// Reads the saved game that the visitor pastes or pipes in.
    async fn read_input(&self) -> anyhow::Result<Vec<u8>> {
        if self.remote.is_terminal() {
            self.remote.write_error("Paste the game, and then press Enter and Ctrl-D.\n");
        }
        let input = self.remote.read_to_end().await;
        ensure!(!self.remote.is_interrupted(), "Nothing was read.");
        let limit = Remote::MAX_TEXT_BYTES;
        ensure!(input.len() <= limit, "The input is over {} KiB, the limit over ssh. Give less of it.", limit >> 10);
        Ok(input)
    }

    /// The client's settings. The visitor's options beat their stored preferences.
    fn settings(&self, args: VisitorArgs, surroundings: &Surroundings) -> anyhow::Result<Settings> {
        /// A connection inside this process cannot be lost unnoticed, so it needs no pings.
        const NEVER: Duration = Duration::from_secs(365 * 86_400);
        let stored = surroundings.preferences()?;
        let is_guest = self.identity.user().is_some();
        let has_links = self.shared.gateway.settings().public_url.is_some()
            || !self.shared.http.ip().is_loopback()
            || self.local.ip().to_canonical().is_loopback();
        Ok(Settings {
            preferences: Preferences {
                name: args.name.or(stored.name),
                key: args.key,
                theme: args.theme.unwrap_or(stored.theme),
                ..stored
            },
            is_server_typed: false,
            is_plain: args.plain || !surroundings.has_screen(),
            heartbeat: NEVER,
            program: self.program(),
            options: String::new(),
            device: self.identity.device(),
            is_shared_device: is_guest,
            ssh: Some(SshAccess::Visited { command: self.ssh_command(None), has_links }),
            greeting: is_guest.then(|| format!("To come back: {}", self.program())),
        })
    }

    /// Prints the help that was asked for, or what is wrong with the words.
    fn explain_usage(&self, answer: &clap::Error) -> ExitStatus {
        let text: String = answer.render().to_string().lines().map(|line| printable(line) + "\n").collect();
        if answer.use_stderr() {
            self.remote.write_error(&text);
            return ExitStatus::WrongUsage;
        }
        _ = self.remote.write(&text);
        ExitStatus::Success
    }

    /// Prints a failure. Any command that it advises is written as this visitor has to type it.
    fn report(&self, outcome: Result<(), String>) -> ExitStatus {
        let Err(sentence) = outcome else { return ExitStatus::Success };
        let sentence = sentence.replace(&format!(" --server {}", self.url()), "");
        let sentence = sentence.replace("oddclusters ", &format!("{} ", self.program()));
        self.remote.write_error(&format!("{}\n", printable(&sentence)));
        ExitStatus::Failure
    }

    /// What this visitor types before a playing command.
    fn program(&self) -> String {
        self.ssh_command(self.identity.user())
    }

    /// The ssh command that leads here, for a visitor with this user name.
    fn ssh_command(&self, user: Option<&str>) -> String {
        self.public_url().unwrap_or_else(|| self.arrived_at(self.local.port())).ssh_command(self.local.port(), user)
    }

    /// Where people reach the server over HTTP.
    fn url(&self) -> ServerUrl {
        let http = self.shared.http;
        self.public_url()
            .unwrap_or_else(|| if http.ip().is_unspecified() { self.arrived_at(http.port()) } else { http.into() })
    }

    /// The server's public address, if its operator has given one.
    fn public_url(&self) -> Option<ServerUrl> {
        self.shared.gateway.settings().public_url.as_ref()?.to_string().parse().ok()
    }

    /// A port of the address at which the visitor's connection arrived.
    fn arrived_at(&self, port: u16) -> ServerUrl {
        SocketAddr::new(self.local.ip().to_canonical(), port).into()
    }
}
