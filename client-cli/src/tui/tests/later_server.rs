//! Descriptions, states and events that this version's server would never send.

use crossterm::event::KeyCode;
use oddclusters_protocol::{Event, Grid, Layout, Seat, Square};

use super::driver::{Driver, actions, terminals, text};
use super::fixtures::{self, clusters, labels};
use crate::session::Action;

#[test]
fn a_board_of_any_shape_is_drawn_or_said_not_to_fit() {
    let mut terminals = terminals().into_iter().cycle();
    for (rows, columns) in [(0, 0), (0, 8), (8, 0), (1, 1), (2, 40), (8, 300), (300, 8), (100, 200)] {
        for (layout, board) in [(Layout::Intersections, (0, 0)), (Layout::Unknown, (3, 20)), (Layout::Squares, (20, 3))]
        {
            let mut game = clusters();
            (game.rows, game.columns, game.layout) = (labels(0..rows), labels(0..columns), layout);
            let mut driver = Driver::entering(&game, |room| {
                room.state.board = vec!["x".repeat(board.1); board.0].try_into().unwrap();
            });
            for code in [KeyCode::Down, KeyCode::Right, KeyCode::Char('9'), KeyCode::Backspace, KeyCode::Enter] {
                driver.press(code);
            }
            for (size, capabilities) in [(50, 18), (80, 24), (500, 110)].into_iter().zip(&mut terminals) {
                let shown = text(&driver.draw(capabilities, size).0);
                assert!(shown.contains("Ada") || shown.contains("Needs"), "{rows}x{columns}:\n{shown}");
            }
        }
    }
}

#[test]
fn squares_off_the_board_are_passed_over() {
    let (mut driver, seat, squares) = (Driver::playing(), Seat::First, vec![Square::new(255, 255), Square::new(0, 8)]);
    driver.hear(|room| {
        (room.state.last_move, room.state.moves, room.state.score) = (Some(squares[0]), u32::MAX, [u16::MAX; 2]);
        let placed = Event::Placed { seat, square: squares[0] };
        vec![placed, Event::Flipped { seat, squares: squares.clone() }, Event::EvenCluster { seat, squares }]
    });
    for _ in 0..20 {
        driver.shows("Ada");
        assert_eq!(driver.game().animation.scene().board, Grid::new(8, 8));
        driver.wait(100);
    }
}

#[test]
fn a_board_that_an_unknown_event_changed_is_shown() {
    let mut driver = Driver::playing();
    driver.hear(|room| {
        room.state.board.set(fixtures::square("a1"), b'o');
        vec![Event::Unknown]
    });
    assert_eq!(driver.game().animation.scene().board, driver.game().room.state.board);
}

#[test]
fn columns_named_like_the_cursor_keys_can_be_typed() {
    let mut game = clusters();
    (game.rows, game.columns) = (labels(1..=12), labels('a'..='l'));
    for (typed, square) in [("j3\n", (2, 9)), ("k12\n", (11, 10)), ("1l\n", (0, 11))] {
        let played = actions(Driver::entering(&game, |_| {}).keys(typed));
        assert_eq!(played, [Action::Place(Square::new(square.0, square.1))], "{typed}");
    }
}
