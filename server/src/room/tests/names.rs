//! Players who gave no name.

use super::*;

impl Fixture {
    fn set_name(&mut self, seats: Seats, name: &str, seat: Option<Seat>) -> Result<Vec<Event>, Code> {
        self.act(seats, Action::SetName(name.parse().unwrap(), seat))
    }
}

#[test]
fn a_nameless_player_names_their_own_seat_once() {
    let mut it = Fixture::against("human");
    it.join("", 2).unwrap();
    assert_eq!(it.room.state(0).players.map(|player| player.unwrap().unnamed), [false, true]);
    assert_eq!(it.set_name(Fixture::ADA, "Fool", Some(Seat::Second)), Err(Code::NotAllowed));
    assert_eq!(
        ["", "Player 1"].map(|name| it.set_name(Fixture::BOB, name, None)),
        [const { Err(Code::BadMessage) }; 2]
    );
    assert_eq!(it.set_name(Fixture::BOB, "Bob", None), Ok(vec![Event::Named { seat: Seat::Second }]));
    assert_eq!(it.set_name(Fixture::BOB, "Rob", None), Err(Code::NotAllowed));
    assert_eq!((it.names(), it.room.unnamed_seats()), (["Ada".into(), "Bob".into()], [false; 2]));
}

#[test]
fn two_at_one_keyboard_say_which_seat_they_name_even_after_a_save() {
    let saved = Fixture::against("local").room.record(None).to_string();
    let mut it = Fixture::create(json!({"record": saved}));
    assert_eq!(it.set_name(Seats::Both, "Bob", None), Err(Code::BadMessage));
    it.set_name(Seats::Both, "Bob", Some(Seat::Second)).unwrap();
    assert_eq!(it.names(), ["Ada", "Bob"]);
}

#[test]
fn a_series_says_when_the_seats_are_swapped_even_after_an_abort() {
    let mut it = Fixture::against("local");
    for swapped in [true, false, true] {
        it.act(Seats::Both, Action::Abort).unwrap();
        it.ask(Seats::Both, Proposal::Rematch).unwrap();
        it = it.rematch();
        assert_eq!(it.room.state(0).series.unwrap().swapped, swapped);
    }
}
