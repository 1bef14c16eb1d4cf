//! Clocks, outages, pauses and claims. Time is an argument, so nothing here sleeps.

use super::*;

impl Fixture {
    /// Ada and Bob with ten seconds each and two a move, before the first move.
    fn timed(public: bool) -> Self {
        let clock = json!({"initial_ms": 10_000, "increment_ms": 2_000});
        let options =
            json!({"game": "odd-clusters", "opponent": "human", "turns": 32, "clock": clock, "public": public});
        let mut it = Self::create(options);
        it.join("Bob", 2).unwrap();
        it
    }

    /// The same once both have moved, so that Ada's time is running.
    fn running() -> Self {
        let mut it = Self::timed(false);
        it.play(Self::ADA, 0, 0).unwrap();
        it.play(Self::BOB, 7, 7).unwrap();
        it
    }

    /// The same on a private server.
    fn private() -> Self {
        let mut it = Self::running();
        it.log[0] = it.log[0].replace("\"clock\"", "\"pauses\":true,\"clock\"");
        it.room = replay(&it.log).unwrap();
        it
    }

    fn left(&self) -> [u64; 2] {
        self.room.state(self.context.at).clock.unwrap().left_ms
    }

    /// The server is down for this long, from now.
    fn outage(&mut self, millis: i64) {
        self.context.at += millis;
        (self.context.downtime, self.context.back_at) = (self.context.downtime + millis, self.context.at);
    }
}

#[test]
fn clocks_start_once_both_have_moved() {
    let mut it = Fixture::timed(false);
    for (seats, row) in [(Fixture::ADA, 0), (Fixture::BOB, 7)] {
        it.wait(3_600_000);
        assert_eq!((it.left(), it.room.state(0).clock.unwrap().running), ([10_000; 2], None));
        it.play(seats, row, row).unwrap();
    }
    it.wait(1_500);
    assert_eq!((it.left(), it.room.state(0).clock.unwrap().running), ([8_500, 10_000], Some(Seat::First)));
}

#[test]
fn a_move_costs_its_time_less_the_grace_and_earns_the_increment() {
    let mut it = Fixture::running();
    it.wait(3_000);
    it.play(Fixture::ADA, 0, 2).unwrap();
    it.wait(40);
    it.play(Fixture::BOB, 7, 5).unwrap();
    assert_eq!(it.left(), [9_100, 12_000]);
    let stored = r#"[{"moved":[7,5]},{"timed":[[9100,12000],[3040,9200,0]]}]"#;
    assert_eq!(it.log.last().unwrap(), stored);
}

#[test]
fn time_is_up_just_after_the_grace_and_a_late_move_is_refused() {
    let mut it = Fixture::running();
    assert_eq!((it.wait(10_100), it.room.deadline()), (vec![], Some(10_100)));
    it.context.at += 1;
    assert_eq!(it.play(Fixture::ADA, 0, 2), Err(Code::GameOver));
    assert_eq!((it.result(), it.left()), (Some((Some(Seat::Second), Reason::Timeout)), [0, 10_000]));
    assert_eq!(it.room.deadline(), None);
}

#[test]
fn the_end_stops_the_clocks() {
    let mut it = Fixture::running();
    it.wait(4_000);
    it.act(Fixture::BOB, Action::Resign).unwrap();
    assert_eq!((it.wait(60_000), it.left()), (vec![], [6_000, 10_000]));
}

#[test]
fn an_outage_is_refunded_once_with_five_seconds_to_reconnect() {
    let mut it = Fixture::running();
    it.wait(4_000);
    it.outage(600_000);
    assert_eq!((it.wait(0), it.wait(1_000)), (vec![Event::Resumed], vec![]));
    assert_eq!((it.left(), it.room.state(it.context.at).clock.unwrap().hold_ms), ([6_000, 10_000], 4_000));
    it.wait(5_000);
    assert_eq!(it.left(), [5_000, 10_000]);
}

#[test]
fn an_outage_that_is_noticed_late_gives_back_only_itself() {
    let mut it = Fixture::running();
    it.wait(4_000);
    it.outage(600_000);
    assert_eq!(it.wait(11_101), [Event::Resumed, Event::Ended]);
}

