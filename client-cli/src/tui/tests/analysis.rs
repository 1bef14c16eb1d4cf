//! The computer's help on the screen: hints, and verdicts in the review.

use crossterm::event::KeyCode;
use oddclusters_protocol::{First, Grade, Level, Opponent, Seat, Verdict};

use super::driver::{Driver, actions};
use super::fixtures::{Saved, square};
use crate::client::RoomRequest;
use crate::session::{Action, Notice};
use crate::tui::message::{Effect, Message, OpenFor};

fn read(driver: &mut Driver) -> Vec<Effect> {
    driver.send(Message::SavedGames(Saved::listed(), OpenFor::Review))
}

/// A review on its analysis page. The second move was a mistake, and the last three are judged exactly.
pub(super) fn judged() -> Driver {
    let mut driver = Driver::new();
    assert!(matches!(read(&mut driver)[..], [Effect::Analyse(Some(_))]));
    let mut verdicts: Vec<_> = (1..)
        .zip([0.5, 3.0, 3.0, 9.0, -1.0, -1.0])
        .map(|(number, value)| Verdict::new(number, Seat::BOTH[1 - number as usize % 2], square("e5"), value))
        .collect();
    for (index, cost, grade) in [(1, 2.5, Grade::Mistake), (3, 6.0, Grade::Inaccuracy), (4, 10.0, Grade::Blunder)] {
        let costly = &mut verdicts[index];
        (costly.better, costly.cost, costly.grade) = (Some(square("h8")), cost, Some(grade));
    }
    for verdict in &mut verdicts[3..] {
        verdict.exact = true;
    }
    driver.send(Message::Verdicts(verdicts));
    driver.press(KeyCode::Tab);
    driver.keys("n");
    driver
}

#[test]
fn a_hint_puts_the_cursor_on_its_square() {
    let mut driver = Driver::playing();
    assert_eq!(actions(driver.press(KeyCode::Tab)), [Action::Hint]);
    driver.notice(|_| Notice::Hint(square("g2")));
    driver.shows("Hint: play g2.");
    assert_eq!(actions(driver.press(KeyCode::Enter)), [Action::Place(square("g2"))]);
}

#[test]
fn a_costly_move_is_found_with_one_key_and_can_be_played_again_against_the_computer() {
    let mut driver = judged();
    driver.shows("Next: 2. e5 cost 2.5; better h8 (mistake).");
    let [Effect::Enter(RoomRequest::Create(create, None))] = &driver.keys("p")[..] else {
        panic!("no room is created")
    };
    assert_eq!((create.at, create.opponent, create.first), (Some(1), Some(Opponent::Computer), Some(First::Opponent)));
    assert_ne!(create.level, Some(Level::Random));
}

#[test]
fn a_game_that_is_being_played_is_not_judged_and_leaving_a_review_stops_the_work() {
    assert!(matches!(read(&mut Driver::playing())[..], [Effect::Analyse(None)]));
    let mut driver = judged();
    assert!(matches!(driver.press(KeyCode::Esc)[..], [Effect::Analyse(None), ..]));
}

#[test]
fn a_lead_is_called_exact_only_where_it_is() {
    let mut driver = judged();
    driver.shows("Ada leads by about 0.5");
    driver.press(KeyCode::End);
    driver.shows("Bob leads by exactly 1");
}

#[test]
fn the_analysis_page_says_that_its_verdicts_have_yet_to_come() {
    let mut driver = Driver::new();
    read(&mut driver);
    driver.press(KeyCode::Tab);
    driver.shows("Analysing the game");
}
