//! The pure tournament, driven as the director drives it.

mod entries;
mod pairing;
mod results;

use oddclusters_protocol::{self as wire, Code, TournamentEnding};
use serde_json::{Value, json};

use super::*;
use crate::tournaments::log;

/// A tournament with its log. Player 0 organises, and player N has the rating 2000 - N.
struct Fixture {
    tournament: Tournament,
    rows: Vec<(i64, String)>,
    context: Context,
}

fn account(number: i64) -> Account {
    Account { id: PlayerId(number), name: format!("P{number}"), is_bot: false }
}

/// The entries that announce a Swiss of classic Othello, with these further options.
fn plan(options: Value) -> Result<Vec<Entry>, Code> {
    let mut request = json!({"name": "Club night", "game": "othello-8", "system": "swiss", "days": 1});
    request.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    Tournament::plan(&serde_json::from_value(request).unwrap(), account(0)).map_err(|refusal| refusal.code)
}

impl Fixture {
    const FIRST_WINS: [u8; 2] = [2, 0];

    fn new(entrants: i64, options: Value) -> Self {
        let entries = plan(options).unwrap();
        let rows = vec![(0, Entry::encode(&entries))];
        let tournament = Tournament::open(TournamentId::from_bits(1), entries, 0).unwrap();
        let mut it = Self { tournament, rows, context: Context::default() };
        (1..=entrants).for_each(|player| it.enter(player, player).unwrap());
        it
    }

    fn run(&mut self, by: i64, command: Command) -> Result<(), Code> {
        let entries = self.tournament.decide(PlayerId(by), &command, &self.context).map_err(|refusal| refusal.code)?;
        self.commit(entries);
        Ok(())
    }

    /// Stores the entries, and then all that is due.
    fn commit(&mut self, mut entries: Vec<Entry>) {
        loop {
            if !entries.is_empty() {
                self.rows.push((self.context.at, Entry::encode(&entries)));
                self.tournament.apply(entries, self.context.at).unwrap();
                self.context.random += 1;
            }
            entries = self.tournament.due(&self.context);
            if entries.is_empty() {
                return;
            }
            assert!(self.tournament.due_at().is_some_and(|at| at <= self.context.at));
        }
    }

    fn wait(&mut self, millis: i64) {
        self.context.at += millis;
        self.commit(Vec::new());
    }

    fn enter(&mut self, by: i64, player: i64) -> Result<(), Code> {
        self.run(by, Command::Enter(account(player), 2000 - player as i32))
    }

    fn withdraw(&mut self, by: i64, player: i64) -> Result<(), Code> {
        self.run(by, Command::Withdraw(account(player)))
    }

    fn excuse(&mut self, player: i64, round: u32, is_excused: bool) -> Result<(), Code> {
        self.run(player, Command::Excuse { player: account(player), round, is_excused })
    }

    fn start(&mut self) -> Result<(), Code> {
        self.run(0, Command::StartRound(self.tournament.next_round_number()))
    }

    fn set(&mut self, round: u32, number: u32, result: Value) -> Result<(), Code> {
        self.run(0, Command::SetResult(Board { round, number }, serde_json::from_value(result).unwrap()))
    }

    /// Gives each room that has none the result for its two players' names.
    fn finish_with(&mut self, mut result: impl FnMut(&[String; 2]) -> PlayedResult) {
        let shown = self.shown();
        let open = self.tournament.rooms().filter(|(_, _, played)| played.is_none());
        let players =
            |board: Board| &shown.rounds[board.round as usize - 1].pairings[board.number as usize - 1].players;
        let entries = open.map(|(board, ..)| Entry::Played(board, result(players(board)))).collect();
        self.commit(entries);
    }

    fn finish(&mut self, halves: [u8; 2]) {
        self.finish_with(|_| played(halves));
    }

    fn shown(&self) -> wire::Tournament {
        self.tournament.view().whole(self.context.at)
    }

    /// The latest round's pairings, as in `P1-P3 P4-P2`.
    fn boards(&self) -> String {
        let pairings = self.shown().rounds.pop().unwrap().pairings;
        pairings.iter().map(|pairing| pairing.players.join("-")).collect::<Vec<_>>().join(" ")
    }

    fn standing(&self, player: i64) -> Option<wire::Standing> {
        self.tournament.view().status_of(PlayerId(player)).standing
    }

    fn ending(&self) -> Option<TournamentEnding> {
        self.tournament.summary().ending
    }

    fn assert_replays(&self) {
        let replayed = log::replay(self.tournament.id(), None, &self.rows).unwrap();
        assert_eq!(replayed.view().whole(self.context.at), self.shown());
        assert_eq!(replayed.due_at(), self.tournament.due_at());
    }
}

fn played(halves: [u8; 2]) -> PlayedResult {
    PlayedResult { halves: Some(halves), ..PlayedResult::default() }
}

