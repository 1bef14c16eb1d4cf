//! The screen tells the truth about time: countdowns, low time, and what leaving does to a clock.

use oddclusters_protocol::{Event, Player, PlayerKind, Seat};

use super::driver::{Driver, actions};
use super::fixtures::{self, clusters};
use super::gallery;
use super::turns::rings;
use crate::session::{Notice, Room, Serving, Wait};
use crate::tui::view::title;

/// A timed game, as `arrange` leaves it.
fn timed(arrange: impl FnOnce(&mut Room)) -> Driver {
    Driver::entering(&clusters(), |room| {
        room.state.clock = fixtures::clocks();
        arrange(room);
    })
}

/// Lets the screen wake itself until it shows these words.
#[track_caller]
fn wake_until(driver: &mut Driver, words: &str) {
    while !driver.text().contains(words) {
        driver.app.now = driver.app.next_change().unwrap_or_else(|| panic!("no {words:?} in\n{}", driver.text()));
        driver.wait(0);
    }
}

#[test]
fn the_minute_for_a_first_move_is_counted_down() {
    let mut driver = timed(|room| {
        let clocks = room.state.clock.as_mut().unwrap();
        (clocks.running, clocks.abort_in_ms) = (None, Some(60_000));
    });
    for left in ["1:00", "0:59", "0:58"] {
        wake_until(&mut driver, &format!("Ada has {left} to move"));
    }
}

#[test]
fn the_waits_for_an_absent_opponent_are_counted_down() {
    let after = |room: &Room, seconds| Wait::Until(room.arrived + std::time::Duration::from_secs(seconds));
    wake_until(&mut timed(|room| room.attendance.claim = after(room, 60)), "You may claim the win in 0:58.");
    let mut paused = timed(|room| {
        let clocks = room.state.clock.as_mut().unwrap();
        (clocks.running, clocks.paused) = (None, true);
        room.attendance.start_clocks = after(room, 600);
    });
    paused.shows("The clocks wait for both players.");
    wake_until(&mut paused, "9:58");
}

#[test]
fn the_hold_of_a_clock_is_told_only_while_it_lasts() {
    let held = || {
        let mut driver = timed(|_| {});
        driver.hear(|room| {
            room.state.clock.as_mut().unwrap().hold_ms = 5000;
            vec![Event::Resumed]
        });
        driver.shows("The clocks go on in 5 s.");
        driver
    };
    let mut driver = held();
    wake_until(&mut driver, "The clocks go on in 1 s.");
    wake_until(&mut driver, "2:59");
    driver.lacks("go on");
    let mut driver = held();
    gallery::resign(&mut driver);
    driver.lacks("go on");
}

#[test]
fn low_time_is_marked_without_colour_and_rings_and_is_in_the_title() {
    let mut driver = timed(|_| {});
    driver.wait(159_000);
    driver.lacks("! 0:");
    driver.wait(1000);
    driver.shows("! 0:20");
    assert!(title(&driver.app).starts_with("Low on time - Your turn"));
    assert!(rings(driver.notice(|_| Notice::LowTime(Seat::First))));
}

#[test]
fn leaving_any_timed_game_first_says_what_its_clocks_will_do() {
    let computer = |room: &mut Room| room.state.players[1] = Some(Player::new("Computer", PlayerKind::Computer));
    let cases = [
        (timed(computer), "Your clock does not wait"),
        (
            timed(|room| {
                computer(room);
                room.serving = Serving::Privately;
            }),
            "which pauses until",
        ),
        (timed(|room| room.serving = Serving::Network), "which pauses until"),
        (timed(|room| room.state.clock.as_mut().unwrap().paused = true), "The clocks are paused"),
        (timed(|room| (room.state.abortable, room.state.public) = (true, true)), "aborted if a first move is late"),
    ];
    for (mut driver, words) in cases {
        assert_eq!(actions(driver.keys("q")), []);
        driver.shows(words);
    }
}

#[test]
fn the_leave_dialog_follows_the_connection() {
    let mut driver = timed(|_| {});
    driver.keys("q");
    driver.notice(|room| {
        room.lost_at = Some(room.arrived);
        Notice::Lost("reset".into())
    });
    driver.shows("The connection is down.");
    driver.notice(|room| {
        room.has_server_stopped = true;
        Notice::Lost("the server stopped".into())
    });
    driver.shows("The clocks have stopped with the server");
    driver.lacks("does not wait");
}

#[test]
fn nobody_is_online_in_a_game_against_the_computer() {
    timed(|room| room.state.players[1] = Some(Player::new("Computer", PlayerKind::Computer))).lacks("online");
}
