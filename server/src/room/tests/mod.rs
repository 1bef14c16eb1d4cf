//! The room as a pure state machine: no socket, no store and no clock.

mod clocks;
mod computer;
mod delivery;
mod devices;
mod matches;
mod names;
mod players;

use oddclusters_protocol::{Code, Event, Proposal, Reason, Seat, Square, Status, Token};
use serde_json::{Value, json};

use super::*;

/// A room, and the rows that a store would hold for it.
struct Fixture {
    room: Room,
    log: Vec<String>,
    context: Context,
}

impl Fixture {
    const ADA: Seats = Seats::One(Seat::First);
    const BOB: Seats = Seats::One(Seat::Second);

    /// The room that `key(1)` gets for these options, when the coin is tossed with `random`.
    fn tossed(options: Value, random: u64) -> Result<Self, Code> {
        Self::planned(
            &NewRoom { create: serde_json::from_value(options).unwrap(), creator: key(1), invited: None },
            random,
        )
    }

    fn planned(request: &NewRoom, random: u64) -> Result<Self, Code> {
        let entries = Room::plan(request, random, false).map_err(|no| no.code)?;
        Ok(Self {
            log: vec![Entry::encode(&entries)],
            room: Room::open(entries, 0).unwrap(),
            context: Context { attendance: Attendance::Present, has_rate_limits: true, ..Context::default() },
        })
    }

    fn create(options: Value) -> Self {
        Self::tossed(options, 0).unwrap()
    }

    fn against(opponent: &str) -> Self {
        Self::create(json!({"game": "odd-clusters", "opponent": opponent, "name": "Ada"}))
    }

    /// Ada and Bob, before the first move.
    fn playing() -> Self {
        let mut fixture = Self::against("human");
        fixture.join("Bob", 2).unwrap();
        fixture
    }

    /// Commits what is due, and then decides, logs and applies a command.
    fn run(&mut self, command: Command) -> Result<Vec<Event>, Code> {
        self.wait(0);
        let entries = self.room.decide(&command, &self.context).map_err(|refusal| refusal.code)?;
        Ok(if entries.is_empty() { Vec::new() } else { self.commit(entries) })
    }

    /// Lets time pass, and commits what that earns.
    fn wait(&mut self, millis: i64) -> Vec<Event> {
        self.context.at += millis;
        let mut events = Vec::new();
        while let due @ [_, ..] = &self.room.due(&self.context)[..] {
            events.extend(self.commit(due.to_vec()));
        }
        events
    }

    fn commit(&mut self, entries: Vec<Entry>) -> Vec<Event> {
        let summary = (self.room.status_after(&entries), self.room.deadline_after(&entries));
        self.log.push(Entry::encode(&entries));
        let events = fold(&mut self.room, entries).unwrap();
        assert_eq!((self.room.status(), self.room.deadline()), summary, "what the store was told");
        assert_eq!(
            replay(&self.log).unwrap().state(self.context.at),
            self.room.state(self.context.at),
            "the log's replay"
        );
        events
    }

    fn join(&mut self, name: &str, holder: u8) -> Result<Vec<Event>, Code> {
        self.run(Command::Enter(key(holder), JoinMethod::Join(name.parse().ok())))
    }

    fn act(&mut self, seats: Seats, action: Action) -> Result<Vec<Event>, Code> {
        self.run(Command::Act(seats, action, None))
    }

    /// Moves at the present step.
    fn play(&mut self, seats: Seats, row: u8, column: u8) -> Result<Vec<Event>, Code> {
        self.act(seats, Action::Move { step: self.room.step, square: Square::new(row, column) })
    }

    fn offer(&mut self, seats: Seats) -> Result<Vec<Event>, Code> {
        self.act(seats, Action::Offer { what: Proposal::End, step: None })
    }

    fn accept(&mut self, seats: Seats) -> Result<Vec<Event>, Code> {
        self.act(seats, Action::Accept { what: Proposal::End, step: None })
    }

    fn decline(&mut self, seats: Seats) -> Result<Vec<Event>, Code> {
        self.act(seats, Action::Decline { what: Proposal::End, step: None })
    }

    fn names(&self) -> [String; 2] {
        Seat::BOTH.map(|seat| self.room.state(0).name(seat))
    }

