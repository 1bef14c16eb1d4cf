//! The levels and the endgame solver, held against plain minimax and random play.

use std::cell::Cell;

use oddclusters_engine::{Discs, Effort, Game, Kind, Position, random_move, think, think_with};
use oddclusters_protocol::{Level, Seat};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// A game after this many random moves, or fewer if it ends first. No turns means no limit.
fn random_game(kind: &str, turns: u32, moves: usize, seed: u64) -> Game {
    let (mut game, mut rng) = (Game::new(kind.parse().expect("a game"), turns.try_into().ok()), rng(seed));
    while game.moves().len() < moves && game.outcome().is_none() {
        game.play(random_move(game.position(), &mut rng).expect("a move")).expect("a legal move");
    }
    game
}

/// The seat's final lead after perfect play, with the empty squares given to the winner.
fn minimax(position: &Position, seat: Seat, left: usize) -> i32 {
    let Some(mover) = position.to_move().filter(|_| left > 0) else {
        let [own, other] = [seat, seat.other()].map(|seat| i32::from(position.score()[seat]));
        return own - other + (own - other).signum() * (i32::from(position.board().len()) - own - other);
    };
    let scores = position.legal().iter().map(|square| {
        let mut next = position.clone();
        next.play(square).expect("a legal move");
        minimax(&next, seat, left - 1)
    });
    if mover == seat { scores.max() } else { scores.min() }.expect("a move")
}

#[test]
fn forced_wins_are_found() {
    let cases = [
        ("odd-clusters", 16, 30, 2),
        ("othello-8", 0, 54, 6),
        ("othello-8", 10, 17, 3),
        ("othello-15", 0, 219, 5),
        ("othello-15", 3, 3, 3),
    ];
    for (kind, turns, moves, left) in cases {
        let mut tested = 0;
        for seed in 0..400 {
            let game = random_game(kind, turns, moves, seed);
            let Some(seat) = game.position().to_move() else { continue };
            let wins = |square| {
                let mut next = game.position().clone();
                next.play(square).unwrap();
                minimax(&next, seat, left - 1) > 0
            };
            let winning: Vec<_> = game.position().legal().iter().filter(|&square| wins(square)).collect();
            if (1..usize::from(game.position().legal().len())).contains(&winning.len()) {
                for level in [Level::Hard, Level::Expert, Level::Master] {
                    let square = think(&game, level, &mut rng(seed), &|| false).unwrap();
                    assert!(winning.contains(&square), "{kind}, seed {seed}, {level}");
                }
                tested += 1;
            }
            if tested == 4 {
                break;
            }
        }
        assert_eq!(tested, 4, "too few games of {kind} with {turns} turns hang on one move");
    }
}

#[test]
fn the_solver_agrees_with_minimax() {
    for seed in 0..36 {
        let game = random_game("othello-8", 0, 51 + seed as usize % 9, seed);
        let mut position = game.position().clone();
        let Some(seat) = position.to_move() else { continue };
        let bits = |seat| position.pieces(seat).iter().map(|at| 1_u64 << (at.row * 8 + at.column)).sum();
        let solution = Discs::new(bits(seat), bits(seat.other())).unwrap().solve(u64::MAX, &|| false).unwrap();
        assert_eq!(solution.score, minimax(&position, seat, 60), "seed {seed}");
        position.play(solution.best.unwrap()).unwrap();
        assert_eq!(solution.score, minimax(&position, seat, 60), "the move of seed {seed}");
    }
}

#[test]
fn the_solver_gives_up_when_out_of_nodes_or_told_to() {
    assert_eq!(Discs::START.solve(5000, &|| false), None);
    assert_eq!(Discs::START.solve(u64::MAX, &|| true), None);
}

#[test]
fn each_level_beats_random_even_on_the_smallest_budget() {
    for (kind, turns, games) in [("odd-clusters", 32, 8), ("othello-8", 0, 8), ("othello-15", 0, 2)] {
        for &level in &Level::ALL[1..] {
            let effort = Effort::of(level).unwrap().cut(u32::MAX);
            let wins = (0..games).filter(|&seed| {
                let (mut game, mut rng) = (random_game(kind, turns, 0, 0), rng(seed));
                let seat = Seat::BOTH[seed as usize % 2];
                while game.outcome().is_none() {
                    let square = if game.position().to_move() == Some(seat) {
                        think_with(&game, effort, &mut rng, &|| false)
                    } else {
                        random_move(game.position(), &mut rng)
                    };
                    game.play(square.unwrap()).unwrap();
                }
                game.position().leader() == Some(seat)
            });
            assert!(wins.count() as u64 * 4 >= games * 3, "{level} in {kind}");
        }
    }
}

#[test]
fn a_seed_repeats_and_other_seeds_differ() {
    for &kind in Kind::ALL {
        for &level in &Level::ALL[1..] {
            let opening = |seed| {
                let (mut game, mut rng) = (Game::new(kind, None), rng(seed));
                for _ in 0..6 {
                    let square = think_with(&game, Effort::of(level).unwrap().cut(2000), &mut rng, &|| false);
                    game.play(square.unwrap()).unwrap();
                }
                game.moves().to_vec()
            };
            let first = opening(0);
            assert_eq!(first, opening(0));
            assert!((1..5).any(|seed| opening(seed) != first), "{level} in {}", kind.id());
        }
    }
}

#[test]
fn the_random_level_is_choose() {
    for seed in 0..20 {
        let game = random_game("odd-clusters", 0, 9, seed);
        assert_eq!(think(&game, Level::Random, &mut rng(seed), &|| true), random_move(game.position(), &mut rng(seed)));
    }
}

#[test]
fn a_search_that_is_told_to_stop_gives_a_legal_move_and_asks_no_more() {
    for (kind, moves) in [("odd-clusters", 10), ("othello-15", 40), ("othello-8", 10), ("othello-8", 41)] {
        for (level, allowed) in [(Level::Expert, 0), (Level::Expert, 3), (Level::Master, 0), (Level::Master, 3)] {
            let (game, asked) = (random_game(kind, 0, moves, 1), Cell::new(0));
            let square = think(&game, level, &mut rng(1), &|| asked.replace(asked.get() + 1) >= allowed);
            assert!(game.position().legal().contains(square.unwrap()));
            assert_eq!(asked.get(), allowed + 1, "{level} in {kind}");
        }
    }
}

#[test]
fn no_level_moves_after_the_turn_limit() {
    let game = random_game("odd-clusters", 2, 4, 0);
    assert!(Level::ALL.iter().all(|&level| think(&game, level, &mut rng(0), &|| false).is_none()));
}

#[test]
fn a_search_keeps_to_its_memory_cap() {
    let caps = [
        (Level::Easy, 8),
        (Level::Medium, 16),
        (Level::Hard, 272),
        (Level::Expert, 4096 + 64),
        (Level::Master, 4096 + 64),
    ];
    for &kind in Kind::ALL {
        for (level, kibibytes) in caps {
            let game = random_game(kind.id(), 0, 41, 1);
            let used = allocation_counter::measure(|| _ = think(&game, level, &mut rng(1), &|| true));
            assert!(used.bytes_max <= kibibytes * 1024, "{level} in {}: {}", kind.id(), used.bytes_max);
        }
    }
}
