//! Codes for another device, where they meet a rematch.

use oddclusters_protocol::HandoffCode;

use super::*;

impl Fixture {
    /// Ada resigns to the computer, and asks for a rematch. Gives the new room.
    fn rematch_with_computer(&mut self) -> Self {
        self.act(Self::ADA, Action::Resign).unwrap();
        self.act(Self::ADA, Action::Offer { what: Proposal::Rematch, step: None }).unwrap();
        let (_, opening) = self.room.rematch(&Entry::decode(self.log.last().unwrap()).unwrap()).unwrap();
        Self { log: vec![Entry::encode(&opening)], room: Room::open(opening, 0).unwrap(), context: self.context }
    }
}

#[test]
fn no_device_gets_a_key_that_the_rematch_lacks() {
    let (mut it, code) = (Fixture::against("computer"), HandoffCode::from_bits(7));
    it.act(Fixture::ADA, Action::Handoff(code)).unwrap();
    it.rematch_with_computer();
    assert_eq!(it.run(Command::Enter(key(9), JoinMethod::Redeem(SecretHash::of_code(code)))), Err(Code::NotAllowed));
    assert_eq!(it.act(Fixture::ADA, Action::Handoff(code)), Err(Code::NotAllowed));
}

#[test]
fn a_seats_keys_stay_bounded_through_a_series() {
    let (mut it, code) = (Fixture::against("computer"), HandoffCode::from_bits(7));
    for holder in 100..200 {
        it.act(Fixture::ADA, Action::Handoff(code)).unwrap();
        it.run(Command::Enter(key(holder), JoinMethod::Redeem(SecretHash::of_code(code)))).unwrap();
    }
    let mut next = it.rematch_with_computer();
    assert_eq!(next.act(next.room.seats_of(&key(199)), Action::Handoff(code)), Err(Code::NotAllowed));
}
