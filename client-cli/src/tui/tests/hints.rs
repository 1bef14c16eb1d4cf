//! The computer's hints during a game.

use crossterm::event::KeyCode;

use super::driver::{Driver, actions};
use super::fixtures::square;
use crate::session::{Action, Notice};

#[test]
fn a_hint_puts_the_cursor_on_its_square() {
    let mut driver = Driver::playing();
    assert_eq!(actions(driver.press(KeyCode::Tab)), [Action::Hint]);
    driver.notice(|_| Notice::Hint(square("g2")));
    driver.shows("Hint: play g2.");
    assert_eq!(actions(driver.press(KeyCode::Enter)), [Action::Place(square("g2"))]);
}
