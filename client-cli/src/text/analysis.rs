//! What to tell a player of the verdicts on a game. An exact figure is a whole number, and an estimate has a decimal.

use oddclusters_protocol::{Description, Grade, Seat, SquareValue, Verdict};

use super::Narrator;

/// A seat's three worst moves: those of the gravest grade first, and within a grade the costliest.
pub(crate) fn worst(verdicts: &[Verdict], seat: Seat) -> Vec<Verdict> {
    top_three(verdicts, seat, |verdict| (verdict.grade, verdict.cost))
}

/// The three moves by which a seat lost the most pieces, whatever they did to the result.
pub(crate) fn costliest(verdicts: &[Verdict], seat: Seat) -> Vec<Verdict> {
    top_three(verdicts, seat, |verdict| verdict.cost)
}

/// The moves of a seat's that are worth going back to: every mistake and blunder, and its three [`worst`] in any case.
pub(crate) fn mistakes(verdicts: &[Verdict], seat: Seat) -> Vec<Verdict> {
    let worst = worst(verdicts, seat);
    let is_grave = |verdict: &Verdict| verdict.grade >= Some(Grade::Mistake) && verdict.better.is_some();
    verdicts.iter().filter(|it| it.seat == seat && (is_grave(it) || worst.contains(it))).copied().collect()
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

/// Who is ahead, and by how much, where `value` is the first seat's lead: "Ada leads by exactly 4".
pub(crate) fn standing(value: f64, is_exact: bool, narrator: Narrator<'_>) -> String {
    let (certainty, level) = if is_exact { ("exactly", "Exactly level") } else { ("about", "About level") };
    if value.abs() < 0.05 {
        return level.into();
    }
    let leader = narrator.label(if value > 0.0 { Seat::First } else { Seat::Second });
    format!("{} by {certainty} {:.*}", leader.does("leads", "lead"), usize::from(!is_exact), value.abs())
}

/// A seat's lead, from the first seat's.
pub(crate) fn lead_of(seat: Seat, value: f64) -> f64 {
    if seat == Seat::First { value } else { -value }
}

/// A lead with its sign and so many decimals. One that rounds to nothing has no sign.
pub(crate) fn signed(lead: f64, decimals: usize) -> String {
    let figure = format!("{lead:+.decimals$}");
    if figure.contains(|digit| matches!(digit, '1'..='9')) { figure } else { figure[1..].to_owned() }
}

/// What a move is worth to its mover: "+2.5", or for an exact value "=+4".
pub(crate) fn value(of: &SquareValue, mover: Seat) -> String {
    let lead = lead_of(mover, of.value);
    if of.exact { format!("={}", signed(lead, 0)) } else { signed(lead, 1) }
}

/// What was wrong with a move, without naming it: "cost 4; better h8 (blunder)". `None` if no move was better.
pub(crate) fn criticism(verdict: &Verdict, game: &Description) -> Option<String> {
    let grade = verdict.grade.map(|grade| format!(" ({grade})")).unwrap_or_default();
    Some(format!("cost {:.*}; better {}{grade}", decimals(verdict), verdict.cost, game.name(verdict.better?)?))
}

/// A move with its [`criticism`]: "41. g5 cost 4; better h8 (blunder)".
pub(crate) fn advice(verdict: &Verdict, game: &Description) -> Option<String> {
    Some(format!("{}. {} {}", verdict.number, game.name(verdict.square)?, criticism(verdict, game)?))
}

/// An annotator's mark for a move that had a better one, and nothing for any other.
pub(crate) fn mark(verdict: &Verdict) -> &'static str {
    match verdict.grade {
        _ if verdict.better.is_none() => "",
        Some(Grade::Blunder) => "??",
        Some(Grade::Mistake) => "?",
        _ => "?!",
    }
}
