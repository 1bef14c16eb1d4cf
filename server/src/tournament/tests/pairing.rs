//! The pairing rules, held over seeded tournaments and against an exhaustive search.

use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::tournament::swiss::Candidate;

fn random_result(rng: &mut Xoshiro256PlusPlus) -> PlayedResult {
    played([[2, 0], [2, 0], [1, 1], [0, 2], [0, 2]][rng.random_range(0..5)])
}

/// What the rules care about in one player, worked out from the wire alone.
#[derive(Default)]
struct History {
    name: String,
    halves: u32,
    seat_balance: i32,
    met: HashSet<String>,
    had_bye: bool,
}

/// Those who are to play the next round, in the order of the standings.
fn field(shown: &wire::Tournament) -> Vec<History> {
    let is_present =
        |line: &&wire::Standing| line.withdrawn.is_none() && !line.excused.contains(&(shown.summary.round + 1));
    let history = |line: &wire::Standing| {
        let mut history = History { name: line.player.clone(), halves: line.points.halves(), ..History::default() };
        history.had_bye = shown.rounds.iter().any(|round| round.bye.as_ref() == Some(&line.player));
        for players in shown.rounds.iter().flat_map(|round| &round.pairings).map(|pairing| &pairing.players) {
            if let Some(seat) = players.iter().position(|name| *name == line.player) {
                history.seat_balance += [1, -1][seat];
                assert!(history.met.insert(players[1 - seat].clone()), "{players:?} have met twice");
            }
        }
        assert!(history.seat_balance.abs() <= 2, "{} has a seat balance of {}", line.player, history.seat_balance);
        history
    };
    shown.standings.iter().filter(is_present).map(history).collect()
}

/// The least sum of squared differences in half points with which all these can be paired, trying every way.
fn closest(players: &[&History]) -> Option<u32> {
    let Some((one, others)) = players.split_first() else { return Some(0) };
    let can_be_seated = |first: &History, second: &History| first.seat_balance < 2 && second.seat_balance > -2;
    let with = |(place, other): (usize, &&History)| {
        let is_legal = !one.met.contains(&other.name) && (can_be_seated(one, other) || can_be_seated(other, one));
        let rest = is_legal.then(|| closest(&[&others[..place], &others[place + 1..]].concat()))??;
        Some(rest + one.halves.abs_diff(other.halves).pow(2))
    };
    others.iter().enumerate().filter_map(with).min()
}

/// The bye and the sum of the best legal draw, if there is one.
fn best(field: &[History]) -> Option<(Option<String>, u32)> {
    let without = |bye: Option<&String>| closest(&field.iter().filter(|it| Some(&it.name) != bye).collect::<Vec<_>>());
    if field.len() < 2 {
        return None;
    }
    if field.len().is_multiple_of(2) {
        return Some((None, without(None)?));
    }
    let mut eligible = field.iter().rev().filter(|player| !player.had_bye);
    eligible.find_map(|bye| Some((Some(bye.name.clone()), without(Some(&bye.name))?)))
}

/// Starts a round, checks that it has exactly the field, and gives its bye and its sum. `None` if it was not paired.
fn paired(it: &mut Fixture, field: &[History]) -> Option<(Option<String>, u32)> {
    let rounds = it.tournament.next_round_number();
    _ = it.start();
    let round = it.shown().rounds.pop().filter(|round| round.number == rounds)?;
    let mut names: Vec<_> = round.pairings.iter().flat_map(|pairing| &pairing.players).chain(&round.bye).collect();
    let mut expected: Vec<_> = field.iter().map(|player| &player.name).collect();
    names.sort();
    expected.sort();
    assert_eq!(names, expected);
    let halves = |name: &String| field.iter().find(|player| player.name == *name).unwrap().halves;
    let gap = |pairing: &wire::Pairing| halves(&pairing.players[0]).abs_diff(halves(&pairing.players[1])).pow(2);
    let sum = round.pairings.iter().map(gap).sum();
    Some((round.bye, sum))
}

/// Between two rounds: perhaps a withdrawal, a return, an excuse, and a latecomer up to this number.
fn come_and_go(it: &mut Fixture, rng: &mut Xoshiro256PlusPlus, most: i64) {
    let entrants = i64::from(it.shown().summary.entrants);
    let [leaver, returner, absentee] = [(); 3].map(|()| rng.random_range(1..=entrants));
    if rng.random_bool(0.2) {
        _ = it.withdraw(leaver, leaver);
    }
    _ = it.enter(returner, returner);
    if rng.random_bool(0.2) {
        _ = it.excuse(absentee, it.tournament.next_round_number(), true);
    }
    if entrants < most && rng.random_bool(0.3) {
        _ = it.enter(0, entrants + 1);
    }
}

