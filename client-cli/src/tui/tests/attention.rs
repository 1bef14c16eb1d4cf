//! What needs an answer is noticed: the title and the bell, offers, and the chat.

use crossterm::event::{self, KeyCode};
use oddclusters_protocol::{ChatLine, Event, Offer, Proposal, Seat};

use super::driver::{BEST, Driver, actions};
use super::fixtures::{self, clusters};
use super::gallery;
use super::turns::rings;
use crate::session::{Action, Notice, Room, Wait};
use crate::tui::interpret;
use crate::tui::message::Message;
use crate::tui::view::title;

/// Has a seat offer to end.
fn offer(room: &mut Room, seat: Seat) -> Notice {
    room.state.offers.push(Offer::new(seat, Proposal::End));
    Notice::Update(vec![Event::Offered { seat, what: Proposal::End }])
}

#[test]
fn an_offer_a_claim_an_arrival_and_a_line_of_chat_ring_and_change_the_title() {
    type Change = fn(&mut Room) -> Notice;
    let cases: [(Change, &str); 4] = [
        (|room| offer(room, Seat::Second), "Bob offers to end"),
        (
            |room| {
                let before = room.attendance;
                room.attendance.claim = Wait::Over;
                Notice::Presence(before)
            },
            "You may claim the win",
        ),
        (|_| Notice::Update(vec![Event::Joined { seat: Seat::Second }]), "Bob has joined"),
        (|_| Notice::Update(vec![Event::Chat { seat: Seat::Second, text: "Hi".into() }]), "Bob says: Hi"),
    ];
    for (change, words) in cases {
        for bell in [true, false] {
            let mut driver = Driver::playing();
            driver.app.preferences.bell = bell;
            assert_eq!(rings(driver.notice(change)), bell, "{words}");
            assert!(title(&driver.app).starts_with(words), "{}", title(&driver.app));
        }
    }
}

#[test]
fn news_leaves_the_title_at_the_next_key_and_ones_own_line_is_no_news() {
    let mut driver = Driver::playing();
    driver.hear(|_| vec![Event::Chat { seat: Seat::Second, text: "Hi".into() }]);
    driver.keys("j");
    assert!(!rings(driver.hear(|_| vec![Event::Chat { seat: Seat::First, text: "Hi".into() }])));
    assert_eq!(title(&driver.app), "Your turn - Odd Clusters");
}

#[test]
fn an_offer_is_in_view_while_a_line_of_chat_is_typed() {
    let mut driver = Driver::playing();
    driver.keys("thello");
    driver.notice(|room| offer(room, Seat::Second));
    driver.shows("Bob offers to end");
    driver.shows("Say: hello");
}

#[test]
fn an_offer_can_be_withdrawn_and_says_which_it_was_however_it_goes() {
    let (seat, what) = (Seat::Second, Proposal::Takeback);
    let mut driver = Driver::playing();
    driver.notice(|room| offer(room, Seat::First));
    driver.shows("Your offer to end is open. z withdraws it.");
    assert_eq!(actions(driver.keys("z")), [Action::Withdraw]);
    driver.hear(|_| vec![Event::Withdrawn { seat, what }]);
    driver.shows("Bob withdraws the request for a takeback.");
    driver.hear(|_| vec![Event::Declined { seat, what: Proposal::Rematch, why: None }]);
    driver.shows("Bob declines the offer of a rematch.");
    driver.hear(|room| {
        room.lapsed = std::mem::take(&mut room.state.offers);
        fixtures::place(&mut room.state, fixtures::square("a1"), &[])
    });
    driver.shows("Your offer to end has lapsed.");
}

#[test]
fn the_chat_scrolls_back_and_stays_there_while_more_is_said() {
    let line = |number: u64| ChatLine::new(number, Seat::Second, format!("line {number}."));
    let page = |driver: &mut Driver, key: KeyCode| {
        for _ in 0..20 {
            let message = interpret(event::Event::Key(key.into()), &driver.draw(BEST, (80, 24)).1);
            driver.send(message.unwrap());
        }
    };
    let mut driver = Driver::entering(&clusters(), |room| room.chat = (1..=30).map(line).collect());
    driver.lacks("line 1.");
    page(&mut driver, KeyCode::PageUp);
    driver.hear(|room| {
        room.chat.push(line(31));
        Vec::new()
    });
    driver.shows("line 1.");
    driver.shows("PgDn");
    page(&mut driver, KeyCode::PageDown);
    driver.shows("line 31.");
    assert_eq!(driver.game().chat_top, None);
}

#[test]
fn the_code_for_another_device_gives_way_to_a_confirmation_once_it_is_used() {
    let mut driver = gallery::chatting();
    driver.send(Message::Handoff(crate::client::Invitation { is_handoff: true, ..fixtures::invitation() }));
    driver.hear(|_| vec![Event::Redeemed { seat: Seat::Second }]);
    driver.shows("Move your seat");
    driver.hear(|_| vec![Event::Redeemed { seat: Seat::First }]);
    driver.shows("The other device has your seat now.");
    driver.lacks("Move your seat");
}
