//! The values of a position's moves, and the verdicts on a game's.

use std::cell::Cell;

use oddclusters_engine::{AnalysisBudget, Game, Kind, Record, Review, random_move};
use oddclusters_protocol::{Grade, Level, Seat, Square, Verdict};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

fn read(text: &str) -> Game {
    Record::read(text, None).next().expect("a game").expect("a legal game").game
}

/// The verdicts of a quick review on one thread.
fn review(game: &Game) -> Vec<Verdict> {
    Review::new(game.clone(), Level::Medium).work(&|| false).expect("nothing stops it")
}

/// A game after this many random moves, or fewer if it ends first. No turns means no limit.
fn random_game(kind: &str, turns: u32, moves: usize, seed: u64) -> Game {
    let mut game = Game::new(kind.parse().expect("a game"), turns.try_into().ok());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    while game.moves().len() < moves && game.outcome().is_none() {
        game.play(random_move(game.position(), &mut rng).expect("a move")).expect("a legal move");
    }
    game
}

/// The first seat's final lead after this move and perfect play. If nobody can move in classic Othello, the empty squares
/// go to the winner.
fn minimax_after(game: &Game, square: Square) -> f64 {
    let mut game = game.clone();
    game.play(square).expect("a legal move");
    let position = game.position();
    if game.outcome().is_some() {
        let [first, second] = position.score().map(i32::from);
        let unfilled = if position.to_move().is_none() { i32::from(position.empty_count()) } else { 0 };
        return f64::from(first - second + (first - second).signum() * unfilled);
    }
    let values = position.legal().iter().map(|square| minimax_after(&game, square));
    values.reduce(if position.to_move() == Some(Seat::First) { f64::max } else { f64::min }).expect("a move")
}

#[test]
fn a_needless_clear_costs_its_two_pieces_and_a_safe_square_is_named() {
    let [.., clear, reply] = review(&read("[Game \"odd-clusters\"][Turns \"2\"] a1 h8 a2 f6"))[..] else { panic!() };
    assert_eq!((clear.number, clear.value, clear.cost), (3, -2.0, 2.0));
    assert_eq!((clear.exact, clear.grade), (true, Some(Grade::Mistake)));
    assert!(clear.better.is_some_and(|square| ![Square::new(1, 0), Square::new(0, 1)].contains(&square)));
    assert_eq!((reply.number, reply.value, reply.better, reply.cost, reply.grade), (4, -2.0, None, 0.0, None));
}

#[test]
fn the_second_seats_loss_is_the_first_seats_gain() {
    let last = review(&read("[Game \"odd-clusters\"][Turns \"2\"] a1 h8 c3 h7"))[3];
    assert_eq!((last.value, last.cost), (2.0, 2.0));
}

#[test]
fn a_wipe_out_gives_the_winner_every_square() {
    let last = review(&read("[Game \"othello-8\"] d3 c3 b3 d2 e1 d6 d7 e3 f4"))[8];
    assert_eq!((last.value, last.cost), (64.0, 0.0));
}

#[test]
fn near_the_end_every_move_has_the_value_that_minimax_gives_it() {
    for (kind, turns, moves) in
        [("othello-8", 0, 52), ("othello-8", 10, 17), ("othello-15", 0, 216), ("odd-clusters", 25, 47)]
    {
        for seed in 0..4 {
            let game = random_game(kind, turns, moves, seed);
            let budget = AnalysisBudget::of(Level::Master, game.kind());
            let values = game.move_values(&|_| true, budget, &|| false).unwrap();
            assert_eq!(values.len(), usize::from(game.position().legal().len()));
            for value in &values {
                assert_eq!((value.value, value.is_exact), (minimax_after(&game, value.square), true), "{kind} {seed}");
            }
            let [best] = game.move_values(&|_| false, budget, &|| false).unwrap()[..] else { panic!("one is best") };
            assert_eq!((best.value, minimax_after(&game, best.square)), (values[0].value, values[0].value));
        }
    }
}

#[test]
fn only_a_moves_cost_changes_the_value() {
    for (kind, turns) in
        [("othello-8", 0), ("othello-8", 20), ("othello-15", 0), ("odd-clusters", 32), ("odd-clusters", 0)]
    {
        let game = random_game(kind, turns, 300, 1);
        let verdicts = review(&game);
        assert!(verdicts.iter().map(|verdict| &verdict.square).eq(game.moves()));
        assert!(verdicts.iter().any(|verdict| verdict.cost > 0.0), "random play in {kind} is faultless");
        assert_eq!((verdicts[0].exact, verdicts[verdicts.len() - 1].exact), (false, game.outcome().is_some()));
        for [before, verdict] in verdicts.array_windows() {
            let gain = (verdict.value - before.value) * if verdict.seat == Seat::First { 1.0 } else { -1.0 };
            assert!((gain + verdict.cost).abs() < 1e-9, "{kind}: {verdict:?}");
            assert_eq!([verdict.better.is_some(), verdict.grade.is_some()], [verdict.cost > 0.0; 2]);
            assert!(verdict.better != Some(verdict.square) && verdict.exact >= before.exact, "{kind}: {verdict:?}");
        }
    }
}

#[test]
fn classic_othello_is_exact_from_twenty_empty_squares_even_in_an_unfinished_game() {
    let game = random_game("othello-8", 0, 40, 2);
    let budget = AnalysisBudget::of(Level::Master, game.kind());
    assert!(game.move_values(&|_| false, budget, &|| false).unwrap()[0].is_exact);
    assert!(review(&random_game("othello-8", 0, 48, 2))[47].exact);
}

#[test]
fn several_threads_give_the_verdicts_that_one_gives_and_give_them_once() {
    for game in [random_game("othello-8", 0, 60, 3), Game::new(Kind::ALL[0], None)] {
        let shared = Review::new(game.clone(), Level::Medium);
        let results: Vec<_> = std::thread::scope(|scope| {
            let threads = [(); 3].map(|()| scope.spawn(|| shared.work(&|| false)));
            threads.into_iter().filter_map(|thread| thread.join().unwrap()).collect()
        });
        assert_eq!(results, [review(&game)]);
    }
}

#[test]
fn a_review_that_is_told_to_stop_gives_no_verdicts_and_asks_no_more() {
    for allowed in [0, 5, 40] {
        let asked = Cell::new(0);
        let review = Review::new(random_game("othello-8", 0, 60, 4), Level::Master);
        assert_eq!(review.work(&|| asked.replace(asked.get() + 1) >= allowed), None);
        assert_eq!(asked.get(), allowed + 1);
    }
}
