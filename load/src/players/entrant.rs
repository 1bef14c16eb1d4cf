//! A tournament's entrant, who follows it and takes the seat of each pairing, as a client does.

use anyhow::bail;
use oddclusters_protocol::{ClientMessage, RoomId, Seat, Secret, ServerMessage, Topic, TournamentId};
use tokio::sync::watch;

use super::Addresses;
use super::connection::{Connection, ConnectionEvent};

/// What all the entrants of a tournament have done so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attendance {
    /// The entrants who have had their first message about the tournament.
    pub(crate) following: usize,
    /// The seats that have been taken, over all rounds.
    pub(crate) seated: usize,
    /// The bytes of the messages about the tournament, over all entrants.
    pub(crate) followed_bytes: usize,
}

/// One entrant's socket.
pub(crate) struct Entrant {
    connection: Connection,
    tournament: TournamentId,
    attendance: watch::Sender<Attendance>,
    /// The latest room that it has asked to enter.
    room: Option<RoomId>,
    /// Whether it is to lose its present game. One player of each room is, by the room's random ID.
    must_resign: bool,
}

impl Entrant {
    /// An entrant who connects to a node with this session, and adds what it does to `attendance`.
    pub(crate) fn new(
        addresses: Addresses,
        node: usize,
        session: Secret,
        tournament: TournamentId,
        attendance: watch::Sender<Attendance>,
    ) -> Self {
        let mut connection = Connection::new(addresses, node);
        connection.session = Some(session);
        Self { connection, tournament, attendance, room: None, must_resign: false }
    }

    /// Plays until something goes wrong. Each game is decided by a resignation, when `decide` is signalled.
    pub(crate) async fn play(mut self, mut decide: watch::Receiver<()>) -> anyhow::Result<()> {
        self.connection.connect(None);
        loop {
            tokio::select! {
                event = self.connection.event() => self.handle(event).await?,
                signalled = decide.changed() => {
                    signalled?;
                    if std::mem::take(&mut self.must_resign) {
                        self.connection.send(&ClientMessage::Resign).await;
                    }
                }
            }
        }
    }

    /// Subscribes on a new socket, and answers a message.
    async fn handle(&mut self, event: ConnectionEvent) -> anyhow::Result<()> {
        match event {
            ConnectionEvent::Opened => {
                for to in [Topic::Games, Topic::Tournament(self.tournament)] {
                    self.connection.send(&ClientMessage::Subscribe { to }).await;
                }
            }
            // These are only counted. Decoding each for every entrant would make the generator the slowest part.
            ConnectionEvent::Text(text) if text.starts_with(r#"{"type":"tournament""#) => self.count_bytes(text.len()),
            ConnectionEvent::Text(text) => self.answer(ServerMessage::decode(&text)?, text.len()).await?,
            ConnectionEvent::Closed(code) => bail!("An entrant's socket was closed, with the code {code:?}."),
        }
        Ok(())
    }

    /// Enters the room of a new pairing, and notes the seat that it gets there.
    async fn answer(&mut self, message: ServerMessage, bytes: usize) -> anyhow::Result<()> {
        match message {
            ServerMessage::Games(list) => {
                if let Some(room) = list.games.iter().map(|game| game.room).find(|&room| Some(room) != self.room) {
                    self.room = Some(room);
                    self.connection.send(&ClientMessage::Join { room, name: None, token: None }).await;
                }
            }
            ServerMessage::Welcome(welcome) => {
                self.must_resign = welcome.seats == [Seat::BOTH[welcome.room.bits() as usize % 2]];
                self.attendance.send_modify(|all| all.seated += welcome.seats.len());
            }
            ServerMessage::Entrant(_) => {
                self.count_bytes(bytes);
                if self.room.is_none() {
                    self.attendance.send_modify(|all| all.following += 1);
                }
            }
            ServerMessage::Error(refusal) => bail!("An entrant was refused: {refusal}"),
            _ => {}
        }
        Ok(())
    }

    /// Adds to the bytes that following has cost, without waking those who wait for the other counts.
    fn count_bytes(&self, bytes: usize) {
        self.attendance.send_if_modified(|all| {
            all.followed_bytes += bytes;
            false
        });
    }
}
