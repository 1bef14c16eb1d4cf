//! The watchers of one room. Each checks that it is sent every move, in order.

use anyhow::{Context, bail, ensure};
use futures_util::future::try_join_all;
use oddclusters_protocol::{ClientMessage, RoomId, ServerMessage};
use tokio::time::timeout;

use super::connection::{Connection, ConnectionEvent};
use super::{Addresses, Room};

/// Sockets that watch a room. They are read only while one of these methods is awaited.
pub(crate) struct Audience(Vec<Watcher>);

/// One watching socket.
struct Watcher {
    connection: Connection,
    room: RoomId,
    /// How many moves it has seen. `None` until its welcome.
    moves: Option<u32>,
}

impl Audience {
    /// Connects so many watchers at once, and waits until all have been welcomed.
    pub(crate) async fn gather(addresses: &Addresses, room: RoomId, count: usize) -> anyhow::Result<Self> {
        let watcher = |node| {
            let mut connection = Connection::new(addresses.clone(), node);
            connection.connect(None);
            Watcher { connection, room, moves: None }
        };
        let mut audience = Self((0..count).map(watcher).collect());
        audience.see(0).await?;
        Ok(audience)
    }

    /// Waits until every watcher has seen this many moves.
    pub(crate) async fn see(&mut self, moves: u32) -> anyhow::Result<()> {
        let seeing = try_join_all(self.0.iter_mut().map(|watcher| watcher.see(moves)));
        timeout(Room::TIMEOUT, seeing).await.with_context(|| format!("A watcher was never sent move {moves}."))??;
        Ok(())
    }
}

impl Watcher {
    /// Reads until it has seen this many moves. It fails if it is refused or dropped, or if a move is left out.
    async fn see(&mut self, moves: u32) -> anyhow::Result<()> {
        while self.moves < Some(moves) {
            match self.connection.event().await {
                ConnectionEvent::Opened => self.connection.send(&ClientMessage::Watch { room: self.room }).await,
                ConnectionEvent::Closed(code) => bail!("A watcher's socket was closed, with the code {code:?}."),
                ConnectionEvent::Text(text) => match ServerMessage::decode(&text)? {
                    ServerMessage::Welcome(welcome) => self.moves = Some(welcome.state.moves),
                    ServerMessage::Update(update) => {
                        let before = self.moves.replace(update.state.moves);
                        let is_next = before.is_some_and(|before| update.state.moves == before + 1);
                        ensure!(is_next, "A watcher was sent move {} after {before:?}.", update.state.moves);
                    }
                    ServerMessage::Error(refusal) => bail!("A watcher was refused: {refusal}"),
                    _ => {}
                },
            }
        }
        Ok(())
    }
}
