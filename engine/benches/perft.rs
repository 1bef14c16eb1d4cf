//! Counts classic Othello's move sequences to depth 11, against Aart Bik's published figure.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput};
use oddclusters_engine::Discs;

fn main() {
    const LEAVES: u64 = 212_258_800;
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("othello-8");
    group.throughput(Throughput::Elements(LEAVES)).sampling_mode(SamplingMode::Flat).sample_size(10);
    group.bench_function("leaves to depth 11", |bencher| {
        bencher.iter(|| assert_eq!(black_box(Discs::START).perft(black_box(11)), LEAVES));
    });
}
