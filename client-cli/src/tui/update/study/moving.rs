//! Choosing a square on the study board, and trying moves.

use crossterm::event::KeyCode::{self, Backspace, Char, Down, Esc, Up};
use oddclusters_protocol::{Grid, Square};

use crate::tui::state::Study;

/// Shows the cursor on a square.
pub(super) fn point(study: &mut Study, square: Square) {
    study.picker.point(square);
    study.is_pointing = true;
}

/// Handles a key that moves the cursor, or that types a square or takes that back. Returns whether it was one.
pub(super) fn steer(study: &mut Study, code: KeyCode) -> bool {
    let is_typing = !study.picker.typed.is_empty();
    match code {
        Up | Down => walk(study, code == Down),
        Char(key) if study.picker.press(key, &study.description) => study.is_pointing = true,
        Backspace if is_typing => study.picker.erase(&study.description),
        Esc if is_typing => {
            study.picker.point(study.picker.cursor);
            study.is_pointing = false;
        }
        _ => return false,
    }
    true
}

/// Whether the side to move may play a square.
pub(super) fn is_legal(study: &Study, square: Square) -> bool {
    study.shown.state.options.get(square).is_some_and(|option| option != Grid::EMPTY)
}

/// Plays moves, after any that are pending. Those that the board knows are shown at once, and the rest wait for the
/// server, which also says why one is illegal.
pub(super) fn play(study: &mut Study, squares: Vec<Square>) {
    let mut pending = std::mem::take(&mut study.pending);
    pending.extend(squares);
    while let Some(&square) = pending.front() {
        let Some(known) = study.tree.children(study.at).find(|&child| study.tree.square(child) == Some(square)) else {
            break;
        };
        study.go(known);
        pending.pop_front();
    }
    study.pending = pending;
    study.is_pointing = false;
}

/// Moves the cursor to the next legal square, or the previous one: from the best to the worst where their values are in
/// view, and otherwise in reading order.
fn walk(study: &mut Study, is_forward: bool) {
    let (rows, columns) = study.shown.state.options.size();
    let all = (0..rows).flat_map(|row| (0..columns).map(move |column| Square::new(row, column)));
    let mut squares: Vec<_> = match study.visible_values() {
        Some(values) => values.moves.iter().map(|it| it.square).collect(),
        None => all.filter(|&square| is_legal(study, square)).collect(),
    };
    if !is_forward {
        squares.reverse();
    }
    let present = squares.iter().position(|&square| study.is_pointing && square == study.picker.cursor);
    if let Some(&next) = present.and_then(|at| squares.get(at + 1)).or(squares.first()) {
        point(study, next);
    }
}
