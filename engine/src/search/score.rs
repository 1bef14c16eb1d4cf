//! The scale on which a search scores positions.

/// The scale of scores. A score is the mover's, and fits in an `i16`.
pub struct Score;

impl Score {
    /// The worth of one piece that will still be there at the end.
    pub const PIECE: i32 = 32;
    /// The bound on an unfinished position's score. Every win and loss is further from zero.
    pub(super) const MAX_EVALUATION: i32 = 15_000;
    /// Further from zero than any score.
    pub(super) const INFINITE: i32 = 30_000;

    /// The score of a finished game in which the mover leads by this many pieces: the lead, and a bonus for winning.
    pub(super) fn of_result(lead: i32) -> i32 {
        lead.signum() * (Self::MAX_EVALUATION + 1000) + lead * Self::PIECE
    }
}