#[test]
fn a_small_swiss_is_paired_as_well_as_an_exhaustive_search_can_and_ends_only_when_that_finds_nothing() {
    let mut dead_ends = 0;
    for seed in 0..300 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut it = Fixture::new(rng.random_range(2..=9), json!({"rounds": 12}));
        while it.ending().is_none() && it.tournament.active_players().count() >= 2 {
            let field = field(&it.shown());
            let expected = best(&field);
            assert_eq!(paired(&mut it, &field), expected, "seed {seed}");
            if expected.is_none() {
                dead_ends += u32::from(it.ending() == Some(TournamentEnding::NoPairing));
                break;
            }
            it.finish_with(|_| random_result(&mut rng));
            come_and_go(&mut it, &mut rng, 10);
        }
        field(&it.shown());
        it.assert_replays();
    }
    assert!(dead_ends > 100, "only {dead_ends} tournaments ran out of pairings");
}

#[test]
fn a_larger_swiss_with_withdrawals_and_latecomers_keeps_every_rule_to_its_last_round() {
    for seed in 0..12 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut it = Fixture::new(rng.random_range(20..=45), json!({"rounds": 9}));
        while it.ending().is_none() {
            let field = field(&it.shown());
            let (bye, _) = paired(&mut it, &field).unwrap();
            let lowest = field.iter().rfind(|player| !player.had_bye).map(|player| player.name.clone());
            assert_eq!(bye, lowest.filter(|_| field.len() % 2 == 1), "seed {seed}");
            it.finish_with(|_| random_result(&mut rng));
            come_and_go(&mut it, &mut rng, 50);
        }
        assert_eq!((field(&it.shown()).is_empty(), it.ending()), (false, Some(TournamentEnding::Completed)));
    }
}

#[test]
fn the_nearest_opponents_give_a_large_field_scores_as_close_as_all_opponents_do() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(18);
    let mut it = Fixture::new(141, json!({"rounds": 6}));
    while it.ending().is_none() {
        let field = field(&it.shown());
        let candidate = |player: &History| {
            let mut candidate = Candidate::new(player.halves);
            candidate.seat_balance = player.seat_balance;
            candidate.had_bye = player.had_bye;
            candidate.met = (0..field.len()).filter(|&place| player.met.contains(&field[place].name)).collect();
            candidate
        };
        let whole = swiss::draw_within(&field.iter().map(candidate).collect::<Vec<_>>(), field.len()).unwrap();
        let sum = whole.pairs.iter().map(|&[one, other]| field[one].halves.abs_diff(field[other].halves).pow(2)).sum();
        assert_eq!(paired(&mut it, &field), Some((whole.bye.map(|place| field[place].name.clone()), sum)));
        it.finish_with(|_| random_result(&mut rng));
    }
}

#[test]
fn a_large_field_is_paired_even_if_its_only_legal_games_are_far_apart() {
    let candidate = |place: u32| {
        let mut candidate = Candidate::new(200 - place);
        candidate.seat_balance = if place < 65 { 2 } else { -2 };
        candidate
    };
    let draw = swiss::draw(&(0..130).map(candidate).collect::<Vec<_>>()).unwrap();
    assert!(draw.pairs.len() == 65 && draw.pairs.iter().all(|&[first, second]| first >= 65 && second < 65));
}

#[test]
fn the_first_round_has_the_upper_half_by_rating_against_the_lower() {
    let mut it = Fixture::new(0, json!({}));
    [7, 3, 9, 1, 5, 2, 8, 4, 6].into_iter().for_each(|player| it.enter(player, player).unwrap());
    it.start().unwrap();
    assert_eq!((it.boards().as_str(), it.shown().rounds[0].bye.as_deref()), ("P1-P5 P6-P2 P3-P7 P8-P4", Some("P9")));
}

#[test]
fn a_round_robin_has_everybody_meet_once_and_then_once_in_the_other_seat() {
    for players in 2..=40 {
        let cycle = round_robin::rounds(players);
        let mut games = HashSet::new();
        let mut byes = HashSet::new();
        let mut balances = vec![0_i32; players];
        for round in 0..2 * cycle {
            let Draw { pairs, bye } = round_robin::draw(players, round);
            assert_eq!(pairs.iter().flatten().chain(&bye).collect::<HashSet<_>>().len(), players);
            assert!(bye.is_none_or(|bye| byes.insert((round / cycle, bye))));
            for [first, second] in pairs {
                assert!(games.insert([first, second]) && games.contains(&[second, first]) == (round >= cycle));
                balances[first] += 1;
                balances[second] -= 1;
            }
            let most = if round + 1 == cycle { 1 } else { 2 };
            assert!(balances.iter().all(|balance| balance.abs() <= most), "{players} players, round {round}");
        }
        assert_eq!(games.len(), players * (players - 1));
    }
}

#[test]
fn the_usual_number_of_rounds_can_always_be_paired() {
    use rand::seq::IndexedRandom;
    let mut rng = <rand::rngs::Xoshiro256PlusPlus as rand::SeedableRng>::seed_from_u64(1);
    for entrants in (2..=12).cycle().take(440) {
        let mut it = Fixture::new(entrants, json!({}));
        while it.ending().is_none() {
            it.start().unwrap();
            it.finish_with(|_| played(*[[2, 0], [1, 1], [0, 2]].choose(&mut rng).unwrap()));
        }
        assert_eq!(it.ending(), Some(TournamentEnding::Completed), "{entrants}");
    }
}
