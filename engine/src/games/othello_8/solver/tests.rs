//! The solver, held against plain alpha-beta.

use fearless_simd::{Level, dispatch};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::*;

/// The position after random moves, with this many empty squares unless the game ends first.
fn random_position(empties: u32, seed: u64) -> Discs {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut discs = Discs::START;
    while discs.empties() > empties && discs.moves() | discs.passed().moves() != 0 {
        let index = board8::indices(discs.moves()).choose(&mut rng);
        discs = index.map_or(discs.passed(), |index| discs.after(index.into()));
    }
    discs
}

/// Alpha-beta with nothing added.
fn plain_score(discs: Discs, mut alpha: i32, beta: i32) -> i32 {
    if discs.moves() == 0 {
        let is_over = discs.passed().moves() == 0;
        return if is_over { discs.final_score() } else { -plain_score(discs.passed(), -beta, -alpha) };
    }
    for index in board8::indices(discs.moves()) {
        if alpha < beta {
            alpha = alpha.max(-plain_score(discs.after(index.into()), -beta, -alpha));
        }
    }
    alpha
}

#[test]
fn the_vector_and_portable_solvers_agree_with_plain_alpha_beta() {
    for seed in 0..280 {
        let discs = random_position(seed as u32 % 14, seed);
        let [vector, portable] = [Level::new(), Level::baseline()]
                .map(|level| dispatch!(level, simd => Solver::new(simd, discs, u64::MAX, &|| false).guided(discs).solve(discs).ok()));
        assert_eq!(vector, portable, "seed {seed}");
        let Solution { score, best, .. } = vector.unwrap();
        assert_eq!(score, plain_score(discs, -64, 64), "seed {seed}");
        assert_eq!(discs.solve_unguided(u64::MAX, &|| false).unwrap().score, score, "seed {seed}");
        if let Some(best) = best {
            let next = discs.after(board8::bit(best).trailing_zeros());
            assert_eq!(score, -plain_score(next, -64, 64), "the move of seed {seed}");
        }
    }
}

#[test]
fn every_wanted_move_and_the_best_get_their_exact_scores_whatever_was_guessed() {
    for seed in 0..60 {
        let discs = random_position(8 + seed as u32 % 6, seed);
        let exact = |code: u8| -plain_score(discs.after(code.into()), -64, 64) * Score::PIECE;
        let candidate = |code| Candidate { code, is_wanted: code % 3 == 0, score: (i32::from(code) - 32) * 77 };
        let mut candidates: Vec<_> = board8::indices(discs.moves()).map(candidate).collect();
        assert!(discs.solve_candidates(&mut candidates, &|| false).is_ok());
        for (place, candidate) in candidates.iter().enumerate() {
            assert!(exact(candidate.code) <= candidates[0].score, "seed {seed}");
            if place == 0 || candidate.is_wanted {
                assert_eq!(candidate.score, exact(candidate.code), "seed {seed}");
            }
        }
    }
}
