//! What says that it is the player's turn, and when the screen wakes by itself.

use oddclusters_protocol::{Player, PlayerKind, RoomId};

use super::driver::Driver;
use super::{fixtures, gallery};
use crate::text::wording;
use crate::tui::message::{Effect, Message};
use crate::tui::view::title;

/// Whether the bell rings.
pub(super) fn rings(effects: Vec<Effect>) -> bool {
    effects.iter().any(|effect| matches!(effect, Effect::Ring))
}

#[test]
fn the_bell_and_the_title_say_when_the_turn_comes() {
    for bell in [true, false] {
        let mut driver = Driver::playing();
        driver.app.preferences.bell = bell;
        assert!(!rings(driver.moved("a1", &[])));
        assert_eq!(title(&driver.app), "Odd Clusters");
        assert_eq!(rings(driver.moved("h8", &[])), bell);
        assert!(title(&driver.app).starts_with("Your turn"));
        assert!(!rings(driver.hear(|_| Vec::new())));
    }
}

#[test]
fn the_computer_rings_only_after_a_wait() {
    for (wait, expected) in [(10, false), (3000, true)] {
        let computer = Some(Player::new("Computer", PlayerKind::Computer));
        let mut driver = Driver::entering(&fixtures::clusters(), |room| room.state.players[1] = computer);
        driver.moved("a1", &[]);
        driver.wait(wait);
        assert_eq!(rings(driver.moved("h8", &[])), expected);
    }
}

#[test]
fn a_rematch_that_the_player_opens_rings() {
    let mut driver = Driver::playing();
    let mut next = fixtures::room(&fixtures::clusters(), driver.app.now);
    next.id = RoomId::from_bits(9);
    gallery::resign(&mut driver);
    driver.app.game.as_mut().unwrap().room.state.next_room = Some(next.id);
    assert!(rings(driver.send(Message::Entered(next.into(), fixtures::invitation()))));
}

#[test]
fn only_a_running_clock_an_animation_or_the_lobby_wakes_the_screen() {
    let waking = gallery::all().into_iter().filter(|(_, driver)| driver.app.next_change().is_some());
    assert_eq!(
        waking.map(|(name, _)| name).collect::<Vec<_>>(),
        [
            "lobby",
            "empty_lobby",
            "even_cluster",
            "clocks_and_chat",
            "premove",
            "dialog_leave",
            "home_signed_in",
            "my_games",
            "dialog_challenge",
            "slow_game",
            "tournament_large",
            "tournament_first_move",
            "tournament_call"
        ]
    );
}

#[test]
fn a_clock_wakes_the_screen_just_when_its_face_changes() {
    let mut driver = Driver::entering(&fixtures::clusters(), |room| {
        room.state.clock = fixtures::clocks();
        room.state.clock.as_mut().unwrap().left_ms[0] = 12_500;
    });
    while let Some(next) = driver.app.next_change() {
        let face = |at| wording::time(driver.game().room.time_left(oddclusters_protocol::Seat::First, at).unwrap());
        assert_eq!(face(driver.app.now), face(next - std::time::Duration::from_millis(1)));
        assert!(next > driver.app.now);
        driver.app.now = next;
    }
    assert!(driver.app.now - driver.game().room.arrived >= std::time::Duration::from_millis(12_500));
}
