//! The ways of reading one line of input. Each gives `None` at the end of the input.

use std::io::{BufRead, Read};

/// One line of bounded length, with its line end.
struct Line {
    text: String,
    /// Whether the line was too long, so that its rest has been skipped.
    is_cut: bool,
}

impl Line {
    const MAX_BYTES: u64 = 8192;

    /// Reads up to the next line end.
    fn read(input: &mut impl BufRead) -> Option<Self> {
        let mut bytes = Vec::new();
        let length = input.take(Self::MAX_BYTES).read_until(b'\n', &mut bytes).ok().filter(|&length| length > 0)?;
        let is_cut = length as u64 == Self::MAX_BYTES && bytes.last() != Some(&b'\n');
        if is_cut {
            input.skip_until(b'\n').ok()?;
        }
        Some(Self { text: String::from_utf8_lossy(&bytes).into_owned(), is_cut })
    }
}

/// Reads one trimmed line. One over 8 KiB is skipped, and returned as a placeholder that matches no command.
pub(super) fn read_line(input: &mut impl BufRead) -> Option<String> {
    let Line { text, is_cut } = Line::read(input)?;
    if is_cut {
        return Some(format!("(over {} bytes)", Line::MAX_BYTES));
    }
    Some(text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').replace('\t', " "))
}

/// Reads one line with its spaces. One over 8 KiB is cut there, and is still too long for a password.
pub(super) fn read_verbatim(input: &mut impl BufRead) -> Option<String> {
    Some(Line::read(input)?.text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']).to_owned())
}

/// Reads keys up to Enter from a terminal in raw mode. Backspace and Ctrl-U erase, and Ctrl-C and Ctrl-D end the input.
pub(super) fn read_hidden(input: &mut impl BufRead) -> Option<String> {
    const CTRL_C: u8 = 0x03;
    const CTRL_D: u8 = 0x04;
    const CTRL_H: u8 = 0x08;
    const CTRL_U: u8 = 0x15;
    const DELETE: u8 = 0x7f;
    let mut typed = Vec::new();
    for key in input.bytes() {
        match key.ok()? {
            b'\r' | b'\n' => return Some(String::from_utf8_lossy(&typed).into_owned()),
            CTRL_C | CTRL_D => return None,
            CTRL_U => typed.clear(),
            CTRL_H | DELETE => {
                let is_continuation = |byte: u8| byte & 0xc0 == 0x80;
                while typed.pop().is_some_and(is_continuation) {}
            }
            byte => typed.push(byte),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_keeps_its_spaces_and_loses_what_was_erased() {
        assert_eq!(read_verbatim(&mut &b" two words \r\nnext"[..]).as_deref(), Some(" two words "));
        assert_eq!(read_hidden(&mut "oops\x15 café\x7fe \r".as_bytes()).as_deref(), Some(" cafe "));
        assert_eq!(read_hidden(&mut &b"half\x03\r"[..]), None);
    }
}
