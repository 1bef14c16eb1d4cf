//! Draws a board as lines of text.

use std::fmt::Write;
use std::io::{self, IsTerminal};

use oddclusters_protocol::{Description, Layout, Seat, Square, State, printable};

use crate::abilities::{Abilities, Colours, Glyphs};

/// What standard output can show.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Look {
    pub(super) is_terminal: bool,
    has_colour: bool,
    has_unicode: bool,
}

impl Look {
    /// A pipe gets ASCII and no escape codes.
    pub(super) fn detect() -> Self {
        let (is_terminal, Abilities { colours, glyphs, .. }) = (io::stdout().is_terminal(), Abilities::detect());
        Self {
            is_terminal,
            has_colour: is_terminal && colours > Colours::None,
            has_unicode: is_terminal && glyphs > Glyphs::Ascii,
        }
    }

    /// A seat's piece, which differs from the other's in shape as well as in colour.
    pub(super) fn piece(self, seat: Seat, game: &Description) -> String {
        // A filled disc is white on a dark terminal, so it cannot stand for a piece that is called black.
        let is_monochrome = game.pieces.iter().any(|piece| matches!(piece.colour.as_str(), "black" | "white"));
        let shape = if self.has_unicode && !is_monochrome { ["●", "○"] } else { ["X", "O"] }[seat];
        let colour = match game.pieces[seat].colour.as_str() {
            "red" => "1;31",
            "green" => "1;32",
            "orange" => "1;33",
            "blue" => "1;94",
            _ => "1",
        };
        self.paint(colour, shape)
    }

    /// Text in an SGR style, where there is colour.
    fn paint(self, style: &str, text: &str) -> String {
        if self.has_colour { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }

    /// An empty place, with what lies to its left and right.
    fn background(self, square: Square, game: &Description) -> [&'static str; 3] {
        let third = |at: u8, count: usize| usize::from(at > 0) + usize::from(usize::from(at) + 1 == count && at > 0);
        let (down, across) = (third(square.row, game.rows.len()), third(square.column, game.columns.len()));
        let (point, line) = match (game.layout, self.has_unicode) {
            (Layout::Intersections, true) => ([["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][down][across], "─"),
            (Layout::Intersections, false) => ("+", "-"),
            (_, true) => ("·", " "),
            (_, false) => (".", " "),
        };
        [if across == 0 { " " } else { line }, point, if across == 2 { " " } else { line }]
    }
}

/// The labels, the pieces with the last move in brackets, and both counts.
pub(super) fn draw(state: &State, game: &Description, look: Look) -> String {
    let mut text = String::from("   ");
    game.columns.iter().for_each(|label| _ = write!(text, "{:>2} ", printable(label)));
    for (row, label) in (0..=u8::MAX).zip(&game.rows) {
        text = format!("{}\n{:>2} ", text.trim_end(), printable(label));
        for square in (0..=u8::MAX).take(game.columns.len()).map(|column| Square::new(row, column)) {
            let faint = |part: &str| if part == " " { part.to_owned() } else { look.paint("2", part) };
            let [left, point, right] = look.background(square, game).map(faint);
            let point = state.board.owner(square).map_or(point, |seat| look.piece(seat, game));
            _ = if state.last_move == Some(square) {
                write!(text, "[{point}]")
            } else {
                write!(text, "{left}{point}{right}")
            };
        }
    }
    format!("{}\nPlayer 1 = {} Player 2 = {}\n", text.trim_end(), state.score[0], state.score[1])
}

#[cfg(test)]
mod tests {
    use oddclusters_protocol::{Grid, Piece};

    use super::*;

    fn drawn(layout: Layout, look: Look) -> String {
        let (mut state, mut game) = (State::default(), Description::default());
        (game.layout, game.rows) = (layout, ["0", "1", "2"].map(String::from).into());
        game.columns = ["9", "10", "11"].map(String::from).into();
        game.pieces = [Piece::new("red", [0; 3]), Piece::new("green", [0; 3])];
        (state.board, state.score, state.last_move) = (Grid::new(3, 3), [1, 1], Some(Square::new(1, 1)));
        state.board.set(Square::new(1, 1), b'x');
        state.board.set(Square::new(1, 2), b'o');
        draw(&state, &game, look)
    }

    #[test]
    fn a_pipe_gets_ascii_with_the_last_move_in_brackets() {
        let board = "    9 10 11\n 0  .  .  .\n 1  . [X] O\n 2  .  .  .\nPlayer 1 = 1 Player 2 = 1\n";
        assert_eq!(drawn(Layout::Squares, Look::default()), board);
    }

    #[test]
    fn stones_stand_on_intersections_and_differ_in_shape_and_colour() {
        let look = Look { is_terminal: true, has_unicode: true, has_colour: false };
        assert!(drawn(Layout::Intersections, look).contains(" 0  ┌──┬──┐\n 1  ├─[●]─○\n 2  └──┴──┘\n"));
        let coloured = drawn(Layout::Intersections, Look { has_colour: true, ..look });
        assert!(coloured.contains("\x1b[1;31m●") && coloured.contains("\x1b[1;32m○"));
    }
}
