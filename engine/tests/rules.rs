//! The rules: against the obvious version, against known counts, and by example.

mod obvious;

use obvious::Obvious;
use oddclusters_engine::{Discs, Effect, Game, Illegal, Kind, Position, Record, Squares, agrees_to_end, random_move};
use oddclusters_protocol::{Event, Outcome, Reason, Seat, Square, Status};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

fn game(tags: &str, moves: &str) -> Game {
    let text = format!("{tags}\n{moves}");
    Record::read(&text, Some(Kind::ALL[0])).next().expect("a game").expect("a legal game").game
}

fn board(game: &Game) -> Vec<String> {
    game.state(Status::Playing, None).board.rows().map(String::from).collect()
}

fn listed(squares: Squares) -> Vec<Square> {
    squares.iter().collect()
}

fn sequences(position: &Position, depth: u32) -> u64 {
    let after = |square| {
        let mut next = position.clone();
        next.play(square).expect("a legal square");
        sequences(&next, depth - 1)
    };
    if depth == 0 { 1 } else { position.legal().iter().map(after).sum() }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_bitboards_agree_with_the_obvious_version(
        kind in select(Kind::ALL),
        choices in prop::collection::vec(any::<(Index, bool)>(), 230),
    ) {
        let (mut fast, mut slow) = (kind.start(), Obvious::start(kind.id()));
        for (choice, is_careful) in choices {
            let legal = slow.legal();
            prop_assert_eq!(&listed(fast.legal()), &legal);
            prop_assert_eq!(fast.to_move(), (!legal.is_empty()).then_some(slow.mover));
            if legal.is_empty() {
                break;
            }
            for square in (0..18 * 18).map(|at| Square::new((at / 18) as u8, (at % 18) as u8)) {
                prop_assert_eq!(fast.clone().play(square).err(), slow.objection(square));
            }
            let clears = |square: &Square| kind.id() == "odd-clusters" && !slow.changed_by(*square).is_empty();
            let (clearing, safe): (Vec<Square>, Vec<Square>) = legal.iter().copied().partition(clears);
            prop_assert_eq!(listed(fast.clearing()), clearing);

            let square = *choice.get(if is_careful && !safe.is_empty() { &safe } else { &legal });
            let made = fast.play(square).unwrap();
            let (Effect::Cleared(changed) | Effect::Flipped(changed)) = made.effect;
            prop_assert_eq!(listed(changed), slow.changed_by(square));
            slow.play(square);
            prop_assert_eq!(made.forces_pass, slow.mover == made.seat && !slow.legal().is_empty());
            prop_assert_eq!(Seat::BOTH.map(|seat| listed(fast.pieces(seat))), Seat::BOTH.map(|seat| slow.pieces(seat)));
        }
    }
}

#[test]
fn othello_15_has_the_known_move_counts() {
    let start = "othello-15".parse::<Kind>().unwrap().start();
    assert_eq!([1, 2, 3, 4].map(|depth| sequences(&start, depth)), [8, 88, 1_200, 19_280]);
}

#[test]
fn classic_othello_has_the_known_move_counts() {
    let known = [1, 4, 12, 56, 244, 1_396, 8_200, 55_092, 390_216, 3_005_288];
    assert_eq!(std::array::from_fn(|depth| Discs::START.perft(depth as u32)), known);
    assert_eq!(sequences(&"othello-8".parse::<Kind>().unwrap().start(), 6), known[6]);
}

