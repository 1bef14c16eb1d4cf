//! Nothing that ends a game, or leaves one, happens by accident.

use crossterm::event::KeyCode::{Down, Esc, Left, Right, Up};

use super::driver::{Driver, actions};
use super::fixtures::{Saved, square};
use super::gallery;
use crate::session::Action;
use crate::tui::message::{Effect, Message, OpenFor, Target};

#[test]
fn resigning_asks_first_and_only_y_confirms() {
    let mut driver = Driver::playing();
    assert_eq!(actions(driver.keys("rr\n d3")), []);
    assert_eq!(actions(driver.send(Message::Click(Target::Square(square("a1"))))), []);
    assert_eq!(actions(driver.keys("y")), [Action::Resign]);
    assert_eq!(actions(driver.keys("rny")), []);
    driver.keys("r");
    driver.press(Esc);
    assert_eq!(actions(driver.keys("y")), []);
}

#[test]
fn the_question_lapses_with_the_game() {
    let mut driver = Driver::playing();
    driver.keys("r");
    gallery::resign(&mut driver);
    assert_eq!(actions(driver.keys("y")), []);
}

#[test]
fn no_move_key_answers_an_offer() {
    let mut driver = gallery::offered();
    let mut effects = driver.keys("abcdefgh0123456789,. hjkl\n ");
    effects.extend([Up, Down, Left, Right].into_iter().flat_map(|code| driver.press(code)));
    effects.extend(driver.send(Message::Click(Target::Square(square("a1")))));
    effects.extend(driver.send(Message::Paste("y".into())));
    assert!(actions(effects).iter().all(|action| matches!(action, Action::Place(_))));
    assert_eq!(actions(driver.keys("yn")), [Action::Accept, Action::Decline]);
}

#[test]
fn chat_takes_every_key_as_text() {
    assert_eq!(actions(gallery::offered().keys("tyes, q r d3\n")), [Action::Say("yes, q r d3".parse().unwrap())]);
}

#[test]
fn quitting_a_timed_game_asks_first_on_every_screen() {
    let mut reviewing = gallery::chatting();
    reviewing.send(Message::SavedGames(Saved::of(&super::fixtures::clusters()).of_the_room(), OpenFor::Study));
    let others = ["", "??", "i"].map(|keys| (gallery::chatting(), keys));
    for (mut driver, keys) in others.into_iter().chain([(reviewing, "")]) {
        assert_eq!(actions(driver.keys(&format!("{keys}q"))), []);
        assert!(matches!(driver.keys("y")[..], [Effect::Quit]));
    }
    assert!(matches!(Driver::playing().keys("q")[..], [Effect::Quit]));
}

#[test]
fn a_watcher_follows_a_rematch_with_one_key() {
    let mut driver = Driver::entering(&super::fixtures::clusters(), |room| {
        (room.seats, room.state.next_room) = (Vec::new(), Some(oddclusters_protocol::RoomId::from_bits(1)));
    });
    driver.shows("Press r to watch it.");
    assert!(matches!(driver.keys("r")[..], [crate::tui::message::Effect::WatchRematch]));
}
