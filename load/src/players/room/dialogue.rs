//! What a room's players say, and what they make of each answer.

use std::time::Duration;

use anyhow::{bail, ensure};
use oddclusters_engine::random_move;
use oddclusters_protocol::{ClientMessage, Code, Refusal, Seat, ServerMessage, Step, Update, Welcome};
use tokio::time::Instant;
use tokio_tungstenite::tungstenite::Utf8Bytes;

use super::Room;
use crate::players::link::Heard;
use crate::players::player::Stage;

impl Room {
    /// What a player has to send now. `create` and `join` are repeated with one token until a welcome comes.
    pub(super) fn next_message(&mut self, index: usize) -> Option<ClientMessage> {
        let (player, step) = (&mut self.players[index], self.witness.moves());
        if player.stage == Stage::Outside {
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
            player.stage = Stage::Entering { floor: step };
            return Some(message);
        }
        let square = self.witness.pending?;
        if player.sent == Some(step) || !player.has_seen(step) || self.witness.to_move() != Some(player.seat) {
            return None;
        }
        if player.doubted == Some(step) {
            self.tally.send_modify(|tally| tally.resends += 1);
        }
        player.sent = Some(step);
        Some(ClientMessage::Move { step: Step(step.into()), square })
    }

    /// Deals with what happened on one player's link.
    pub(super) fn take(&mut self, index: usize, heard: Heard) -> anyhow::Result<()> {
        const STOPPING: u16 = 1012;
        let player = &mut self.players[index];
        match heard {
            Heard::Opened => player.stage = Stage::Outside,
            Heard::Text(text) => self.read(index, text)?,
            Heard::Lost(code) => {
                player.stage = Stage::Away;
                player.doubted = player.sent.take().filter(|&step| step == self.witness.moves()).or(player.doubted);
                self.tally.send_modify(|tally| {
                    tally.drops += 1;
                    tally.farewells += u64::from(code == Some(STOPPING));
                });
            }
        }
        Ok(())
    }

    /// Checks one message. An update skips the decoder of tagged messages, which buffers every field.
    fn read(&mut self, index: usize, text: Utf8Bytes) -> anyhow::Result<()> {
        if let Some((_, progress)) = self.checked.take_if(|(checked, _)| *checked == text) {
            return self.players[index].follow(progress);
        }
        let update: Update = if text.starts_with(r#"{"type":"update""#) {
            serde_json::from_str(&text)?
        } else {
            match ServerMessage::decode(&text)? {
                ServerMessage::Update(update) => *update,
                ServerMessage::Welcome(welcome) => return self.welcome(index, &welcome),
                ServerMessage::Error(refusal) => return self.refuse(index, refusal),
                _ => return Ok(()),
            }
        };
        self.witness.update(&update)?;
        self.checked = Some((text, (&update.state).into()));
        self.players[index].follow((&update.state).into())
    }

    /// Seats a player, who must get the room and the seat that they had before.
    fn welcome(&mut self, index: usize, Welcome { room, seats, state, .. }: &Welcome) -> anyhow::Result<()> {
        let player = &mut self.players[index];
        let Stage::Entering { floor } = player.stage else { bail!("{} got a welcome unasked", player.seat) };
        let is_own = self.id.get_or_insert(*room) == room && *seats == [player.seat];
        ensure!(is_own, "{} was given {seats:?} in room {room}", player.seat);
        (player.stage, player.seen) = (Stage::Seated, Some(state.into()));
        self.witness.welcome(state, floor)
    }

    /// Allows `unavailable`, and the refusal of a move's second copy. Any other is a fault.
    fn refuse(&mut self, index: usize, refusal: Refusal) -> anyhow::Result<()> {
        const PAUSE: Duration = Duration::from_millis(100);
        let player = &mut self.players[index];
        match refusal.code {
            Code::Stale | Code::GameOver if player.doubted.is_some() => return Ok(()),
            Code::Unavailable => {}
            code => bail!("{} was refused with {code:?}: {refusal}", player.seat),
        }
        if player.stage != Stage::Seated {
            // Another connection may reach a node that has its database.
            player.stage = Stage::Away;
            player.link.dial(Some(PAUSE));
        } else if player.sent.take().is_some() && player.doubted.is_none() {
            // The refused move is given up for another, so that it would be noticed if it had been stored after all.
            self.witness.pending =
                self.witness.pending.and_then(|_| random_move(self.witness.game.position(), &mut self.rng));
        }
        self.rest = Some((refusal, Instant::now() + PAUSE));
        self.tally.send_modify(|tally| tally.refusals += 1);
        Ok(())
    }
}
