//! Who holds each seat, and which tokens open it. A token is known here only by its hash, called a key.

use oddclusters_protocol::{Level, Player, PlayerKind, Seat};

use super::entry::StoredLevel;
use super::{Entry, SecretHash};

/// Whoever holds a seat.
#[derive(Clone, Debug)]
pub(super) enum Occupant {
    Person(Person),
    Computer(StoredLevel),
}

/// A person in a seat, on any number of devices.
#[derive(Clone, Debug, Default)]
pub(super) struct Person {
    pub(super) name: Option<String>,
    pub(super) keys: Vec<SecretHash>,
    /// The latest code for another device, and when it expires.
    pub(super) handoff_code: Option<(SecretHash, i64)>,
    /// How many such codes there have been, with those whose keys a rematch copied.
    pub(super) handoffs: u32,
}

impl Person {
    /// Whether a name is one that somebody chose. A saved game calls a nameless player after the seat.
    pub(super) fn is_own_name(name: &str) -> bool {
        !name.is_empty() && Seat::BOTH.iter().all(|seat| seat.to_string() != name)
    }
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
        Seat::BOTH.into_iter().find(|&seat| self.0[seat].is_none())
    }

    /// The keys of both seats.
    pub(super) fn keys(&self) -> impl Iterator<Item = &SecretHash> {
        Seat::BOTH.into_iter().filter_map(|seat| self.person(seat)).flat_map(|person| &person.keys)
    }

    /// The seats that a key opens.
    pub(super) fn opened_by(&self, key: &SecretHash) -> Seats {
        match Seat::BOTH.map(|seat| self.person(seat).is_some_and(|person| person.keys.contains(key))) {
            [false, false] => Seats::None,
            [true, false] => Seats::One(Seat::First),
            [false, true] => Seats::One(Seat::Second),
            [true, true] => Seats::Both,
        }
    }

    /// Whether one person plays the computer, or two share a keyboard, so that no remote opponent can be wronged by a
    /// hint.
    pub(super) fn is_solo_or_local(&self) -> bool {
        match Seat::BOTH.map(|seat| self.person(seat)) {
            [Some(first), Some(second)] => first.keys.iter().any(|key| second.keys.contains(key)),
            _ => self.free().is_none(),
        }
    }

    /// Whether this is the seat's latest code for another device, and it has not expired by `at`.
    pub(super) fn is_opened_by_code(&self, seat: Seat, code: &SecretHash, at: i64) -> bool {
        let latest = self.person(seat).and_then(|person| person.handoff_code.as_ref());
        latest.is_some_and(|(open, until)| open == code && at <= *until)
    }

    /// How many codes for another device a seat has been given.
    pub(super) fn handoffs(&self, seat: Seat) -> u32 {
        self.person(seat).map_or(0, |person| person.handoffs)
    }

    /// The computer's level, if it holds this seat.
    pub(super) fn level(&self, seat: Seat) -> Option<Level> {
        if let Some(Occupant::Computer(level)) = self.0[seat] { Some(level.into()) } else { None }
    }

    /// Whether a person who gave no name holds this seat.
    pub(super) fn is_unnamed(&self, seat: Seat) -> bool {
        self.person(seat).is_some_and(|person| !person.name.as_deref().is_some_and(Person::is_own_name))
    }

    /// A seat's holder as the wire shows them.
    pub(super) fn player(&self, seat: Seat) -> Option<Player> {
        let mut player = match self.0[seat].as_ref()? {
            Occupant::Person(person) => {
                Player::new(person.name.clone().unwrap_or_else(|| seat.to_string()), PlayerKind::Human)
            }
            Occupant::Computer(_) => Player::new("Computer", PlayerKind::Computer),
        };
        player.level = self.level(seat);
        player.unnamed = self.is_unnamed(seat);
        Some(player)
    }

    /// The entries that put a seat's holder, with all their keys, into a seat of another room.
    pub(super) fn entries(&self, from: Seat, to: Seat) -> Vec<Entry> {
        let seat = to.into();
        match &self.0[from] {
            None => Vec::new(),
            Some(Occupant::Computer(level)) => vec![Entry::Computer { seat, level: *level }],
            Some(Occupant::Person(Person { name, keys, .. })) => {
                let mut keys = keys.iter().cloned();
                let seated = keys.next().map(|key| Entry::Seated { seat, name: name.clone(), key });
                seated.into_iter().chain(keys.map(|key| Entry::Keyed { seat, key })).collect()
            }
        }
    }

    /// The person in a seat, to change.
    pub(super) fn person_mut(&mut self, seat: Seat) -> Option<&mut Person> {
        if let Some(Occupant::Person(person)) = &mut self.0[seat] { Some(person) } else { None }
    }

    /// The person in a seat.
    fn person(&self, seat: Seat) -> Option<&Person> {
        if let Some(Occupant::Person(person)) = &self.0[seat] { Some(person) } else { None }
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
