//! Values and verdicts: what is asked for, how it fills in, and what is said where there is none.

use crossterm::event::KeyCode::{Down, End, Esc, Left, Right};

use super::server::{self, judged, opened};
use crate::client::{Answer, Question};
use crate::tui::message::{Message, Node};
use crate::tui::tests::driver::{BEST, Driver, text};
use crate::tui::tests::fixtures::{self, clusters};

/// Answers as a server that has a room's verdicts, and no study routes.
pub(super) fn as_old_server(question: &Question) -> Answer {
    match question {
        Question::Verdicts(game) => Answer::Verdicts(server::verdicts(&game.saved.line().moves)),
        _ => Answer::Failed("That needs a newer server than games.example.".into()),
    }
}

/// A board before the game's first mistake, on such a server.
pub(super) fn on_old_server() -> Driver {
    let mut driver = opened(&fixtures::games()[2]);
    driver.settle_with(as_old_server);
    driver.keys("n");
    driver.settle_with(as_old_server);
    driver
}

/// The number of moves and the effort of each request for values that is open.
fn wanted(driver: &Driver) -> Vec<(usize, u8)> {
    let of_values = |it| if let Question::Values(line, effort) = it { Some((line.moves.len(), effort)) } else { None };
    driver.questions().into_iter().filter_map(of_values).collect()
}

#[test]
fn stepping_waits_for_nothing_and_only_the_position_shown_is_asked_about() {
    let mut driver = opened(&clusters());
    let first = driver.questions().remove(0);
    assert!(driver.press(Right).is_empty() && driver.press(Right).is_empty());
    driver.shows("Bob plays h8.");
    assert_eq!(wanted(&driver), [(2, 0)]);
    let Question::Values(line, _) = &first else { panic!("{first:?}") };
    let late = Answer::Values(server::values(line, 0));
    driver.send(Message::Answer(first, late));
    driver.lacks("Best line");
    driver.press(Esc);
    assert!(driver.app.study_questions().is_none());
}

#[test]
fn values_fill_in_effort_by_effort_and_are_not_asked_for_twice() {
    let mut driver = opened(&clusters());
    for (effort, next) in [(0, &[(0, 1)][..]), (1, &[])] {
        let question = driver.questions().remove(0);
        let Question::Values(line, _) = &question else { panic!("{question:?}") };
        let answer = Answer::Values(server::values(line, effort));
        driver.send(Message::Answer(question, answer));
        driver.shows("Ada leads by about 2.0");
        assert_eq!(wanted(&driver), next);
    }
    driver.press(Right);
    driver.press(Left);
    assert_eq!(wanted(&driver), []);
}

#[test]
fn a_value_is_the_movers_and_is_called_exact_only_where_it_is() {
    let driver = judged(&clusters()).pressing(&[Right]);
    driver.shows("Bob leads by about 2.0");
    driver.shows("a2 +2.0");
    driver.lacks("=");
    let driver = driver.pressing(&[End]);
    driver.shows("Ada leads by exactly 2");
    driver.shows("=-12");
}

#[test]
fn every_value_stands_on_its_own_square_on_every_board_at_every_scale() {
    for game in &fixtures::games() {
        let driver = judged(game);
        for size in [(80, 24), (100, 30), (160, 50)] {
            let (frame, targets) = driver.draw(BEST, size);
            let on_square = |name| {
                let target = Some(crate::tui::message::Target::Square(fixtures::square(name)));
                let cells =
                    frame.area.positions().filter(|at| at.x < size.0 * 3 / 8 + 8 && targets.at(at.x, at.y) == target);
                cells.map(|at| frame[at].symbol()).collect::<String>()
            };
            for (name, figure) in [("a2", "+2"), ("c2", "-1"), ("d2", "-12")] {
                assert!(on_square(name).contains(figure), "{name} in\n{}", text(&frame));
            }
        }
    }
}

#[test]
fn hidden_values_are_not_asked_for() {
    let mut driver = judged(&clusters()).asking("v");
    driver.lacks("+2");
    driver.press(Right);
    assert_eq!(wanted(&driver), []);
    driver.lacks("was better");
}

#[test]
fn the_graph_the_moves_and_the_buttons_take_clicks() {
    let mut driver = judged(&clusters());
    for (words, moves) in [("d4??", 5), ("|‹", 0), ("─6", 6), ("‹       ›", 5), ("n mistake", 1)] {
        driver.click_on(words);
        assert_eq!(driver.study().at, Node::Game(moves), "{words}");
    }
}

#[test]
fn without_study_routes_the_verdicts_are_there_and_the_rest_says_why_it_is_not() {
    let mut driver = on_old_server();
    driver.shows("Next: 2. h8 cost 6.0; better a2 (mistake).");
    driver.shows("newer server");
    driver.press(Down);
    driver.keys("\n");
    driver.settle_with(as_old_server);
    assert_eq!(driver.study().at, Node::Game(1));
    assert!(driver.app.status_message.as_ref().unwrap().contains("newer server"));
}

#[test]
fn verdicts_that_failed_say_why_and_are_asked_for_again() {
    let mut driver = opened(&clusters());
    driver.settle_with(|_| Answer::Failed("The computer is too busy.".into()));
    driver.shows("Who had more pieces");
    driver.keys("n");
    assert_eq!(driver.app.status_message.as_deref(), Some("The computer is too busy."));
    driver.asking("").asking("n").shows("Next: 2. h8");
}
