//! How moves play out on the board.

use oddclusters_protocol::{Event, Grid, Seat};

use super::driver::{Driver, actions};
use super::fixtures::{self, square};
use crate::session::Action;
use crate::tui::message::{Message, Target};
use crate::tui::state::Mark;

/// Ada has just cleared a pair, with animations on or off.
fn cleared(animations: bool) -> Driver {
    let mut driver = Driver::playing();
    driver.app.preferences.animations = animations;
    driver.moved("a1", &[]);
    driver.moved("h8", &[]);
    driver.wait(2000);
    driver.moved("b1", &["a1", "b1"]);
    driver
}

/// Who is drawn on each of Ada's pair, and on the square of Bob's reply.
fn drawn(driver: &Driver) -> [Option<Seat>; 3] {
    ["a1", "b1", "f6"].map(|name| driver.game().animation.scene().board.owner(square(name)))
}

#[test]
fn an_even_cluster_is_shown_and_announced_and_then_goes() {
    let mut driver = cleared(true);
    driver.wait(500);
    assert_eq!(drawn(&driver), [Some(Seat::First), Some(Seat::First), None]);
    let scene = driver.game().animation.scene();
    assert_eq!((&scene.marks[1][..], scene.score), (&["a1", "b1"].map(|it| (square(it), Mark::Clearing))[..], [2, 1]));
    driver.shows("even cluster of 2");
    driver.app.now = driver.app.next_change().unwrap();
    driver.wait(0);
    assert_eq!((drawn(&driver), driver.app.next_change()), ([None; 3], None));
    driver.shows("even cluster of 2");
}

#[test]
fn an_instant_reply_waits_for_the_move_before_it() {
    let mut driver = cleared(true);
    driver.moved("f6", &[]);
    let mut pictures = vec![drawn(&driver)];
    while let Some(next) = driver.app.next_change() {
        driver.app.now = next;
        driver.wait(0);
        pictures.push(drawn(&driver));
    }
    assert_eq!(pictures, [[Some(Seat::First), Some(Seat::First), None], [None; 3], [None, None, Some(Seat::Second)]]);
    driver.shows("even cluster of 2");
    driver.shows("Bob plays f6");
}

#[test]
fn a_move_during_an_animation_is_played_and_the_even_cluster_is_still_shown_first() {
    let keys = |driver: &mut Driver| driver.keys("c3\n");
    let click = |driver: &mut Driver| driver.send(Message::Click(Target::Square(square("c3"))));
    for choose in [keys, click] {
        let mut driver = cleared(true);
        driver.moved("f6", &[]);
        assert_eq!(actions(choose(&mut driver)), [Action::Place(square("c3"))]);
        driver.wait(300);
        assert_eq!(drawn(&driver), [Some(Seat::First), Some(Seat::First), None]);
        driver.shows("even cluster of 2");
        driver.wait(100);
        assert_eq!((drawn(&driver), driver.app.next_change()), ([None, None, Some(Seat::Second)], None));
    }
}

#[test]
fn with_animations_off_both_moves_are_told_at_once() {
    let mut driver = cleared(false);
    driver.moved("f6", &[]);
    assert_eq!((drawn(&driver), driver.app.next_change()), ([None, None, Some(Seat::Second)], None));
    driver.shows("even cluster of 2");
}

#[test]
fn a_flipped_stone_turns_from_one_colour_to_the_other() {
    let mut driver = Driver::entering(&fixtures::games()[2], |room| room.state.board.set(square("a1"), b'o'));
    driver.hear(|room| {
        room.state.board.set(square("a1"), Grid::PIECES[0]);
        let flipped = Event::Flipped { seat: Seat::First, squares: vec![square("a1")] };
        [fixtures::place(&mut room.state, square("b1"), &[]), vec![flipped]].concat()
    });
    assert_eq!(drawn(&driver)[0], Some(Seat::Second));
    driver.wait(1000);
    assert_eq!(drawn(&driver)[0], Some(Seat::First));
    assert_eq!(driver.game().animation.scene().marks[1], [(square("a1"), Mark::Flipped)]);
}

#[test]
fn a_picture_that_jumps_ahead_of_a_fast_game_still_counts_what_it_shows() {
    let mut driver = Driver::playing();
    for _ in 0..20 {
        for (name, cleared) in [("a1", &[][..]), ("h8", &[]), ("b1", &["a1", "b1"]), ("g8", &["g8", "h8"])] {
            driver.moved(name, cleared);
            let scene = driver.game().animation.scene();
            let count = |mark| scene.board.rows().flat_map(str::bytes).filter(|&it| it == mark).count() as u16;
            assert_eq!(scene.score, Grid::PIECES.map(count));
        }
    }
    driver.wait(12_000);
    assert_eq!(driver.app.next_change(), None);
}
