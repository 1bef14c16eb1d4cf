//! Trying moves, and copying what is on the board.

use crossterm::event::KeyCode::{Down, End, Esc, Home, Left, Right, Tab};

use super::server::judged;
use crate::client::Question;
use crate::tui::message::{Effect, Message, Node, Target};
use crate::tui::tests::driver::Driver;
use crate::tui::tests::fixtures::{self, clusters, square};

/// A board with a variation after move 1, which itself forks, and another after move 2, at whose end it stands.
pub(super) fn branched() -> Driver {
    let driver = judged(&fixtures::games()[2]).pressing(&[Right]).asking("c3\nc4\nc5\n");
    driver.pressing(&[Left, Left]).asking("e4\ne5\n").pressing(&[Esc, Right]).asking("g2\n")
}

/// The moves that lead to the position on the board.
fn line(driver: &Driver) -> String {
    let study = driver.study();
    study.tree.line(study.at).moves.iter().filter_map(|&square| study.description.name(square)).collect()
}

#[test]
fn moves_typed_ahead_are_played_in_order_for_both_sides_and_one_key_returns_to_the_game() {
    let mut driver = judged(&clusters()).pressing(&[Right]).asking("c3\nc4\nc5\n");
    assert_eq!(line(&driver), "a1c3c4c5");
    driver.shows("Bob plays c5.");
    driver.press(Esc);
    assert_eq!(driver.study().at, Node::Game(1));
}

#[test]
fn a_move_that_the_board_knows_needs_no_server() {
    let mut driver = branched().pressing(&[Home]);
    driver.keys("a1\nc3\ne4\n");
    assert_eq!(line(&driver), "a1c3e4");
    assert!(!driver.questions().iter().any(|question| matches!(question, Question::Position(_))));
}

#[test]
fn an_illegal_move_is_refused_in_the_servers_words_with_those_typed_after_it() {
    let driver = judged(&clusters()).pressing(&[Right]).asking("a1\nc3\n");
    driver.shows("That square is taken.");
    assert!(!driver.study().tree.has_variations());
}

#[test]
fn a_step_drops_a_move_that_is_still_pending() {
    let mut driver = judged(&clusters());
    driver.keys("c3\n");
    assert_eq!(line(&driver.pressing(&[Right])), "a1");
}

#[test]
fn tab_visits_every_variation_and_deleting_one_takes_its_forks_with_it() {
    let mut driver = branched().pressing(&[Home]);
    for start in ["a1c3", "a1c3e4", "a1h8g2", "a1c3"] {
        driver.press(Tab);
        assert_eq!(line(&driver), start);
    }
    driver = driver.asking("x").pressing(&[Tab, Tab]);
    assert_eq!(line(&driver), "a1h8g2");
    driver.lacks("e4");
}

#[test]
fn the_arrows_choose_moves_from_the_best_down_and_space_plays_the_best() {
    let driver = judged(&clusters()).pressing(&[Down, Down]);
    driver.shows("b2  Worth +1.0.");
    assert_eq!(line(&driver.asking("\n").asking(" ")), "b2a2");
}

#[test]
fn a_click_plays_a_square_once_or_the_best_line_as_far_as_its_move() {
    let mut driver = judged(&clusters());
    for _ in 0..2 {
        driver.send(Message::Click(Target::Square(square("g2"))));
        driver.settle();
    }
    assert_eq!((line(&driver).as_str(), &driver.app.status_message), ("g2", &None));
    driver.click_on("e3 f3");
    assert_eq!(line(&driver.asking("")), "g2a2e3");
}

#[test]
fn leaving_asks_first_if_variations_would_be_lost() {
    let mut driver = branched().pressing(&[Esc, Esc]);
    driver.click_on("n stay");
    driver.shows("Move 2 of 6");
    driver.press(Esc);
    driver.click_on("y leave");
    driver.shows("New game");
}

#[test]
fn the_position_is_copied_as_it_stands_and_a_transcript_or_link_with_its_whole_line() {
    let copied = |driver: &mut Driver, key: &str| {
        driver.keys(&format!("y{key}"));
        let [Effect::Copy(text)] = &driver.settle()[..] else { panic!("nothing is copied") };
        text.clone()
    };
    let mut driver = branched().pressing(&[Home, Tab]);
    assert_eq!(copied(&mut driver, "p"), "position after a1c3");
    assert_eq!(copied(&mut driver, "t"), "a1c3c4c5");
    assert_eq!(copied(&mut driver, "l"), "https://games.example/study#moves=a1c3c4c5&at=2");
    let mut driver = driver.pressing(&[Home, End]).asking("e3\n").pressing(&[Esc]);
    assert_eq!(copied(&mut driver, "t"), "a1h8b1f6d4c7");
}

#[test]
fn quitting_asks_before_it_discards_them() {
    let mut driver = branched();
    assert!(driver.keys("q").is_empty());
    assert!(matches!(driver.keys("y")[..], [crate::tui::message::Effect::Quit]));
}
