//! From the home screen to a board.

use oddclusters_protocol::{Code, Create, Event, Opponent, Refusal, RoomId, Seat, Seek, Status};

use super::driver::Driver;
use super::{fixtures, gallery};
use crate::client::{Offering, RoomRequest};
use crate::tui::message::{Effect, Message, Target};
use crate::tui::state::Screen;

/// The room that these keys create.
pub(super) fn created(driver: &mut Driver, keys: &str) -> Create {
    let effects = driver.keys(keys);
    let [Effect::Store(kept), Effect::Enter(RoomRequest::Create(create, _))] = &effects[..] else {
        panic!("{effects:?}")
    };
    assert_eq!(kept.last_game.as_ref().unwrap().game, create.game);
    (**create).clone()
}

#[test]
fn two_presses_of_enter_lead_to_a_board_even_with_games_to_continue() {
    let mut driver = Driver::new();
    driver.send(Message::MyGames(fixtures::listed()));
    let create = created(&mut driver, "\n\n");
    assert_eq!((create.game.as_deref(), create.opponent), (Some("odd-clusters"), Some(Opponent::Computer)));
    driver.send(Message::Entered(fixtures::room(&fixtures::clusters(), driver.app.now).into(), fixtures::invitation()));
    assert!(driver.app.dialog.is_none() && matches!(driver.app.screen, Screen::Game));
}

#[test]
fn the_last_choice_is_remembered() {
    let (mut first, mut second) = (Driver::new(), Driver::new());
    let chosen = created(&mut first, "nljlkkl\n");
    assert_eq!((chosen.game.as_deref(), chosen.opponent), (Some("othello15"), Some(Opponent::Local)));
    assert!(chosen.clock.is_some());
    second.app.preferences = first.app.preferences;
    assert_eq!(created(&mut second, "\n\n"), chosen);
}

#[test]
fn the_game_that_waits_for_the_player_is_continued_first() {
    for message in [Message::Key(crossterm::event::KeyCode::Char('c').into()), Message::Click(Target::Row(0))] {
        let mut driver = Driver::new();
        driver.send(Message::MyGames(fixtures::listed()));
        let effects = driver.send(message);
        let [Effect::Enter(RoomRequest::Resume(resume))] = &effects[..] else { panic!("{effects:?}") };
        assert_eq!(resume.room.as_ref().unwrap().room, RoomId::from_bits(3));
    }
}

#[test]
fn a_setting_is_stored_as_it_changes() {
    let mut driver = Driver::new();
    assert!(matches!(&driver.keys("sk\n")[..], [Effect::Store(kept)] if !kept.animations && kept.bell));
    assert!(!driver.app.preferences.animations);
}

#[test]
fn the_invitation_copies_its_link_and_gives_way_when_somebody_joins() {
    let mut driver = gallery::waiting();
    assert!(
        matches!(&driver.keys("c")[..], [Effect::Copy(link)] if Some(link) == fixtures::invitation().link.as_ref())
    );
    driver.hear(|room| {
        room.state.status = Status::Playing;
        vec![Event::Joined { seat: Seat::Second }]
    });
    assert!(matches!(driver.app.screen, Screen::Game));
}

#[test]
fn a_clubs_key_is_asked_for_and_kept_and_the_game_then_starts() {
    let (mut driver, refusal) = (Driver::new(), Refusal::new(Code::BadKey, "This server needs its key."));
    let mut seek = Box::<Seek>::default();
    seek.game = "othello-8".into();
    driver.send(Message::EnterFailed(RoomRequest::Quick(seek).into(), crate::Error::KeyRequired(refusal)));
    let effects = driver.keys("sesame\n");
    let [Effect::Store(kept), Effect::Enter(RoomRequest::Quick(seek))] = &effects[..] else { panic!("{effects:?}") };
    assert_eq!((kept.key.as_deref(), seek.game.as_str()), (Some("sesame"), "othello-8"));
}

#[test]
fn the_new_game_form_lists_what_the_server_offers() {
    let mut driver = Driver::new();
    driver.app.preferences.server = Some("games.example".parse().unwrap());
    assert!(matches!(driver.keys("n")[..], [Effect::FetchOffering]));
    let mut presets = oddclusters_protocol::Presets::default();
    presets.clocks = vec!["7+7".parse().unwrap()].into();
    driver.send(Message::Offering(Offering { presets, accounts: None, has_study: true }));
    assert_eq!(created(&mut driver, "kl\n").clock, "7+7".parse().ok());
}