#[test]
fn a_player_with_no_move_passes_and_both_are_told() {
    let mut game = game(r#"[Game "othello-8"]"#, "d3 c3 b3 b2 f5 a3 a1");
    let made = game.play(Square::new(0, 2)).unwrap();
    assert_eq!(made.events().last(), Some(Event::Passed { seat: Seat::First }));
    assert_eq!(game.position().to_move(), Some(Seat::Second));
}

#[test]
fn classic_othello_ends_when_neither_can_move() {
    let mut game = game(r#"[Game "othello-8"]"#, "d3 c3 b3 d2 e1 d6 d7 e3");
    assert!(!game.play(Square::new(3, 5)).unwrap().forces_pass);
    assert_eq!(game.position().score(), [13, 0]);
    assert_eq!(game.outcome(), Some(Outcome::new(Some(Seat::First), Reason::NoMoves)));
}

#[test]
fn an_even_cluster_goes_and_the_opponent_stays() {
    assert_eq!(board(&game("", "a1 c1 b1"))[0], "..o.....");
}

#[test]
fn joining_two_odd_clusters_is_safe_and_diagonals_do_not_join() {
    assert_eq!(board(&game("", "a1 h1 c1 g2 b1"))[..2], ["xxx....o", "......o."]);
}

#[test]
fn clusters_do_not_wrap_around_the_edge() {
    assert_eq!(board(&game("", "h1 h8 a2"))[..2], [".......x", "x......."]);
}

#[test]
fn the_turn_limit_ends_the_game_and_counts() {
    let mut game = game(r#"[Turns "2"]"#, "a1 h8 c3");
    let ending = Some(Outcome::new(Some(Seat::First), Reason::TurnLimit));
    assert_eq!((game.outcome(), game.outcome_after(Square::new(6, 7))), (None, Ok(ending)));
    game.play(Square::new(6, 7)).unwrap();
    assert_eq!((game.outcome(), game.play(Square::new(4, 4))), (ending, Err(Illegal::GameOver)));
}

#[test]
fn a_full_grid_ends_the_game_even_on_the_last_turn() {
    let mut game = Game::new("othello-15".parse().unwrap(), 112.try_into().ok());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    while let Some(square) = random_move(game.position(), &mut rng) {
        game.play(square).unwrap();
    }
    assert_eq!(game.position().score().iter().sum::<u16>(), 225);
    assert_eq!(game.outcome(), Some(Outcome::new(game.position().leader(), Reason::BoardFull)));
}

#[test]
fn making_a_move_allocates_nothing() {
    for kind in Kind::ALL {
        let (mut position, mut rng) = (kind.start(), Xoshiro256PlusPlus::seed_from_u64(1));
        let counted = allocation_counter::measure(|| {
            for _ in 0..50 {
                position.play(random_move(&position, &mut rng).unwrap()).unwrap();
            }
        });
        assert_eq!(counted.count_total, 0, "{}", kind.id());
    }
}

#[test]
fn the_computer_chooses_uniformly_among_all_legal_squares() {
    let (game, mut rng) = (game("", "a1 h8"), Xoshiro256PlusPlus::seed_from_u64(1));
    let chosen: Vec<_> = (0..62 * 200).filter_map(|_| random_move(game.position(), &mut rng)).collect();
    for square in game.position().legal().iter() {
        let times = chosen.iter().filter(|&&other| other == square).count();
        assert!((140..260).contains(&times), "{square:?} was chosen {times} times, not about 200");
    }
}

#[test]
fn the_computer_agrees_to_end_when_level_or_late_in_an_open_game() {
    let behind = |moves: usize| format!("a1 h8 c3 h7 {}", "e1 h8 e2 h7 ".repeat(moves / 4 - 1));
    assert_eq!(agrees_to_end(&game("", "a1 h8"), Seat::Second), Ok(()));
    assert!(agrees_to_end(&game("", &behind(60)), Seat::Second).unwrap_err().contains("behind, 0 to 2"));
    assert_eq!(agrees_to_end(&game("", &behind(64)), Seat::Second), Ok(()));
    assert!(agrees_to_end(&game(r#"[Turns "50"]"#, &behind(64)), Seat::Second).is_err());
}

#[test]
fn rewinding_gives_the_position_that_play_had_reached() {
    let (mut game, mut rng) = (Game::new(Kind::ALL[0], None), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut seen = vec![(None, board(&game))];
    for _ in 0..400 {
        let made = game.play(random_move(game.position(), &mut rng).unwrap()).unwrap();
        seen.push((Some(made), board(&game)));
    }
    for (moves, expected) in seen.into_iter().enumerate().rev() {
        assert_eq!((game.rewind(moves), board(&game)), expected, "at move {moves}");
    }
}

#[test]
fn every_game_teaches_with_diagrams_that_show_what_their_captions_say() {
    let changes = |kind: &Kind| -> Vec<usize> {
        let cells = |grid: &oddclusters_protocol::Grid| grid.rows().collect::<String>().into_bytes();
        let differ = |before, after| std::iter::zip(cells(before), cells(after)).filter(|(a, b)| a != b).count();
        let diagrams = kind.guide().diagrams;
        diagrams.iter().map(|diagram| differ(&diagram.before, &diagram.after)).collect()
    };
    assert_eq!(Kind::ALL.iter().map(changes).collect::<Vec<_>>(), [[1, 1, 1], [1, 2, 3], [2, 2, 3]]);
    assert_eq!(Kind::ALL[0].guide().diagrams[0].after.rows().collect::<Vec<_>>(), [".....", ".....", "...o.", "....."]);
}
