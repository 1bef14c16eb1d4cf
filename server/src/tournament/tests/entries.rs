//! Entering, withdrawing and sitting out.

use oddclusters_protocol::Withdrawal;

use super::*;

#[test]
fn only_the_organiser_acts_for_others() {
    let mut it = Fixture::new(2, json!({}));
    let excuse = Command::Excuse { player: account(2), round: 1, is_excused: true };
    let set = Command::SetResult(Board { round: 1, number: 1 }, Default::default());
    for command in [
        Command::Enter(account(3), 0),
        Command::Withdraw(account(2)),
        excuse,
        Command::StartRound(1),
        set,
        Command::End,
    ] {
        assert_eq!(it.run(1, command.clone()), Err(Code::NotAllowed), "{command:?}");
    }
}

#[test]
fn a_repeated_command_stores_nothing() {
    let mut it = Fixture::new(4, json!({}));
    let set = Command::SetResult(Board { round: 1, number: 1 }, Default::default());
    let excuse = Command::Excuse { player: account(2), round: 2, is_excused: true };
    for command in [
        Command::Enter(account(5), 0),
        Command::Withdraw(account(1)),
        excuse,
        Command::StartRound(1),
        set,
        Command::End,
    ] {
        let rows = it.rows.len();
        assert_eq!([(); 2].map(|()| it.run(0, command.clone())), [Ok(()); 2]);
        assert_eq!(it.rows.len(), rows + 1, "{command:?}");
    }
}

#[test]
fn a_withdrawal_is_undone_only_by_whoever_made_it() {
    let mut it = Fixture::new(4, json!({}));
    it.start().unwrap();
    it.withdraw(1, 1).unwrap();
    it.withdraw(0, 2).unwrap();
    assert_eq!([it.enter(0, 1), it.enter(2, 2)], [Err(Code::NotAllowed); 2]);
    assert_eq!([it.enter(1, 1), it.enter(0, 2)], [Ok(()); 2]);
    assert_eq!(it.withdraw(0, 9), Err(Code::UnknownPlayer));
}

#[test]
fn one_who_withdraws_before_the_start_leaves_no_line_and_one_who_does_later_keeps_theirs() {
    let mut it = Fixture::new(5, json!({}));
    it.withdraw(5, 5).unwrap();
    it.start().unwrap();
    it.withdraw(4, 4).unwrap();
    assert_eq!((it.standing(5), it.standing(4).unwrap().withdrawn), (None, Some(Withdrawal::Own)));
    it.finish(Fixture::FIRST_WINS);
    it.start().unwrap();
    assert!(!it.boards().contains("P4") && it.shown().rounds[1].bye.is_some());
}

#[test]
fn a_latecomer_is_added_by_the_organiser_and_only_to_a_swiss() {
    let mut swiss = Fixture::new(4, json!({}));
    let mut round_robin = Fixture::new(4, json!({"system": "round_robin"}));
    assert_eq!([swiss.start(), round_robin.start()], [Ok(()); 2]);
    assert_eq!(
        [swiss.enter(5, 5), round_robin.enter(0, 5), swiss.enter(0, 5)],
        [Err(Code::NotNow), Err(Code::NotNow), Ok(())]
    );
}

#[test]
fn a_full_field_takes_another_only_when_one_has_left() {
    let mut it = Fixture::new(40, json!({"system": "round_robin"}));
    assert_eq!(it.enter(41, 41), Err(Code::NotNow));
    it.withdraw(1, 1).unwrap();
    assert_eq!([it.enter(41, 41), it.enter(1, 1)], [Ok(()), Err(Code::NotNow)]);
}

#[test]
fn an_entrant_cannot_change_their_mind_for_ever() {
    let mut it = Fixture::new(1, json!({}));
    let changes = (0..200).take_while(|turn| it.excuse(1, 1, turn % 2 == 0).is_ok()).count();
    assert_eq!((changes, it.withdraw(1, 1), it.enter(1, 1)), (99, Ok(()), Err(Code::NotAllowed)));
}

