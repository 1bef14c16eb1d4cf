//! The room that follows a finished one, and the running score of the series.

use oddclusters_protocol::{Reason, RoomId, Seat, Series};

use super::entry::{SeriesScore, Terms};
use super::{Entry, Room};

impl Room {
    /// If these entries start a rematch: its room, and the entries that open it with the seats swapped.
    pub(crate) fn rematch(&self, entries: &[Entry]) -> Option<(RoomId, Vec<Entry>)> {
        let room = entries.iter().find_map(|it| if let Entry::Rematched { room } = it { Some(*room) } else { None })?;
        let SeriesScore { wins: [first, second], draws, swapped } = self.series_score();
        let terms = Terms {
            seed: self.terms.seed.map(|seed| seed + 1),
            series: Some(SeriesScore { wins: [second, first], draws, swapped: !swapped }),
            invited: None,
            tags: Vec::new(),
            ..self.terms.clone()
        };
        let seats = Seat::BOTH.into_iter().flat_map(|seat| self.seating.entries(seat, seat.other()));
        Some((RoomId::from_bits(room), [Entry::Created(terms.into())].into_iter().chain(seats).collect()))
    }

    /// The running score, in a room that is a rematch.
    pub(super) fn series(&self) -> Option<Series> {
        self.terms.series?;
        let score = self.series_score();
        let mut series = Series::default();
        series.wins = score.wins;
        series.draws = score.draws;
        series.swapped = score.swapped;
        Some(series)
    }

    /// The results of the series so far, this game's included once it is over.
    fn series_score(&self) -> SeriesScore {
        let mut score = self.terms.series.unwrap_or_default();
        match self.result.filter(|result| result.reason != Reason::Aborted).map(|result| result.winner) {
            Some(Some(winner)) => score.wins[winner] += 1,
            Some(None) => score.draws += 1,
            None => {}
        }
        score
    }
}
