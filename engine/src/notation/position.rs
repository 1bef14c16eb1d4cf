//! Reads a position: one character for each square and then the side to move, or FEN.

use oddclusters_protocol::{Grid, Seat, Square};

use super::tokens::{first_line, is_blank};
use crate::play::Setup;

/// The board that a text starts with, and the text after it. It has 8 or 15 rows, between which there may be slashes or
/// blanks. A row of dashes or stars under a title is no board: one has both colours, a piece in the centre, a side to
/// move, or slashes.
pub(crate) fn leading_board(text: &str) -> Option<(Grid, &str)> {
    const SMALL: u8 = 8;
    const LARGE: u8 = 15;
    let most = usize::from(LARGE).pow(2);
    let marks = text.char_indices().filter(|&(_, character)| !is_blank(character) && character != '/');
    let mut marks =
        marks.map_while(|(at, character)| Some((at + character.len_utf8(), mark(character)?))).take(most).peekable();
    marks.peek()?;
    let marks: Vec<_> = marks.collect();
    // The 64th square of a large board is in the middle of a row. After a small board and its side there is a gap.
    let runs_on = marks.len() == most && text[marks[63].0..].chars().take(2).all(|next| mark(next).is_some());
    let side = if runs_on { LARGE } else { SMALL };
    let marks = marks.get(..usize::from(side).pow(2))?;
    let mut board = Grid::new(side, side);
    for (index, &(_, mark)) in (0..=u8::MAX).zip(marks) {
        board.set(Square::new(index / side, index % side), mark);
    }
    let (written, rest) = text.split_at(marks.last()?.0);
    let has_side = rest.starts_with(' ') && leading_side(rest).is_some();
    let has_both = Grid::PIECES.iter().all(|piece| marks.iter().any(|(_, mark)| mark == piece));
    let has_centre =
        board.owner(Square::new(side / 2, side / 2)).is_some() && marks.iter().any(|(_, mark)| *mark == Grid::EMPTY);
    (has_both || has_centre || has_side || written.contains('/')).then_some((board, rest))
}

/// Where the first word of a line starts that is long enough for a board, and has only a board's characters.
pub(crate) fn board_word(line: &str) -> Option<usize> {
    const SQUARES: usize = 64;
    let mut words = line.split(|character| character != '/' && mark(character).is_none());
    words.find(|word| word.len() >= SQUARES).map(|word| word.as_ptr().addr() - line.as_ptr().addr())
}

/// The side to move that a text starts with, as a piece's character or a colour, and the text after it.
pub(crate) fn leading_side(text: &str) -> Option<(Seat, &str)> {
    let text = text.trim_start_matches(|character| is_blank(character) || matches!(character, ',' | ';' | ':'));
    for (seat, colour) in Seat::BOTH.into_iter().zip(["black", "white"]) {
        if text.get(..colour.len()).is_some_and(|word| word.eq_ignore_ascii_case(colour)) {
            return Some((seat, &text[colour.len()..]));
        }
    }
    let mut characters = text.chars();
    let piece = mark(characters.next()?)?;
    let seat = Seat::BOTH.into_iter().find(|&seat| Grid::PIECES[seat] == piece)?;
    // The b of b4 is a move's, and a piece that another character of a board follows is one square too many.
    let rest = characters.as_str();
    let next_word =
        first_line(rest).split(|next| is_blank(next) || next == ';').find(|word| !word.is_empty()).unwrap_or_default();
    let has_more_board = !rest.starts_with(';')
        && next_word != "-"
        && !next_word.is_empty()
        && next_word.chars().all(|next| mark(next).is_some());
    (!has_more_board && !rest.starts_with(|next: char| next.is_ascii_digit())).then_some((seat, rest))
}

impl Setup {
    /// The fault of a board that no side follows.
    const NO_SIDE: &str = "After exactly one character for each square, a position needs the side to move: x or o.";
}

impl std::str::FromStr for Setup {
    type Err = &'static str;

    /// Reads a board and the side to move in any of the forms that programs write. What follows the side is ignored.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let unreadable = "This is not a position. Write x, o or . for each square, and then x or o to move.";
        let (board, rest) = leading_board(text).or_else(|| leading_fen(text)).ok_or(unreadable)?;
        let (to_move, _) = leading_side(rest).ok_or(Self::NO_SIDE)?;
        Ok(Self { board, to_move })
    }
}

/// The board of a FEN as Edax and XBoard write Othello: from row 8 down to row 1, with `p` for Black, `P` for White, and a
/// digit for so many empty squares.
fn leading_fen(text: &str) -> Option<(Grid, &str)> {
    const SIDE: u8 = 8;
    let text = text.trim_start_matches(is_blank);
    let (rows, rest) = text.split_at(text.find(is_blank).unwrap_or(text.len()));
    let rows: [&str; SIDE as usize] = rows.split('/').collect::<Vec<_>>().try_into().ok()?;
    let mut board = Grid::new(SIDE, SIDE);
    for (row, written) in (0..SIDE).rev().zip(rows) {
        let mut column = 0;
        for character in written.bytes() {
            match character {
                _ if column >= SIDE => return None,
                b'1'..=b'8' => column += character - b'1',
                b'p' | b'P' => board.set(Square::new(row, column), Grid::PIECES[usize::from(character == b'P')]),
                _ => return None,
            }
            column += 1;
        }
        if column != SIDE {
            return None;
        }
    }
    Some((board, rest))
}

/// What a character stands for on a board, as a [`Grid`] marks it.
fn mark(character: char) -> Option<u8> {
    match character {
        'x' | 'X' | '*' | 'b' | 'B' | '●' => Some(Grid::PIECES[0]),
        'o' | 'O' | 'w' | 'W' | '○' => Some(Grid::PIECES[1]),
        '-' | '.' | '_' => Some(Grid::EMPTY),
        _ => None,
    }
}
