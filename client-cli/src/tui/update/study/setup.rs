//! The keys of the screen on which a position is set up.

use crossterm::event::KeyCode::{self, Backspace, Char, Delete, Down, Enter, Esc, Left, Right, Tab, Up};
use oddclusters_protocol::{Grid, Line, Seat};

use crate::client::Opening;
use crate::tui::message::Effect;
use crate::tui::state::{App, Choice, Screen, Setup};
use crate::tui::update::navigation::{self, back, choose, quit};

/// Opens the screen: with the study board's position if that is in view, and otherwise with the first game's start.
pub(super) fn open(app: &mut App) {
    let setup = match &app.screen {
        Screen::Study(study) => {
            let mut setup = Setup::new(study.description.clone());
            setup.load(&study.shown.state);
            setup
        }
        _ => Setup::new(app.games.first().cloned().unwrap_or_default()),
    };
    navigation::open(app, Screen::Setup(setup.into()));
}

/// Handles a key.
pub(super) fn press(app: &mut App, code: KeyCode) -> Vec<Effect> {
    let Screen::Setup(setup) = &mut app.screen else { return Vec::new() };
    let is_typing = !setup.picker.typed.is_empty();
    let cursor = setup.picker.cursor;
    match code {
        Up | Down | Left | Right => setup.picker.follow_arrow(code, &setup.description),
        Char(key) if setup.picker.press(key, &setup.description) => {}
        Backspace if is_typing => setup.picker.erase(&setup.description),
        Esc if is_typing => setup.picker.point(cursor),
        Enter | Char(' ' | 'x' | 'o' | '.') | Backspace | Delete => app.status_message = place(setup, code).err(),
        Char('t') => setup.to_move = setup.to_move.other(),
        Char('w') => {
            let (rows, columns) = setup.board.size();
            setup.board = Grid::new(rows, columns);
        }
        Char('r') => setup.loading = Some(Line::new(&setup.description.game)),
        Tab => {
            let later = app.games.iter().skip_while(|game| game.game != setup.description.game).nth(1);
            if let Some(next) = later.or(app.games.first()) {
                setup.switch_to(next.clone());
            }
        }
        Char('s') => {
            let line = setup.loading.clone().unwrap_or_else(|| setup.line());
            app.submitted = None;
            return choose(app, Choice::Do(Effect::Study(Opening::Line(line))));
        }
        Char('q') => return quit(app),
        Esc => return back(app),
        _ => {}
    }
    Vec::new()
}

/// Changes the square under the cursor: to the piece that a key names, or with Enter or Space to the next in turn. The
/// error says what is mistyped.
fn place(setup: &mut Setup, code: KeyCode) -> Result<(), String> {
    let Some(square) = setup.picker.confirm(&setup.description)? else { return Ok(()) };
    let owner = match (code, setup.board.owner(square)) {
        (Char('x'), _) | (Enter | Char(' '), None) => Some(Seat::First),
        (Char('o'), _) | (Enter | Char(' '), Some(Seat::First)) => Some(Seat::Second),
        _ => None,
    };
    setup.put(square, owner);
    Ok(())
}
