//! Retrying a game's mistakes: the board returns to each, and the player looks for a better move.

use oddclusters_protocol::{Square, Values, Verdict};

/// How the player's latest move at a mistake has turned out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attempt {
    /// The values that judge it have yet to come.
    Unjudged(Square),
    /// It is the move of the game again.
    Repeated,
    /// It is not the computer's move, and there are no values to say more.
    Different(Square),
    NoBetter(Square),
    /// It is better than the game's move, but loses this much against the best.
    NotBest(Square, f64),
    /// It is the best move, or nearly as good.
    Found(Square),
    /// The player has asked for the answer.
    GaveUp,
}

/// A run through some of a game's mistakes.
pub(crate) struct Retry {
    /// There is always one.
    pub(crate) mistakes: Vec<Verdict>,
    /// The index of the one on the board.
    pub(crate) index: usize,
    /// `None` until the player has tried something there.
    pub(crate) attempt: Option<Attempt>,
    /// For how many the player has found a better move.
    pub(crate) found: usize,
}

impl Retry {
    /// The mistake on the board.
    pub(crate) fn mistake(&self) -> &Verdict {
        &self.mistakes[self.index]
    }

    /// Whether the player knows the better move, by finding it or by asking.
    pub(crate) fn is_answered(&self) -> bool {
        matches!(self.attempt, Some(Attempt::Found(_) | Attempt::GaveUp))
    }

    /// Judges a legal move by the position's values so far. `are_final` says that no better ones will come.
    pub(crate) fn judge(&mut self, square: Square, values: Option<&Values>, are_final: bool) {
        // A move is as good as the best if it gives away little, both outright and beside the game's move.
        const MOST_PIECES: f64 = 2.0;
        const MOST_OF_COST: f64 = 0.25;
        let mistake = self.mistake();
        let loss = |square| {
            let moves = &values?.moves;
            Some((moves.first()?.value - moves.iter().find(|it| it.square == square)?.value).abs())
        };
        let attempt = match loss(square) {
            _ if square == mistake.square => Attempt::Repeated,
            _ if Some(square) == mistake.better => Attempt::Found(square),
            _ if !are_final => Attempt::Unjudged(square),
            None => Attempt::Different(square),
            Some(lost) if lost <= MOST_PIECES.min(mistake.cost * MOST_OF_COST) => Attempt::Found(square),
            Some(lost) if lost < loss(mistake.square).unwrap_or(mistake.cost) => Attempt::NotBest(square, lost),
            Some(_) => Attempt::NoBetter(square),
        };
        self.found += usize::from(matches!(attempt, Attempt::Found(_)));
        self.attempt = Some(attempt);
    }
}
