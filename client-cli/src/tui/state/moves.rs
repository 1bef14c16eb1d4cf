//! The move list, kept whole from pages of history and from the moves that arrive.

use oddclusters_protocol::{Event, History, PastMove, State, Step};

/// A game's moves from the first on. It may lack the latest until their pages have been fetched.
#[derive(Default)]
pub(crate) struct MoveList {
    pub(crate) moves: Vec<PastMove>,
    /// A page that was read before this step may hold moves that were taken back.
    valid_from: Step,
    /// Where the page that is being fetched starts.
    fetching: Option<u32>,
}

impl MoveList {
    /// Applies one update's moves and takebacks to the list.
    pub(crate) fn follow(&mut self, events: &[Event], state: &State) {
        for event in events {
            match *event {
                Event::Placed { seat, square } if self.moves.len() + 1 >= state.moves as usize => {
                    self.moves.truncate(state.moves.saturating_sub(1) as usize);
                    self.moves.push(PastMove::new(seat, square, state.score));
                }
                Event::TakenBack { .. } => self.rewind(state.moves, state),
                _ => {}
            }
        }
        self.moves.truncate(state.moves as usize);
    }

    /// Catches up after a reconnection. If there may have been a takeback meanwhile, the list is emptied to be fetched
    /// again.
    pub(crate) fn skip(&mut self, before: &State, now: &State) {
        if now.step.0.saturating_sub(before.step.0) + u64::from(before.moves) != u64::from(now.moves) {
            self.restart(now);
        }
    }

    /// Empties the list, to be fetched again as it is in this state.
    pub(crate) fn restart(&mut self, state: &State) {
        self.rewind(0, state);
    }

    /// If moves are missing and no fetch is under way, notes that one starts, and returns the move to fetch from.
    pub(crate) fn request(&mut self, state: &State) -> Option<u32> {
        let known = self.moves.len() as u32;
        (known < state.moves && self.fetching.is_none()).then(|| *self.fetching.insert(known))
    }

    /// Adds a fetched page, unless it is out of date. Returns whether to ask for another at once: not after a failure.
    pub(crate) fn receive(&mut self, page: Option<History>, state: &State) -> bool {
        let asked = self.fetching.take();
        let Some(page) = page.filter(|page| Some(page.from) == asked && !page.moves.is_empty()) else { return false };
        if page.step >= self.valid_from && page.from as usize == self.moves.len() {
            self.moves.extend(page.moves);
            self.moves.truncate(state.moves as usize);
        }
        true
    }

    /// Cuts the list to so many moves, and distrusts any page that was read before this state.
    fn rewind(&mut self, moves: u32, state: &State) {
        self.moves.truncate(moves as usize);
        self.valid_from = state.step;
    }
}
