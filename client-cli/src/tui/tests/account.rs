//! Signing up, in and out on the full screen.

use oddclusters_protocol::{Code, Refusal};

use super::gallery::typed;
use super::menus::created;
use super::player_screens::{account, guest, server, signed_in, told, with_games};
use crate::client::RoomRequest;
use crate::error::Error;
use crate::tui::message::{Effect, Message, PlayersEffect, PlayersMessage};

#[test]
fn a_guest_reaches_a_game_in_two_presses_on_a_server_with_players() {
    let mut driver = typed(guest(), "\n");
    driver.lacks("Rated");
    let create = created(&mut driver, "\n");
    assert!(!create.rated && create.invite.is_none());
}

#[test]
fn a_new_password_is_hidden_and_must_be_typed_twice_alike() {
    let mut driver = typed(guest(), "auAda\n open sesame\n open sesamy");
    driver.shows("is not encrypted");
    driver.lacks("sesam");
    assert!(driver.keys("\n").is_empty());
    driver.shows("The two passwords differ.");
    assert!(driver.keys("short\nshort\n").is_empty());
    driver.shows("too short");
    let effects = driver.keys(" open sesame\n open sesame\n");
    let [Effect::Players(PlayersEffect::SignUp(to, sent))] = &effects[..] else { panic!("{effects:?}") };
    assert_eq!((to, sent.name.as_str(), sent.password.reveal()), (&server(), "Ada", " open sesame"));
}

#[test]
fn a_refused_form_opens_again_at_the_line_that_is_at_fault() {
    let refused = |code| PlayersMessage::FormFailed(Refusal::new(code, "Not so.").into());
    let mut driver = told(typed(guest(), "aiAda\nwrong\n"), refused(Code::BadCredentials));
    driver.shows("Not so.");
    let effects = driver.keys("right\n");
    assert!(matches!(&effects[..], [Effect::Players(PlayersEffect::SignIn(_, it))] if it.password.reveal() == "right"));

    let mut driver = told(typed(guest(), "auAda\npassword\npassword\n"), refused(Code::BadKey));
    let effects = driver.keys("club\n");
    let [Effect::Players(PlayersEffect::SignUp(_, sent))] = &effects[..] else { panic!("{effects:?}") };
    assert_eq!((sent.password.reveal(), sent.key.as_ref().unwrap().reveal()), ("password", "club"));
}

#[test]
fn a_server_that_admits_no_guests_leads_through_signing_in_to_the_game() {
    let mut driver = guest();
    let Some(Effect::Enter(request)) = driver.keys("\n\n").pop() else { panic!("no room is entered") };
    let refusal = Error::SignInRequired { why: "Players only.".into(), server: server().to_string() };
    driver.send(Message::EnterFailed(request.into(), refusal));
    driver.keys("iAda\npassword\n");
    let effects = driver.send(Message::Players(PlayersMessage::SignedIn(account(), 0)));
    assert!(matches!(effects[..], [Effect::Enter(RoomRequest::Create(..))]));
}

#[test]
fn guest_seats_are_adopted_only_if_the_player_agrees() {
    for (key, adopts) in [("y", true), ("n", false), ("\n", false)] {
        let mut driver = told(signed_in(), PlayersMessage::SignedIn(account(), 2));
        driver.shows("2 games");
        assert_eq!(matches!(driver.keys(key)[..], [Effect::Players(PlayersEffect::Adopt(_))]), adopts);
    }
}

#[test]
fn nothing_of_an_account_stays_on_the_screen_once_it_is_signed_out() {
    let mut driver = told(typed(with_games(signed_in()), "g"), PlayersMessage::Account(None));
    for words in ["Ada", "Robot", "challenges you"] {
        driver.lacks(words);
    }
    assert!(driver.app.subscriptions().is_none());
    driver.keys("g");
    driver.shows("no unfinished game");
}
