//! What is played, and where.

use std::num::NonZeroU32;

use oddclusters_engine::Kind;
use oddclusters_protocol::{Create, Credentials, Opponent, Seat, Secret, SignedIn};

use super::Addresses;

/// The settings for every room of a run. Room N's creator connects to node N.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The nodes.
    pub addresses: Addresses,
    /// How each room is created. The creator takes the first seat, against a person or the computer.
    pub create: Create,
    /// Whether the second player connects to the node after the creator's.
    pub is_apart: bool,
    /// The players who take the seats, each in many rooms. With none, guests do.
    pub accounts: Vec<SignedIn>,
}

impl Plan {
    /// The default game between two people on one node, with this many turns each, or with no limit for 0.
    pub fn new(addresses: Addresses, turns: u32) -> Self {
        let mut create = Create::default();
        create.game = Some(Kind::ALL[0].id().to_owned());
        create.opponent = Some(Opponent::Human);
        create.turns = NonZeroU32::new(turns);
        Self { addresses, create, is_apart: false, accounts: Vec::new() }
    }

    /// Signs up this many players, at least two, under random names, to take the seats in place of guests.
    pub async fn sign_up(&mut self, players: usize) -> anyhow::Result<()> {
        for _ in 0..players.max(2) {
            let name = format!("Load {}", rand::random_range(..10_u64.pow(15)));
            let credentials =
                serde_json::to_string(&Credentials::new(name, format!("{:032x}", rand::random::<u128>()).into()))?;
            let answer = self.addresses.request(0, "POST /api/v1/players", None, &credentials).await?;
            self.accounts.push(serde_json::from_str(&answer)?);
        }
        Ok(())
    }

    /// The session of whoever takes a seat in the room with this number. Each player meets the one before and after.
    pub(super) fn session(&self, room: usize, seat: Seat) -> Option<Secret> {
        let place = (room + seat as usize).checked_rem(self.accounts.len())?;
        Some(self.accounts[place].session.clone())
    }

    /// Whether the server plays the second seat.
    pub(super) fn has_computer(&self) -> bool {
        self.create.opponent == Some(Opponent::Computer)
    }
}
