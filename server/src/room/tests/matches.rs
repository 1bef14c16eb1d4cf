//! Takebacks, aborts, rematches, chat, changing device and history.

use oddclusters_protocol::{HandoffCode, RoomId};

use super::*;

impl Fixture {
    pub(super) fn ask(&mut self, seats: Seats, what: Proposal) -> Result<Vec<Event>, Code> {
        self.act(seats, Action::Offer { what, step: None })
    }

    /// One asks, and the other accepts.
    pub(super) fn agree(&mut self, asker: Seats, what: Proposal) -> Vec<Event> {
        self.ask(asker, what).unwrap();
        self.act(if asker == Self::ADA { Self::BOB } else { Self::ADA }, Action::Accept { what, step: None }).unwrap()
    }

    /// Plays squares for whoever is to move.
    fn moves(&mut self, squares: &[(u8, u8)]) {
        for &(row, column) in squares {
            self.play(Seats::One(self.room.mover().unwrap()), row, column).unwrap();
        }
    }

    fn say(&mut self, seats: Seats, text: &str) -> Result<Vec<Event>, Code> {
        self.act(seats, Action::Chat(text.parse().unwrap()))
    }

    /// The room of the rematch that was just agreed.
    pub(super) fn rematch(&self) -> Self {
        let (_, entries) = self.room.rematch(&Entry::decode(self.log.last().unwrap()).unwrap()).unwrap();
        Self { log: vec![Entry::encode(&entries)], room: Room::open(entries, 0).unwrap(), context: self.context }
    }
}

#[test]
fn a_takeback_returns_to_before_the_askers_last_move_at_a_new_step() {
    let mut it = Fixture::playing();
    assert_eq!(it.ask(Fixture::ADA, Proposal::Takeback), Err(Code::NotAllowed));
    it.moves(&[(0, 0), (7, 7)]);
    let before = it.room.state(0);
    it.moves(&[(0, 1), (5, 5)]);
    assert_eq!(it.agree(Fixture::ADA, Proposal::Takeback), [Event::TakenBack { moves: 2 }]);
    let after = it.room.state(0);
    assert_eq!((after.board, after.last_move, after.moves, after.step), (before.board, before.last_move, 2, Step(5)));
}

#[test]
fn a_takeback_in_classic_othello_restores_flips_and_minds_passes() {
    let record = "e6 f6 c4 c5 c6 d6 g7 f4 g4 g6 e7 h8 h6 g5 g8 f8";
    let mut it = Fixture::create(json!({"game": "othello-8", "opponent": "human", "record": record}));
    it.join("Bob", 2).unwrap();
    let before = it.room.state(0);
    it.play(Fixture::BOB, 3, 1).unwrap();
    it.agree(Fixture::BOB, Proposal::Takeback);
    assert_eq!((it.room.state(0).board, it.room.mover()), (before.board, Ok(Seat::Second)));
    assert_eq!(it.agree(Fixture::ADA, Proposal::Takeback), [Event::TakenBack { moves: 2 }]);
}

#[test]
fn two_requests_for_a_takeback_are_no_agreement() {
    let mut it = Fixture::playing();
    it.moves(&[(0, 0), (7, 7)]);
    it.ask(Fixture::ADA, Proposal::Takeback).unwrap();
    it.ask(Fixture::BOB, Proposal::Takeback).unwrap();
    assert_eq!((it.room.state(0).moves, it.room.state(0).offers.len()), (2, 2));
}

#[test]
fn the_computer_grants_a_takeback_and_its_answer_to_the_old_move_is_stale() {
    let mut it = Fixture::against("computer");
    it.moves(&[(0, 0)]);
    let step = it.room.step();
    assert_eq!(it.ask(Fixture::ADA, Proposal::Takeback).unwrap()[1], Event::TakenBack { moves: 1 });
    it.moves(&[(1, 1)]);
    assert_eq!(it.act(Fixture::BOB, Action::Move { step, square: Square::new(5, 5) }), Err(Code::Stale));
}

#[test]
fn one_keyboard_takes_back_one_move_and_starts_a_rematch_at_once() {
    let mut it = Fixture::against("local");
    it.moves(&[(0, 0), (7, 7)]);
    assert_eq!(it.ask(Seats::Both, Proposal::Takeback), Ok(vec![Event::TakenBack { moves: 1 }]));
    it.act(Seats::Both, Action::Resign).unwrap();
    it.ask(Seats::Both, Proposal::Rematch).unwrap();
    assert_eq!(
        (it.rematch().names(), it.rematch().room.seats_of(&key(1))),
        (["Player 1".into(), "Ada".into()], Seats::Both)
    );
}

