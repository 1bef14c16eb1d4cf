//! An action with an ID counts once.

use oddclusters_protocol::HandoffCode;

use super::*;

impl Fixture {
    fn send(&mut self, seats: Seats, action: &Action, id: &str) -> Result<Vec<Event>, Code> {
        self.run(Command::Act(seats, action.clone(), Some(id.parse().unwrap())))
    }
}

#[test]
fn every_action_is_stored_once_however_the_room_changes_before_it_is_sent_again() {
    let (what, step) = (Proposal::End, Some(Step(0)));
    let actions = [
        Action::Move { step: Step(0), square: Square::new(0, 0) },
        Action::Resign,
        Action::Abort,
        Action::Accept { what, step },
        Action::Decline { what, step },
        Action::Offer { what, step },
        Action::Chat("gg".parse().unwrap()),
        Action::Handoff(HandoffCode::from_bits(7)),
    ];
    for action in actions {
        let mut it = Fixture::playing();
        it.offer(Fixture::BOB).unwrap();
        it.send(Fixture::ADA, &action, "a").unwrap();
        assert!(it.log[3].ends_with(r#"{"done":["first","a"]}]"#), "{}", it.log[3]);
        _ = it.act(Fixture::BOB, Action::Resign);
        it.room = replay(&it.log).unwrap();
        let seq = it.room.seq();
        assert_eq!((it.send(Fixture::ADA, &action, "a"), it.room.seq()), (Ok(vec![]), seq), "{action:?}");
    }
}

#[test]
fn each_seat_has_its_own_latest_64_ids_and_a_refused_one_is_free() {
    let mut it = Fixture::playing();
    it.context.has_rate_limits = false;
    let chat = Action::Chat("gg".parse().unwrap());
    assert_eq!(it.send(Fixture::ADA, &Action::Claim, "0"), Err(Code::NotAllowed));
    for id in 0..65 {
        for seats in [Fixture::ADA, Fixture::BOB] {
            assert_eq!(it.send(seats, &chat, &id.to_string()).unwrap().len(), 1);
        }
    }
    assert_eq!(["1", "64", "0"].map(|id| it.send(Fixture::ADA, &chat, id).unwrap().len()), [0, 0, 1]);
}

#[test]
fn at_one_keyboard_an_id_holds_whoever_is_to_move() {
    let mut it = Fixture::against("local");
    it.play(Seats::Both, 0, 0).unwrap();
    it.play(Seats::Both, 7, 7).unwrap();
    for _ in 0..2 {
        it.send(Seats::Both, &Action::Offer { what: Proposal::Takeback, step: None }, "undo").unwrap();
    }
    assert_eq!(it.room.state(0).moves, 1);
}
