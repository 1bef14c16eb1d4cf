//! Results, forfeits, standings, pauses and endings.

use oddclusters_protocol::Withdrawal;

use super::*;

/// A round in which P4 forfeits, and the other games are drawn.
fn forfeit_a_round(it: &mut Fixture) {
    it.start().unwrap();
    it.finish_with(|players| match players.iter().position(|name| name == "P4") {
        Some(seat) => PlayedResult { halves: Some([[0, 2], [2, 0]][seat]), score: None, is_forfeit: true },
        None => played([1, 1]),
    });
}

#[test]
fn a_round_starts_only_in_its_turn() {
    let mut it = Fixture::new(1, json!({"rounds": 2}));
    assert_eq!((it.start(), it.ending()), (Err(Code::NotNow), None));
    (2..=4).for_each(|player| it.enter(player, player).unwrap());
    let start = |it: &mut Fixture, number| it.run(0, Command::StartRound(number));
    let expected = [Err(Code::BadMessage), Err(Code::NotNow), Ok(()), Err(Code::NotNow)];
    assert_eq!([0, 2, 1, 2].map(|number| start(&mut it, number)), expected);
    it.finish(Fixture::FIRST_WINS);
    it.start().unwrap();
    it.finish(Fixture::FIRST_WINS);
    assert_eq!([2, 3].map(|number| start(&mut it, number)), [Ok(()), Err(Code::NotNow)]);
    assert_eq!((it.ending(), it.tournament.due_at()), (Some(TournamentEnding::Completed), None));
}

#[test]
fn two_forfeits_withdraw_a_player_who_starts_afresh_on_coming_back() {
    let mut it = Fixture::new(8, json!({"rounds": 5}));
    let withdrawn_after_a_forfeit = |it: &mut Fixture| {
        forfeit_a_round(it);
        it.standing(4).unwrap().withdrawn
    };
    assert_eq!([(); 2].map(|()| withdrawn_after_a_forfeit(&mut it)), [None, Some(Withdrawal::Forfeits)]);
    it.enter(4, 4).unwrap();
    assert_eq!([(); 2].map(|()| withdrawn_after_a_forfeit(&mut it)), [None, Some(Withdrawal::Forfeits)]);
    it.assert_replays();
}

#[test]
fn a_forfeit_that_the_organiser_has_overruled_does_not_count() {
    let mut it = Fixture::new(8, json!({}));
    forfeit_a_round(&mut it);
    it.set(1, 4, json!({"points": [0, 1]})).unwrap();
    forfeit_a_round(&mut it);
    let overruled = &it.shown().rounds[0].pairings[3];
    assert_eq!((overruled.players[1].as_str(), overruled.set, overruled.forfeit), ("P4", true, false));
    assert_eq!(it.standing(4).unwrap().withdrawn, None);
}

#[test]
fn a_set_result_stops_its_game_and_outranks_whatever_that_gives() {
    let mut it = Fixture::new(2, json!({}));
    it.start().unwrap();
    let faults = [it.set(1, 2, json!({"points": [1, 0]})), it.set(1, 1, json!({"points": [1, 1]}))];
    assert_eq!(faults, [Err(Code::BadMessage); 2]);
    it.set(1, 1, json!({"points": [0, 1], "score": [20, 44]})).unwrap();
    assert_eq!((it.tournament.rooms_to_stop().count(), it.tournament.due_at()), (1, Some(0)));
    it.finish(Fixture::FIRST_WINS);
    assert_eq!((it.tournament.rooms_to_stop().count(), it.tournament.due_at()), (0, None));
    let leader = &it.shown().standings[0];
    assert_eq!((leader.player.as_str(), leader.piece_difference), ("P2", 24));
    it.set(1, 1, json!({"points": [1, 0]})).unwrap();
    assert_eq!(it.shown().standings[0].player, "P1");
}

