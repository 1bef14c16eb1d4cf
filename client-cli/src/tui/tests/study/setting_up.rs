//! Setting up a position.

use crossterm::event::KeyCode::{Esc, Right, Tab};
use oddclusters_protocol::Line;

use super::server::judged;
use crate::client::Opening;
use crate::error::Error;
use crate::tui::message::{Effect, Message, Target};
use crate::tui::tests::driver::Driver;
use crate::tui::tests::fixtures::{clusters, square};

/// The start that is sent to the server when the position is to be studied.
#[track_caller]
fn submitted(driver: &mut Driver) -> Line {
    let [Effect::Study(Opening::Line(line))] = &driver.keys("s")[..] else { panic!("nothing is opened") };
    line.clone()
}

#[test]
fn pieces_are_placed_by_key_and_by_mouse_and_the_server_judges_the_position() {
    let mut driver = judged(&clusters()).pressing(&[Right]).asking("sb1xc1\nc1\nd1oa1.t");
    driver.send(Message::Click(Target::Square(square("h1"))));
    let start = submitted(&mut driver).start.unwrap();
    assert_eq!(start, format!(".xoo...x{} x", "/........".repeat(7)));
    driver.send(Message::FileFailed(Error::Other("The cluster at c1 has an even size.".into())));
    driver.shows("has an even size");
    driver.press(Esc);
    assert_eq!(submitted(&mut driver).start.unwrap(), start);
}

#[test]
fn a_pasted_position_that_the_rules_forbid_is_refused_with_the_reason_and_changes_nothing() {
    let mut driver = Driver::new().asking("vs").asking("e5x");
    driver.send(Message::Paste("xx…".into()));
    driver.settle();
    driver.shows("The cluster at a1 has an even size.");
    assert_eq!(submitted(&mut driver).start.unwrap().matches('x').count(), 2);
}

#[test]
fn each_game_can_be_set_up_from_its_usual_start() {
    let mut driver = Driver::new().asking("vs").pressing(&[Tab]).asking("7,7o").asking("r");
    driver.shows("Othello 15 · set up");
    let line = submitted(&mut driver);
    assert_eq!((line.game.as_str(), line.start.unwrap().contains('o')), ("othello15", false));
}

#[test]
fn a_position_is_kept_while_the_other_games_are_looked_at() {
    let driver = judged(&clusters()).asking("sc3oc4x");
    let before = driver.text();
    assert_eq!(driver.pressing(&[crossterm::event::KeyCode::Tab; 3]).text(), before);
}
