//! What the keys of every screen have in common.

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

/// Applies a key to a line of bounded length, with a shell's keys for moving and deleting. Returns whether it was a key
/// that edits.
pub(super) fn edit(line: &mut Input, key: KeyEvent) -> bool {
    const MAX_BYTES: usize = 4096;
    match to_input_request(&Event::Key(key)) {
        None => return false,
        Some(InputRequest::InsertChar(character)) if character.is_control() => {}
        Some(InputRequest::InsertChar(_) | InputRequest::Yank) if line.value().len() >= MAX_BYTES => {}
        Some(request) => _ = line.handle(request),
    }
    true
}

/// A key with its letter in lower case, since commands ignore case.
pub(super) fn lowercased(code: KeyCode) -> KeyCode {
    if let KeyCode::Char(letter) = code { KeyCode::Char(letter.to_ascii_lowercase()) } else { code }
}
