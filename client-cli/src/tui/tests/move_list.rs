//! The move list stays whole across pages, takebacks and breaks.

use oddclusters_protocol::{Event, History, PastMove, Seat, Step};

use super::driver::Driver;
use super::fixtures::{clusters, square};
use crate::session::Notice;
use crate::tui::message::{Effect, Message};

/// A client that entered after four moves, and has asked for them.
fn late() -> Driver {
    Driver::entering(&clusters(), |room| (room.state.moves, room.state.step) = (4, Step(4)))
}

/// A page as it was read at a step.
fn page(step: u64, from: u32, names: &str) -> Message {
    let mut page = History::default();
    (page.step, page.from) = (Step(step), from);
    page.moves = names.split(' ').map(|name| PastMove::new(Seat::First, square(name), [0; 2])).collect();
    Message::Moves(Some(page))
}

/// Where the client asks for moves from.
fn asked(effects: Vec<Effect>) -> Vec<u32> {
    effects.into_iter().filter_map(|it| if let Effect::FetchMoves(from) = it { Some(from) } else { None }).collect()
}

/// The list's squares.
fn list(driver: &Driver) -> String {
    driver.game().list.moves.iter().map(|made| clusters().name(made.square).unwrap()).collect::<Vec<_>>().join(" ")
}

/// Takes two moves back.
fn take_back(driver: &mut Driver) {
    driver.hear(|room| {
        (room.state.moves, room.state.step.0) = (room.state.moves - 2, room.state.step.0 + 1);
        vec![Event::TakenBack { moves: 2 }]
    });
}

#[test]
fn pages_and_moves_that_arrive_meanwhile_make_one_list() {
    let mut driver = late();
    assert_eq!(asked(driver.send(page(4, 0, "a1 a2"))), [2]);
    assert!(asked(driver.moved("a5", &[])).is_empty());
    assert_eq!(asked(driver.send(page(4, 2, "a3 a4"))), [4]);
    assert!(asked(driver.send(page(5, 4, "a5"))).is_empty());
    driver.moved("a6", &[]);
    assert_eq!(list(&driver), "a1 a2 a3 a4 a5 a6");
}

#[test]
fn a_takeback_drops_its_moves() {
    let mut driver = late();
    driver.send(page(4, 0, "a1 a2 a3 a4"));
    take_back(&mut driver);
    driver.moved("b3", &[]);
    assert_eq!(list(&driver), "a1 a2 b3");
}

#[test]
fn a_page_from_before_a_takeback_is_fetched_again() {
    let mut driver = late();
    take_back(&mut driver);
    driver.moved("b3", &[]);
    assert_eq!(asked(driver.send(page(4, 0, "a1 a2 a3 a4"))), [0]);
    driver.send(page(6, 0, "a1 a2 b3"));
    assert_eq!(list(&driver), "a1 a2 b3");
}

#[test]
fn a_break_keeps_the_list_only_if_nothing_but_moves_happened() {
    for (step, from) in [(6, 4), (9, 0)] {
        let mut driver = late();
        driver.send(page(4, 0, "a1 a2 a3 a4"));
        let effects = driver.notice(|room| {
            (room.state.moves, room.state.step) = (6, Step(step));
            Notice::Back { was_over: false }
        });
        assert_eq!(asked(effects), [from]);
    }
}

#[test]
fn a_failed_or_misplaced_page_is_not_asked_for_again_until_the_next_move() {
    for answer in [Message::Moves(None), page(4, 3, "a4")] {
        let mut driver = late();
        assert!(asked(driver.send(answer)).is_empty());
        assert_eq!(asked(driver.moved("a5", &[])), [0]);
    }
}