#[test]
fn ending_early_stops_the_games_under_way_which_then_count_for_nothing() {
    let mut it = Fixture::new(4, json!({}));
    it.start().unwrap();
    it.run(0, Command::End).unwrap();
    assert_eq!(it.tournament.rooms_to_stop().count(), 2);
    it.finish_with(|_| PlayedResult::default());
    assert!(it.shown().standings.iter().all(|line| line.rank == 1 && line.points.halves() == 0));
    assert_eq!((it.ending(), it.enter(0, 5)), (Some(TournamentEnding::Organiser), Err(Code::NotNow)));
}

#[test]
fn ties_go_by_buchholz_and_then_by_pieces_of_which_only_a_winners_lead_counts() {
    let mut it = Fixture::new(6, json!({"rounds": 2}));
    it.start().unwrap();
    assert_eq!(it.boards(), "P1-P4 P5-P2 P3-P6");
    let score = |first: &str| match first {
        "P1" => [10, 30],
        "P5" => [40, 24],
        _ => [33, 31],
    };
    it.finish_with(|[first, _]| PlayedResult { score: Some(score(first)), ..played(Fixture::FIRST_WINS) });
    let lines = |it: &Fixture| {
        let line =
            |line: wire::Standing| format!("{} {} {} {}", line.rank, line.player, line.buchholz, line.piece_difference);
        it.shown().standings.into_iter().map(line).collect::<Vec<_>>()
    };
    assert_eq!(lines(&it), ["1 P5 0 16", "2 P3 0 2", "3 P1 0 0", "4 P4 1 0", "5 P6 1 -2", "6 P2 1 -16"]);
    it.set(1, 1, json!({"points": [0, 0]})).unwrap();
    assert_eq!(lines(&it)[2..], ["3 P6 1 -2", "4 P2 1 -16", "5 P1 0 0", "5 P4 0 0"]);
}

#[test]
fn later_rounds_start_by_themselves_after_the_pause() {
    let mut it = Fixture::new(4, json!({"pause_seconds": 60}));
    it.wait(100_000);
    assert_eq!((it.shown().summary.round, it.start()), (0, Ok(())));
    it.wait(100_000);
    it.finish(Fixture::FIRST_WINS);
    it.wait(59_999);
    assert_eq!((it.shown().summary.round, it.shown().next_round_in_ms), (1, Some(1)));
    it.wait(1);
    assert_eq!((it.shown().summary.round, it.shown().next_round_in_ms), (2, None));
}

#[test]
fn a_tournament_that_cannot_go_on_ends_and_says_why() {
    let mut exhausted = Fixture::new(4, json!({"rounds": 5}));
    for _ in 0..4 {
        exhausted.start().unwrap();
        exhausted.finish([1, 1]);
    }
    assert_eq!((exhausted.shown().summary.round, exhausted.ending()), (3, Some(TournamentEnding::NoPairing)));

    let mut deserted = Fixture::new(3, json!({"pause_seconds": 0}));
    deserted.start().unwrap();
    (1..=2).for_each(|player| deserted.withdraw(player, player).unwrap());
    deserted.finish([1, 1]);
    assert_eq!(deserted.ending(), Some(TournamentEnding::TooFewPlayers));
}

#[test]
fn a_tournament_is_idle_only_between_rounds() {
    const NINETY_DAYS: i64 = 90 * 86_400_000;
    let mut it = Fixture::new(4, json!({}));
    it.start().unwrap();
    it.wait(2 * NINETY_DAYS);
    it.finish([1, 1]);
    it.wait(NINETY_DAYS - 1);
    assert_eq!(it.ending(), None);
    it.wait(1);
    assert_eq!(it.ending(), Some(TournamentEnding::Idle));
}

#[test]
fn an_organiser_cannot_stop_their_own_rated_game() {
    let mut it = Fixture::new(1, json!({"rated": true}));
    it.enter(0, 0).unwrap();
    it.start().unwrap();
    assert_eq!(it.set(1, 1, json!({"points": [1, 0]})), Err(Code::NotNow));
    assert_eq!(it.run(0, Command::End), Err(Code::NotNow));
    it.finish(Fixture::FIRST_WINS);
    it.set(1, 1, json!({"points": [0, 1]})).unwrap();
}
