//! Writes games as CSV, in which nothing that a player typed can become a spreadsheet's formula.

use std::io::{self, Write};

use oddclusters_protocol::{GameSummary, Outcome, Player, Reason, printable};

use super::wording::time;

/// Writes the columns' names, after the byte-order mark without which Excel does not read UTF-8.
pub(super) fn write_heading(out: &mut impl Write) -> io::Result<()> {
    let columns = "room,game,started,ended,name1,kind1,name2,kind2,level,winner,reason,score1,score2,moves,rated";
    writeln!(out, "\u{feff}{columns}")
}

/// Writes one game's row. The winner is a seat's number, since a spreadsheet would read `1-0` as a date.
pub(super) fn write_game(out: &mut impl Write, game: &GameSummary) -> io::Result<()> {
    let [(name1, kind1), (name2, kind2)] = game.players.each_ref().map(|holder| name_and_kind(holder.as_ref()));
    let level = game.players.iter().flatten().find_map(|holder| holder.level);
    let winner = match game.result {
        None | Some(Outcome { reason: Reason::Aborted, .. }) => "",
        Some(Outcome { winner, .. }) => winner.map_or("draw", |seat| ["1", "2"][seat]),
    };
    let reason = game.result.map(|result| result.reason);
    let mut row = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    row.serialize((
        (game.room.to_string(), &game.game, time(game.created_at), game.ended_at.map(time)),
        (inert(name1), kind1, inert(name2), kind2, level),
        (winner, reason, game.score, game.moves, game.rated),
    ))?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// The name of whoever holds a seat, and whether that is a `player`, a `bot`, a `guest` or the `computer`.
fn name_and_kind(holder: Option<&Player>) -> (&str, &'static str) {
    match holder {
        None => ("", ""),
        Some(Player { name, level: Some(_), .. }) => (name, "computer"),
        Some(Player { player: Some(account), bot, .. }) => (account, if *bot { "bot" } else { "player" }),
        Some(Player { name, .. }) => (name, "guest"),
    }
}

/// A name with an apostrophe before each sign that could start a formula: at its start, or after a semicolon or a comma,
/// where a spreadsheet with other settings starts a cell. Spaces and quotes in between do not hide the sign.
fn inert(name: &str) -> String {
    let mut text = String::new();
    let mut may_start_cell = true;
    for letter in printable(name).chars() {
        if may_start_cell && "=+-@＝＋－＠".contains(letter) {
            text.push('\'');
        }
        text.push(letter);
        may_start_cell = matches!(letter, ';' | ',') || may_start_cell && (letter.is_whitespace() || letter == '"');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_can_start_with_a_formulas_sign_and_other_names_stay_as_they_are() {
        let names = ["=1+1", "@SUM(A1)", "＝A1", "x; \"-2", "\t=1", "Anne-Marie", "a@b; c"];
        assert_eq!(names.map(inert), ["'=1+1", "'@SUM(A1)", "'＝A1", "x; \"'-2", "\u{fffd}=1", "Anne-Marie", "a@b; c"]);
    }
}