#[test]
fn leaving_a_lasting_server_wins_no_time() {
    let mut it = Fixture::running();
    it.context.attendance = Attendance::Left(0);
    assert_eq!(it.wait(10_101), [Event::Ended]);
}

#[test]
fn a_private_game_pauses_while_nobody_is_there_and_no_clock_gains_by_it() {
    let mut it = Fixture::private();
    for left in [8_000, 6_000] {
        it.wait(2_000);
        it.context.attendance = Attendance::Left(it.context.at);
        assert_eq!((it.wait(0), it.wait(86_400_000), it.room.deadline()), (vec![Event::Paused], vec![], None));
        it.context.attendance = Attendance::Present;
        assert_eq!((it.wait(0), it.wait(5_000), it.left()), (vec![Event::Resumed], vec![], [left, 10_000]));
    }
}

#[test]
fn a_private_game_whose_server_was_killed_is_charged_until_then() {
    let mut it = Fixture::private();
    it.wait(3_000);
    it.outage(86_400_000);
    it.context.attendance = Attendance::Unseen;
    assert_eq!((it.wait(0), it.left()), (vec![Event::Resumed, Event::Paused], [7_000, 10_000]));
}

#[test]
fn a_takeback_returns_no_time_and_starts_the_askers_clock() {
    let mut it = Fixture::running();
    it.wait(3_000);
    it.agree(Fixture::BOB, Proposal::Takeback);
    it.wait(1_000);
    assert_eq!(it.left(), [7_000, 9_000]);
}

#[test]
fn a_timed_public_game_aborts_itself_when_either_first_move_is_a_minute_late() {
    for moves in [0, 1] {
        let mut it = Fixture::timed(true);
        it.wait(0);
        if moves == 1 {
            it.wait(59_000);
            it.play(Fixture::ADA, 0, 0).unwrap();
        }
        assert_eq!((it.wait(60_000), it.wait(1)), (vec![], vec![Event::Ended]));
        assert_eq!((it.result(), it.left()), (Some((None, Reason::Aborted)), [10_000; 2]));
    }
}

#[test]
fn the_win_can_be_claimed_after_a_minutes_absence_of_which_no_outage_is_part() {
    let options =
        json!({"game": "odd-clusters", "opponent": "human", "clock": {"initial_ms": 900_000, "increment_ms": 0}});
    let mut it = Fixture::create(options);
    it.join("Bob", 2).unwrap();
    it.play(Fixture::ADA, 0, 0).unwrap();
    it.play(Fixture::BOB, 7, 7).unwrap();
    assert_eq!(it.act(Fixture::ADA, Action::Claim), Err(Code::NotAllowed));
    it.context.gone_since = [None, Some(0)];
    it.outage(100_000);
    it.wait(59_999);
    assert_eq!(it.act(Fixture::ADA, Action::Claim), Err(Code::NotAllowed));
    it.wait(1);
    assert_eq!(it.act(Fixture::BOB, Action::Claim), Err(Code::NotAllowed));
    it.context.queued_ms = 1;
    assert_eq!(it.act(Fixture::ADA, Action::Claim), Err(Code::NotAllowed), "a claim that came early");
    it.context.queued_ms = 0;
    it.act(Fixture::ADA, Action::Claim).unwrap();
    assert_eq!(it.result(), Some((Some(Seat::First), Reason::Abandoned)));
    // The product's tests reopen the other endings, but would have to wait a minute for this one.
    let saved = it.room.record(None);
    let reopened = oddclusters_engine::Record::read(&saved.to_string(), None).next().unwrap().unwrap().for_study();
    let state = it.room.state(0);
    assert_eq!((reopened.players.map(Some), reopened.result, reopened.tags), (state.players, state.result, saved.tags));
}

#[test]
fn an_untimed_game_waits_for_days() {
    let mut it = Fixture::playing();
    it.play(Fixture::ADA, 0, 0).unwrap();
    it.play(Fixture::BOB, 7, 7).unwrap();
    it.context.gone_since = [None, Some(0)];
    assert_eq!((it.wait(30 * 86_400_000), it.act(Fixture::ADA, Action::Claim)), (vec![], Err(Code::NotAllowed)));
}

