//! The room that follows a finished one, and the running score of the series.

use oddclusters_protocol::{Reason, RoomId, Seat, Series};

use super::entry::{Tally, Terms};
use super::{Entry, Room};

impl Room {
    /// If these entries start a rematch: its room, and the entries that open it with the seats swapped.
    pub(crate) fn sequel(&self, entries: &[Entry]) -> Option<(RoomId, Vec<Entry>)> {
        let room = entries.iter().find_map(|it| if let Entry::Rematched { room } = it { Some(*room) } else { None })?;
        let Tally { wins: [first, second], draws } = self.tally();
        let terms = Terms {
            seed: self.terms.seed.map(|seed| seed + 1),
            series: Some(Tally { wins: [second, first], draws }),
            ..self.terms.clone()
        };
        let seats = Seat::BOTH.into_iter().flat_map(|seat| self.seating.entries(seat, seat.other()));
        Some((RoomId::from_bits(room), [Entry::Created(terms)].into_iter().chain(seats).collect()))
    }

    /// The running score, in a room that is a rematch.
    pub(super) fn series(&self) -> Option<Series> {
        let (mut series, tally) = (Series::default(), self.terms.series.map(|_| self.tally())?);
        (series.wins, series.draws) = (tally.wins, tally.draws);
        Some(series)
    }

    /// The earlier games' results, and this one's once it has one.
    fn tally(&self) -> Tally {
        let mut tally = self.terms.series.unwrap_or_default();
        match self.result.filter(|result| result.reason != Reason::Aborted).map(|result| result.winner) {
            Some(Some(winner)) => tally.wins[winner] += 1,
            Some(None) => tally.draws += 1,
            None => {}
        }
        tally
    }
}
