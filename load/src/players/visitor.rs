//! Visitors who play each other over ssh, on the full screen.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use oddclusters_engine::{Game, Kind, random_move};
use oddclusters_protocol::{RoomId, State};
use russh::client::{Config, Handle, Handler, Msg, connect_stream};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};

use super::Addresses;

/// Two visitors in a game of Odd Clusters that has no end.
pub(crate) struct VisitorPair {
    /// By seat.
    visitors: [Visitor; 2],
    room: RoomId,
    game: Game,
}

/// One ssh session, and what it has been sent.
struct Visitor {
    _connection: Handle<AnyHostKey>,
    channel: Channel<Msg>,
    /// What has come since the text that was last awaited.
    unread: Vec<u8>,
    /// How many bytes have come in all.
    received: usize,
}

/// Trusts whatever host key is shown, since the server is one that this process started.
struct AnyHostKey;

impl VisitorPair {
    /// What the window's title says to the player whose turn has come.
    const YOUR_TURN: &str = "Your turn - ";

    /// Has one visitor make a room in plain mode, and then seats both at terminals of 80 by 24.
    pub(crate) async fn seat(ssh: &Addresses) -> anyhow::Result<Self> {
        let [first_key, second_key] = rand::random::<[[u8; 32]; 2]>();
        let mut creator = Visitor::run(ssh, &first_key, "play --vs human --turns 10000", false).await?;
        creator.until(", room ").await?;
        let room: RoomId = creator.until("\n").await?.trim().parse().context("No room's ID was printed.")?;
        let mut second = Visitor::run(ssh, &second_key, &format!("join {room}"), true).await?;
        second.until(&room.to_string()).await?;
        // A script's line is read only on its turn, which has now come.
        creator.channel.data(&b"quit\n"[..]).await?;
        creator.until(" resume ").await?;
        let mut first = Visitor::run(ssh, &first_key, &format!("resume {room}"), true).await?;
        first.until(Self::YOUR_TURN).await?;
        Ok(Self { visitors: [first, second], room, game: Game::new(Kind::ALL[0], None) })
    }

    /// Types a random move, and returns once the opponent's screen has called them.
    pub(crate) async fn play(&mut self) -> anyhow::Result<()> {
        let mover = self.game.moves().len() % 2;
        let square = random_move(self.game.position(), &mut rand::rng()).context("The game has no move left.")?;
        self.game.play(square)?;
        let name = self.game.kind().description().name(square).context("The square has no name.")?;
        self.visitors[mover].channel.data(format!("{name}\r").as_bytes()).await?;
        self.visitors[1 - mover].until(Self::YOUR_TURN).await.map(drop)
    }

    /// How many bytes both screens have been sent, but for those that have yet to be read.
    pub(crate) fn received(&self) -> usize {
        self.visitors.iter().map(|visitor| visitor.received).sum()
    }

    /// Fails unless the server has exactly the moves that were typed.
    pub(crate) async fn verify(&self, http: &Addresses) -> anyhow::Result<()> {
        let state: State = serde_json::from_str(&http.get(0, &format!("/api/v1/rooms/{}", self.room)).await?)?;
        let is_same = state.moves as usize == self.game.moves().len() && state.board == self.game.position().grid();
        ensure!(is_same, "Room {} does not have the moves that were typed.", self.room);
        Ok(())
    }
}

impl Visitor {
    /// Logs in with the key that has this seed, and starts a command.
    async fn run(ssh: &Addresses, seed: &[u8; 32], words: &str, has_terminal: bool) -> anyhow::Result<Self> {
        let (stream, _) = ssh.connect(0).await?;
        let mut connection = connect_stream(Arc::new(Config::default()), stream, AnyHostKey).await?;
        let key = PrivateKeyWithHashAlg::new(Arc::new(Ed25519Keypair::from_seed(seed).into()), None);
        ensure!(connection.authenticate_publickey("load", key).await?.success(), "A key was not let in.");
        let channel = connection.channel_open_session().await?;
        if has_terminal {
            channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await?;
        }
        channel.exec(false, format!("{words} --theme dark")).await?;
        Ok(Self { _connection: connection, channel, unread: Vec::new(), received: 0 })
    }

    /// Reads up to the next occurrence of a text, and returns what came before it.
    async fn until(&mut self, text: &str) -> anyhow::Result<String> {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|window| window == text.as_bytes()) {
                let read: Vec<u8> = self.unread.drain(..at + text.len()).take(at).collect();
                return Ok(String::from_utf8_lossy(&read).into_owned());
            }
            match tokio::time::timeout(Addresses::ATTEMPT, self.channel.wait()).await {
                Ok(Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. })) => {
                    self.received += data.len();
                    self.unread.extend_from_slice(&data);
                }
                Ok(Some(_)) => {}
                _ => bail!("A visitor never saw {text:?} in {:?}.", String::from_utf8_lossy(&self.unread)),
            }
        }
    }
}

impl Handler for AnyHostKey {
    type Error = russh::Error;

    /// Accepts it.
    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}
