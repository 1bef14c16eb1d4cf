//! The computer's help on the screen: hints, and verdicts in the review.

use crossterm::event::KeyCode;
use oddclusters_protocol::{First, Level, Opponent, Seat, Verdict};

use super::driver::{Driver, actions};
use super::fixtures::{Saved, square};
use crate::client::RoomRequest;
use crate::session::{Action, Notice};
use crate::tui::message::{Effect, Message, OpenFor};

fn read(driver: &mut Driver) -> Vec<Effect> {
    driver.send(Message::SavedGames(Saved::listed(), OpenFor::Review))
}

/// A review on its analysis page, in which the second of two moves was costly.
pub(super) fn judged() -> Driver {
    let mut driver = Driver::new();
    assert!(matches!(read(&mut driver)[..], [Effect::Analyse(Some(_))]));
    let mut costly = Verdict::new(2, Seat::Second, square("e5"), 3.0);
    (costly.better, costly.cost) = (Some(square("h8")), 2.5);
    for verdict in [Verdict::new(1, Seat::First, square("d4"), 0.5), costly] {
        driver.send(Message::Verdict(verdict));
    }
    driver.press(KeyCode::Tab);
    driver.keys("n");
    driver
}

#[test]
fn a_hint_puts_the_cursor_on_its_square() {
    let mut driver = Driver::playing();
    assert_eq!(actions(driver.press(KeyCode::Tab)), [Action::Hint]);
    driver.notice(|_| Notice::Hint(square("g2")));
    driver.shows("Hint: play g2.");
    assert_eq!(actions(driver.press(KeyCode::Enter)), [Action::Place(square("g2"))]);
}

#[test]
fn a_costly_move_is_found_with_one_key_and_can_be_played_again_against_the_computer() {
    let mut driver = judged();
    driver.shows("Next: 2. e5 cost 2.5; better h8.");
    let [Effect::Enter(RoomRequest::Create(create, None))] = &driver.keys("p")[..] else {
        panic!("no room is created")
    };
    assert_eq!((create.at, create.opponent, create.first), (Some(1), Some(Opponent::Computer), Some(First::Opponent)));
    assert_ne!(create.level, Some(Level::Random));
}

#[test]
fn a_game_that_is_being_played_is_not_judged_and_leaving_a_review_stops_the_work() {
    assert!(matches!(read(&mut Driver::playing())[..], [Effect::Analyse(None)]));
    let mut driver = judged();
    driver.press(KeyCode::Esc);
    let late = Message::Verdict(Verdict::new(3, Seat::First, square("d5"), 0.0));
    assert!(matches!(driver.send(late)[..], [Effect::Analyse(None)]));
}
