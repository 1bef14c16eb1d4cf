//! Writes a saved game.

use std::fmt::{self, Display, Formatter};

use oddclusters_protocol::{Outcome, PlayerKind, Reason, Seat, printable};

use super::Record;

impl Display for Record {
    /// Writes the tags, a blank line, and the moves.
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        tag(f, "Game", Some(self.game.kind().id()))?;
        for (seat, name) in Seat::BOTH.into_iter().zip(["Player1", "Player2"]) {
            tag(f, name, Some(self.names[seat].clone().unwrap_or_else(|| seat.to_string())))?;
        }
        for (kind, name) in self.kinds.into_iter().zip(["Kind1", "Kind2"]) {
            tag(f, name, kind.map(|kind| if kind == PlayerKind::Computer { "computer" } else { "human" }))?;
        }
        tag(f, "Seat", self.seat.map(u8::from))?;
        tag(f, "Level", self.level)?;
        tag(f, "Turns", self.game.turns())?;
        tag(f, "Result", self.result.map(|result| self.points(result)).map(|[a, b]| format!("{a}-{b}")))?;
        tag(f, "Termination", self.result.map(|result| result.reason))?;
        self.write_moves(f)
    }
}

impl Record {
    /// The counts where counting decided the game, and otherwise 1 for the winner.
    fn points(&self, result: Outcome) -> [u16; 2] {
        match result.reason {
            Reason::BoardFull | Reason::Agreed | Reason::TurnLimit => self.game.position().score(),
            _ => Seat::BOTH.map(|seat| (result.winner == Some(seat)).into()),
        }
    }

    /// Numbers the moves in pairs, five pairs to a line.
    fn write_moves(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let description = self.game.kind().description();
        for (index, pair) in self.game.moves().chunks(2).enumerate() {
            write!(f, "{}{}.", if index % 5 == 0 { '\n' } else { ' ' }, index + 1)?;
            pair.iter().filter_map(|&square| description.name(square)).try_for_each(|name| write!(f, " {name}"))?;
        }
        writeln!(f)
    }
}

/// Writes a tag if it has a value, escaped so that no name can end the tag or start a line.
fn tag(f: &mut Formatter<'_>, name: &str, value: Option<impl Display>) -> fmt::Result {
    let Some(value) = value else { return Ok(()) };
    let escaped = printable(&value.to_string()).replace('\\', "\\\\").replace('"', "\\\"");
    writeln!(f, "[{name} \"{escaped}\"]")
}
