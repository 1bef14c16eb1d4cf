//! The keys that the study board and its neighbours offer. Those in the bottom line can also be clicked.

use crossterm::event::KeyCode::{Char, Enter, Esc, Tab};

use crate::tui::message::Node;
use crate::tui::state::{App, MenuKind, Screen, Study};
use crate::tui::view::canvas::Button;

/// The keys for the bottom line, the most useful first. `None` on any other screen, and under a dialog that takes text.
pub(crate) fn buttons(app: &App) -> Option<Vec<Button>> {
    let back = Button::new("Esc", "back", Esc);
    let quit = Button::new("q", "quit", Char('q'));
    let choose = Button::unclickable("↑↓", "choose");
    Some(match &app.screen {
        _ if app.dialog.is_some() => return None,
        Screen::Study(study) => of_board(study),
        Screen::Setup(_) => vec![Button::new("s", "study this position", Char('s')), back, quit],
        Screen::GameList(list) => {
            let escape = if list.search.value().is_empty() { back } else { Button::new("Esc", "show all", Esc) };
            vec![choose, Button::new("Enter", "open", Enter), escape]
        }
        Screen::List(menu) if matches!(menu.kind, MenuKind::Study | MenuKind::Tags) => {
            vec![choose, Button::new("Enter", "open", Enter), back, quit]
        }
        Screen::NewGame(form) if form.draft.is_from_position() => {
            vec![Button::new("Enter", "start", Enter), choose, Button::unclickable("←→", "change"), back, quit]
        }
        _ => return None,
    })
}

/// Every key of the study board, and what it does.
pub(crate) fn all() -> Vec<(&'static str, &'static str)> {
    vec![
        ("←→", "step; or the wheel. PgUp PgDn Home End jump"),
        ("↑↓", "choose a move, from the best down"),
        ("d3", "type a square; or hjkl, or the mouse"),
        ("Enter", "try that move, for either side"),
        ("Space", "try the best move"),
        ("Tab x", "go to the next variation, or delete from here"),
        ("Esc", "return to the game; from there, leave"),
        ("n r", "go to the next mistake, or retry them all"),
        ("p", "play from here: the computer, or a person"),
        ("s", "set up a position, starting from this one"),
        ("y", "copy the position, the transcript or a link"),
        ("o", "open something else; or just paste it"),
        ("i", "show the names, the result and the tags"),
        ("v", "hide or show the values. They are the mover's"),
        ("", "final lead in pieces; = or a line marks exact"),
        ("q", "quit"),
    ]
}

/// The keys that apply to the board as it stands.
fn of_board(study: &Study) -> Vec<Button> {
    let letter = |key: &'static str, what| Button::new(key, what, Char(key.chars().next().unwrap_or_default()));
    let in_variation = matches!(study.at, Node::Variation(_));
    let has_game = !study.moves.is_empty();
    let keys = match &study.retry {
        Some(retry) if retry.is_answered() => vec![Some(Button::new("Enter", "next", Enter))],
        Some(_) => vec![Some(Button::new("Tab", "show the answer", Tab)), Some(letter("n", "skip"))],
        None if study.is_live => vec![Some(Button::unclickable("←→", "step")), Some(letter("i", "tags"))],
        None => vec![
            in_variation.then(|| letter("x", "delete")),
            (study.tree.has_variations() && !in_variation).then(|| Button::new("Tab", "variation", Tab)),
            (has_game && !in_variation).then(|| letter("n", "mistake")),
            (has_game && !in_variation).then(|| letter("r", "retry")),
            study.shown.state.to_move.map(|_| letter("p", "play from here")),
            Some(letter("s", "set up")),
            Some(letter("y", "copy")),
            Some(letter("v", "values")),
            Some(letter("o", "open")),
            Some(letter("i", "tags")),
        ],
    };
    let escape = match (&study.retry, in_variation) {
        (Some(_), _) => "stop",
        (None, true) if has_game => "to the game",
        (None, true) => "to the start",
        (None, false) => "back",
    };
    keys.into_iter().flatten().chain([letter("?", "help"), Button::new("Esc", escape, Esc)]).collect()
}
