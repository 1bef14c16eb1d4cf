//! The messages that a room's players send, and how they check those that they receive.

use std::time::Duration;

use anyhow::{bail, ensure};
use oddclusters_engine::random_move;
use oddclusters_protocol::{ClientMessage, Code, Refusal, Seat, ServerMessage, Step, Update, Welcome};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::Room;
use crate::players::connection::ConnectionEvent;
use crate::players::player::Phase;

impl Room {
    /// What a player has to send now. `create` and `join` are repeated with one token until a welcome comes.
    pub(super) fn next_message(&mut self, index: usize) -> Option<ClientMessage> {
        let player = &mut self.players[index];
        let step = self.oracle.moves();
        if player.phase == Phase::Connected {
            let token = player.token;
            let message = match self.id {
                Some(room) if player.seen.is_some() => ClientMessage::Resume { room, token },
                Some(room) => ClientMessage::Join { room, name: None, token: Some(token) },
                None if player.seat == Seat::Second => return None,
                None => {
                    let mut create = self.plan.create.clone();
                    create.token = Some(token);
                    ClientMessage::Create(create.into())
                }
            };
            player.phase = Phase::Entering { min_moves: step };
            return Some(message);
        }
        let square = self.oracle.pending?;
        if player.sent == Some(step) || !player.has_seen(step) || self.oracle.to_move() != Some(player.seat) {
            return None;
        }
        if player.unconfirmed == Some(step) {
            self.counts.send_modify(|counts| counts.resends += 1);
        }
        player.sent = Some(step);
        Some(ClientMessage::Move { step: Step(step.into()), square })
    }

    /// Handles one event on a player's connection.
    pub(super) fn handle(&mut self, index: usize, event: ConnectionEvent) -> anyhow::Result<()> {
        const STOPPING: u16 = 1012;
        let player = &mut self.players[index];
        match event {
            ConnectionEvent::Opened => player.phase = Phase::Connected,
            ConnectionEvent::Text(text) => self.handle_text(index, text)?,
            ConnectionEvent::Closed(code) => {
                player.phase = Phase::Disconnected;
                if let Some(step) = player.sent.take()
                    && step == self.oracle.moves()
                {
                    player.unconfirmed = Some(step);
                }
                self.counts.send_modify(|counts| {
                    counts.drops += 1;
                    counts.restart_closes += u64::from(code == Some(STOPPING));
                });
            }
        }
        Ok(())
    }

    /// Checks one message. For speed, an update is decoded directly: `ServerMessage`'s decoder buffers every field.
    fn handle_text(&mut self, index: usize, text: Utf8Bytes) -> anyhow::Result<()> {
        if let Some((_, progress)) = self.checked.take_if(|(checked, _)| *checked == text) {
            return self.players[index].follow(progress);
        }
        let update: Update = if text.starts_with(r#"{"type":"update""#) {
            serde_json::from_str(&text)?
        } else {
            match ServerMessage::decode(&text)? {
                ServerMessage::Update(update) => *update,
                ServerMessage::Welcome(welcome) => return self.handle_welcome(index, &welcome),
                ServerMessage::Error(refusal) => return self.handle_refusal(index, refusal),
                _ => return Ok(()),
            }
        };
        self.oracle.update(&update)?;
        self.checked = Some((text, (&update.state).into()));
        self.players[index].follow((&update.state).into())
    }

    /// Seats a player, who must get the room and the seat that they had before.
    fn handle_welcome(&mut self, index: usize, Welcome { room, seats, state, .. }: &Welcome) -> anyhow::Result<()> {
        let player = &mut self.players[index];
        let Phase::Entering { min_moves } = player.phase else { bail!("{} got a welcome unasked", player.seat) };
        let id = *self.id.get_or_insert(*room);
        let is_own = id == *room && *seats == [player.seat];
        ensure!(is_own, "{} was given {seats:?} in room {room}", player.seat);
        player.phase = Phase::Seated;
        player.seen = Some(state.into());
        self.oracle.welcome(state, min_moves)
    }

    /// Handles a refusal. `unavailable` is retried after a pause, and a move that was sent again may be refused as
    /// already played. Any other refusal is an error.
    fn handle_refusal(&mut self, index: usize, refusal: Refusal) -> anyhow::Result<()> {
        const PAUSE: Duration = Duration::from_millis(100);
        let player = &mut self.players[index];
        match refusal.code {
            Code::Stale | Code::GameOver if player.unconfirmed.is_some() => return Ok(()),
            Code::Unavailable => {}
            code => bail!("{} was refused with {code:?}: {refusal}", player.seat),
        }
        if player.phase != Phase::Seated {
            // Another connection may reach a node that has its database.
            player.phase = Phase::Disconnected;
            player.connection.connect(Some(PAUSE));
        } else if player.sent.take().is_some() && player.unconfirmed.is_none() && self.oracle.pending.is_some() {
            // The refused move is given up for another, so that it would be noticed if it had been stored after all.
            self.oracle.pending = random_move(self.oracle.game.position(), &mut self.rng);
        }
        self.backoff = Some((refusal, Instant::now() + PAUSE));
        self.counts.send_modify(|counts| counts.refusals += 1);
        Ok(())
    }
}