    fn result(&self) -> Option<(Option<Seat>, Reason)> {
        self.room.state(0).result.map(|outcome| (outcome.winner, outcome.reason))
    }
}

fn key(holder: u8) -> Entrant {
    format!("00000000-0000-4000-8000-{holder:012}").parse::<Token>().unwrap().into()
}

fn fold(room: &mut Room, entries: Vec<Entry>) -> Result<Vec<Event>, ReplayError> {
    let mut events = Vec::new();
    room.apply(entries, 0, &mut |event| events.push(event)).map(|()| events)
}

fn replay(log: &[String]) -> Result<Room, ReplayError> {
    Room::replay(log.iter().map(|row| (0, row.as_str())))
}

#[test]
fn a_room_waits_for_its_second_player_and_takes_no_third() {
    let mut it = Fixture::against("human");
    assert_eq!((it.room.status(), it.room.state(0).to_move), (Status::Waiting, None));
    assert_eq!(it.join("Bob", 2), Ok(vec![Event::Joined { seat: Seat::Second }]));
    assert_eq!((it.room.status(), it.room.state(0).to_move), (Status::Playing, Some(Seat::First)));
    assert_eq!(it.join("Cy", 3), Err(Code::RoomFull));
    assert_eq!(it.names(), ["Ada", "Bob"]);
    assert_eq!([1, 2, 3].map(|holder| it.room.seats_of(&key(holder))), [Fixture::ADA, Fixture::BOB, Seats::None]);
}

#[test]
fn a_key_returns_to_its_own_seat_and_never_takes_another() {
    let mut it = Fixture::against("human");
    assert_eq!(it.join("Eve", 1), Ok(vec![]));
    assert_eq!(it.run(Command::Enter(key(1), JoinMethod::Resume)), Ok(vec![]));
    assert_eq!(it.run(Command::Enter(key(2), JoinMethod::Resume)), Err(Code::BadToken));
    assert_eq!((it.room.seq(), it.room.status()), (1, Status::Waiting));
}

#[test]
fn a_move_gets_the_earliest_refusal_that_it_earns() {
    let wild = || Action::Move { step: Step(9), square: Square::new(99, 99) };
    let mut it = Fixture::against("human");
    assert_eq!(it.act(Seats::None, wild()), Err(Code::NotSeated));
    assert_eq!(it.act(Fixture::ADA, wild()), Err(Code::NotStarted));
    it.join("Bob", 2).unwrap();
    it.play(Fixture::ADA, 0, 0).unwrap();
    assert_eq!(it.act(Fixture::ADA, wild()), Err(Code::Stale));
    assert_eq!(it.play(Fixture::ADA, 99, 99), Err(Code::NotYourTurn));
    assert_eq!(it.play(Fixture::BOB, 99, 99), Err(Code::OffBoard));
    assert_eq!(it.play(Fixture::BOB, 0, 0), Err(Code::Occupied));
    it.act(Fixture::ADA, Action::Resign).unwrap();
    assert_eq!(it.act(Fixture::ADA, wild()), Err(Code::GameOver));
    assert_eq!(it.result(), Some((Some(Seat::Second), Reason::Resigned)));
}

#[test]
fn the_last_move_carries_the_result() {
    let mut it = Fixture::create(json!({"game": "odd-clusters", "opponent": "local", "turns": 1}));
    it.play(Seats::Both, 0, 0).unwrap();
    let placed = Event::Placed { seat: Seat::Second, square: Square::new(7, 7) };
    assert_eq!(it.play(Seats::Both, 7, 7), Ok(vec![placed, Event::Ended]));
    assert_eq!(it.result(), Some((None, Reason::TurnLimit)));
}

