//! Writes a saved game.

use std::fmt::{self, Display, Formatter};

use oddclusters_protocol::{Outcome, PlayerKind, Seat, printable};

use crate::games::Kind;
use crate::play::Record;

impl Display for Record {
    /// Writes the tags, a blank line, and the moves.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_tag(f, "Game", Some(self.game.kind().id()))?;
        for (name, value) in &self.tags {
            write_tag(f, name, Some(value))?;
        }
        for (seat, name) in Seat::BOTH.into_iter().zip(["Player1", "Player2"]) {
            write_tag(f, name, Some(self.names[seat].clone().unwrap_or_else(|| seat.to_string())))?;
        }
        for (kind, name) in self.kinds.into_iter().zip(["Kind1", "Kind2"]) {
            write_tag(f, name, kind.map(|kind| if kind == PlayerKind::Computer { "computer" } else { "human" }))?;
        }
        write_tag(f, "Seat", self.seat.map(u8::from))?;
        write_tag(f, "Level", self.level)?;
        write_tag(f, "Start", self.game.own_start())?;
        write_tag(f, "Turns", self.game.turns())?;
        write_tag(f, "Clock", self.clock)?;
        write_tag(f, "Result", self.result.map(|result| self.points(result)).map(|[a, b]| format!("{a}-{b}")))?;
        write_tag(f, "Termination", self.result.map(|result| result.reason))?;
        self.write_moves(f)
    }
}

impl Record {
    /// The moves as other Othello programs take them, `f5d6c3`, with no passes. Only classic Othello has this form.
    ///
    /// A position of its own comes before them, as 64 characters and the side to move.
    pub fn transcript(&self) -> Option<String> {
        if self.game.kind() != Kind::CLASSIC {
            return None;
        }
        let description = Kind::CLASSIC.description();
        let moves: String = self.game.moves().iter().map(|&square| description.name(square)).collect::<Option<_>>()?;
        let Some(start) = self.game.own_start() else { return Some(moves) };
        Some(format!("{};{moves}", start.compact()))
    }

    /// Each seat's number in the `Result` tag. If the game was decided by counting, that is its pieces, and classic
    /// Othello's winner also gets the empty squares. Otherwise the winner has 1, and the loser 0.
    fn points(&self, result: Outcome) -> [u16; 2] {
        if !result.reason.is_counted() {
            return Seat::BOTH.map(|seat| (result.winner == Some(seat)).into());
        }
        let position = self.game.position();
        let empty = if self.game.kind() == Kind::CLASSIC { position.empty_count() } else { 0 };
        let share = |seat| result.winner.map_or(empty / 2, |winner| if winner == seat { empty } else { 0 });
        Seat::BOTH.map(|seat| position.score()[seat] + share(seat))
    }

    /// Writes the moves in numbered pairs, five pairs to a line.
    fn write_moves(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let description = self.game.kind().description();
        for (index, pair) in self.game.moves().chunks(2).enumerate() {
            write!(f, "{}{}.", if index % 5 == 0 { '\n' } else { ' ' }, index + 1)?;
            for name in pair.iter().filter_map(|&square| description.name(square)) {
                write!(f, " {name}")?;
            }
        }
        writeln!(f)
    }
}

/// Writes a tag if it has a value, escaped so that no name can end the tag or start a line.
fn write_tag(f: &mut Formatter<'_>, name: &str, value: Option<impl Display>) -> fmt::Result {
    let Some(value) = value else { return Ok(()) };
    let escaped = printable(&value.to_string()).replace('\\', "\\\\").replace('"', "\\\"");
    writeln!(f, "[{name} \"{escaped}\"]")
}
