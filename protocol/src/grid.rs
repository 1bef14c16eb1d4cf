//! A board written as rows of characters.

use serde::{Deserialize, Serialize, Serializer};

use crate::{Seat, Square};

/// One ASCII character for each square: the form of a state's `board` and `options`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Array<string>"))]
#[serde(try_from = "Vec<String>")]
pub struct Grid {
    columns: usize,
    cells: Vec<u8>,
}

impl Grid {
    /// Marks a square with no piece in `board`, and one that is not legal in `options`.
    pub const EMPTY: u8 = b'.';
    /// Mark each seat's pieces in `board`.
    pub const PIECES: [u8; 2] = *b"xo";
    /// Marks a legal square in `options`.
    pub const LEGAL: u8 = b'+';
    /// Marks a square in `options` that is legal, but would clear the mover's own cluster.
    pub const CLEARS: u8 = b'!';

    /// A grid that is [`EMPTY`](Self::EMPTY) everywhere.
    pub fn new(rows: u8, columns: u8) -> Self {
        Self { columns: columns.into(), cells: vec![Self::EMPTY; usize::from(rows) * usize::from(columns)] }
    }

    /// How many rows and columns there are, up to 255 of each.
    pub fn size(&self) -> (u8, u8) {
        let [rows, columns] = [self.cells.len() / self.columns.max(1), self.columns].map(u8::try_from);
        (rows.unwrap_or(u8::MAX), columns.unwrap_or(u8::MAX))
    }

    /// The mark on a square, or `None` off the grid.
    pub fn get(&self, square: Square) -> Option<u8> {
        self.index(square).map(|index| self.cells[index])
    }

    /// Marks a square.
    ///
    /// # Panics
    /// If the square is off the grid, or the mark is not ASCII.
    pub fn set(&mut self, square: Square, mark: u8) {
        let index = self.index(square).filter(|_| mark.is_ascii()).expect("an ASCII mark on the grid");
        self.cells[index] = mark;
    }

    /// Whose piece stands on a square of a `board`.
    pub fn owner(&self, square: Square) -> Option<Seat> {
        let mark = self.get(square)?;
        Seat::BOTH.into_iter().find(|&seat| Self::PIECES[seat] == mark)
    }

    /// The rows from the top, as the wire has them.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        let cells = str::from_utf8(&self.cells).expect("a grid is ASCII");
        (0..cells.len()).step_by(self.columns.max(1)).map(move |start| &cells[start..start + self.columns])
    }

    /// Where a square lies in `cells`.
    fn index(&self, square: Square) -> Option<usize> {
        let index = usize::from(square.row) * self.columns + usize::from(square.column);
        (usize::from(square.column) < self.columns && index < self.cells.len()).then_some(index)
    }
}

impl Serialize for Grid {
    /// Writes an array of rows.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl TryFrom<Vec<String>> for Grid {
    type Error = &'static str;

    /// Refuses ragged rows, so that nobody who draws a grid has to check.
    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let columns = rows.first().map_or(0, String::len);
        if rows.iter().any(|row| row.len() != columns || !row.is_ascii()) {
            return Err("a grid's rows are ASCII, and equally long");
        }
        Ok(Self { columns, cells: rows.concat().into_bytes() })
    }
}
