//! What is played, and where.

use std::num::NonZeroU32;

use oddclusters_engine::Kind;
use oddclusters_protocol::{Create, Opponent};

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
}

impl Plan {
    /// The default game between two people on one node, with this many turns each, or with no limit for 0.
    pub fn new(addresses: Addresses, turns: u32) -> Self {
        let mut create = Create::default();
        create.game = Some(Kind::ALL[0].id().to_owned());
        create.opponent = Some(Opponent::Human);
        create.turns = NonZeroU32::new(turns);
        Self { addresses, create, is_apart: false }
    }

    /// Whether the server plays the second seat.
    pub(super) fn has_computer(&self) -> bool {
        self.create.opponent == Some(Opponent::Computer)
    }
}
