//! A room's past: its moves, its earlier positions, and its saved game.

use jiff::Timestamp;
use oddclusters_engine::Record;
use oddclusters_protocol::{Code, History, Refusal, Seat, Update};

use super::Room;

impl Room {
    /// Up to `limit` moves that follow the first `from`.
    pub(crate) fn history(&self, from: u32, limit: u32) -> History {
        let mut page = History::default();
        page.step = self.step;
        page.total = self.game.moves().len() as u32;
        page.from = from.min(page.total);
        page.moves = self.game.past(page.from as usize).take(limit.min(History::MAX_PAGE) as usize).collect();
        page
    }

    /// What a watcher saw after this many moves.
    pub(crate) fn position(&self, moves: u32) -> Result<Update, Refusal> {
        let total = self.game.moves().len();
        if moves as usize > total {
            return Err(Refusal::new(Code::BadMessage, format!("This game has {total} moves. Choose from 0 to that.")));
        }
        Ok(self.record(None).update_at(moves as usize))
    }

    /// The game so far, as the player in `seat` would save it. Unless it came with a date, it gets the room's, in UTC.
    pub(crate) fn record(&self, seat: Option<Seat>) -> Record {
        let players = Seat::BOTH.map(|seat| self.seating.player(seat));
        let level = Seat::BOTH.into_iter().find_map(|seat| self.seating.level(seat));
        let mut record = Record {
            game: self.game.clone(),
            kinds: players.each_ref().map(|player| player.as_ref().map(|player| player.kind)),
            names: players.map(|player| player.map(|player| player.name)),
            seat: seat.filter(|_| level.is_none()),
            level,
            clock: self.clock.as_ref().filter(|_| !self.is_slow()).map(|clock| clock.control),
            tags: self.terms.tags.clone(),
            result: self.result,
        };
        if let Ok(created_at) = Timestamp::from_millisecond(self.created_at) {
            record.keep_tag("Date", &created_at.strftime("%Y.%m.%d").to_string());
        }
        record
    }
}
