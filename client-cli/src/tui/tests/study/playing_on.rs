//! Starting a game from the board, or from a random opening.

use crossterm::event::KeyCode::{Down, End, Enter, Esc, Left, Right, Up};
use oddclusters_protocol::{Create, First, Level, Opponent};

use super::server::judged;
use super::values::{as_old_server, on_old_server};
use super::variations::branched;
use crate::client::{Origin, RoomRequest};
use crate::tui::message::{Effect, Message, OpenFor};
use crate::tui::tests::driver::Driver;
use crate::tui::tests::fixtures::{self, Saved, clusters};

/// The options with which Enter creates a room.
#[track_caller]
fn started(driver: &mut Driver) -> Create {
    let effects = driver.press(Enter);
    let Some(Effect::Enter(RoomRequest::Create(create, _))) = effects.last() else { panic!("{effects:?}") };
    (**create).clone()
}

#[test]
fn a_game_goes_on_from_a_variation_with_the_chosen_side_and_level_and_leaving_it_returns_to_the_board() {
    let mut driver = branched().asking("p");
    driver.shows("White");
    driver = driver.pressing(&[Down, Right, Down, Right]);
    let create = started(&mut driver);
    assert_eq!(create.record.as_deref(), Some("record of a1h8g2"));
    assert_eq!((create.first, create.level, create.turns), (Some(First::Me), Some(Level::Hard), None));
    assert!(driver.app.preferences.last_game.is_none());
    driver.send(Message::Entered(fixtures::room(&clusters(), driver.app.now).into(), fixtures::invitation()));
    driver.shows("Esc study board");
    assert!(matches!(driver.press(Esc)[..], [Effect::Leave]));
    assert_eq!(driver.text(), branched().text());
}

#[test]
fn somebody_can_be_invited_by_mouse_alone() {
    let mut driver = judged(&clusters());
    driver.click_on("p play from here");
    driver.settle();
    driver.click_on("Opponent");
    driver.click_on("Opponent");
    let [Effect::Enter(RoomRequest::Create(create, host))] = &driver.click_on("Enter start")[..] else { panic!() };
    assert_eq!((create.opponent, host.is_some()), (Some(Opponent::Human), true));
}

#[test]
fn it_is_not_offered_where_no_move_is_left() {
    let mut driver = Driver::new();
    driver.send(Message::SavedGames(Saved::of(&clusters()).played_out().opened(Origin::File, 0), OpenFor::Study));
    let driver = driver.pressing(&[End]);
    driver.lacks("play from here");
    let driver = driver.asking("p");
    driver.shows("No move is left here.");
    driver.pressing(&[Left]).shows("p play from here");
}

#[test]
fn a_server_without_study_routes_plays_on_from_the_games_own_moves() {
    let mut driver = on_old_server();
    driver.keys("p");
    driver.settle_with(as_old_server);
    let create = started(&mut driver);
    assert_eq!((create.record.as_deref(), create.at, create.first), (Some("record"), Some(1), Some(First::Opponent)));
}

#[test]
fn a_random_opening_is_offered_only_for_a_game_that_has_one() {
    let mut driver = Driver::new().asking("n");
    driver.lacks("Start  ");
    driver = driver.pressing(&[Left, Up, Right]);
    driver.shows("A random, balanced opening");
    assert!(started(&mut driver).random_opening);
    let mut driver = driver.pressing(&[Esc]).asking("n").pressing(&[Right]);
    assert!(!started(&mut driver).random_opening);
}

#[test]
fn a_game_from_a_reviewed_room_leads_back_to_the_board_and_then_home() {
    let mut driver = Driver::playing();
    driver.send(Message::SavedGames(Saved::of(&clusters()).of_the_room(), OpenFor::Study));
    let mut driver = driver.pressing(&[Left]).asking("p");
    started(&mut driver);
    driver.send(Message::Entered(fixtures::room(&clusters(), driver.app.now).into(), fixtures::invitation()));
    driver.pressing(&[Esc, Esc]).shows("How to play");
}