#[test]
fn only_the_other_seat_can_accept_and_then_the_leader_wins() {
    let mut it = Fixture::playing();
    it.play(Fixture::ADA, 0, 0).unwrap();
    assert_eq!(it.offer(Fixture::BOB), Ok(vec![Event::Offered { seat: Seat::Second, what: Proposal::End }]));
    assert_eq!(it.accept(Fixture::BOB), Err(Code::NoOffer));
    assert_eq!(it.act(Fixture::ADA, Action::Accept { what: Proposal::End, step: Some(Step(0)) }), Err(Code::Stale));
    assert_eq!(it.act(Fixture::ADA, Action::Accept { what: Proposal::Unknown, step: None }), Err(Code::BadMessage));
    assert_eq!(it.accept(Fixture::ADA), Ok(vec![Event::Ended]));
    assert_eq!((it.result(), it.room.state(0).offers), (Some((Some(Seat::First), Reason::Agreed)), vec![]));
}

#[test]
fn an_offer_lapses_with_the_next_move() {
    let mut it = Fixture::playing();
    it.offer(Fixture::BOB).unwrap();
    assert_eq!(it.room.state(0).offers, [Offer::new(Seat::Second, Proposal::End)]);
    it.play(Fixture::ADA, 0, 0).unwrap();
    assert_eq!((it.room.state(0).offers, it.accept(Fixture::ADA)), (vec![], Err(Code::NoOffer)));
}

#[test]
fn a_declined_offer_can_be_repeated_only_after_a_move() {
    let mut it = Fixture::playing();
    it.offer(Fixture::ADA).unwrap();
    it.decline(Fixture::BOB).unwrap();
    assert_eq!((it.accept(Fixture::BOB), it.offer(Fixture::ADA)), (Err(Code::NoOffer), Err(Code::AlreadyOffered)));
    it.play(Fixture::ADA, 0, 0).unwrap();
    assert_eq!(it.offer(Fixture::ADA), Ok(vec![Event::Offered { seat: Seat::First, what: Proposal::End }]));
}

#[test]
fn crossing_offers_are_an_agreement() {
    let mut it = Fixture::playing();
    it.offer(Fixture::ADA).unwrap();
    assert_eq!(it.offer(Fixture::BOB), Ok(vec![Event::Ended]));
    assert_eq!(it.result(), Some((None, Reason::Agreed)));
}

#[test]
fn at_one_keyboard_the_mover_asks_and_the_other_seat_answers() {
    let mut it = Fixture::against("local");
    assert_eq!(it.room.seats_of(&key(1)), Seats::Both);
    it.play(Seats::Both, 0, 0).unwrap();
    assert_eq!(it.offer(Seats::Both), Ok(vec![Event::Offered { seat: Seat::Second, what: Proposal::End }]));
    let declined = Event::Declined { seat: Seat::First, what: Proposal::End, why: None };
    assert_eq!(it.decline(Seats::Both), Ok(vec![declined]));
    it.act(Seats::Both, Action::Resign).unwrap();
    assert_eq!(it.result(), Some((Some(Seat::First), Reason::Resigned)));
}

#[test]
fn the_computer_agrees_to_end_unless_it_is_behind() {
    let mut it = Fixture::create(json!({"game": "odd-clusters", "opponent": "computer", "turns": 9}));
    it.play(Fixture::ADA, 0, 0).unwrap();
    let offered = Event::Offered { seat: Seat::First, what: Proposal::End };
    let why = Some("It is behind, 0 to 1, and plays on.".to_owned());
    let declined = Event::Declined { seat: Seat::Second, what: Proposal::End, why };
    assert_eq!(it.offer(Fixture::ADA), Ok(vec![offered.clone(), declined]));
    it.play(Fixture::BOB, 7, 7).unwrap();
    assert_eq!(it.offer(Fixture::ADA), Ok(vec![offered, Event::Ended]));
    assert_eq!(it.result(), Some((None, Reason::Agreed)));
}

#[test]
fn the_computer_is_asked_only_on_its_turn_in_a_running_game() {
    let mut it = Fixture::against("computer");
    assert!(it.room.search_request().is_none());
    it.play(Fixture::ADA, 0, 0).unwrap();
    assert_eq!(it.room.search_request().map(|task| (task.game.moves().len(), task.seed)), Some((1, None)));
    it.act(Fixture::ADA, Action::Resign).unwrap();
    assert!(it.room.search_request().is_none());
}

