//! What the screen says of actions that are on their way or did not arrive, of the connection, and of paused clocks.

use oddclusters_protocol::{ChatLine, ClientMessage, RoomId, Seat};

use super::driver::{Driver, actions};
use super::fixtures::{self, clusters, square};
use super::gallery;
use crate::client::{Resume, RoomRequest};
use crate::error::Error;
use crate::session::{Action, Notice, Undelivered, Wait};
use crate::storage::Rollback;
use crate::tui::message::{Effect, Message};

#[test]
fn what_is_done_with_the_connection_down_shows_as_pending_until_it_is_answered() {
    let mut driver = gallery::disconnected();
    for keys in ["e2\n", "tbye\n", "ry"] {
        let effects = driver.keys(keys);
        assert_eq!(driver.queue(effects).len(), 1);
    }
    driver.shows("Pending until the connection is back: your move e2, your line \"bye\", your res");
    driver.notice(|room| {
        room.lost_at = None;
        Notice::Back { was_over: false }
    });
    driver.lacks("onnection");
    driver.shows("Sending: your move e2");
    driver.notice(|room| {
        room.outbox = Default::default();
        Notice::Done
    });
    driver.lacks("Sending");
}

#[test]
fn every_action_that_did_not_arrive_is_named_until_a_key_is_pressed() {
    let mut driver = Driver::playing();
    driver.notice(|_| Notice::Undelivered(ClientMessage::Resign, Undelivered::Unconfirmed));
    driver.notice(|_| Notice::Undelivered(ClientMessage::Claim, Undelivered::Refused("Bob is here.".into())));
    driver.moved("a1", &[]);
    driver.shows("Perhaps not sent: your resignation.");
    driver.shows("your claim");
    assert_eq!(actions(driver.keys("\n")), []);
    driver.lacks("resignation");
}

#[test]
fn a_game_that_went_back_says_so_and_shows_the_earlier_board() {
    let mut driver = gallery::under_way(&clusters());
    let earlier = fixtures::room(&clusters(), driver.app.now).state;
    driver.notice(|room| {
        room.state = earlier;
        Notice::RolledBack(Rollback { from: 6, to: 0 })
    });
    driver.shows("restored from a backup");
    driver.keys("\n");
    driver.lacks("d5");
    assert_eq!(driver.game().animation.scene().board.owner(square("d4")), None);
}

#[test]
fn the_clock_runs_on_with_the_connection_down_unless_the_server_has_stopped() {
    for (has_stopped, face, banner) in [(false, "2:30", "The clock runs"), (true, "3:00", "the clocks with it")] {
        let mut driver = gallery::chatting();
        driver.notice(|room| {
            (room.lost_at, room.has_server_stopped) = (Some(room.arrived), has_stopped);
            room.state.clock.as_mut().unwrap().left_ms[1] = 99_000;
            Notice::Lost("reset".into())
        });
        assert_eq!(driver.app.next_change().is_none(), has_stopped);
        driver.wait(30_000);
        driver.shows(face);
        driver.shows(banner);
    }
}

#[test]
fn paused_clocks_are_started_with_the_key_that_is_offered() {
    let mut driver = gallery::chatting();
    driver.notice(|room| {
        room.state.clock.as_mut().unwrap().paused = true;
        let before = room.attendance;
        room.attendance.start_clocks = Wait::Over;
        Notice::Presence(before)
    });
    driver.shows("w start the clocks");
    assert_eq!(actions(driver.keys("w")), [Action::StartClocks]);
}

#[test]
fn continuing_a_game_whose_host_is_away_waits_for_the_host() {
    let mut driver = Driver::new();
    let away = Error::ServerAway { room: RoomId::from_bits(1), authority: "ada:7878".into(), cause: "refused".into() };
    let effects = driver.send(Message::EnterFailed(RoomRequest::Resume(Resume::default()).into(), away));
    assert!(matches!(effects[..], [Effect::EnterWhenBack(..)]));
    driver.shows("Nobody answers at ada:7878 yet.");
    assert!(matches!(driver.press(crossterm::event::KeyCode::Esc)[..], [Effect::Leave, ..]));
}

#[test]
fn a_server_without_chat_leaves_no_trace_of_it() {
    let mut driver = Driver::entering(&clusters(), |room| {
        (room.allows_chat, room.chat) = (false, vec![ChatLine::new(1, Seat::Second, "Hello")]);
    });
    for words in ["Chat", "chat", "Hello", "hint"] {
        driver.lacks(words);
    }
    driver.keys("t");
    driver.shows("Chat is switched off on this server.");
    assert_eq!(actions(driver.keys("a1\n")), [Action::Place(square("a1"))]);
}
