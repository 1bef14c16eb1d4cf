//! Squares as people type them. What is typed always means what the board's labels show.

use oddclusters_protocol::{Description, Square};

/// A typed square, or only its row so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SquareInput {
    Square(Square),
    /// A lone row number, counted from 0.
    Row(u8),
}

/// Why a text names no square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SquareError {
    /// It does not have the form of one, so it may be a command.
    Unrecognised,
    /// It has the form, but the board has no such row or column. This is the sentence that says so.
    OffBoard(String),
}

/// Reads `d3`, `3d`, `3 4`, `(3, 4)` or a lone row.
pub(crate) fn parse(text: &str, game: &Description) -> Result<SquareInput, SquareError> {
    let whole = |row, col| Ok(SquareInput::Square(Square::new(self::row(row, game)?, column(col, game)?)));
    let words = words(text).unwrap_or_default();
    match &words[..] {
        [number] if is_number(number) => row(number, game).map(SquareInput::Row),
        [row, col] if is_number(row) => whole(row, col),
        [col, row] if is_number(row) => whole(row, col),
        _ => Err(SquareError::Unrecognised),
    }
}

/// Reads a column's label alone, such as the answer to `Col:`.
pub(crate) fn lone_column(text: &str, game: &Description) -> Result<u8, SquareError> {
    match words(text).as_deref() {
        Some([word]) => column(word, game),
        _ => Err(SquareError::Unrecognised),
    }
}

/// An example of a square of this game, as it is typed.
pub(crate) fn example(game: &Description) -> &'static str {
    if game.is_lettered() { "d3" } else { "6,7" }
}

/// The numbers and single letters of a text, in lower case. `None` if it has anything but those and punctuation.
fn words(text: &str) -> Option<Vec<String>> {
    let mut words = Vec::<String>::new();
    let mut previous = ' ';
    let mut characters = text.chars().map(to_ascii_lowercase).peekable();
    while let Some(character) = characters.next() {
        let stands_alone = previous.is_whitespace() && characters.peek().is_none_or(|next| next.is_whitespace());
        match (character, words.last_mut()) {
            ('0'..='9', Some(word)) if previous.is_ascii_digit() => word.push(character),
            ('a'..='z', _) if previous.is_ascii_alphabetic() => return None,
            // A minus that follows no word would make a negative number.
            ('-', _) if !previous.is_ascii_alphanumeric() && !stands_alone => {
                return None;
            }
            ('0'..='9' | 'a'..='z', _) => words.push(character.into()),
            _ if character.is_whitespace() || "()[],.;:/-".contains(character) => {}
            _ => return None,
        }
        previous = character;
    }
    Some(words)
}

/// A character in lower case, with the full-width forms that East Asian keyboards type turned into ASCII.
fn to_ascii_lowercase(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(character) - 0xfee0) as u8),
        other => other,
    }
    .to_ascii_lowercase()
}

/// Whether a word is digits rather than a letter.
fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

/// The row with this label.
fn row(word: &str, game: &Description) -> Result<u8, SquareError> {
    find(word, &game.rows).ok_or_else(|| off_board("row", word, &game.rows))
}

/// The column with this label. Where labels are letters, a number counts from 1.
fn column(word: &str, game: &Description) -> Result<u8, SquareError> {
    let counted = || word.parse::<u8>().ok()?.checked_sub(1).filter(|&at| usize::from(at) < game.columns.len());
    let found = if game.is_lettered() && is_number(word) { counted() } else { find(word, &game.columns) };
    found.ok_or_else(|| off_board("column", word, &game.columns))
}

/// The index of a label, ignoring leading zeros.
fn find(word: &str, labels: &[String]) -> Option<u8> {
    labels.iter().position(|label| label.trim_start_matches('0') == word.trim_start_matches('0'))?.try_into().ok()
}

/// The error for a row or column that the board does not have.
fn off_board(what: &str, word: &str, labels: &[String]) -> SquareError {
    let [first, last] = [labels.first(), labels.last()].map(|label| label.map_or("", String::as_str));
    SquareError::OffBoard(format!("The board has no {what} {word:.8}. Its {what}s run from {first} to {last}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(rows: impl Iterator<Item: ToString>, columns: impl Iterator<Item: ToString>) -> Description {
        let mut game = Description::default();
        game.rows = rows.map(|label| label.to_string()).collect();
        game.columns = columns.map(|label| label.to_string()).collect();
        game
    }

    #[test]
    fn a_square_means_what_the_labels_show() {
        let (lettered, numbered) = (game(1..=8, 'a'..='h'), game(0..15, 0..15));
        for typed in ["d3", " D3\r", "d 3", "3d", "3 4", "3,4", "(3, 4)", "d-3", "3 - 4", "d3.", "ｄ３", "03 04"] {
            assert_eq!(parse(typed, &lettered), Ok(SquareInput::Square(Square::new(2, 3))), "{typed}");
        }
        assert_eq!(parse("0,14", &numbered), Ok(SquareInput::Square(Square::new(0, 14))));
        assert_eq!([&lettered, &numbered].map(|game| parse("3", game)), [2, 3].map(|row| Ok(SquareInput::Row(row))));
        assert_eq!(["d", "4"].map(|typed| lone_column(typed, &lettered)), [Ok(3), Ok(3)]);
    }

    #[test]
    fn each_dash_is_judged_by_its_own_neighbours_in_either_width() {
        let lettered = game(1..=8, 'a'..='h');
        assert_eq!(parse("３　－　４", &lettered), Ok(SquareInput::Square(Square::new(2, 3))));
        for typed in ["3 - -4", "-3 - 4", "３　－４"] {
            assert_eq!(parse(typed, &lettered), Err(SquareError::Unrecognised), "{typed}");
        }
    }

    #[test]
    fn nothing_else_is_taken_for_a_square() {
        let (lettered, numbered) = (game(1..=8, 'a'..='h'), game(0..15, 0..15));
        for typed in ["", "d", "zz", "dd3", "d3 e4", "1 2 3", "-1", "3 -4", "d3é"] {
            assert_eq!(parse(typed, &lettered), Err(SquareError::Unrecognised), "{typed}");
        }
        assert_eq!(
            parse("d9", &lettered),
            Err(SquareError::OffBoard("The board has no row 9. Its rows run from 1 to 8.".into()))
        );
        for (typed, game) in [("3 0", &lettered), ("i1", &lettered), ("15,0", &numbered), ("d3", &numbered)] {
            assert!(matches!(parse(typed, game), Err(SquareError::OffBoard(_))), "{typed}");
        }
    }
}
