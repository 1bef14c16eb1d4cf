//! Challenges, rated games and slow games on the full screen.

use crossterm::event::KeyCode::Esc;
use oddclusters_protocol::{RoomId, TimeControl};

use super::gallery::{self, typed};
use super::menus::created;
use super::player_screens::{challenge, profile, sign_in, signed_in, slow_game};
use crate::client::{Rejection, RoomRequest};
use crate::tui::message::{Effect, Message, PlayersEffect};
use crate::tui::view::title;

#[test]
fn a_challenge_rings_once_in_a_game_and_takes_no_keys() {
    let mut driver = sign_in(gallery::chatting());
    let games = || Message::LiveGames(vec![challenge(driver.app.now)]);
    let [first, again] = [games(), games()];
    assert!(matches!(driver.send(first)[..], [Effect::Ring]));
    assert!(driver.send(again).is_empty());
    driver.shows("Bo challenges you");
    assert!(title(&driver.app).contains("Challenge from Bo"));
    assert!(matches!(driver.keys("c3\n")[..], [Effect::Act(_)]));
}

#[test]
fn accepting_in_a_timed_game_first_says_what_its_clock_does() {
    let mut driver = sign_in(gallery::chatting());
    driver.send(Message::LiveGames(vec![challenge(driver.app.now)]));
    assert!(driver.keys("!y").is_empty());
    driver.shows("Your clock does not wait");
    let effects = driver.keys("y");
    let [Effect::Leave, .., Effect::Enter(RoomRequest::Join(address))] = &effects[..] else { panic!("{effects:?}") };
    assert_eq!(address.room, RoomId::from_bits(10));
}

#[test]
fn a_challenge_is_declined_or_blocked_and_its_question_goes_when_it_is_withdrawn() {
    let mut driver = signed_in();
    driver.send(Message::LiveGames(vec![challenge(driver.app.now)]));
    for (keys, wanted) in [("!n", Rejection::Decline), ("!b", Rejection::Block)] {
        assert!(matches!(driver.keys(keys)[..], [Effect::Players(PlayersEffect::Reject(_, how))] if how == wanted));
    }
    driver.keys("!");
    driver.send(Message::LiveGames(Vec::new()));
    driver.shows("no longer open");
    assert!(driver.keys("y").is_empty());
}

#[test]
fn a_profile_leads_to_a_rated_slow_challenge() {
    let create = created(&mut typed(profile(), "c"), "jjjljjjhhh\n");
    assert_eq!((create.invite.as_deref(), create.rated), (Some("Bo"), true));
    assert_eq!((create.days, create.clock), (Some(7), None));
}

#[test]
fn a_challenge_with_no_name_asks_for_one() {
    let mut driver = typed(signed_in(), "njlll");
    assert!(driver.keys("\nCy\n").is_empty());
    assert_eq!(created(&mut driver, "\n").invite.as_deref(), Some("Cy"));
}

#[test]
fn a_quick_match_takes_one_of_the_servers_clocks_and_may_be_rated() {
    let effects = signed_in().keys("mhrj\n");
    let [Effect::Enter(RoomRequest::Quick(seek))] = &effects[..] else { panic!("{effects:?}") };
    assert_eq!((seek.game.as_str(), seek.clock, seek.rated), ("othello15", "3+2".parse::<TimeControl>().ok(), true));
}

#[test]
fn a_rated_slow_game_offers_no_takeback_or_claim_and_is_left_without_a_question() {
    let mut driver = slow_game();
    driver.lacks("undo");
    driver.keys("?");
    driver.lacks("take back");
    driver.lacks("claim");
    driver.press(Esc);
    assert!(matches!(driver.press(Esc)[..], [Effect::Leave, ..]));
}