#[test]
fn either_may_abort_until_both_have_moved() {
    let mut waiting = Fixture::against("human");
    waiting.act(Fixture::ADA, Action::Abort).unwrap();
    assert_eq!(
        (waiting.join("Bob", 2), waiting.ask(Fixture::ADA, Proposal::Rematch)),
        (Err(Code::GameOver), Err(Code::GameOver))
    );
    let mut early = Fixture::playing();
    early.moves(&[(0, 0)]);
    early.act(Fixture::BOB, Action::Abort).unwrap();
    assert_eq!(early.result(), Some((None, Reason::Aborted)));
    let mut late = Fixture::playing();
    late.moves(&[(0, 0), (7, 7)]);
    late.agree(Fixture::ADA, Proposal::Takeback);
    assert_eq!(late.act(Fixture::ADA, Action::Abort), Err(Code::NotAllowed));
}

#[test]
fn rematches_swap_the_seats_keep_the_keys_and_run_a_score() {
    let mut first = Fixture::playing();
    assert_eq!(first.ask(Fixture::ADA, Proposal::Rematch), Err(Code::NotAllowed));
    first.act(Fixture::BOB, Action::Resign).unwrap();
    first.context.random = 7;
    assert_eq!(first.agree(Fixture::BOB, Proposal::Rematch), [Event::Rematch { room: RoomId::from_bits(7) }]);
    assert_eq!(first.room.state(0).next_room, Some(RoomId::from_bits(7)));
    assert_eq!(first.ask(Fixture::ADA, Proposal::Rematch), Err(Code::NotAllowed));

    let series = |it: &Fixture| it.room.state(0).series.map(|series| (series.wins, series.draws));
    let mut second = first.rematch();
    assert_eq!(
        (second.names(), second.room.seats_of(&key(1))),
        (["Bob".into(), "Ada".into()], Seats::One(Seat::Second))
    );
    assert_eq!((series(&first), series(&second)), (None, Some(([0, 1], 0))));
    second.agree(Fixture::ADA, Proposal::End);
    second.agree(Fixture::ADA, Proposal::Rematch);
    let mut third = second.rematch();
    third.act(Fixture::ADA, Action::Abort).unwrap();
    assert_eq!([series(&second), series(&third)], [Some(([0, 1], 1)), Some(([1, 0], 1))]);
}

#[test]
fn chat_leaves_the_step_and_offers_alone_and_the_latest_lines_are_kept() {
    let mut it = Fixture::playing();
    it.offer(Fixture::ADA).unwrap();
    assert_eq!(it.say(Fixture::BOB, " hi "), Ok(vec![Event::Chat { seat: Seat::Second, text: "hi".into() }]));
    assert_eq!((it.room.step(), it.room.state(0).offers.len()), (Step(0), 1));
    assert_eq!(it.say(Seats::None, "psst"), Err(Code::NotSeated));
    for line in 0..60 {
        it.wait(2_000);
        it.say(Fixture::ADA, &line.to_string()).unwrap();
    }
    let recent = replay(&it.log).unwrap().recent_chat();
    assert_eq!((recent.len(), recent[0].text.as_str(), recent[49].seq), (50, "10", it.room.seq()));
}

#[test]
fn each_seat_has_its_own_chat_rate_and_its_own_share() {
    let mut it = Fixture::playing();
    (0..10).for_each(|_| _ = it.say(Fixture::ADA, "x").unwrap());
    assert_eq!((it.say(Fixture::ADA, "x").err(), it.say(Fixture::BOB, "x").err()), (Some(Code::RateLimited), None));
    it.wait(10_000);
    assert!(it.say(Fixture::ADA, "x").is_ok());
    it.context.has_rate_limits = false;
    it.commit(vec![Entry::Said { seat: Seat::First.into(), text: "x".into(), at: it.context.at }; 988]);
    assert_eq!([it.say(Fixture::ADA, "x").err(), it.say(Fixture::ADA, "x").err()], [None, Some(Code::NotAllowed)]);
    assert!(it.say(Fixture::BOB, "x").is_ok());
}

#[test]
fn a_code_opens_its_seat_once_for_five_minutes_and_the_new_key_follows_a_rematch() {
    let mut it = Fixture::playing();
    let redeem = |it: &mut Fixture, code, holder| {
        it.run(Command::Enter(key(holder), JoinMethod::Redeem(SecretHash::of_code(HandoffCode::from_bits(code))))).err()
    };
    for code in [1, 2] {
        it.act(Fixture::BOB, Action::Handoff(HandoffCode::from_bits(code))).unwrap();
    }
    it.wait(300_000);
    assert_eq!(redeem(&mut it, 1, 3), Some(Code::BadCode), "a new code replaces the old");
    assert_eq!([3, 3, 4].map(|holder| redeem(&mut it, 2, holder)), [None, None, Some(Code::BadCode)]);
    it.act(Fixture::BOB, Action::Handoff(HandoffCode::from_bits(3))).unwrap();
    it.wait(300_001);
    assert_eq!(redeem(&mut it, 3, 4), Some(Code::BadCode));
    assert!(!it.log.concat().contains("0000-000"));
    it.act(Fixture::BOB, Action::Resign).unwrap();
    it.agree(Fixture::BOB, Proposal::Rematch);
    assert_eq!([2, 3].map(|holder| it.rematch().room.seats_of(&key(holder))), [Seats::One(Seat::First); 2]);
}

