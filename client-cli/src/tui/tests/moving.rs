//! What the player does is what happens: pending moves, premoves, and presses that come in pairs.

use crossterm::event::KeyCode::{Backspace, Esc};
use oddclusters_protocol::{Code, Event, Grid, Refusal, Seat};

use super::driver::{BEST, Driver, actions, text};
use super::fixtures::{self, clusters, square};
use super::gallery;
use crate::session::{Action, Notice};
use crate::text::{Capabilities, Colours};
use crate::tui::message::{Effect, Message, Target};
use crate::tui::state::Screen;

/// Clicks a square.
fn click(driver: &mut Driver, name: &str) -> Vec<Effect> {
    driver.send(Message::Click(Target::Square(square(name))))
}

/// Bob plays h8, after which c3 has this mark. Returns the moves that are sent at once.
fn reply(driver: &mut Driver, mark: u8) -> Vec<Action> {
    let mut effects = driver.hear(|room| {
        let events = fixtures::place(&mut room.state, square("h8"), &[]);
        room.state.options.set(square("c3"), mark);
        events
    });
    effects.retain(|effect| matches!(effect, Effect::Act(_)));
    actions(effects)
}

#[test]
fn a_chosen_move_shows_at_once_and_is_a_piece_only_when_the_server_says_so() {
    let marks = |driver: &Driver| {
        let frame = driver.draw(Capabilities { colours: Colours::None, ..BEST }, (80, 24)).0;
        text(&frame).lines().take(18).flat_map(str::chars).filter(|&it| it == '?').count()
    };
    let mut driver = gallery::pending();
    assert_eq!((marks(&driver), driver.game().animation.scene().board.owner(square("e2"))), (1, None));
    driver.wait(1000);
    assert_eq!(actions(driver.keys("\na1\n")), []);
    driver.shows("on its way");
    driver.moved("e2", &[]);
    assert_eq!((marks(&driver), driver.game().animation.scene().board.owner(square("e2"))), (0, Some(Seat::First)));
}

#[test]
fn a_premove_is_sent_if_the_next_options_allow_it_and_is_otherwise_cancelled_with_the_reason() {
    assert_eq!(reply(&mut gallery::premoved(), Grid::LEGAL), [Action::Place(square("c3"))]);
    for (mark, why) in [(Grid::EMPTY, "it cannot be played now"), (Grid::CLEARS, "it would clear your own cluster")] {
        let mut driver = gallery::premoved();
        assert_eq!(reply(&mut driver, mark), []);
        driver.shows(&format!("Your premove c3 is cancelled: {why}."));
    }
}

#[test]
fn a_premove_that_was_marked_as_clearing_is_played() {
    let mut driver = Driver::entering(&clusters(), |room| {
        room.state.clock = fixtures::clocks();
        room.state.options.set(square("c3"), Grid::CLEARS);
    });
    driver.moved("a1", &[]);
    assert_eq!(actions(click(&mut driver, "c3")), []);
    driver.shows("It may clear your own cluster.");
    assert_eq!(reply(&mut driver, Grid::CLEARS), [Action::Place(square("c3"))]);
}

#[test]
fn a_premove_is_dropped_by_a_key_or_a_takeback_and_needs_a_clock() {
    for key in [Esc, Backspace] {
        let mut driver = gallery::premoved();
        assert_eq!(actions(driver.press(key)), []);
        assert_eq!(reply(&mut driver, Grid::LEGAL), []);
    }
    let mut driver = gallery::premoved();
    let effects = driver.hear(|room| {
        (room.state.to_move, room.state.moves, room.state.step.0) = (Some(Seat::First), 0, 2);
        vec![Event::TakenBack { moves: 1 }]
    });
    assert!(!effects.iter().any(|effect| matches!(effect, Effect::Act(_))));
    let mut untimed = Driver::playing();
    untimed.moved("a1", &[]);
    untimed.keys("c3\n");
    untimed.shows("It is not your turn.");
    assert_eq!(reply(&mut untimed, Grid::LEGAL), []);
}

#[test]
fn a_premove_never_takes_the_place_of_a_move_that_is_refused() {
    let mut driver = gallery::chatting();
    let effects = driver.keys("a1\nc3");
    driver.queue(effects);
    assert_eq!(actions(driver.keys("\n")), []);
    let effects = driver.notice(|room| {
        room.outbox = Default::default();
        Notice::Refused(Refusal::new(Code::Occupied, "a1 is taken."))
    });
    assert_eq!((actions(effects), driver.game().premove), (vec![], None));
}

#[test]
fn the_second_half_of_a_double_click_or_a_double_enter_does_nothing() {
    let mut driver = Driver::new();
    driver.send(Message::MyGames(fixtures::listed()));
    driver.send(Message::Click(Target::Row(0)));
    driver.send(Message::Entered(fixtures::room(&clusters(), driver.app.now).into(), fixtures::invitation()));
    driver.wait(150);
    assert_eq!(actions(click(&mut driver, "b2")), []);
    assert_eq!(actions(driver.keys("\n")), []);
    driver.wait(500);
    assert_eq!(actions(click(&mut driver, "b2")), [Action::Place(square("b2"))]);
    driver.moved("b2", &["b2"]);
    driver.moved("h8", &[]);
    assert_eq!(actions(click(&mut driver, "b2")), []);

    let mut driver = Driver::new();
    for _ in 0..2 {
        driver.send(Message::Click(Target::Row(0)));
    }
    assert!(matches!(&driver.app.screen, Screen::NewGame(form) if form.draft.options().game == Some(clusters().game)));
}

#[test]
fn resigning_from_the_leave_dialog_asks_too() {
    let mut driver = gallery::chatting();
    assert_eq!(actions(driver.keys("qr")), []);
    driver.shows("Resign, and lose the game?");
    assert_eq!(actions(driver.keys("y")), [Action::Resign]);
}
