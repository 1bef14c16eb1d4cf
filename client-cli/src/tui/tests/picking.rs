//! Choosing a square: by typing it, with the cursor keys, and with the mouse.

use std::collections::HashSet;

use crossterm::event::KeyCode::{Backspace, Down, Left, Right, Up};
use oddclusters_protocol::Square;

use super::driver::{BEST, Driver, actions};
use super::fixtures::{games, square};
use crate::session::Action;
use crate::tui::message::{Message, Target};
use crate::tui::state::Screen;

#[test]
fn every_square_can_be_typed_and_fires_no_command() {
    for game in games() {
        for ((row, down), (column, across)) in
            (0..).zip(&game.rows).flat_map(|row| (0..).zip(&game.columns).map(move |column| (row, column)))
        {
            let at = Square::new(row, column);
            let name = game.name(at).unwrap();
            let spellings = [format!("{down} {across}"), format!("{down}\n{across}"), name.to_uppercase(), name];
            for typed in spellings {
                let mut driver = Driver::entering(&game, |_| {});
                assert_eq!(actions(driver.keys(&format!("{typed}\n"))), [Action::Place(at)], "{typed:?}");
                assert!(driver.app.dialog.is_none() && matches!(driver.app.screen, Screen::Game), "{typed:?}");
            }
        }
    }
}

#[test]
fn h_moves_left_unless_a_row_goes_with_it() {
    for (typed, played) in
        [("h\n", "c4"), ("hh\n", "b4"), ("h2\n", "h2"), ("hh2\n", "h2"), ("2h\n", "h2"), ("g2h\n", "f2")]
    {
        assert_eq!(actions(Driver::playing().keys(typed)), [Action::Place(square(played))], "{typed:?}");
    }
}

#[test]
fn space_plays_a_whole_square_and_waits_within_one() {
    for typed in ["b7 ", "b 7 ", "7 2 "] {
        assert_eq!(actions(Driver::playing().keys(typed)), [Action::Place(square("b7"))], "{typed:?}");
    }
}

#[test]
fn arrows_and_hjkl_move_as_far_as_the_edge() {
    for (arrow, letter, next, edge) in
        [(Left, "h", "c4", "a4"), (Down, "j", "d5", "d8"), (Up, "k", "d3", "d1"), (Right, "l", "e4", "h4")]
    {
        let (mut arrows, mut letters) = (Driver::playing(), Driver::playing());
        for (presses, reached) in [(1, next), (9, edge)] {
            (0..presses).for_each(|_| _ = arrows.press(arrow));
            letters.keys(&letter.repeat(presses));
            assert_eq!([arrows.cursor(), letters.cursor()], [square(reached); 2]);
        }
    }
}

#[test]
fn a_mistyped_square_is_explained_or_can_be_mended() {
    let mut driver = Driver::playing();
    assert_eq!(actions(driver.keys("d9\n")), []);
    driver.shows("no row 9");
    driver.keys("e9");
    driver.press(Backspace);
    assert_eq!(actions(driver.keys("2\n")), [Action::Place(square("e2"))]);
}

#[test]
fn the_mouse_reaches_every_square_in_reading_order() {
    for game in games() {
        let mut driver = Driver::entering(&game, |_| {});
        let (frame, targets) = driver.draw(BEST, (80, 24));
        let mut seen = HashSet::new();
        let squares: Vec<_> = (frame.area.positions())
            .filter_map(|at| if let Target::Square(square) = targets.at(at.x, at.y)? { Some(square) } else { None })
            .filter(|square| seen.insert((square.row, square.column)))
            .collect();
        assert_eq!(squares.len(), game.rows.len() * game.columns.len());
        assert!(squares.is_sorted_by_key(|square| (square.row, square.column)));
        assert_eq!(actions(driver.send(Message::Hover(Target::Square(squares[1])))), []);
        assert_eq!(driver.cursor(), squares[1]);
        assert_eq!(actions(driver.send(Message::Click(Target::Square(squares[9])))), [Action::Place(squares[9])]);
    }
}
