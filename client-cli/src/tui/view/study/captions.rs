//! The study board's sentences: what the last move did, the verdict on it, a retry's questions, and whose turn it is.

use oddclusters_protocol::{Grid, Square};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::text::{analysis, squares, study};
use crate::tui::message::Node;
use crate::tui::state::{App, Attempt, Retry, Scene, Screen, SquarePicker, Study};
use crate::tui::view::canvas::{Canvas, typing};
use crate::tui::view::theme::Theme;

/// Draws the two lines under the board.
pub(super) fn draw(study: &Study, scene: &Scene, canvas: &mut Canvas<'_>, mut area: Rect) {
    let lines = match &study.retry {
        Some(retry) => retrying(study, retry, canvas.theme),
        None => [scene.captions[1].clone().into(), verdicts(study, canvas.theme)],
    };
    for line in lines {
        canvas.line(&mut area, line);
    }
}

/// The line above the keys, on the study board or while a position is set up: the square that is being chosen, and how.
pub(crate) fn status(app: &App, theme: Theme) -> Option<Line<'static>> {
    let (lead, picked, advice) = match &app.screen {
        Screen::Study(study) if !study.is_live => {
            let side = study::side(study.shown.state.to_move?, &study.description);
            let picked = study.is_pointing.then_some((&study.picker, &study.description));
            (format!("{side} to move{}", if study.is_pointing { ":" } else { "." }), picked, advice(study))
        }
        Screen::Setup(setup) => {
            let advice =
                format!("Use the arrows or the mouse, or type a square: {}.", squares::example(&setup.description));
            ("Square:".to_owned(), Some((&setup.picker, &setup.description)), advice)
        }
        _ => return None,
    };
    let picked = picked.map(|(SquarePicker { cursor, typed, .. }, game)| match typed.as_str() {
        "" => vec![game.name(*cursor).unwrap_or_default().bold(), " ".into()],
        typed => typing(&typed.into(), 12),
    });
    let lead = Span::styled(format!("{lead} "), theme.accent());
    Some([lead].into_iter().chain(picked.into_iter().flatten()).chain([" ".into(), advice.dim()]).collect())
}

/// What the player can do with the cursor as it stands.
fn advice(study: &Study) -> String {
    let cursor = study.picker.cursor;
    let state = &study.shown.state;
    let example = squares::example(&study.description);
    let values = study.visible_values().filter(|_| study.is_pointing);
    let value = values.and_then(|values| values.moves.iter().find(|it| it.square == cursor));
    let worth = value.zip(state.to_move).map(|(value, mover)| format!("Worth {}. ", analysis::value(value, mover)));
    let worth = worth.unwrap_or_default();
    match (&study.retry, state.options.get(cursor).filter(|_| study.is_pointing)) {
        (Some(retry), _) if retry.is_answered() => worth,
        (_, Some(Grid::LEGAL)) => format!("{worth}Enter plays it."),
        (_, Some(Grid::CLEARS)) => format!("{worth}Enter plays it, which clears its cluster."),
        (Some(_), _) => format!("↑↓ choose a move, or type a square: {example}."),
        (None, _) => format!("←→ step, ↑↓ choose a move, or type a square: {example}."),
    }
}

/// The verdict on the move that led here if it was a mistake, and on the game's next move if that is one.
fn verdicts(study: &Study, theme: Theme) -> Line<'static> {
    let Node::Game(moves) = study.at else {
        let point = study.tree.branch_point(study.at);
        let words = format!("This is a variation. Esc returns to the game, at move {point}.");
        return if study.moves.is_empty() { Line::default() } else { words.dim().into() };
    };
    let advice = |number| analysis::advice(study.verdict(Node::Game(number))?, &study.description);
    let last = advice(moves).map(|advice| Span::styled(format!("{advice}. "), theme.warning()));
    let next = advice(moves + 1).filter(|_| study.shows_values).map(|advice| format!("Next: {advice}.").into());
    last.into_iter().chain(next).collect()
}

/// The two lines of a retry: the mistake, and what has become of the player's attempt.
fn retrying(study: &Study, retry: &Retry, theme: Theme) -> [Line<'static>; 2] {
    let mistake = retry.mistake();
    let name = |square: Square| study.description.name(square).unwrap_or_default();
    let task = format!(
        "{} {}{} here, which cost {:.*}.",
        study.narrator().label(mistake.seat).does("played", "played"),
        name(mistake.square),
        analysis::mark(mistake),
        analysis::decimals(mistake),
        mistake.cost,
    );
    let better = mistake.better.map(name).unwrap_or_default();
    let again = |words: String| (format!("{words} Try again."), theme.warning());
    let (reply, style) = match retry.attempt {
        None => ("Find a better move.".to_owned(), Style::new().bold()),
        Some(Attempt::Unjudged(square)) => (format!("Judging {}…", name(square)), Style::new().dim()),
        Some(Attempt::Repeated) => again("That is the move of the game.".into()),
        Some(Attempt::Different(square)) => again(format!("{} is not the computer's move.", name(square))),
        Some(Attempt::NoBetter(square)) => again(format!("{} is no better.", name(square))),
        Some(Attempt::NotBest(square, lost)) => {
            again(format!("{} is better, but still gives away about {:.0}.", name(square), lost.ceil()))
        }
        Some(Attempt::Found(square)) if Some(square) == mistake.better => {
            (format!("Yes, {better} is the move."), theme.good().bold())
        }
        Some(Attempt::Found(square)) => {
            (format!("Yes, {} is about as good as the computer's {better}.", name(square)), theme.good().bold())
        }
        Some(Attempt::GaveUp) => (format!("The better move was {better}."), Style::new().bold()),
    };
    [task.into(), Line::styled(reply, style)]
}
