//! Retrying a game's mistakes.

use crossterm::event::KeyCode::{Esc, Left, Tab};

use super::server::{judged, opened};
use super::values::{as_old_server, on_old_server};
use crate::tui::message::{Message, Node, OpenFor};
use crate::tui::tests::driver::Driver;
use crate::tui::tests::fixtures::{Saved, clusters};
use crate::tui::tests::gallery;

#[test]
fn each_attempt_is_judged_and_the_values_stay_hidden_until_the_answer_is_known() {
    let mut driver = judged(&clusters()).asking("r2");
    for (keys, reply) in [
        ("", "Find a better move."),
        ("a1\n", "a1 cannot be played here."),
        ("h8\n", "That is the move of the game."),
        ("d2\n", "d2 is no better."),
        ("c2\n", "c2 is better, but still gives away about 3."),
    ] {
        driver = driver.asking(keys);
        driver.shows(reply);
        driver.lacks("a2");
        driver.lacks("+2");
    }
    driver = driver.asking("b2\n");
    driver.shows("Yes, b2 is about as good as the computer's a2.");
    driver.shows("+2");
}

#[test]
fn a_retry_goes_through_the_mistakes_in_order_and_counts_those_that_were_found() {
    let mut driver = judged(&clusters()).asking("rb").pressing(&[Left]).asking("a2\n\n");
    assert_eq!(driver.study().at, Node::Game(3));
    driver.press(Tab);
    driver.shows("The better move was a2.");
    driver.keys("\n");
    driver.shows("Mistake 3 of 3");
    driver.keys("n");
    driver.shows("You found a better move for 1 of 3.");
}

#[test]
fn an_attempt_waits_for_the_final_values() {
    let mut driver = judged(&clusters());
    driver.keys("r2b2\n");
    driver.shows("Judging b2");
    driver.asking("").shows("Yes, b2");
}

#[test]
fn without_values_an_attempt_is_compared_with_the_verdict() {
    let mut driver = on_old_server();
    driver.keys("r2b2\n");
    driver.settle_with(as_old_server);
    driver.shows("b2 is not the computer's move.");
    driver.keys("a2\n");
    driver.shows("Yes, a2 is the move.");
}

#[test]
fn a_player_retries_their_own_mistakes_without_being_asked_whose() {
    let mut driver = Driver::playing();
    gallery::resign(&mut driver);
    driver.send(Message::SavedGames(Saved::of(&clusters()).of_the_room(), OpenFor::Study));
    let mut driver = driver.asking("").asking("r");
    driver.shows("Ada played d4?? here, which cost 10.");
    driver.press(Esc);
    driver.shows("Move 4 of 6");
}

#[test]
fn a_retry_before_the_verdicts_says_to_wait() {
    gallery::typed(opened(&clusters()), "r").shows("still going through the game");
}
