//! The games written the slow, obvious way, to hold the bitboards against.

use std::collections::{BTreeMap, BTreeSet};

use oddclusters_engine::Illegal;
use oddclusters_protocol::{Seat, Square};

type Point = (i8, i8);

pub(crate) struct Obvious {
    game: &'static str,
    size: i8,
    pieces: BTreeMap<Point, Seat>,
    pub(crate) mover: Seat,
}

impl Obvious {
    const AROUND: [Point; 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

    pub(crate) fn start(game: &'static str) -> Self {
        match game {
            "odd-clusters" => Self { game, size: 8, pieces: BTreeMap::new(), mover: Seat::First },
            "othello-15" => Self { game, size: 15, pieces: [((7, 7), Seat::First)].into(), mover: Seat::Second },
            "othello-8" => {
                let pieces =
                    [((3, 4), Seat::First), ((4, 3), Seat::First), ((3, 3), Seat::Second), ((4, 4), Seat::Second)];
                Self { game, size: 8, pieces: pieces.into(), mover: Seat::First }
            }
            _ => panic!("{game} has no obvious version"),
        }
    }

    pub(crate) fn objection(&self, square: Square) -> Option<Illegal> {
        let (row, column) = point(square);
        let touches = |(down, right): &Point| self.pieces.contains_key(&(row + down, column + right));
        if !(0..self.size).contains(&row) || !(0..self.size).contains(&column) {
            Some(Illegal::OffBoard)
        } else if self.pieces.contains_key(&(row, column)) {
            Some(Illegal::Occupied)
        } else if self.game == "othello-15" && !Self::AROUND.iter().any(touches) {
            Some(Illegal::NotAdjacent)
        } else if self.game == "othello-8" && self.enclosed((row, column)).is_empty() {
            Some(Illegal::NoFlip)
        } else {
            None
        }
    }

    pub(crate) fn legal(&self) -> Vec<Square> {
        let all = (0..self.size).flat_map(|row| (0..self.size).map(move |column| square((row, column))));
        all.filter(|&square| self.objection(square).is_none()).collect()
    }

    #[allow(dead_code, reason = "the benchmark does not need it")]
    pub(crate) fn pieces(&self, seat: Seat) -> Vec<Square> {
        self.pieces.iter().filter(|(_, owner)| **owner == seat).map(|(at, _)| square(*at)).collect()
    }

    /// The squares that playing here would clear or flip.
    pub(crate) fn changed_by(&self, at: Square) -> Vec<Square> {
        let changed = if self.game == "odd-clusters" { self.even_cluster(point(at)) } else { self.enclosed(point(at)) };
        changed.into_iter().map(square).collect()
    }

    pub(crate) fn play(&mut self, at: Square) {
        let changed = self.changed_by(at);
        self.pieces.insert(point(at), self.mover);
        for at in changed.into_iter().map(point) {
            match self.game {
                "odd-clusters" => self.pieces.remove(&at),
                _ => self.pieces.insert(at, self.mover),
            };
        }
        self.mover = self.mover.other();
        if self.game == "othello-8" && self.legal().is_empty() {
            self.mover = self.mover.other();
        }
    }

    fn even_cluster(&self, at: Point) -> BTreeSet<Point> {
        let (mut cluster, mut unvisited) = (BTreeSet::from([at]), vec![at]);
        while let Some((row, column)) = unvisited.pop() {
            for (down, right) in &Self::AROUND[..4] {
                let next = (row + down, column + right);
                if self.pieces.get(&next) == Some(&self.mover) && cluster.insert(next) {
                    unvisited.push(next);
                }
            }
        }
        if cluster.len() % 2 == 0 { cluster } else { BTreeSet::new() }
    }

    fn enclosed(&self, (row, column): Point) -> BTreeSet<Point> {
        let mut found = BTreeSet::new();
        for (down, right) in Self::AROUND {
            let (mut line, mut next) = (Vec::new(), (row + down, column + right));
            while self.pieces.get(&next) == Some(&self.mover.other()) {
                line.push(next);
                next = (next.0 + down, next.1 + right);
            }
            if self.pieces.get(&next) == Some(&self.mover) {
                found.extend(line);
            }
        }
        found
    }
}

fn point(square: Square) -> Point {
    (square.row as i8, square.column as i8)
}

fn square((row, column): Point) -> Square {
    Square::new(row as u8, column as u8)
}
