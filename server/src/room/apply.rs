//! Folds committed entries into a room. Loading a room is this, over its whole log.

use oddclusters_engine::{Game, Illegal, UnknownGame};
use oddclusters_protocol::{Event, Offer, Outcome, Seat, Square, Step};

use super::seating::{Occupant, Seating};
use super::{Entry, Room};

/// Why a log does not add up to a room.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Damage {
    #[error("an entry is not understood: {0}")]
    Unreadable(#[from] serde_json::Error),
    #[error(transparent)]
    Game(#[from] UnknownGame),
    #[error("a stored move {0}")]
    Move(#[from] Illegal),
    #[error("an entry is out of place")]
    Misplaced,
}

impl Room {
    /// The room after its first decision.
    pub(crate) fn open(entries: Vec<Entry>) -> Result<Self, Damage> {
        let mut entries = entries.into_iter();
        let Some(Entry::Created { game, turns, seed }) = entries.next() else { return Err(Damage::Misplaced) };
        let mut room = Self {
            seq: 0,
            step: Step(0),
            game: Game::new(game.parse()?, turns),
            seed,
            seating: Seating::default(),
            offers: Vec::new(),
            offered: Vec::new(),
            result: None,
        };
        room.apply(entries, &mut drop)?;
        Ok(room)
    }

    /// Folds in one decision, and tells what happened. After an error the room must be dropped.
    pub(crate) fn apply(
        &mut self,
        entries: impl IntoIterator<Item = Entry>,
        tell: &mut impl FnMut(Event),
    ) -> Result<(), Damage> {
        self.seq += 1;
        entries.into_iter().try_for_each(|entry| self.fold(entry, tell))
    }

    /// Folds in one entry.
    fn fold(&mut self, entry: Entry, tell: &mut impl FnMut(Event)) -> Result<(), Damage> {
        match entry {
            Entry::Created { .. } => return Err(Damage::Misplaced),
            Entry::Moved(..) | Entry::Ended { .. } if self.result.is_some() => return Err(Damage::Misplaced),
            Entry::Seated { seat, name, key } => {
                self.seat(seat.into(), Occupant::Person { name, keys: vec![key] })?;
                tell(Event::Joined { seat: seat.into() });
            }
            Entry::Computer { seat, level } => self.seat(seat.into(), Occupant::Computer(level.into()))?,
            Entry::Moved(row, column) => {
                self.game.play(Square::new(row, column))?.events().for_each(tell);
                self.advance();
            }
            Entry::Offered { seat, what } => {
                let offer = Offer::new(seat.into(), what.into());
                self.offers.push(offer);
                self.offered.push(offer);
                tell(Event::Offered { seat: offer.seat, what: offer.what });
            }
            Entry::Declined { seat, what, why } => {
                let (seat, what) = (Seat::from(seat), what.into());
                self.offers.retain(|&offer| offer != Offer::new(seat.other(), what));
                tell(Event::Declined { seat, what, why });
            }
            Entry::Ended { winner, reason } => {
                self.result = Some(Outcome::new(winner.map(Seat::from), reason.into()));
                self.offers.clear();
                tell(Event::Ended);
            }
        }
        Ok(())
    }

    /// Fills a seat that must be free.
    fn seat(&mut self, seat: Seat, occupant: Occupant) -> Result<(), Damage> {
        self.seating.take(seat, occupant).then_some(()).ok_or(Damage::Misplaced)
    }

    /// The position has changed: a new step begins, and the old one's offers lapse.
    fn advance(&mut self) {
        self.step.0 += 1;
        self.offers.clear();
        self.offered.clear();
    }
}