#[test]
fn history_comes_in_pages_with_the_position_at_any_move() {
    let mut it = Fixture::playing();
    it.moves(&[(0, 0), (7, 7), (0, 1), (5, 5)]);
    let page = json!({"step": 4, "total": 4, "from": 1, "moves": [
        {"seat": 1, "square": [7, 7], "score": [1, 1]}, {"seat": 0, "square": [0, 1], "score": [0, 1]},
    ]});
    assert_eq!(json!(it.room.history(1, 2)), page);
    assert_eq!((it.room.history(9, 9).from, it.room.history(9, 9).moves.len()), (4, 0));
    let cleared = it.room.position(3).unwrap();
    assert_eq!((cleared.events.len(), cleared.state.score), (2, [0, 1]));
    assert_eq!(it.room.position(5).unwrap_err().code, Code::BadMessage);
}

#[test]
fn the_move_limit_counts_the_game_and_ends_takebacks() {
    let mut it = Fixture::playing();
    let moves = [(0, 0), (7, 7), (0, 1), (7, 6)].repeat(Game::MAX_MOVES / 4);
    let filler = moves[..Game::MAX_MOVES - 1].iter().map(|&(row, column)| Entry::Moved(row, column));
    it.commit(filler.collect());
    it.agree(Fixture::ADA, Proposal::Takeback);
    assert_eq!(it.ask(Fixture::ADA, Proposal::Takeback), Err(Code::NotAllowed));
    it.moves(&[(3, 3), (5, 5)]);
    assert_eq!(it.result(), Some((None, Reason::TurnLimit)));
}

#[test]
fn a_loaded_game_keeps_its_player_s_name_in_either_seat_against_the_computer() {
    let record = r#"[Game "odd-clusters"][Player1 "Ada"][Kind1 "human"][Kind2 "computer"]"#;
    assert_eq!(Fixture::create(json!({"record": record, "first": "opponent"})).names(), ["Computer", "Ada"]);
}

#[test]
fn the_entries_of_a_match_have_their_literal_stored_forms() {
    let stored = concat!(
        r#"[{"created":{"game":"othello-8","turns":null,"seed":1,"clock":[300000,3000],"public":true,"pauses":true,"#,
        r#""series":{"wins":[2,1],"draws":1}}},{"invited":{"seat":"first","code":"c0de","until":9}},"#,
        r#"{"keyed":{"seat":"second","key":"4e7"}},{"took_back":{"keep":3}},{"timed":[[1,2],null]},"#,
        r#""paused","resumed",{"said":{"seat":"first","text":"hi","at":5}},{"rematched":{"room":7}},"#,
        r#"{"offered":{"seat":"first","what":"takeback"}},{"offered":{"seat":"first","what":"rematch"}},"#,
        r#"{"ended":{"winner":null,"reason":"no_moves"}},{"ended":{"winner":"first","reason":"timeout"}},"#,
        r#"{"ended":{"winner":"first","reason":"abandoned"}},{"ended":{"winner":null,"reason":"aborted"}}]"#,
    );
    assert_eq!(Entry::encode(&Entry::decode(stored).unwrap()), stored);
}

#[test]
fn an_offer_is_withdrawn_only_by_its_maker_and_is_made_three_times_at_most() {
    let mut it = Fixture::playing();
    let withdraw = |it: &mut Fixture, seats| it.act(seats, Action::Withdraw(Proposal::End));
    for _ in 0..3 {
        assert_eq!(withdraw(&mut it, Fixture::ADA), Err(Code::NoOffer));
        it.offer(Fixture::ADA).unwrap();
        assert_eq!(withdraw(&mut it, Fixture::BOB), Err(Code::NoOffer));
        assert_eq!(
            withdraw(&mut it, Fixture::ADA),
            Ok(vec![Event::Withdrawn { seat: Seat::First, what: Proposal::End }])
        );
        assert_eq!(it.accept(Fixture::BOB), Err(Code::NoOffer));
    }
    assert_eq!(it.offer(Fixture::ADA), Err(Code::AlreadyOffered));
}

#[test]
fn a_decline_is_final_only_for_an_offer_that_the_next_position_allows_again() {
    let mut local = Fixture::against("local");
    for _ in 0..5 {
        local.offer(Seats::Both).unwrap();
        local.decline(Seats::Both).unwrap();
    }
    let mut it = Fixture::playing();
    it.offer(Fixture::ADA).unwrap();
    it.decline(Fixture::BOB).unwrap();
    assert_eq!(it.offer(Fixture::ADA), Err(Code::AlreadyOffered));
    it.act(Fixture::ADA, Action::Resign).unwrap();
    for _ in 0..3 {
        it.ask(Fixture::ADA, Proposal::Rematch).unwrap();
        it.act(Fixture::BOB, Action::Decline { what: Proposal::Rematch, step: None }).unwrap();
    }
    assert_eq!(it.ask(Fixture::ADA, Proposal::Rematch), Err(Code::AlreadyOffered));
}