#[test]
fn a_records_tags_fill_in_what_create_leaves_out() {
    let record = "[Game \"odd-clusters\"]\n[Player1 \"Computer\"]\n[Player2 \"Ada\"]\n[Kind1 \"computer\"]\n\
                  [Kind2 \"human\"]\n[Turns \"5\"]\n\nd4 e5 d5";
    let it = Fixture::create(json!({"record": record}));
    assert_eq!((it.room.seats_of(&key(1)), it.room.state(0).turns, it.room.state(0).moves), (Fixture::BOB, Some(5), 3));
    assert_eq!(it.names(), ["Computer", "Ada"]);

    let it = Fixture::create(json!({"record": record, "opponent": "human", "first": "me", "turns": 7, "name": "Cy"}));
    assert_eq!((it.room.seats_of(&key(1)), it.room.state(0).turns), (Fixture::ADA, Some(7)));
    assert_eq!((it.room.status(), it.names()), (Status::Waiting, ["Cy".into(), "Player 2".into()]));
}

#[test]
fn a_saved_room_comes_back_with_the_savers_seats() {
    let mut saved = Fixture::playing();
    saved.play(Fixture::ADA, 0, 0).unwrap();
    for (saver, seats, first) in [(Some(Seat::Second), Fixture::BOB, "Player 1"), (None, Seats::Both, "Ada")] {
        let it = Fixture::create(json!({"record": saved.room.record(saver).to_string()}));
        assert_eq!((it.room.seats_of(&key(1)), it.room.state(0).board), (seats, saved.room.state(0).board));
        assert_eq!(it.names(), [first, "Bob"]);
    }
}

#[test]
fn impossible_options_and_records_are_refused() {
    for (options, code) in [
        (json!({"opponent": "human"}), Code::BadMessage),
        (json!({"game": "odd-clusters"}), Code::BadMessage),
        (json!({"game": "chess", "opponent": "human"}), Code::BadMessage),
        (json!({"game": "odd-clusters", "opponent": "computer", "level": "divine"}), Code::BadMessage),
        (json!({"game": "odd-clusters", "opponent": "human", "seed": 1_u64 << 53}), Code::BadMessage),
        (json!({"game": "odd-clusters", "record": ""}), Code::BadRecord),
        (json!({"game": "odd-clusters", "record": "d4 d4"}), Code::BadRecord),
        (json!({"game": "odd-clusters", "record": "d4 e5 a1", "turns": 1}), Code::BadRecord),
        (json!({"game": "othello-15", "record": "[Game \"odd-clusters\"]\nd4"}), Code::BadRecord),
    ] {
        assert_eq!(Fixture::tossed(options.clone(), 0).err(), Some(code), "{options}");
    }
}

#[test]
fn a_seed_fixes_the_toss_and_chance_decides_without_one() {
    let openers = |seed: Option<u64>| {
        let options = json!({"game": "odd-clusters", "opponent": "computer", "first": "random", "seed": seed});
        let rooms = (0..32).map(|random| Fixture::tossed(options.clone(), random).unwrap());
        rooms.filter(|it| it.room.seats_of(&key(1)) == Fixture::ADA).count()
    };
    assert!(matches!(openers(Some(7)), 0 | 32));
    assert!(matches!(openers(None), 1..32));
}

#[test]
fn the_computers_seed_depends_on_the_rooms_seed_and_the_moves_alone() {
    let mut played = Fixture::create(json!({"game": "odd-clusters", "opponent": "computer", "seed": 7}));
    played.play(Fixture::ADA, 0, 0).unwrap();
    played.offer(Fixture::ADA).unwrap();
    let loaded = Fixture::create(json!({"game": "odd-clusters", "record": "a1", "seed": 7}));
    assert_eq!([played, loaded].map(|it| it.room.search_request().unwrap().seed), [Some(0xfe94_f82a_3c6e_f375); 2]);
}

#[test]
fn replaying_the_log_gives_the_live_room_after_every_decision() {
    let mut it = Fixture::against("human");
    let script: [fn(&mut Fixture) -> _; 8] = [
        |it| it.join("Bob", 2),
        |it| it.play(Fixture::ADA, 0, 0),
        |it| it.offer(Fixture::ADA),
        |it| it.decline(Fixture::BOB),
        |it| it.play(Fixture::BOB, 7, 7),
        |it| it.play(Fixture::ADA, 0, 1),
        |it| it.offer(Fixture::BOB),
        |it| it.accept(Fixture::ADA),
    ];
    for decision in script {
        decision(&mut it).unwrap();
        assert_eq!(format!("{:?}", replay(&it.log).unwrap()), format!("{:?}", it.room));
    }
    assert_eq!((it.room.seq(), it.room.state(0).step, it.room.state(0).score), (9, Step(3), [0, 1]));
}

