//! The 8×8 bitboard: one `u64`, with a1 in the lowest bit and a byte to a row.

use oddclusters_protocol::Square;

use super::Squares;

/// The bitboard that holds only this square.
pub(crate) fn bit(square: Square) -> u64 {
    1 << (square.row * 8 + square.column)
}

/// The square that the bit at this index stands for.
pub(crate) fn square(index: u8) -> Square {
    Square::new(index / 8, index % 8)
}

/// The index of each bit that is set, the lowest first.
pub(crate) fn indices(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// These squares and all that touch them in eight directions.
pub(crate) fn grown(bits: u64) -> u64 {
    const COLUMN_A: u64 = 0x0101_0101_0101_0101;
    let wide = bits | (bits & !COLUMN_A) >> 1 | (bits << 1) & !COLUMN_A;
    wide | wide >> 8 | wide << 8
}

/// The squares that lie side to side with any of these.
pub(crate) fn beside(bits: u64) -> u64 {
    const COLUMN_A: u64 = 0x0101_0101_0101_0101;
    (bits & !COLUMN_A) >> 1 | (bits << 1) & !COLUMN_A | bits >> 8 | bits << 8
}

/// The squares that lie side to side with an odd number of these.
pub(crate) fn beside_odd(bits: u64) -> u64 {
    const COLUMN_A: u64 = 0x0101_0101_0101_0101;
    (bits & !COLUMN_A) >> 1 ^ (bits << 1) & !COLUMN_A ^ bits >> 8 ^ bits << 8
}

/// Those of these squares that lie on an edge of the board.
pub(crate) fn on_edges(bits: u64) -> u64 {
    bits & 0xff81_8181_8181_81ff
}

/// Converts a bitboard to [`Squares`], the set that all games share, by spreading each row over 16 bits.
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

/// The bits of some squares, which must all be on the board.
pub(crate) fn bits(squares: Squares) -> u64 {
    squares.iter().fold(0, |bits, square| bits | bit(square))
}
