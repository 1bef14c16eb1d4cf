//! Words for a game that is looked at and not played. They say what was recorded, and congratulate nobody.

use oddclusters_protocol::{Description, Seat, State};

use super::Narrator;

/// A seat by its colour, as a sentence starts: "Black".
pub(crate) fn side(seat: Seat, game: &Description) -> String {
    let mut letters = game.pieces[seat].colour.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// How a game stands in its last state: "Ada won 33-31.", or "Bob resigned. Ada won."
pub(crate) fn result(last: &State, game: &Description) -> String {
    let Some(result) = last.result else { return "Unfinished.".to_owned() };
    let narrator = Narrator::neutral(last, game);
    let [why, _] = narrator.ending(result);
    let counts = |seat: Seat| format!("{}-{}", last.score[seat], last.score[seat.other()]);
    match (result.winner, result.reason.is_counted()) {
        (Some(winner), true) => format!("{} won {}.", narrator.label(winner), counts(winner)),
        (Some(winner), false) => format!("{why} {} won.", narrator.label(winner)),
        (None, true) => format!("Drawn {}.", counts(Seat::First)),
        (None, false) => why,
    }
}

/// A game's event, round and date, as far as its tags give them.
pub(crate) fn occasion(tags: &[(String, String)]) -> Option<String> {
    let part = |(wanted, prefix): (&str, &str)| {
        let (_, value) = tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        // PGN fills a tag that is not known with question marks, or a dash.
        value.contains(char::is_alphanumeric).then(|| format!("{prefix}{value}"))
    };
    let parts: Vec<_> = [("Event", ""), ("Round", "round "), ("Date", "")].into_iter().filter_map(part).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}
