//! What the keys of every screen have in common.

use crossterm::event::KeyCode;

/// Applies a key to a line of bounded length.
pub(super) fn edit(line: &mut String, code: KeyCode) {
    const MAX_BYTES: usize = 4096;
    match code {
        KeyCode::Char(character) if !character.is_control() && line.len() < MAX_BYTES => line.push(character),
        KeyCode::Backspace => _ = line.pop(),
        _ => {}
    }
}

/// A key with its letter in lower case, since commands ignore case.
pub(super) fn lowercased(code: KeyCode) -> KeyCode {
    if let KeyCode::Char(letter) = code { KeyCode::Char(letter.to_ascii_lowercase()) } else { code }
}