#[test]
fn an_excused_player_misses_one_round_of_a_swiss_and_gets_nothing_for_it() {
    let mut it = Fixture::new(5, json!({"rounds": 2}));
    assert_eq!([it.excuse(1, 1, true), it.excuse(1, 3, true)], [Ok(()), Err(Code::BadMessage)]);
    it.start().unwrap();
    assert_eq!((it.boards().as_str(), it.excuse(1, 1, false)), ("P2-P4 P5-P3", Err(Code::NotNow)));
    it.finish(Fixture::FIRST_WINS);
    assert_eq!(it.standing(1).unwrap().points.halves(), 0);
    it.start().unwrap();
    assert!(it.boards().contains("P1") || it.shown().rounds[1].bye.as_deref() == Some("P1"));
}

#[test]
fn excuses_that_leave_no_pairing_do_not_end_the_tournament() {
    let mut it = Fixture::new(4, json!({}));
    it.start().unwrap();
    it.finish(Fixture::FIRST_WINS);
    assert_eq!([it.excuse(2, 2, true), it.excuse(4, 2, true), it.start()], [Ok(()), Ok(()), Err(Code::NotNow)]);
    assert_eq!([it.excuse(2, 2, false), it.start()], [Ok(()); 2]);
    assert_eq!(it.ending(), None);
}

#[test]
fn an_absent_player_of_a_round_robin_gives_up_the_point_with_no_room_and_is_not_withdrawn_for_it() {
    let mut it = Fixture::new(4, json!({"system": "round_robin"}));
    for round in 1..=3 {
        it.excuse(4, round, true).unwrap();
        it.start().unwrap();
        it.finish([1, 1]);
    }
    let shown = it.shown();
    let unplayed = shown.rounds.iter().flat_map(|round| &round.pairings).filter(|pairing| pairing.room.is_none());
    assert_eq!(unplayed.filter(|pairing| pairing.forfeit && pairing.players.contains(&"P4".into())).count(), 3);
    assert_eq!(shown.standings.iter().map(|line| line.points.halves()).collect::<Vec<_>>(), [4, 4, 4, 0]);
    assert_eq!((it.standing(4).unwrap().withdrawn, it.ending()), (None, Some(TournamentEnding::Completed)));
}

#[test]
fn those_who_have_left_the_server_are_withdrawn_before_the_pairing() {
    let mut it = Fixture::new(3, json!({}));
    it.context.departed = vec![PlayerId(1)];
    it.start().unwrap();
    assert_eq!((it.boards().as_str(), it.shown().summary.planned_rounds, it.standing(1)), ("P2-P3", 1, None));
}

#[test]
fn a_round_that_excuses_keep_from_starting_by_itself_waits_until_one_is_taken_back() {
    let mut it = Fixture::new(4, json!({"rounds": 3, "pause_seconds": 1}));
    it.start().unwrap();
    it.finish(Fixture::FIRST_WINS);
    assert_eq!(it.boards(), "P1-P3 P4-P2");
    [1, 3].into_iter().for_each(|player| it.excuse(player, 2, true).unwrap());
    it.wait(1_000);
    assert!(it.ending().is_none() && it.tournament.waits_for_organiser());
    assert_eq!(it.start(), Err(Code::NotNow));
    it.excuse(1, 2, false).unwrap();
    assert_eq!(it.shown().rounds.len(), 2);
    it.assert_replays();
}

#[test]
fn a_round_needs_a_game() {
    let mut it = Fixture::new(2, json!({}));
    for player in [1, 2] {
        it.excuse(player, 1, true).unwrap();
        assert_eq!(it.start(), Err(Code::NotNow));
    }
}

#[test]
fn those_who_are_twice_given_no_points_for_absence_are_withdrawn() {
    let mut it = Fixture::new(4, json!({"rounds": 3}));
    for round in 1..=2 {
        it.start().unwrap();
        (1..=2).for_each(|board| it.set(round, board, json!({"points": [0, 0]})).unwrap());
    }
    assert!((1..=4).all(|player| it.standing(player).unwrap().withdrawn == Some(wire::Withdrawal::Forfeits)));
}