#[test]
fn every_entry_is_stored_as_this_text() {
    let options = json!({"game": "odd-clusters", "opponent": "computer", "name": "Ada", "turns": 9, "seed": 7});
    let mut it = Fixture::create(options);
    it.play(Fixture::ADA, 2, 3).unwrap();
    it.offer(Fixture::ADA).unwrap();
    it.act(Fixture::ADA, Action::Resign).unwrap();
    let expected = [
        concat!(
            r#"[{"created":{"game":"odd-clusters","turns":9,"seed":7}},{"seated":{"seat":"first","name":"Ada","#,
            r#""key":"86a427757a31f2dacd9e79abf88cb4440d4cd0d708e10763f296b25754db80a5"}},"#,
            r#"{"computer":{"seat":"second","level":"random"}}]"#,
        ),
        r#"[{"moved":[2,3]}]"#,
        concat!(
            r#"[{"offered":{"seat":"first","what":"end"}},"#,
            r#"{"declined":{"seat":"second","what":"end","why":"It is behind, 0 to 1, and plays on."}}]"#,
        ),
        r#"[{"ended":{"winner":"second","reason":"resigned"}}]"#,
    ];
    assert_eq!(it.log, expected);
    for (reason, text) in
        [(Reason::BoardFull, "board_full"), (Reason::Agreed, "agreed"), (Reason::TurnLimit, "turn_limit")]
    {
        let stored = Entry::encode(&[Entry::ended(Outcome::new(None, reason))]);
        assert_eq!(stored, format!(r#"[{{"ended":{{"winner":null,"reason":"{text}"}}}}]"#));
    }
}

#[test]
fn a_name_from_a_newer_version_refuses_the_room_and_is_no_damage() {
    for (row, unknown) in [
        (r#"[{"teleported":[0,0]}]"#, "teleported"),
        (r#"[{"moved":[0,0]},{"timed":[[1,2],null]},"adjourned"]"#, "adjourned"),
        (r#"[{"offered":{"seat":"first","what":"tea"}}]"#, "tea"),
        (r#"[{"offered":{"seat":"first","what":"end","until":5}}]"#, "until"),
        (r#"[{"created":{"game":"odd-clusters","turns":null,"seed":3,"handicap":2}}]"#, "handicap"),
    ] {
        let mut log = Fixture::playing().log;
        log.push(row.to_owned());
        assert!(matches!(replay(&log), Err(ReplayError::Newer(name)) if name == unknown), "{row}");
    }
    assert!(matches!(replay(&[r#"[{"created":{"game":"chess"}}]"#.into()]), Err(ReplayError::Newer(_))));
}

#[test]
fn a_damaged_row_refuses_the_room() {
    for (row, cause) in [
        (r#"[{"teleported":[0,"#, "an entry cannot be read"),
        (r#"[{"moved":"d4"}]"#, "an entry cannot be read"),
        (r#"[{"offered":{"seat":"first"}}]"#, "an entry cannot be read"),
        (r#"{"teleported":[0,0]}"#, "an entry cannot be read"),
        (r#"[{"moved":[0,0]},{"moved":[0,0]}]"#, "a stored move"),
        (r#"[{"computer":{"seat":"first","level":"random"}}]"#, "an entry is out of place"),
        (r#"[{"created":{"game":"odd-clusters"}}]"#, "an entry is out of place"),
        (r#"[{"ended":{"winner":null,"reason":"agreed"}},{"moved":[0,0]}]"#, "an entry is out of place"),
    ] {
        let mut log = Fixture::playing().log;
        log.push(row.to_owned());
        assert!(replay(&log).is_err_and(|damage| damage.to_string().starts_with(cause)), "{row}");
    }
    assert!(matches!(replay(&[r#"[{"moved":[0,0]}]"#.into()]), Err(ReplayError::Misplaced)));
}
