//! Answers a client's requests, up to the one that starts its command.
//!
//! A connection gets one session channel, with a terminal and a few variables if it asks. russh refuses every kind of
//! forwarding unless a handler allows it, and this one allows none.

use std::collections::HashMap;

use oddclusters_client_cli::WindowSize;
use russh::server::{self, Auth, ChannelOpenHandle, Msg, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error, Pty};
use tokio::sync::oneshot;

use super::identity::Identity;

/// What a visitor has asked for by the time that their command starts.
pub(super) struct Request {
    pub(super) identity: Identity,
    pub(super) channel: Channel<Msg>,
    /// What their environment says of their terminal.
    pub(super) variables: HashMap<String, String>,
    /// `None` without a terminal.
    pub(super) window: Option<WindowSize>,
    /// The words after the host.
    pub(super) words: String,
}

/// One connection's requests so far.
pub(super) struct Handler {
    /// Set by logging in, and taken by the first session channel.
    identity: Option<Identity>,
    /// Set from that channel's opening until its command starts.
    request: Option<Request>,
    started: Option<oneshot::Sender<Request>>,
}

impl Handler {
    /// The variables that describe a terminal. No other is taken.
    const VARIABLES: [&str; 7] = ["TERM", "COLORTERM", "COLORFGBG", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE"];
    /// The most bytes of a variable's value, and of the words after the host.
    const MAX_TEXT_BYTES: usize = 4096;

    /// Sends the request to `started` when its command is to start.
    pub(super) fn new(started: oneshot::Sender<Request>) -> Self {
        Self { identity: None, request: None, started: Some(started) }
    }

    /// Lets a visitor in, if they have an identity.
    fn log_in(&mut self, identity: Option<Identity>) -> Auth {
        self.identity = identity;
        if self.identity.is_some() { Auth::Accept } else { Auth::reject() }
    }

    /// Keeps a variable, and says whether it is one that is taken.
    fn set_variable(&mut self, name: &str, value: &str) -> bool {
        let is_taken = Self::VARIABLES.contains(&name) && value.len() <= Self::MAX_TEXT_BYTES;
        let Some(request) = self.request.as_mut().filter(|_| is_taken) else { return false };
        request.variables.insert(name.to_owned(), value.to_owned());
        true
    }

    /// Starts the command with these words, and says whether it did. There is only ever one.
    fn start(&mut self, words: &[u8]) -> bool {
        let Some(request) = self.request.take_if(|_| words.len() <= Self::MAX_TEXT_BYTES) else { return false };
        let words = String::from_utf8_lossy(words).into_owned();
        self.started.take().is_some_and(|started| started.send(Request { words, ..request }).is_ok())
    }
}

/// The size at which to draw for a terminal that reports this one. A larger window is drawn in only in part, which bounds
/// a visitor's memory. One that reports nothing is taken to be the usual.
pub(super) fn window_size(columns: u32, rows: u32) -> WindowSize {
    const USUAL: WindowSize = WindowSize { columns: 80, rows: 24 };
    const LARGEST: WindowSize = WindowSize { columns: 200, rows: 70 };
    if columns == 0 || rows == 0 {
        return USUAL;
    }
    WindowSize { columns: columns.min(LARGEST.columns.into()) as u16, rows: rows.min(LARGEST.rows.into()) as u16 }
}

/// Tells the client whether its request was granted, if it wants to know.
fn answer(session: &mut Session, channel: ChannelId, is_granted: bool) -> Result<(), Error> {
    if is_granted { session.channel_success(channel) } else { session.channel_failure(channel) }
}

impl server::Handler for Handler {
    type Error = Error;

    /// Every client tries this first. Only a returning guest needs no more.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(self.log_in(Identity::returning_guest(user)))
    }

    /// Lets any key in. russh calls this only once the key's signature is verified.
    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        Ok(self.log_in(Some(Identity::of_key(key.public_key))))
    }

    /// A client comes to this when it has no key. It is asked nothing, and is a new guest.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(self.log_in(Some(Identity::new_guest())))
    }

    /// Accepts the first session channel. Dropping `reply` refuses any other.
    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if let Some(identity) = self.identity.take() {
            self.request =
                Some(Request { identity, channel, variables: HashMap::new(), window: None, words: String::new() });
            reply.accept().await;
        }
        Ok(())
    }

    /// Notes the terminal's kind and size. No pseudo-terminal is made.
    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        let is_granted = self.set_variable("TERM", term);
        if let Some(request) = self.request.as_mut().filter(|_| is_granted) {
            request.window = Some(window_size(columns, rows));
        }
        answer(session, channel, is_granted)
    }

    /// Notes a variable that describes the terminal. It reaches only this visitor's client.
    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        answer(session, channel, self.set_variable(name, value))
    }

    /// Starts the client with no command, in place of a shell.
    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        answer(session, channel, self.start(b""))
    }

    /// Starts the client with these words as its playing command.
    async fn exec_request(&mut self, channel: ChannelId, words: &[u8], session: &mut Session) -> Result<(), Error> {
        answer(session, channel, self.start(words))
    }

    /// Refuses, so that the client does not wait for an answer.
    async fn subsystem_request(&mut self, channel: ChannelId, _: &str, session: &mut Session) -> Result<(), Error> {
        answer(session, channel, false)
    }

    /// Refuses, so that the client does not wait for an answer.
    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        answer(session, channel, false)
    }
}
