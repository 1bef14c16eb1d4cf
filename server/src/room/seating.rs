//! Who sits where, and which keys open which seats.

use std::ops::Index;

use oddclusters_protocol::{Level, Player, PlayerKind, Seat};

use super::Key;

/// Whoever holds a seat.
#[derive(Clone, Debug)]
pub(super) enum Occupant {
    Person { name: Option<String>, keys: Vec<Key> },
    Computer(Level),
}

/// The two seats of a room.
#[derive(Clone, Debug, Default)]
pub(super) struct Seating([Option<Occupant>; 2]);

impl Seating {
    /// Fills a seat, and says whether it was free.
    pub(super) fn take(&mut self, seat: Seat, occupant: Occupant) -> bool {
        self.0[seat].replace(occupant).is_none()
    }

    /// A seat that nobody holds.
    pub(super) fn free(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self[seat].is_none())
    }

    /// The seats that a key opens.
    pub(super) fn opened_by(&self, key: &Key) -> Seats {
        match self.0.each_ref().map(|seat| matches!(seat, Some(Occupant::Person { keys, .. }) if keys.contains(key))) {
            [false, false] => Seats::None,
            [true, false] => Seats::One(Seat::First),
            [false, true] => Seats::One(Seat::Second),
            [true, true] => Seats::Both,
        }
    }

    /// The computer's level, if it holds this seat.
    pub(super) fn level(&self, seat: Seat) -> Option<Level> {
        match self[seat] {
            Some(Occupant::Computer(level)) => Some(level),
            _ => None,
        }
    }

    /// A seat's holder as the wire shows them.
    pub(super) fn player(&self, seat: Seat) -> Option<Player> {
        let mut player = match self[seat].as_ref()? {
            Occupant::Person { name, .. } => {
                Player::new(name.clone().unwrap_or_else(|| seat.to_string()), PlayerKind::Human)
            }
            Occupant::Computer(_) => Player::new("Computer", PlayerKind::Computer),
        };
        player.level = self.level(seat);
        Some(player)
    }
}

impl Index<Seat> for Seating {
    type Output = Option<Occupant>;

    /// `None` for a free seat.
    fn index(&self, seat: Seat) -> &Option<Occupant> {
        &self.0[seat]
    }
}

/// The seats that one socket plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seats {
    /// A watcher.
    None,
    One(Seat),
    /// Two people at one keyboard.
    Both,
}

impl Seats {
    /// Whether this seat is among them.
    pub(crate) fn contains(self, seat: Seat) -> bool {
        self == Self::Both || self == Self::One(seat)
    }

    /// The seats in order.
    pub(crate) fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::BOTH.into_iter().filter(move |&seat| self.contains(seat))
    }
}
