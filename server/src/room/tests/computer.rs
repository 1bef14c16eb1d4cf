//! The computer's levels and its clock, and who may have a hint.

use std::time::Duration;

use oddclusters_protocol::Level;

use super::*;

/// A timed game against `hard` in which both have moved, and the computer is to move again.
fn timed(initial_ms: u64, increment_ms: u64) -> Fixture {
    let clock = json!({"initial_ms": initial_ms, "increment_ms": increment_ms});
    let mut it =
        Fixture::create(json!({"game": "odd-clusters", "opponent": "computer", "level": "hard", "clock": clock}));
    for (seats, at) in [(Fixture::ADA, 0), (Fixture::BOB, 7), (Fixture::ADA, 2)] {
        it.play(seats, at, at).unwrap();
    }
    it
}

#[test]
fn the_level_is_stored_and_comes_back_with_the_search_request_and_the_saved_game() {
    let it = timed(60_000, 0);
    assert!(it.log[0].contains(r#"{"computer":{"seat":"second","level":"hard"}}"#));
    let loaded = Fixture::create(json!({"record": it.room.record(None).to_string()}));
    assert_eq!(loaded.room.search_request().unwrap().level, Level::Hard);
}

#[test]
fn the_computer_spends_a_share_of_its_clock_and_never_over_half() {
    let times =
        [(60_000, 0), (60_000, 2_000), (1_000, 60_000)].map(|(a, b)| timed(a, b).room.search_request().unwrap().time);
    assert_eq!(times, [2_000, 3_000, 500].map(|ms| Some(Duration::from_millis(ms))));
}

#[test]
fn no_wait_is_charged_to_the_computer_or_loses_it_the_game() {
    let mut it = timed(1_000, 0);
    assert_eq!((it.room.deadline(), it.wait(3_600_000)), (Some(5_000), vec![]));
    it.act(Fixture::BOB, Action::Reply { step: it.room.step(), square: Square::new(5, 5), thought_ms: 130 }).unwrap();
    assert_eq!(it.room.state(it.context.at).clock.unwrap().left_ms, [1_000, 970]);
}

#[test]
fn a_hint_is_for_ones_own_turn_and_never_against_a_person_elsewhere() {
    let hint = |it: &mut Fixture, seats| it.act(seats, Action::Hint { step: None });
    let mut practice = Fixture::against("computer");
    assert_eq!((hint(&mut practice, Fixture::ADA), practice.room.seq()), (Ok(vec![]), 1));
    assert_eq!(hint(&mut practice, Seats::None), Err(Code::NotSeated));
    practice.play(Fixture::ADA, 0, 0).unwrap();
    assert_eq!(hint(&mut practice, Fixture::ADA), Err(Code::NotYourTurn));
    assert_eq!(hint(&mut Fixture::against("local"), Seats::Both), Ok(vec![]));
    assert_eq!(hint(&mut Fixture::playing(), Fixture::ADA), Err(Code::NotAllowed));
}

#[test]
fn a_game_between_two_remote_people_is_analysed_only_after_its_end() {
    let allowed = |it: &Fixture| it.room.for_analysis().is_ok();
    let mut remote = Fixture::playing();
    assert_eq!(
        ["computer", "local", "human"].map(|opponent| allowed(&Fixture::against(opponent))),
        [true, true, false]
    );
    assert!(!allowed(&remote));
    remote.act(Fixture::ADA, Action::Resign).unwrap();
    assert!(allowed(&remote));
}

#[test]
fn a_saved_game_goes_on_from_any_of_its_moves() {
    let from = |at| Fixture::tossed(json!({"record": "[Game \"odd-clusters\"][Turns \"1\"] a1 h8", "at": at}), 0);
    assert_eq!(from(1).map(|it| (it.room.state(0).moves, it.room.status())), Ok((1, Status::Playing)));
    assert_eq!(from(3).err(), Some(Code::BadRecord));
}
