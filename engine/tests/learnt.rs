//! The learnt evaluations and the selective search, held against symmetry, damage and plain minimax.

use oddclusters_engine::{DamagedWeights, Game, Kind, Limits, Weights, random_move};
use oddclusters_protocol::{Seat, Square};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// A game after this many random moves, or fewer if it ends first. No turns means no limit.
fn random_game(kind: Kind, turns: u32, moves: usize, seed: u64) -> Game {
    let mut game = Game::new(kind, turns.try_into().ok());
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    while game.moves().len() < moves && game.outcome().is_none() {
        game.play(random_move(game.position(), rng).expect("a move")).expect("a legal move");
    }
    game
}

fn mirrored(square: Square, symmetry: u8, side: u8) -> Square {
    let row = if symmetry & 1 == 0 { square.row } else { side - 1 - square.row };
    let column = if symmetry & 2 == 0 { square.column } else { side - 1 - square.column };
    if symmetry & 4 == 0 { Square::new(row, column) } else { Square::new(column, row) }
}

/// The seat's lead after `depth` more moves of the best play, as the weights value it.
fn minimax(game: &Game, seat: Seat, depth: u8) -> f32 {
    let Some(mover) = game.position().to_move().filter(|_| game.outcome().is_none()) else {
        let [own, other] = [seat, seat.other()].map(|seat| i32::from(game.position().score()[seat]));
        let unfilled = if game.position().to_move().is_none() { game.position().empty_count() } else { 0 };
        return (own - other + (own - other).signum() * i32::from(unfilled)) as f32;
    };
    let sign = if mover == seat { 1.0 } else { -1.0 };
    if depth == 0 {
        return sign * game.expected_lead(game.kind().weights()).expect("the game goes on");
    }
    let leads = game.position().legal().iter().map(|square| {
        let mut next = game.clone();
        next.play(square).expect("a legal move");
        sign * minimax(&next, seat, depth - 1)
    });
    sign * leads.fold(f32::MIN, f32::max)
}

fn limits(kind: Kind, depth: u8) -> Limits<'static> {
    Limits { weights: kind.weights(), depth, nodes: 1 << 30, has_noise: false, must_stop: &|| false }
}

#[test]
fn the_weights_that_are_built_in_are_whole_and_small() {
    for &kind in Kind::ALL {
        assert_eq!(Weights::read(&kind.shape(), kind.weights().file()).err(), None, "{}", kind.id());
    }
    assert!(Kind::ALL.iter().map(|kind| kind.weights().file().len()).sum::<usize>() <= 4_000_000);
}

#[test]
fn damaged_weights_are_refused() {
    let kind = Kind::ALL[0];
    let file = kind.weights().file();
    for at in [0, file.len() / 2, file.len() - 1] {
        let mut changed = file.to_vec();
        changed[at] ^= 1;
        assert_eq!(Weights::read(&kind.shape(), &changed).err(), Some(DamagedWeights::WrongChecksum));
    }
    let short = DamagedWeights::WrongSize { found: file.len() - 1, expected: file.len() };
    assert_eq!(Weights::read(&kind.shape(), &file[1..]).err(), Some(short));
}

#[test]
fn even_weights_of_random_bytes_give_a_legal_move() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    for &kind in Kind::ALL {
        let mut body = vec![0; kind.weights().file().len() - Weights::seal(Vec::new()).len()];
        rand::Rng::fill_bytes(rng, &mut body);
        let file = Weights::seal(body);
        let weights = Weights::read(&kind.shape(), &file).unwrap();
        for (turns, moves) in [(0, 5), (0, 40), (22, 40)] {
            let game = random_game(kind, turns, moves, 1);
            let estimate = game.estimate(Limits { weights, nodes: 50_000, ..limits(kind, 60) }, rng).unwrap();
            assert!(game.position().legal().contains(estimate.best));
        }
    }
}

#[test]
fn a_position_has_the_same_value_under_each_symmetry() {
    for &kind in Kind::ALL {
        let side = kind.description().rows.len() as u8;
        let mut compared = 0;
        for (seed, turns) in (0..).zip([0, 0, 0, 10, 25, 32, 50]) {
            let moves = random_game(kind, turns, 224, seed).moves().to_vec();
            for symmetry in 1..8 {
                let mut games = [(); 2].map(|()| Game::new(kind, turns.try_into().ok()));
                for &square in &moves {
                    games[0].play(square).unwrap();
                    // Half of the symmetries exchange the colours of classic Othello's first four discs.
                    if games[1].play(mirrored(square, symmetry, side)).is_err() {
                        break;
                    }
                    let [lead, mirrored] = games.each_ref().map(|game| game.expected_lead(kind.weights()));
                    assert_eq!(lead, mirrored, "{}, seed {seed}, symmetry {symmetry}", kind.id());
                    compared += usize::from(lead.is_some_and(|lead| lead != 0.0));
                }
            }
        }
        assert!(compared > 800, "{}: {compared}", kind.id());
    }
}

// A search updates its features move by move, with vector instructions. `expected_lead` reads the board, without them.
#[test]
fn the_searchs_evaluation_agrees_with_the_portable_one() {
    for &kind in Kind::ALL {
        for (seed, turns) in (0..).zip([0, 0, 0, 0, 20, 32]) {
            let mut game = random_game(kind, turns, 224, seed);
            for moves in (0..game.moves().len()).rev() {
                game.rewind(moves);
                let estimate = game.estimate(limits(kind, 1), &mut Xoshiro256PlusPlus::seed_from_u64(seed)).unwrap();
                let seat = game.position().to_move().unwrap();
                assert_eq!(estimate.lead(), minimax(&game, seat, 1), "{}, seed {seed}, move {moves}", kind.id());
            }
        }
    }
}

#[test]
fn a_search_is_exact_if_it_reaches_the_end_and_says_so_only_then() {
    let cases = [
        ("odd-clusters", 32, 61, 3),
        ("othello-8", 0, 53, 7),
        ("othello-8", 12, 20, 4),
        ("othello-15", 0, 218, 6),
        ("othello-15", 3, 3, 3),
    ];
    for (kind, turns, moves, left) in cases {
        for seed in 0..6 {
            let mut game = random_game(kind.parse().unwrap(), turns, moves, seed);
            let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
            let seat = game.position().to_move().unwrap();
            assert!(!game.estimate(limits(game.kind(), left - 1), rng).unwrap().is_exact);
            let estimate = game.estimate(Limits { has_noise: true, ..limits(game.kind(), 60) }, rng).unwrap();
            assert_eq!((estimate.lead(), estimate.is_exact), (minimax(&game, seat, left), true), "{kind}, seed {seed}");
            game.play(estimate.best).unwrap();
            assert_eq!(estimate.lead(), minimax(&game, seat, left), "the move in {kind}, seed {seed}");
        }
    }
}
