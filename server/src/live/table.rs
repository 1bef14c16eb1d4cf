//! The task of one room in memory. It takes requests one at a time, and ends when nobody needs it.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use oddclusters_protocol::{Refusal, RoomId, ServerMessage, Welcome};
use tokio::sync::{mpsc, oneshot};

use super::audience::{Audience, MemberId};
use super::computer::Thought;
use super::ledger::{Failure, Ledger};
use super::{Entrance, Hub};
use crate::room::{Action, Command, Key, Room, Seats};

/// Where the answer to a request goes.
pub(super) type Reply<T> = oneshot::Sender<Result<T, Refusal>>;

/// Looks at the room, or hears why it cannot.
pub(super) type Visitor = Box<dyn FnOnce(Result<&Room, Refusal>) + Send>;

/// Something for a room's task to do.
pub(super) enum Request {
    Enter(Box<Entrance>, Reply<(MemberId, mpsc::Receiver<Utf8Bytes>)>),
    Act(MemberId, Action),
    Leave(MemberId),
    Read(Visitor),
    /// Another process may have written to the log.
    Changed,
}

impl Request {
    /// Answers a request to a room that could not be loaded.
    fn refuse(self, refusal: Refusal) {
        match self {
            Self::Enter(_, reply) => _ = reply.send(Err(refusal)),
            Self::Read(visitor) => visitor(Err(refusal)),
            Self::Act(..) | Self::Leave(_) | Self::Changed => {}
        }
    }
}

/// The room in memory may be wrong. The task ends, which closes its sockets, and their clients resume.
struct Unsure;

/// A room, with its sockets and its computer.
pub(super) struct Table {
    hub: Arc<Hub>,
    ledger: Ledger,
    audience: Audience,
    thought: Option<Thought>,
}

impl Table {
    /// How long the computer waits before it tries again a move that could not be stored.
    const RETRY: Duration = Duration::from_secs(1);

    /// Loads the room and serves it.
    pub(super) async fn run(hub: Arc<Hub>, id: RoomId, mailbox: &mut mpsc::Receiver<Request>) {
        match Ledger::load(hub.store(), id).await {
            Ok(ledger) => _ = Self { hub, ledger, audience: Audience::default(), thought: None }.serve(mailbox).await,
            Err(refusal) => {
                mailbox.close();
                while let Some(request) = mailbox.recv().await {
                    request.refuse(refusal.clone());
                }
            }
        }
    }

    /// Works until no socket is left, no request waits, and the computer has moved.
    async fn serve(&mut self, mailbox: &mut mpsc::Receiver<Request>) -> Result<(), Unsure> {
        loop {
            if self.thought.is_none() {
                self.ask_computer(None);
            }
            if self.audience.is_empty() && self.thought.is_none() && mailbox.is_empty() {
                return Ok(());
            }
            tokio::select! {
                biased;
                command = answer(&mut self.thought) => self.play_computer(command.ok_or(Unsure)?).await?,
                request = mailbox.recv() => self.handle(request.ok_or(Unsure)?).await?,
            }
        }
    }

    /// Sets the computer thinking, if it is to move.
    fn ask_computer(&mut self, pause: Option<Duration>) {
        self.thought = self.ledger.room().puzzle().map(|puzzle| self.hub.computer().ask(puzzle, pause));
    }

    /// Makes the computer's move. If that is refused, it is asked again, provided that somebody is waiting.
    async fn play_computer(&mut self, command: Command) -> Result<(), Unsure> {
        self.thought = None;
        if self.execute(Some(&command)).await?.is_err() {
            if self.audience.is_empty() {
                return Err(Unsure);
            }
            self.ask_computer(Some(Self::RETRY));
        }
        Ok(())
    }

    /// Does what one request asks.
    async fn handle(&mut self, request: Request) -> Result<(), Unsure> {
        match request {
            Request::Enter(entrance, reply) => self.enter(*entrance, reply).await?,
            Request::Act(member, action) => {
                if let Some(seats) = self.audience.seats(member)
                    && let Err(refusal) = self.execute(Some(&Command::Act(seats, action))).await?
                {
                    self.audience.tell(member, &ServerMessage::Error(refusal));
                }
            }
            Request::Leave(member) => self.audience.remove(member),
            Request::Read(visitor) => visitor(self.execute(None).await?.map(|()| self.ledger.room())),
            Request::Changed => self.execute(None).await?.map_err(|_| Unsure)?,
        }
        Ok(())
    }

    /// Lets a socket in, with its welcome as the first frame.
    async fn enter(
        &mut self,
        entrance: Entrance,
        reply: Reply<(MemberId, mpsc::Receiver<Utf8Bytes>)>,
    ) -> Result<(), Unsure> {
        let (token, command) = match entrance {
            Entrance::Join { name, token } => (Some(token), Some(Command::Join { name, key: Key::of(token) })),
            Entrance::Resume { token } => (Some(token), Some(Command::Resume { key: Key::of(token) })),
            Entrance::Watch => (None, None),
        };
        if let Err(refusal) = self.execute(command.as_ref()).await? {
            _ = reply.send(Err(refusal));
            return Ok(());
        }
        let room = self.ledger.room();
        let seats = token.map_or(Seats::None, |token| room.seats_of(&Key::of(token)));
        let mut welcome = Welcome::new(self.ledger.id(), room.state(), room.kind().description());
        (welcome.token, welcome.seats) = (token, seats.iter().collect());
        let (member, frames) = self.audience.admit(seats);
        self.audience.tell(member, &ServerMessage::Welcome(welcome.into()));
        if reply.send(Ok((member, frames))).is_err() {
            self.audience.remove(member);
        }
        Ok(())
    }

    /// Runs a command, or with none only reads the log's tail. Everybody hears of whatever is applied.
    async fn execute(&mut self, command: Option<&Command>) -> Result<Result<(), Refusal>, Unsure> {
        let mut listener = |events, room: &Room| self.audience.update(events, room);
        let done = match command {
            Some(command) => self.ledger.execute(command, &mut listener).await,
            None => self.ledger.catch_up(&mut listener).await.map(drop),
        };
        match done {
            Ok(()) => Ok(Ok(())),
            Err(Failure::Refused(refusal)) => Ok(Err(refusal)),
            Err(Failure::Unsure) => Err(Unsure),
        }
    }
}

/// The computer's move, or `None` if its thinking failed. With no question asked, this never completes.
async fn answer(thought: &mut Option<Thought>) -> Option<Command> {
    match thought {
        Some(thought) => thought.await.ok()?,
        None => pending().await,
    }
}
