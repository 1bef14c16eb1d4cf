//! Verdicts on a game's moves.

use oddclusters_engine::Record;
use oddclusters_protocol::{Square, Verdict};

fn verdicts(moves: &str, from: usize) -> Vec<Verdict> {
    let text = format!("[Game \"odd-clusters\"][Turns \"2\"] {moves}");
    let record = Record::read(&text, None).next().expect("a game").expect("a legal game");
    record.game.verdicts(from, &|| false).collect()
}

#[test]
fn a_needless_clear_costs_its_two_pieces_and_a_safe_square_is_named() {
    let [blunder, reply] = verdicts("a1 h8 a2 f6", 2)[..] else { panic!("two moves follow") };
    assert_eq!((blunder.number, blunder.value, blunder.cost), (3, -2.0, 2.0));
    assert!(blunder.better.is_some_and(|square| ![Square::new(1, 0), Square::new(0, 1)].contains(&square)));
    assert_eq!((reply.number, reply.value, reply.better, reply.cost), (4, -2.0, None, 0.0));
}

#[test]
fn the_second_seats_loss_is_the_first_seats_gain() {
    let [last] = verdicts("a1 h8 c3 h7", 3)[..] else { panic!("one move follows") };
    assert_eq!((last.value, last.cost), (2.0, 2.0));
}
