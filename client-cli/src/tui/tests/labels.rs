//! Everybody knows who is who: labels, names, the series and the result.

use oddclusters_protocol::{Outcome, Reason, RoomId, Seat, Series};
use ratatui::style::Color;

use super::driver::{BEST, Driver, actions};
use super::fixtures::{self, clusters};
use super::gallery;
use crate::session::Action;
use crate::tui::message::{Effect, Message};

/// A game of two nameless people, seen from these seats.
fn nameless(seats: &[Seat], is_swapped: bool) -> Driver {
    Driver::entering(&clusters(), |room| {
        gallery::unname(&mut room.state);
        room.seats = seats.into();
        if is_swapped {
            let mut series = Series::default();
            (series.wins, series.swapped) = ([0, 1], true);
            room.state.series = Some(series);
        }
    })
}

#[test]
fn a_nameless_person_keeps_one_label_when_the_seats_are_swapped() {
    for (seats, series, caption) in [
        (&[Seat::Second][..], "Series: You 1, Opponent 0.", "Your opponent plays a1."),
        (&[Seat::First], "Series: Opponent 1, You 0.", "You play a1."),
        (&Seat::BOTH, "Series: Player 1 won 1, Player 2 won 0.", "Player 2 plays a1."),
        (&[], "Series: Player 1 won 1, Player 2 won 0.", "Player 2 plays a1."),
    ] {
        let mut driver = nameless(seats, true);
        driver.moved("a1", &[]);
        driver.shows(series);
        driver.shows(caption);
    }
}

#[test]
fn a_guest_is_asked_for_a_name_once_and_can_play_without_answering() {
    let mut driver = nameless(&[Seat::First], false);
    driver.shows("Press @ to give one.");
    assert_eq!(actions(driver.keys("a1\n")).len(), 1);
    let effects = driver.keys("@Ada\n");
    let [Effect::Act(Action::SetName(Seat::First, name)), Effect::Store(kept)] = &effects[..] else {
        panic!("{effects:?}")
    };
    assert_eq!((name.as_str(), kept.name.as_ref()), ("Ada", Some(name)));
    nameless(&[Seat::First], true).lacks("Press @");
}

#[test]
fn two_at_one_keyboard_each_give_a_name_and_a_long_one_is_refused_whole() {
    let mut driver = nameless(&Seat::BOTH, false);
    let named = |seat, name: &str| [Action::SetName(seat, name.parse().unwrap())];
    assert_eq!(actions(driver.keys("@Ada\n")), named(Seat::First, "Ada"));
    driver.shows("What is Player 2 (orange) called?");
    assert_eq!(actions(driver.keys(&format!("{}\n", "b".repeat(41)))), []);
    driver.shows("at most 40 characters");
    driver.press(crossterm::event::KeyCode::Backspace);
    assert_eq!(actions(driver.keys("\n")), named(Seat::Second, &"b".repeat(40)));
}

#[test]
fn at_one_keyboard_the_question_says_who_resigns() {
    let mut driver = Driver::entering(&clusters(), |room| room.seats = Seat::BOTH.into());
    driver.moved("a1", &[]);
    driver.keys("r");
    driver.shows("Resign for Bob, so that Ada wins?");
}

#[test]
fn the_winner_is_congratulated_on_both_screens_but_only_theirs_is_green() {
    for (seat, is_green) in [(Seat::First, true), (Seat::Second, false)] {
        let driver = Driver::entering(&clusters(), |room| {
            (room.seats, room.state.result) = (vec![seat], Some(Outcome::new(Some(Seat::First), Reason::Resigned)));
        });
        driver.shows("Congratulations to Ada");
        let corner = driver.draw(BEST, (80, 24)).0.content.into_iter().find(|cell| cell.symbol() == "╭").unwrap();
        assert_eq!((corner.fg != Color::Reset, driver.text().contains("You lost.")), (is_green, !is_green));
    }
}

#[test]
fn a_rematch_keeps_a_half_typed_line() {
    let mut driver = Driver::playing();
    let mut next = fixtures::room(&clusters(), driver.app.now);
    next.id = RoomId::from_bits(9);
    driver.keys("tgood ");
    driver.app.game.as_mut().unwrap().room.state.next_room = Some(next.id);
    driver.send(Message::Entered(next.into(), fixtures::invitation()));
    assert_eq!(actions(driver.keys("game\n")), [Action::Say("good game".parse().unwrap())]);
}
