//! The study board, and the screens that lead to it: the list of a file's games, and setting up a position.

mod answers;
mod board;
mod game_list;
mod moving;
mod opening;
mod retry;
mod setup;

use crossterm::event::KeyCode;

pub(super) use self::answers::on_answer;
pub(super) use self::game_list::on_edit;
pub(super) use self::opening::{offer, paste};
use crate::tui::message::{Effect, Target};
use crate::tui::state::{App, Screen, StudyChoice};

/// Handles a key on one of these screens.
pub(super) fn press(app: &mut App, code: KeyCode) -> Vec<Effect> {
    match &app.screen {
        Screen::Study(study) if study.retry.is_some() => retry::press(app, code),
        Screen::Study(_) => board::press(app, code),
        Screen::Setup(_) => setup::press(app, code),
        _ => game_list::press(app, code),
    }
}

/// Moves the cursor or the selection to what the mouse is over. Returns whether one of these screens has such a thing.
pub(super) fn point(app: &mut App, target: Target) -> bool {
    match (&mut app.screen, target) {
        (Screen::Study(study), Target::Square(square)) => moving::point(study, square),
        (Screen::Setup(setup), Target::Square(square)) => setup.picker.point(square),
        (Screen::GameList(list), Target::Row(row)) if row < list.found.len() => list.selected = row,
        _ => return false,
    }
    true
}

/// Acts on a click on the study board.
pub(super) fn click(app: &mut App, target: Target) -> Vec<Effect> {
    app.status_message = None;
    let Screen::Study(study) = &mut app.screen else { return Vec::new() };
    match target {
        Target::Square(square) => {
            let is_recent = |&(_, at): &(_, _)| app.now < at + App::DOUBLE_PRESS;
            let last = study.last_click.replace((square, app.now)).filter(is_recent);
            if last.is_none_or(|(clicked, _)| clicked != square) {
                moving::point(study, square);
                return press(app, KeyCode::Enter);
            }
        }
        Target::Position(_) | Target::BestLine(_) if study.retry.is_some() => {
            app.status_message = Some(retry::how_to_leave().into());
        }
        Target::Position(node) => study.go(node),
        Target::BestLine(length) => {
            let line = study.visible_values().map(|values| values.best_line.iter().copied().take(length).collect());
            moving::play(study, line.unwrap_or_default());
        }
        _ => {}
    }
    Vec::new()
}

/// Does what one of the study board's own choices stands for.
pub(super) fn choose(app: &mut App, choice: StudyChoice) -> Vec<Effect> {
    match (choice, &mut app.screen) {
        (StudyChoice::Menu, _) => opening::show_menu(app),
        (StudyChoice::SetUp, _) => setup::open(app),
        (StudyChoice::ReturnFromGame, _) => return opening::return_from_game(app),
        (StudyChoice::Quit, _) => return super::navigation::quit(app),
        (StudyChoice::Leave, _) => return super::navigation::back(app),
        (StudyChoice::Retry(seats), Screen::Study(study)) => retry::start(study, &seats),
        (StudyChoice::Run(errand), Screen::Study(study)) => study.errand = Some(errand),
        (StudyChoice::Retry(_) | StudyChoice::Run(_), _) => {}
    }
    Vec::new()
}