#[test]
fn a_clock_out_of_range_and_a_public_game_with_no_end_are_refused() {
    for (option, value) in [
        ("clock", json!({"initial_ms": 999, "increment_ms": 0})),
        ("clock", json!({"initial_ms": 1_000, "increment_ms": u64::MAX})),
        ("public", json!(true)),
    ] {
        let options = json!({"game": "odd-clusters", "opponent": "human", option: value});
        assert_eq!(Fixture::tossed(options, 0).err(), Some(Code::BadMessage), "{option}");
    }
    assert!(Fixture::create(json!({"game": "othello-15", "opponent": "human", "public": true})).room.is_public());
}

#[test]
fn a_move_is_charged_up_to_its_arrival_less_the_servers_delays() {
    let mut it = Fixture::running();
    (it.context.at, it.context.queued_ms, it.context.delay_ms) = (60_000, 49_000, 2_000);
    it.play(Fixture::ADA, 0, 2).unwrap();
    assert_eq!((it.result(), it.left()), (None, [3_100, 10_000]));
}

#[test]
fn a_delay_is_stored_when_the_mover_leaves() {
    let mut it = Fixture::running();
    (it.context.at, it.context.delay_ms) = (3_000, 2_000);
    assert_eq!(it.room.due(&it.context), []);
    it.context.gone_since[0] = Some(3_000);
    it.commit(it.room.due(&it.context));
    assert_eq!((it.left(), it.room.deadline()), ([9_000, 10_000], Some(12_100)));
}

#[test]
fn a_pause_lasts_until_both_are_back_whatever_the_first_one_does() {
    let mut it = Fixture::private();
    it.context.attendance = Attendance::Left(0);
    it.wait(0);
    (it.context.attendance, it.context.gone_since) = (Attendance::Present, [None, Some(0)]);
    it.play(Fixture::ADA, 0, 2).unwrap();
    assert_eq!((it.wait(3_600_000), it.act(Fixture::ADA, Action::Claim)), (vec![], Err(Code::NotAllowed)));
    assert_eq!((it.left(), it.room.state(0).clock.unwrap().paused), ([12_000, 10_000], true));
    it.context.gone_since = [None; 2];
    assert_eq!((it.wait(0), it.wait(6_000), it.left()), (vec![Event::Resumed], vec![], [12_000, 9_000]));
}

#[test]
fn the_one_who_is_back_may_start_the_clocks_after_ten_minutes() {
    let mut it = Fixture::private();
    assert_eq!(it.act(Fixture::BOB, Action::StartClocks), Err(Code::NotAllowed));
    it.context.attendance = Attendance::Left(0);
    it.wait(0);
    (it.context.attendance, it.context.gone_since) = (Attendance::Present, [Some(0), None]);
    it.wait(599_999);
    assert_eq!(it.act(Fixture::BOB, Action::StartClocks), Err(Code::NotAllowed));
    it.wait(1);
    assert_eq!(it.act(Fixture::BOB, Action::StartClocks), Ok(vec![Event::Resumed]));
    assert_eq!((it.wait(15_100), it.wait(1)), (vec![], vec![Event::Ended]));
}

#[test]
fn a_game_that_was_left_after_one_move_is_paused_too() {
    let mut it = Fixture::private();
    it.log.pop();
    it.room = replay(&it.log).unwrap();
    it.context.attendance = Attendance::Unseen;
    assert_eq!(it.wait(0), [Event::Paused]);
    (it.context.attendance, it.context.gone_since) = (Attendance::Present, [Some(0), None]);
    it.play(Fixture::BOB, 7, 7).unwrap();
    assert_eq!((it.wait(3_600_000), it.left()), (vec![], [10_000; 2]));
}

#[test]
fn a_public_game_counts_down_to_its_abort_until_both_have_moved() {
    let mut it = Fixture::timed(true);
    let countdown = |it: &Fixture| it.room.state(it.context.at).clock.unwrap().abort_in_ms;
    it.wait(0);
    it.wait(15_000);
    assert_eq!(countdown(&it), Some(45_000));
    it.play(Fixture::ADA, 0, 0).unwrap();
    assert_eq!(countdown(&it), Some(60_000));
    it.play(Fixture::BOB, 7, 7).unwrap();
    assert_eq!(countdown(&it), None);
}
