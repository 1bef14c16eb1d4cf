//! Squares as people type them. What is typed always means what the board's labels show.

use oddclusters_protocol::{Description, Square};

/// A square, or its first half.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    Square(Square),
    /// A lone row number, counted from 0.
    Row(u8),
}

/// Reads `d3`, `3d`, `3 4`, `(3, 4)` or a lone row. `None` if it looks like none of them; an error if it is off the board.
pub(crate) fn square(text: &str, game: &Description) -> Option<Result<Typed, String>> {
    let whole = |row, col| Ok(Typed::Square(Square::new(self::row(row, game)?, column(col, game)?)));
    let words = words(text)?;
    match &words[..] {
        [number] if is_number(number) => Some(row(number, game).map(Typed::Row)),
        [row, col] if is_number(row) => Some(whole(row, col)),
        [col, row] if is_number(row) => Some(whole(row, col)),
        _ => None,
    }
}

/// Reads the answer to `Col:`. `None` if it is not one label.
pub(crate) fn lone_column(text: &str, game: &Description) -> Option<Result<u8, String>> {
    let [word] = &words(text)?[..] else { return None };
    Some(column(word, game))
}

/// How to type a square of this game.
pub(crate) fn example(game: &Description) -> &'static str {
    if game.is_lettered() { "d3" } else { "6,7" }
}

/// The numbers and single letters of a text, in lower case. `None` if it has anything but those and punctuation.
fn words(text: &str) -> Option<Vec<String>> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    let mut characters = text.chars().map(narrow).peekable();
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

/// Lower-case ASCII for a capital, or for the full-width form that East Asian keyboards type.
fn narrow(character: char) -> char {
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
fn row(word: &str, game: &Description) -> Result<u8, String> {
    find(word, &game.rows).ok_or_else(|| absent("row", word, &game.rows))
}

/// The column with this label. Where labels are letters, a number counts from 1.
fn column(word: &str, game: &Description) -> Result<u8, String> {
    let counted = || word.parse::<u8>().ok()?.checked_sub(1).filter(|&at| usize::from(at) < game.columns.len());
    let found = if game.is_lettered() && is_number(word) { counted() } else { find(word, &game.columns) };
    found.ok_or_else(|| absent("column", word, &game.columns))
}

/// Where a label stands. Leading zeros do not count.
fn find(word: &str, labels: &[String]) -> Option<u8> {
    labels.iter().position(|label| label.trim_start_matches('0') == word.trim_start_matches('0'))?.try_into().ok()
}

/// The sentence for a label that the board lacks.
fn absent(what: &str, word: &str, labels: &[String]) -> String {
    let [first, last] = [labels.first(), labels.last()].map(|label| label.map_or("", String::as_str));
    format!("The board has no {what} {word:.8}. Its {what}s run from {first} to {last}.")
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
            assert_eq!(square(typed, &lettered), Some(Ok(Typed::Square(Square::new(2, 3)))), "{typed}");
        }
        assert_eq!(square("0,14", &numbered), Some(Ok(Typed::Square(Square::new(0, 14)))));
        assert_eq!([&lettered, &numbered].map(|game| square("3", game)), [2, 3].map(|row| Some(Ok(Typed::Row(row)))));
        assert_eq!(["d", "4"].map(|typed| lone_column(typed, &lettered)), [Some(Ok(3)), Some(Ok(3))]);
    }

    #[test]
    fn each_dash_is_judged_by_its_own_neighbours_in_either_width() {
        let lettered = game(1..=8, 'a'..='h');
        assert_eq!(square("３　－　４", &lettered), Some(Ok(Typed::Square(Square::new(2, 3)))));
        for typed in ["3 - -4", "-3 - 4", "３　－４"] {
            assert_eq!(square(typed, &lettered), None, "{typed}");
        }
    }

    #[test]
    fn nothing_else_is_taken_for_a_square() {
        let (lettered, numbered) = (game(1..=8, 'a'..='h'), game(0..15, 0..15));
        for typed in ["", "d", "zz", "dd3", "d3 e4", "1 2 3", "-1", "3 -4", "d3é"] {
            assert_eq!(square(typed, &lettered), None, "{typed}");
        }
        assert_eq!(square("d9", &lettered), Some(Err("The board has no row 9. Its rows run from 1 to 8.".into())));
        for (typed, game) in [("3 0", &lettered), ("i1", &lettered), ("15,0", &numbered), ("d3", &numbered)] {
            assert!(square(typed, game).unwrap().is_err(), "{typed}");
        }
    }
}