#[test]
fn options_that_are_missing_or_do_not_go_together_are_refused() {
    let clock = json!({"initial_ms": 60_000, "increment_ms": 0});
    for options in [
        json!({"name": " "}),
        json!({"name": "\u{200b}"}),
        json!({"name": "x".repeat(61)}),
        json!({"name": "a\u{1b}[2J"}),
        json!({"game": "chess"}),
        json!({"system": "knockout"}),
        json!({"days": null}),
        json!({"days": 15}),
        json!({"clock": clock}),
        json!({"rounds": 0}),
        json!({"rounds": 31}),
        json!({"double": true}),
        json!({"system": "round_robin", "rounds": 3}),
        json!({"pause_seconds": 2_592_001}),
        json!({"first_move_seconds": 60}),
        json!({"days": null, "clock": clock, "first_move_seconds": 0}),
    ] {
        assert_eq!(plan(options.clone()).err(), Some(Code::BadMessage), "{options}");
    }
}

#[test]
fn a_game_with_no_end_of_its_own_gets_its_match_length() {
    assert_eq!(Fixture::new(0, json!({"game": "odd-clusters"})).shown().summary.turns, Some(32));
    assert_eq!(Fixture::new(0, json!({})).shown().summary.turns, None);
}

#[test]
fn the_number_of_rounds_follows_from_the_field_until_the_start() {
    let planned = |entrants, options: Value| Fixture::new(entrants, options).shown().summary.planned_rounds;
    assert_eq!([0, 2, 3, 4, 8, 9, 16].map(|entrants| planned(entrants, json!({}))), [1, 1, 3, 3, 4, 5, 5]);
    assert_eq!([4, 5].map(|entrants| planned(entrants, json!({"system": "round_robin", "double": true}))), [6, 10]);
    let mut it = Fixture::new(8, json!({}));
    it.start().unwrap();
    it.enter(0, 9).unwrap();
    assert_eq!(it.shown().summary.planned_rounds, 4);
}

#[test]
fn every_entry_is_stored_as_this_text() {
    let mut it = Fixture::new(2, json!({"rounds": 2}));
    it.excuse(1, 2, true).unwrap();
    it.start().unwrap();
    it.finish_with(|_| PlayedResult { halves: Some([2, 0]), score: Some([40, 24]), is_forfeit: false });
    it.set(1, 1, json!({"points": [0.5, 0.5]})).unwrap();
    it.withdraw(0, 2).unwrap();
    it.run(0, Command::End).unwrap();
    let room = it.tournament.rooms().next().unwrap().1.bits();
    let paired =
        format!(r#"[{{"paired":{{"planned_rounds":2,"pairings":[{{"players":[1,2],"room":{room}}}],"bye":null}}}}]"#);
    let expected = [
        concat!(
            r#"[{"announced":{"name":"Club night","organiser":{"id":0,"name":"P0"},"#,
            r#""games":{"game":"othello-8","turns":null,"seed":null,"clock":[86400000,0],"days":1},"system":"swiss","#,
            r#""rounds":2,"is_double":false,"is_public":false,"pause_seconds":null,"first_move_seconds":86400}}]"#
        ),
        r#"[{"entered":{"account":{"id":1,"name":"P1"},"rating":1999}}]"#,
        r#"[{"entered":{"account":{"id":2,"name":"P2"},"rating":1998}}]"#,
        r#"[{"excused":{"player":1,"round":2,"is_excused":true}}]"#,
        &paired,
        r#"[{"played":[{"round":1,"number":1},{"halves":[2,0],"score":[40,24],"is_forfeit":false}]}]"#,
        r#"[{"set":[{"round":1,"number":1},{"halves":[1,1],"score":null}]}]"#,
        r#"[{"withdrew":{"player":2,"why":"organiser"}}]"#,
        r#"[{"ended":"organiser"}]"#,
    ];
    assert_eq!(it.rows.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>(), expected);
    it.assert_replays();
}

#[test]
fn an_entry_from_a_newer_version_is_no_damage_and_a_second_result_is() {
    let mut it = Fixture::new(2, json!({}));
    it.start().unwrap();
    it.finish(Fixture::FIRST_WINS);
    let with =
        |row: &str| log::replay(it.tournament.id(), None, &[it.rows.clone(), vec![(0, row.into())]].concat()).err();
    assert!(matches!(with(r#"["adjourned"]"#), Some(crate::room::ReplayError::Newer(_))));
    assert!(matches!(with(&it.rows[4].1), Some(crate::room::ReplayError::Misplaced)));
}

#[test]
fn a_subscribers_part_does_not_grow_with_the_field() {
    let mut it = Fixture::new(201, json!({}));
    for _ in 0..2 {
        it.start().unwrap();
        it.finish(Fixture::FIRST_WINS);
    }
    let view = it.tournament.view();
    let followed = view.followed(0);
    assert_eq!((followed.standings.len(), followed.rounds.len(), followed.rounds[0].pairings.len()), (64, 1, 32));
    assert_eq!((followed.summary.entrants, followed.rounds[0].number, view.rooms_on_show().len()), (201, 2, 64));
    let statuses: Vec<_> = (1..=201).map(|player| view.status_of(PlayerId(player))).collect();
    assert_eq!(statuses.iter().filter(|status| status.bye && status.pairing.is_none()).count(), 1);
    for status in statuses.iter().filter(|status| !status.bye) {
        assert!(status.pairing.as_ref().unwrap().players.contains(&status.standing.as_ref().unwrap().player));
    }
}
