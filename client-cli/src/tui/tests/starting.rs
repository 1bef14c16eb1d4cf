//! Starting a game is obvious: the first game ends, levels, quick match and the lobby.

use std::num::NonZeroU32;

use crossterm::event::KeyCode::{Down, Esc};
use oddclusters_protocol::{Event, Level, Player, PlayerKind, Presets, RoomId, Seat, Status};

use super::driver::Driver;
use super::fixtures::clusters;
use super::gallery;
use super::menus::created;
use crate::client::{Offering, RoomRequest};
use crate::error::Error;
use crate::tui::message::{Effect, Message};

/// The presets of a club whose highest level is easy.
fn up_to_easy() -> Presets {
    let mut presets = Presets::default();
    presets.levels = vec![Level::Random, Level::Easy].into();
    presets
}

#[test]
fn the_first_game_has_an_end_and_a_level_sets_no_turn_limit() {
    assert_eq!(created(&mut Driver::new(), "\n\n").turns, NonZeroU32::new(32));
    let other = created(&mut Driver::new(), "njjjlkkkl\n");
    assert_eq!((other.game.as_deref(), other.level, other.turns), (Some("othello15"), Some(Level::Easy), None));
}

#[test]
fn the_goal_stands_under_the_board_until_both_have_moved() {
    let mut driver = Driver::playing();
    for name in ["a1", "h8"] {
        driver.shows("Most pieces wins.");
        driver.moved(name, &[]);
    }
    driver.lacks("Most pieces wins.");
}

#[test]
fn a_remembered_level_that_a_server_refuses_gives_way_to_its_highest() {
    let mut driver = Driver::new();
    assert_eq!(created(&mut driver, "njjjh\n").level, Some(Level::Master));
    driver.press(Esc);
    driver.keys("n");
    driver.shows("Master");
    driver.send(Message::Offering(Offering { presets: up_to_easy(), accounts: None, has_study: true }));
    assert_eq!(created(&mut driver, "\n").level, Some(Level::Easy));
}

#[test]
fn a_win_against_the_computer_offers_the_next_level_that_the_server_has() {
    for (beaten, next) in [(Level::Random, Some(Level::Easy)), (Level::Easy, None)] {
        let mut computer = Player::new("Computer", PlayerKind::Computer);
        computer.level = Some(beaten);
        let mut driver = Driver::entering(&clusters(), |room| {
            (room.state.players[1], room.state.turns) = (Some(computer), Some(16));
        });
        gallery::resign(&mut driver);
        driver.send(Message::Offering(Offering { presets: up_to_easy(), accounts: None, has_study: true }));
        assert_eq!(driver.text().contains("Press n to play the next level, easy."), next.is_some());
        if next.is_some() {
            let create = created(&mut driver, "n");
            assert_eq!((create.level, create.turns), (next, NonZeroU32::new(16)));
        }
    }
}

#[test]
fn a_search_is_cancelled_with_escape_or_gives_way_to_the_board() {
    assert!(matches!(gallery::searching().press(Esc)[..], [Effect::Leave, ..]));
    let mut driver = gallery::searching();
    driver.hear(|room| {
        (room.state.status, room.state.players[1]) = (Status::Playing, Some(Player::new("Bob", PlayerKind::Human)));
        vec![Event::Joined { seat: Seat::Second }]
    });
    driver.shows("Bob has joined.");
    driver.lacks("Searching");
}

#[test]
fn the_lobby_refreshes_itself_through_a_failure_and_keeps_the_selected_room() {
    let refresh = |driver: &mut Driver| {
        driver.app.now = driver.app.next_change().unwrap();
        assert!(matches!(driver.send(Message::Tick)[..], [Effect::ListLobby]));
        assert_eq!(driver.app.next_change(), None);
    };
    let (mut driver, mut lobby) = (Driver::new(), gallery::lobby());
    driver.send(Message::Lobby(lobby.clone()));
    driver.press(Down);
    refresh(&mut driver);
    driver.send(Message::LobbyFailed(Error::Other("No.".into())));
    driver.shows("may be out of date");
    refresh(&mut driver);
    lobby.open.push(lobby.open[0].clone());
    driver.send(Message::Lobby(lobby));
    driver.lacks("may be out of date");
    let effects = driver.keys("\n");
    assert!(matches!(&effects[..], [Effect::Enter(RoomRequest::Watch(it))] if it.room == RoomId::from_bits(2)));
}

#[test]
fn joining_a_room_that_has_just_filled_offers_to_watch() {
    let mut driver = Driver::new();
    driver.send(Message::Lobby(gallery::lobby()));
    let Some(Effect::Enter(request)) = driver.keys("\n").pop() else { panic!("no room is joined") };
    let full = Error::RoomFull { room: RoomId::from_bits(1), address: String::new() };
    driver.send(Message::EnterFailed(request.into(), full));
    driver.send(Message::Lobby(gallery::lobby()));
    assert!(matches!(driver.keys("y")[..], [Effect::Enter(RoomRequest::Watch(_))]));
}
