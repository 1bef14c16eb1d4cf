//! What to tell a player of the verdicts on a game. An exact figure is a whole number, and an estimate has a decimal.

use oddclusters_protocol::{Description, Grade, Seat, Verdict};

use super::Narrator;

/// A seat's three worst moves: those of the gravest grade first, and within a grade the costliest.
pub(crate) fn worst(verdicts: &[Verdict], seat: Seat) -> Vec<Verdict> {
    top_three(verdicts, seat, |verdict| (verdict.grade, verdict.cost))
}

/// The three moves by which a seat lost the most pieces, whatever they did to the result.
pub(crate) fn costliest(verdicts: &[Verdict], seat: Seat) -> Vec<Verdict> {
    top_three(verdicts, seat, |verdict| verdict.cost)
}

/// Of a seat's moves that had a better one, the three with the highest key, in order. Of equals, the earlier is first.
fn top_three<Key: PartialOrd>(verdicts: &[Verdict], seat: Seat, key: impl Fn(&Verdict) -> Key) -> Vec<Verdict> {
    let mut top: Vec<Verdict> = Vec::new();
    for verdict in verdicts.iter().filter(|it| it.seat == seat && it.better.is_some()) {
        top.insert(top.partition_point(|other| key(other) >= key(verdict)), *verdict);
        top.truncate(3);
    }
    top
}

/// How many decimals a verdict's figures are written with.
pub(crate) fn decimals(verdict: &Verdict) -> usize {
    usize::from(!verdict.exact)
}

/// Who is ahead after a move, and by how much: "Ada leads by exactly 4".
pub(crate) fn standing(verdict: &Verdict, narrator: Narrator<'_>) -> String {
    let (certainty, level) = if verdict.exact { ("exactly", "Exactly level") } else { ("about", "About level") };
    if verdict.value == 0.0 {
        return level.into();
    }
    let leader = narrator.label(if verdict.value > 0.0 { Seat::First } else { Seat::Second });
    format!("{} by {certainty} {:.*}", leader.does("leads", "lead"), decimals(verdict), verdict.value.abs())
}

/// What was wrong with a move, without naming it: "cost 4; better h8 (blunder)". `None` if no move was better.
pub(crate) fn criticism(verdict: &Verdict, game: &Description) -> Option<String> {
    let grade = verdict.grade.map(|grade| format!(" ({grade})")).unwrap_or_default();
    Some(format!("{}{grade}", loss(verdict, game)?))
}

/// A move with its [`criticism`]: "41. g5 cost 4; better h8 (blunder)".
pub(crate) fn advice(verdict: &Verdict, game: &Description) -> Option<String> {
    Some(format!("{}. {} {}", verdict.number, game.name(verdict.square)?, criticism(verdict, game)?))
}

/// [`advice`] for a narrow place, with an annotator's mark for the grade: "41. g5?? cost 4; better h8".
pub(crate) fn brief_advice(verdict: &Verdict, game: &Description) -> Option<String> {
    let mark = match verdict.grade {
        Some(Grade::Inaccuracy) => "?!",
        Some(Grade::Mistake) => "?",
        Some(Grade::Blunder) => "??",
        _ => "",
    };
    Some(format!("{}. {}{mark} {}", verdict.number, game.name(verdict.square)?, loss(verdict, game)?))
}

/// A move's cost and the better square. `None` if no move was better.
fn loss(verdict: &Verdict, game: &Description) -> Option<String> {
    Some(format!("cost {:.*}; better {}", decimals(verdict), verdict.cost, game.name(verdict.better?)?))
}
