//! Seats that belong to accounts, rated games, challenges and slow games.

use super::*;

fn account(number: u8) -> Account {
    Account { id: PlayerId(number.into()), name: format!("Player no. {number}"), is_bot: false }
}

fn player(number: u8, token: u8) -> Entrant {
    Entrant::signed_in(key(token).token, account(number), Vec::new())
}

/// A room of Odd Clusters that player 1 makes with these further options. An `invite` names a player by number.
fn hosted(mut options: Value) -> Result<Fixture, Code> {
    let invited = options["invite"].as_str().map(|number| account(number.parse().unwrap()));
    for (field, value) in [("game", "odd-clusters"), ("opponent", "human")] {
        options.as_object_mut().unwrap().entry(field).or_insert(value.into());
    }
    Fixture::planned(&NewRoom { create: serde_json::from_value(options).unwrap(), creator: player(1, 1), invited }, 0)
}

fn slow_game() -> Fixture {
    let mut it = hosted(json!({"days": 2})).unwrap();
    it.join("Bob", 2).unwrap();
    it.wait(0);
    it
}

#[test]
fn options_that_do_not_go_together_are_not_allowed() {
    let clock = json!({"initial_ms": 60_000, "increment_ms": 0});
    for options in [
        json!({"rated": true, "turns": 8}),
        json!({"rated": true, "clock": clock}),
        json!({"rated": true, "days": 1, "turns": 8, "record": "[Game \"odd-clusters\"]\n1. a1"}),
        json!({"rated": true, "clock": clock, "turns": 8, "opponent": "computer"}),
        json!({"rated": true, "clock": clock, "turns": 8, "opponent": "local"}),
        json!({"days": 1, "clock": clock}),
        json!({"days": 1, "opponent": "computer"}),
        json!({"invite": "1"}),
        json!({"invite": "2", "public": true, "turns": 8}),
        json!({"invite": "2", "opponent": "local"}),
    ] {
        assert_eq!(hosted(options.clone()).err(), Some(Code::NotAllowed), "{options}");
    }
    assert_eq!([0, 15].map(|days| hosted(json!({"days": days})).err()), [Some(Code::BadMessage); 2]);
    assert!(hosted(json!({"rated": true, "days": 14, "turns": 8, "invite": "2"})).is_ok());
}

#[test]
fn a_seat_opens_by_its_account_with_any_token_and_by_no_token_alone() {
    let it = hosted(json!({"name": "Somebody else"})).unwrap();
    assert_eq!(
        [player(1, 9), key(1), player(2, 1)].map(|who| it.room.seats_of(&who)),
        [Fixture::ADA, Seats::None, Seats::None]
    );
    assert_eq!(it.names()[0], "Player no. 1");
}

#[test]
fn a_player_cannot_adopt_the_seat_opposite_their_own() {
    let mut it = hosted(json!({})).unwrap();
    it.join("Bob", 2).unwrap();
    assert_eq!(it.run(Command::Adopt(player(1, 2))), Err(Code::NotAllowed));
    assert_eq!(it.run(Command::Adopt(player(3, 2))), Ok(vec![Event::Adopted { seat: Seat::Second }]));
    assert_eq!([key(2), player(3, 9)].map(|who| it.room.seats_of(&who)), [Seats::None, Fixture::BOB]);
}

#[test]
fn only_its_two_players_call_a_challenge_off_and_only_before_it_begins() {
    let mut it = hosted(json!({"invite": "2"})).unwrap();
    assert_eq!(it.run(Command::CallOff(account(3))), Err(Code::NotAllowed));
    assert_eq!([(); 2].map(|()| it.run(Command::CallOff(account(1)))), [Ok(vec![Event::Ended]), Ok(Vec::new())]);
    assert!(!it.room.state(0).invitation.unwrap().declined);
    let mut it = hosted(json!({"invite": "2"})).unwrap();
    it.run(Command::Enter(player(2, 2), JoinMethod::Join(None))).unwrap();
    assert_eq!((it.run(Command::CallOff(account(2))), it.room.state(0).invitation), (Err(Code::NotAllowed), None));
}

#[test]
fn every_turn_of_a_slow_game_has_its_full_days_and_absence_is_no_ground_for_a_claim() {
    const DAY: i64 = 86_400_000;
    let mut it = slow_game();
    for (seats, column) in [(Fixture::ADA, 0), (Fixture::BOB, 2), (Fixture::ADA, 4)] {
        assert_eq!(it.wait(2 * DAY - 1), []);
        it.play(seats, 0, column).unwrap();
    }
    it.context.gone_since = [None, Some(it.context.at)];
    it.wait(DAY);
    assert_eq!(it.act(Fixture::ADA, Action::Claim), Err(Code::NotAllowed));
    assert_eq!(it.room.state(it.context.at).clock.unwrap().left_ms, [2 * DAY as u64, DAY as u64]);
    it.wait(DAY + 1_000);
    assert_eq!(it.result(), Some((Some(Seat::First), Reason::Timeout)));
}

#[test]
fn a_slow_game_whose_first_move_never_comes_is_aborted() {
    let mut it = slow_game();
    it.wait(2 * 86_400_000 + 1);
    assert_eq!(it.result(), Some((None, Reason::Aborted)));
}

#[test]
fn the_snapshot_of_a_move_or_a_takeback_is_that_of_the_room_after_it() {
    let mut it = slow_game();
    let takeback = Proposal::Takeback;
    for (seats, action) in [
        (Fixture::ADA, Action::Move { step: Step(0), square: Square::new(0, 0) }),
        (Fixture::BOB, Action::Move { step: Step(1), square: Square::new(5, 5) }),
        (Fixture::BOB, Action::Offer { what: takeback, step: None }),
        (Fixture::ADA, Action::Accept { what: takeback, step: None }),
    ] {
        it.wait(1_000);
        let entries = it.room.decide(&Command::Act(seats, action, None), &it.context).unwrap();
        let predicted = it.room.snapshot_after(&entries).unwrap();
        it.commit(entries);
        assert_eq!(Some(predicted), it.room.snapshot_after(&[]));
    }
    assert_eq!((it.room.state(0).moves, Fixture::playing().room.snapshot_after(&[])), (1, None));
}
