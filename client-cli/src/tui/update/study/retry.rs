//! The keys of the study board while mistakes are being retried.

use crossterm::event::KeyCode::{self, Char, Enter, Esc, Right, Tab};
use oddclusters_protocol::{Seat, Square};

use super::moving;
use crate::tui::message::{Effect, Node};
use crate::tui::state::{App, Attempt, Dialog, Retry, Screen, Study};
use crate::tui::update::navigation::{ask, quit};

/// Goes to the first mistake that these seats made, if they made any.
pub(super) fn start(study: &mut Study, seats: &[Seat]) {
    show(study, Retry { mistakes: study.mistakes(seats), index: 0, attempt: None, found: 0 });
}

/// What to tell a player who tries to go elsewhere during a retry.
pub(super) fn how_to_leave() -> &'static str {
    "You are retrying mistakes. Esc stops that, and frees the board."
}

/// Handles a key.
pub(super) fn press(app: &mut App, code: KeyCode) -> Vec<Effect> {
    let Screen::Study(study) = &mut app.screen else { return Vec::new() };
    if moving::steer(study, code) {
        return Vec::new();
    }
    let Some(retry) = &mut study.retry else { return Vec::new() };
    app.status_message = match code {
        Char('q') => return quit(app),
        Char('?') => return ask(app, Dialog::Keys),
        Esc => {
            study.retry = None;
            None
        }
        Char('n') => go_on(study),
        Enter | Char(' ') | Right | Tab if retry.is_answered() => go_on(study),
        Tab => {
            retry.attempt = Some(Attempt::GaveUp);
            None
        }
        Enter | Char(' ') if study.is_pointing => attempt(study).err(),
        Enter | Char(' ') => Some("Choose a square first: type it, click it, or use ↑ and ↓.".into()),
        _ => Some(how_to_leave().into()),
    };
    Vec::new()
}

/// Judges the move that was waiting for the position's values, if there is one.
pub(super) fn judge_again(study: &mut Study) {
    if let Some(Retry { attempt: Some(Attempt::Unjudged(square)), .. }) = study.retry {
        judge(study, square);
    }
}

/// Offers the square under the cursor as the better move. The error says why it cannot be played.
fn attempt(study: &mut Study) -> Result<(), String> {
    let Some(square) = study.picker.confirm(&study.description)? else { return Ok(()) };
    if !moving::is_legal(study, square) {
        let name = study.description.name(square).unwrap_or_default();
        return Err(format!("{name} cannot be played here. Choose a marked square."));
    }
    judge(study, square);
    Ok(())
}

/// Judges a legal move by the values that have come so far.
fn judge(study: &mut Study, square: Square) {
    let are_final = study.next_effort().is_none();
    if let Some(retry) = &mut study.retry {
        retry.judge(square, study.values.get(&study.at), are_final);
    }
}

/// Goes to the next mistake. After the last, it ends the retry, and returns the sentence that sums it up.
fn go_on(study: &mut Study) -> Option<String> {
    let retry = study.retry.take()?;
    let summary =
        format!("That was the last. You found a better move for {} of {}.", retry.found, retry.mistakes.len());
    show(study, Retry { index: retry.index + 1, attempt: None, ..retry });
    study.retry.is_none().then_some(summary)
}

/// Puts the position before a retry's present mistake on the board. If it has no such mistake, nothing is retried.
fn show(study: &mut Study, retry: Retry) {
    if let Some(mistake) = retry.mistakes.get(retry.index) {
        study.go(Node::Game(mistake.number.saturating_sub(1)));
        study.retry = Some(retry);
    }
}
