//! The lists that keep up with a server: the player's games, their history, the ladder and the lobby.

use crossterm::event::KeyCode::{Down, Esc};
use oddclusters_protocol::{Lobby, RoomId, Topic};

use super::driver::Driver;
use super::fixtures::{self, Saved};
use super::gallery::{self, typed};
use super::player_screens::{first_page, guest, history, ladder, live, signed_in, told, with_games};
use crate::client::{GameResult, HistoryFilter, RoomRequest};
use crate::tui::message::{Effect, Message, OpenFor, PlayersEffect};

/// The topics that a client follows.
fn topics(driver: &Driver) -> Vec<Topic> {
    driver.app.subscriptions().map(|(_, topics)| topics).unwrap_or_default()
}

#[test]
fn guest_seats_are_merged_with_the_accounts_games_and_those_that_wait_come_first() {
    let mut driver = with_games(signed_in());
    let mut listed = live(driver.app.now);
    listed.extend(fixtures::listed());
    driver.send(Message::MyGames(listed));
    let rooms: Vec<_> = driver.app.unfinished.all().iter().map(|game| game.room.unwrap().bits()).collect();
    assert_eq!(rooms, [10, 12, 13, 3, 11, 1]);
}

#[test]
fn the_selection_stays_on_its_game_while_the_list_changes_and_time_runs() {
    let mut driver = typed(with_games(signed_in()), "gjjj");
    driver.wait(5000);
    driver.shows("their turn, 1:30 left");
    driver.send(Message::LiveGames(live(driver.app.now)[..2].to_vec()));
    let effects = driver.keys("\n");
    let [Effect::Enter(RoomRequest::Resume(resume))] = &effects[..] else { panic!("{effects:?}") };
    assert_eq!(resume.room.as_ref().unwrap().room, RoomId::from_bits(11));
}

#[test]
fn every_move_is_followed_only_where_it_shows_and_the_lobby_is_not_polled() {
    assert_eq!(topics(&typed(signed_in(), "g")), [Topic::Boards]);
    assert_eq!(topics(&typed(signed_in(), "n")), [Topic::Games]);
    let mut driver = guest();
    driver.send(Message::Lobby(gallery::lobby()));
    assert_eq!((topics(&driver), driver.app.next_change()), (vec![Topic::Lobby], None));
    driver.shows("Ada (guest)");
    driver.send(Message::LobbyChanged(Lobby::default()));
    driver.shows("Nobody is waiting");
    driver.press(Esc);
    driver.send(Message::LobbyChanged(gallery::lobby()));
    driver.shows("New game");
}

#[test]
fn a_filter_asks_afresh_and_an_answer_to_the_old_one_is_dropped() {
    let mut driver = history();
    let effects = driver.keys("r");
    let [Effect::Players(PlayersEffect::FetchHistory(pages))] = &effects[..] else { panic!("{effects:?}") };
    assert_eq!(pages.filter.result, Some(GameResult::Won));
    let late = first_page(HistoryFilter::default(), driver.app.now);
    told(driver, late).lacks("Computer");
}

#[test]
fn a_review_goes_back_to_the_history_that_it_was_opened_from() {
    let mut driver = history();
    assert!(matches!(driver.keys("j\n")[..], [Effect::Players(PlayersEffect::Replay(_))]));
    driver.send(Message::SavedGames(Saved::of(&super::fixtures::clusters()).of_the_room(), OpenFor::Study));
    driver.shows("Move 6 of 6");
    driver.press(Esc);
    driver.shows("Computer (hard)");
}

#[test]
fn a_ladders_next_page_is_asked_for_once() {
    let mut driver = ladder();
    let effects = driver.press(Down);
    assert!(matches!(&effects[..], [Effect::Players(PlayersEffect::FetchLadder(page))] if page.after.is_some()));
    assert!(driver.press(Down).is_empty());
}
