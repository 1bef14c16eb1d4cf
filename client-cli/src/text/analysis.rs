//! What to tell a player of the verdicts on a game.

use oddclusters_protocol::{Description, Seat, Verdict};

/// A seat's three costliest moves, the worst first. Of equals, the earlier comes first.
pub(crate) fn costliest(verdicts: &[Verdict], seat: Seat) -> Vec<Verdict> {
    const COUNT: usize = 3;
    let mut worst: Vec<Verdict> = Vec::new();
    for verdict in verdicts.iter().filter(|it| it.seat == seat && it.better.is_some()) {
        worst.insert(worst.partition_point(|other| other.cost >= verdict.cost), *verdict);
        worst.truncate(COUNT);
    }
    worst
}

/// A move's cost and the better square, in a few words. `None` if no move was better.
pub(crate) fn advice(verdict: &Verdict, game: &Description) -> Option<String> {
    let played = game.name(verdict.square)?;
    let better = game.name(verdict.better?)?;
    Some(format!("{}. {played} cost {:.1}; better {better}", verdict.number, verdict.cost))
}
