//! Random play of each game, on the bitboards and in the obvious version that the tests use.

#[path = "../tests/obvious/mod.rs"]
mod obvious;

use criterion::{Criterion, Throughput};
use obvious::Obvious;
use oddclusters_engine::{Kind, random_move};
use oddclusters_protocol::Square;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Plays this many moves, starting again whenever a game ends, and returns the last.
fn on_bitboards(kind: Kind, moves: u64) -> Option<Square> {
    let mut position = kind.start();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut last = None;
    for _ in 0..moves {
        if position.to_move().is_none() {
            position = kind.start();
        }
        let square = random_move(&position, &mut rng)?;
        last = Some(position.play(square).ok()?.square);
    }
    last
}

/// Plays the same moves as [`on_bitboards`], in the obvious version.
fn on_obvious_version(kind: Kind, moves: u64) -> Option<Square> {
    let mut position = Obvious::start(kind.id());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut last = None;
    for _ in 0..moves {
        let mut legal = position.legal();
        if legal.is_empty() {
            position = Obvious::start(kind.id());
            legal = position.legal();
        }
        let square = legal[usize::from(rng.random_range(0..legal.len() as u16))];
        position.play(square);
        last = Some(square);
    }
    last
}

fn random_play(criterion: &mut Criterion) {
    const MOVES: u64 = 20_000;
    for &kind in Kind::ALL {
        assert_eq!(on_bitboards(kind, MOVES), on_obvious_version(kind, MOVES), "both play the same games");
        let mut group = criterion.benchmark_group(kind.id());
        group.throughput(Throughput::Elements(MOVES)).sample_size(20);
        group.bench_function("bitboards", |bencher| bencher.iter(|| on_bitboards(kind, MOVES)));
        group.bench_function("obvious", |bencher| bencher.iter(|| on_obvious_version(kind, MOVES)));
    }
}

fn main() {
    random_play(&mut Criterion::default().configure_from_args());
}
