//! Who holds each seat, and what opens it: an account, or else tokens. A token is known here by its hash, called a key.

use oddclusters_protocol::{Level, Player, PlayerKind, Seat};

use super::entry::StoredLevel;
use super::{Account, Entrant, Entry, SeatHolders, SecretHash};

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
    /// A guest has none.
    pub(super) account: Option<Account>,
    /// Only a guest has any.
    pub(super) keys: Vec<SecretHash>,
    /// The latest code for another device, and when it expires.
    pub(super) handoff_code: Option<(SecretHash, i64)>,
    /// How many such codes there have been, with those whose keys a rematch copied.
    pub(super) handoffs: u32,
}

impl Person {
    /// A person whose seat belongs to an account.
    pub(super) fn signed_in(name: Option<String>, account: Account) -> Self {
        Self { name, account: Some(account), ..Self::default() }
    }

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

    /// Everything that opens a seat.
    pub(super) fn holders(&self) -> SeatHolders {
        let people = || Seat::BOTH.into_iter().filter_map(|seat| self.person(seat));
        SeatHolders {
            keys: people().flat_map(|person| person.keys.clone()).collect(),
            players: people().filter_map(|person| Some(person.account.as_ref()?.id)).collect(),
        }
    }

    /// The seats that somebody's token opens or, if it opens none, those of their account.
    pub(super) fn opened_by(&self, entrant: &Entrant) -> Seats {
        match (self.opened_by_key(&entrant.key), entrant.account()) {
            (Seats::None, Some(account)) => self.held_by(account),
            (seats, _) => seats,
        }
    }

    /// The guests' seats that a key opens.
    pub(super) fn opened_by_key(&self, key: &SecretHash) -> Seats {
        Seats::matching(|seat| self.person(seat).is_some_and(|person| person.keys.contains(key)))
    }

    /// The seats that belong to an account.
    pub(super) fn held_by(&self, account: &Account) -> Seats {
        Seats::matching(|seat| self.account(seat).is_some_and(|holder| holder.id == account.id))
    }

    /// The account that holds a seat.
    pub(super) fn account(&self, seat: Seat) -> Option<&Account> {
        self.person(seat)?.account.as_ref()
    }

    /// Whether one person plays the computer, or two share a keyboard, so that no remote opponent can be wronged by a
    /// hint.
    pub(super) fn is_solo_or_local(&self) -> bool {
        match Seat::BOTH.map(|seat| self.person(seat)) {
            [Some(first), Some(second)] => {
                first.keys.iter().any(|key| second.keys.contains(key))
                    || first.account.is_some() && first.account == second.account
            }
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
        player.player = self.account(seat).map(|account| account.name.clone());
        player.bot = self.account(seat).is_some_and(|account| account.is_bot);
        Some(player)
    }

    /// The entries that put a seat's holder, with their account or all their keys, into a seat of another room.
    pub(super) fn entries(&self, from: Seat, to: Seat) -> Vec<Entry> {
        let seat = to.into();
        match &self.0[from] {
            None => Vec::new(),
            Some(Occupant::Computer(level)) => vec![Entry::Computer { seat, level: *level }],
            Some(Occupant::Person(Person { name, account: Some(account), .. })) => {
                vec![Entry::PlayerSeated { seat, name: name.clone(), account: account.clone() }]
            }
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
    pub(super) fn person(&self, seat: Seat) -> Option<&Person> {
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
    /// The seats that pass a test.
    fn matching(test: impl FnMut(Seat) -> bool) -> Self {
        match Seat::BOTH.map(test) {
            [false, false] => Self::None,
            [true, false] => Self::One(Seat::First),
            [false, true] => Self::One(Seat::Second),
            [true, true] => Self::Both,
        }
    }

    /// Whether this seat is among them.
    pub(crate) fn contains(self, seat: Seat) -> bool {
        self == Self::Both || self == Self::One(seat)
    }

    /// The seats in order.
    pub(crate) fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::BOTH.into_iter().filter(move |&seat| self.contains(seat))
    }
}
