//! Odd Clusters: a placement that makes an even cluster removes it.

mod strategy;

use oddclusters_protocol::{Description, Piece, Seat, Square};

use super::Kind;
use crate::guide::Lesson;
use crate::rules::Rules;
use crate::{Effect, Illegal, Position, Squares, board8};

/// A position. Every cluster on the board is odd.
#[derive(Clone, Copy, Debug)]
pub(super) struct OddClusters {
    pieces: [u64; 2],
    mover: Seat,
}

impl OddClusters {
    pub(super) const KIND: Kind = Kind {
        id: "odd-clusters",
        aliases: &[],
        start: || Position::new(Self { pieces: [0; 2], mover: Seat::First }),
        describe: Self::describe,
        lessons: &[
            Lesson {
                caption: "Two side by side make an even cluster, so both are removed.",
                corner: (0, 0),
                moves: &[(1, 1), (2, 3), (1, 2)],
            },
            Lesson {
                caption: "Three make an odd cluster, which stays.",
                corner: (0, 0),
                moves: &[(1, 1), (3, 0), (1, 3), (3, 4), (1, 2)],
            },
            Lesson {
                caption: "Diagonals do not join, and neither do opposing pieces.",
                corner: (0, 0),
                moves: &[(1, 1), (1, 2), (2, 2)],
            },
        ],
    };

    /// The board's look, and the rules in words.
    fn describe() -> Description {
        let mut game = Description::default();
        game.title = "Odd Clusters".into();
        (game.rows, game.columns) = board8::labels();
        game.pieces = [Piece::new("blue", [0x2f, 0x7d, 0xe1]), Piece::new("orange", [0xe8, 0x83, 0x1a])];
        game.rules = [
            "Take turns to place one piece on any empty square. There is no passing.",
            "Your pieces that touch side to side form a cluster. Diagonals do not join.",
            "If your new piece makes its cluster an even size, the whole cluster is removed. Your opponent's pieces \
             are never touched.",
            "The game ends on a full board, at the turn limit, or by agreement. The player with more pieces wins.",
        ]
        .map(String::from)
        .into();
        game.joined = true;
        (game.agree_after, game.match_turns) = (Some(64), Some(32));
        game
    }

    /// The squares without a piece.
    fn empty(self) -> u64 {
        !(self.pieces[0] | self.pieces[1])
    }
}

/// The cluster of `pieces` that holds `seed`, grown outwards a ring at a time.
fn cluster(pieces: u64, seed: u64) -> u64 {
    let mut cluster = seed;
    loop {
        let grown = cluster | board8::beside(cluster) & pieces;
        if grown == cluster {
            return cluster;
        }
        cluster = grown;
    }
}

impl Rules for OddClusters {
    /// All 64 squares.
    fn board(&self) -> Squares {
        board8::squares(u64::MAX)
    }

    /// Those that no clear has removed.
    fn pieces(&self, seat: Seat) -> Squares {
        board8::squares(self.pieces[seat])
    }

    /// Turns alternate until the board is full after any clearing.
    fn to_move(&self) -> Option<Seat> {
        (self.empty() != 0).then_some(self.mover)
    }

    /// Any empty square.
    fn legal(&self) -> Squares {
        board8::squares(self.empty())
    }

    /// Clusters are odd, so a square clears when it touches an odd number of them: the XOR of their borders.
    fn clearing(&self) -> Squares {
        let (mut unvisited, mut clearing) = (self.pieces[self.mover], 0);
        while unvisited != 0 {
            let next = cluster(unvisited, 1 << unvisited.trailing_zeros());
            clearing ^= board8::beside(next);
            unvisited ^= next;
        }
        board8::squares(clearing & self.empty())
    }

    /// Only a piece keeps a square from being played.
    fn objection(&self) -> Illegal {
        Illegal::Occupied
    }

    /// Removes the new piece's cluster if it is even.
    fn place(&mut self, square: Square) -> Effect {
        let pieces = &mut self.pieces[self.mover];
        *pieces |= board8::bit(square);
        let joined = cluster(*pieces, board8::bit(square));
        let cleared = if joined.count_ones().is_multiple_of(2) { joined } else { 0 };
        *pieces ^= cleared;
        self.mover = self.mover.other();
        Effect::Cleared(board8::squares(cleared))
    }

    /// A plain copy.
    fn boxed(&self) -> Box<dyn Rules> {
        Box::new(*self)
    }
}
