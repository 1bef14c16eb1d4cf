//! The 8×8 bitboard: one `u64`, with a1 in the lowest bit and a byte to a row.

use oddclusters_protocol::Square;

use crate::Squares;

/// The bit of a square on the board.
pub(crate) fn bit(square: Square) -> u64 {
    1 << (square.row * 8 + square.column)
}

/// The squares that lie side to side with any of these.
pub(crate) fn beside(bits: u64) -> u64 {
    const COLUMN_A: u64 = 0x0101_0101_0101_0101;
    (bits & !COLUMN_A) >> 1 | (bits << 1) & !COLUMN_A | bits >> 8 | bits << 8
}

/// The same squares in the form that all games share.
pub(crate) fn squares(bits: u64) -> Squares {
    let spread = |four_rows: u64| {
        let pairs = (four_rows | four_rows << 16) & 0x0000_ffff_0000_ffff;
        (pairs | pairs << 8) & 0x00ff_00ff_00ff_00ff
    };
    Squares::from_words([spread(bits & 0xffff_ffff), spread(bits >> 32), 0, 0])
}

/// The labels of the rows, then of the columns.
pub(crate) fn labels() -> (Vec<String>, Vec<String>) {
    (('1'..='8').map(String::from).collect(), ('a'..='h').map(String::from).collect())
}
