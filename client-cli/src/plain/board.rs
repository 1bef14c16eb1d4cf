//! Draws a board as lines of text.

use std::fmt::Write;

use oddclusters_protocol::{Description, Layout, Seat, Square, State, printable};

use crate::streams::Streams;
use crate::text::{Capabilities, Colours, Glyphs, Hue};

/// Whether the output is a terminal, and may be given colours and Unicode.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OutputStyle {
    pub(super) is_terminal: bool,
    has_colour: bool,
    has_unicode: bool,
}

impl OutputStyle {
    /// Examines the output. A pipe gets ASCII and no escape codes.
    pub(super) fn of(streams: &Streams) -> Self {
        let is_terminal = streams.is_output_terminal();
        let Capabilities { colours, glyphs, .. } = streams.capabilities();
        Self {
            is_terminal,
            has_colour: is_terminal
                && colours > Colours::None
                && (matches!(streams, Streams::Remote(_)) || enable_escape_codes()),
            has_unicode: is_terminal && glyphs > Glyphs::Ascii,
        }
    }

    /// A seat's piece, which differs from the other's in shape as well as in colour.
    pub(super) fn piece(self, seat: Seat, game: &Description) -> String {
        // A filled disc is white on a dark terminal, so it cannot stand for a piece that is called black.
        let is_monochrome = game.pieces.iter().any(|piece| matches!(Hue::of(piece.rgb), Hue::Black | Hue::White));
        let shape = if self.has_unicode && !is_monochrome { ["●", "○"] } else { ["X", "O"] }[seat];
        let colour = match Hue::of(game.pieces[seat].rgb) {
            Hue::Red => "1;31",
            Hue::Green => "1;32",
            Hue::Orange => "1;33",
            Hue::Blue => "1;94",
            Hue::Black | Hue::White => "1",
        };
        self.paint(colour, shape)
    }

    /// Text in an SGR style, where there is colour.
    fn paint(self, sgr: &str, text: &str) -> String {
        if self.has_colour { format!("\x1b[{sgr}m{text}\x1b[0m") } else { text.to_owned() }
    }

    /// The three characters of an empty square: the line to its left, its point, and the line to its right.
    fn background(self, square: Square, game: &Description) -> [&'static str; 3] {
        let third = |at: u8, count: usize| usize::from(at > 0) + usize::from(usize::from(at) + 1 == count && at > 0);
        let down = third(square.row, game.rows.len());
        let across = third(square.column, game.columns.len());
        let (point, line) = match (game.layout, self.has_unicode) {
            (Layout::Intersections, true) => ([["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][down][across], "─"),
            (Layout::Intersections, false) => ("+", "-"),
            (_, true) => ("·", " "),
            (_, false) => (".", " "),
        };
        [if across == 0 { " " } else { line }, point, if across == 2 { " " } else { line }]
    }
}

/// Has the terminal obey escape codes, and says whether it does. Only a Windows console has to be told.
fn enable_escape_codes() -> bool {
    #[cfg(windows)]
    return crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    true
}

/// The board as text: its labels, the pieces with the last move in brackets, and both counts.
pub(super) fn draw(state: &State, game: &Description, style: OutputStyle) -> String {
    let mut text = String::from("   ");
    for label in &game.columns {
        _ = write!(text, "{:>2} ", printable(label));
    }
    for (row, label) in (0..=u8::MAX).zip(&game.rows) {
        text = format!("{}\n{:>2} ", text.trim_end(), printable(label));
        for square in (0..=u8::MAX).take(game.columns.len()).map(|column| Square::new(row, column)) {
            let faint = |part: &str| if part == " " { part.to_owned() } else { style.paint("2", part) };
            let [left, point, right] = style.background(square, game).map(faint);
            let point = state.board.owner(square).map_or(point, |seat| style.piece(seat, game));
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

    fn drawn(layout: Layout, style: OutputStyle) -> String {
        let (mut state, mut game) = (State::default(), Description::default());
        (game.layout, game.rows) = (layout, ["0", "1", "2"].map(String::from).into());
        game.columns = ["9", "10", "11"].map(String::from).into();
        game.pieces = [Piece::new("red", [0xd6, 0x33, 0x2f]), Piece::new("green", [0x2f, 0xb8, 0x74])];
        (state.board, state.score, state.last_move) = (Grid::new(3, 3), [1, 1], Some(Square::new(1, 1)));
        state.board.set(Square::new(1, 1), b'x');
        state.board.set(Square::new(1, 2), b'o');
        draw(&state, &game, style)
    }

    #[test]
    fn a_pipe_gets_ascii_with_the_last_move_in_brackets() {
        let board = "    9 10 11\n 0  .  .  .\n 1  . [X] O\n 2  .  .  .\nPlayer 1 = 1 Player 2 = 1\n";
        assert_eq!(drawn(Layout::Squares, OutputStyle::default()), board);
    }

    #[test]
    fn stones_stand_on_intersections_and_differ_in_shape_and_colour() {
        let style = OutputStyle { is_terminal: true, has_unicode: true, has_colour: false };
        assert!(drawn(Layout::Intersections, style).contains(" 0  ┌──┬──┐\n 1  ├─[●]─○\n 2  └──┴──┘\n"));
        let coloured = drawn(Layout::Intersections, OutputStyle { has_colour: true, ..style });
        assert!(coloured.contains("\x1b[1;31m●") && coloured.contains("\x1b[1;32m○"));
    }
}
