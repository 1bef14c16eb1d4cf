//! Turns the bytes that a terminal sends into keys, clicks and pastes. `vte` reads the control sequences and UTF-8.

use std::collections::VecDeque;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use vte::{Params, Parser, Perform};

/// A terminal's input, as far as it has come. Its memory is bounded, whatever it is fed.
#[derive(Default)]
pub(super) struct KeyDecoder {
    parser: Parser,
    /// Whether the last byte was Escape, which the parser has not been given.
    is_after_escape: bool,
    decoded: Decoded,
}

/// What the parser's findings add up to.
#[derive(Default)]
struct Decoded {
    events: VecDeque<Event>,
    /// The text of a paste that has begun.
    paste: Option<String>,
    /// Whether the last thing read was a carriage return, which a line feed then only completes.
    is_after_return: bool,
    awaited: Awaited,
}

/// What the next bytes are, where that is not for the parser to say.
#[derive(Default)]
enum Awaited {
    #[default]
    Anything,
    /// The letter that ends `ESC O`.
    KeyLetter,
    /// The rest of the three bytes that report the mouse in the oldest way.
    MouseBytes(Vec<u8>),
}

impl KeyDecoder {
    /// The most that is kept of one paste.
    pub(super) const MAX_PASTE_BYTES: usize = 64 << 10;

    /// Decodes some more of the input.
    pub(super) fn feed(&mut self, bytes: &[u8]) {
        const ESCAPE: u8 = 0x1b;
        for &byte in bytes {
            match (std::mem::take(&mut self.decoded.awaited), byte) {
                (Awaited::MouseBytes(report), _) => self.decoded.add_mouse_byte(report, byte),
                (_, ESCAPE) => {
                    self.end_escape();
                    self.is_after_escape = true;
                }
                (Awaited::KeyLetter, _) => self.decoded.push_key(key_of_letter(byte.into()), KeyModifiers::NONE),
                _ if self.is_after_escape => self.follow_escape(byte),
                _ => self.parser.advance(&mut self.decoded, &[byte]),
            }
        }
    }

    /// The oldest event that has been decoded.
    pub(super) fn pop(&mut self) -> Option<Event> {
        self.decoded.events.pop_front()
    }

    /// Whether the input ends in an Escape, which is that key unless more follows at once. In a paste, more will.
    pub(super) fn is_after_escape(&self) -> bool {
        self.is_after_escape && self.decoded.paste.is_none()
    }

    /// Takes an Escape at the end of the input for that key.
    pub(super) fn end_escape(&mut self) {
        if std::mem::take(&mut self.is_after_escape) {
            self.decoded.push_key(Some(KeyCode::Esc), KeyModifiers::NONE);
        }
    }

    /// Reads the byte after an Escape. The parser gets only control sequences, since any of the strings that it knows
    /// would swallow the keys that follow.
    fn follow_escape(&mut self, byte: u8) {
        match byte {
            b'[' => self.parser.advance(&mut self.decoded, b"\x1b["),
            b'O' => self.decoded.awaited = Awaited::KeyLetter,
            b'!'..=b'~' => self.decoded.push_key(Some(KeyCode::Char(byte.into())), KeyModifiers::ALT),
            _ => {
                self.end_escape();
                self.parser.advance(&mut self.decoded, &[byte]);
            }
        }
        self.is_after_escape = false;
    }
}

impl Decoded {
    /// Adds a key, if it is one that the client knows. A paste presses none.
    fn push_key(&mut self, code: Option<KeyCode>, modifiers: KeyModifiers) {
        if self.paste.is_none() {
            self.events.extend(code.map(|code| Event::Key(KeyEvent::new(code, modifiers))));
        }
    }

    /// Adds a character to the paste if one has begun, and otherwise presses its key.
    fn push_character(&mut self, character: char, code: KeyCode) {
        match &mut self.paste {
            Some(text) if text.len() <= KeyDecoder::MAX_PASTE_BYTES => text.push(character),
            _ if character.is_uppercase() => self.push_key(Some(code), KeyModifiers::SHIFT),
            _ => self.push_key(Some(code), KeyModifiers::NONE),
        }
    }

    /// Adds one byte to a report of the mouse in the oldest form, in which each is a number plus 32.
    fn add_mouse_byte(&mut self, mut report: Vec<u8>, byte: u8) {
        report.push(byte.saturating_sub(32));
        match report[..] {
            [button, column, row] => self.push_mouse(button.into(), column.into(), row.into()),
            _ => self.awaited = Awaited::MouseBytes(report),
        }
    }

    /// Adds a press of the left button, a turn of the wheel or a movement, at a place that is counted from 1.
    fn push_mouse(&mut self, button: u16, column: u16, row: u16) {
        const MODIFIER_BITS: u16 = 0b1_1100;
        let kind = match button & !MODIFIER_BITS {
            0 => MouseEventKind::Down(MouseButton::Left),
            35 => MouseEventKind::Moved,
            64 => MouseEventKind::ScrollUp,
            65 => MouseEventKind::ScrollDown,
            _ => return,
        };
        let [column, row] = [column, row].map(|at| at.saturating_sub(1));
        self.events.push_back(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
    }
}

impl Perform for Decoded {
    /// Takes a character that is no control, or Delete.
    fn print(&mut self, character: char) {
        self.is_after_return = false;
        match character {
            '\x7f' => self.push_key(Some(KeyCode::Backspace), KeyModifiers::NONE),
            char::REPLACEMENT_CHARACTER => {}
            _ => self.push_character(character, KeyCode::Char(character)),
        }
    }

    /// Takes a control character.
    fn execute(&mut self, byte: u8) {
        let is_after_return = std::mem::replace(&mut self.is_after_return, byte == b'\r');
        match byte {
            b'\n' if is_after_return => {}
            b'\r' | b'\n' => self.push_character('\n', KeyCode::Enter),
            b'\t' => self.push_character('\t', KeyCode::Tab),
            1..=26 => self.push_key(Some(KeyCode::Char((b'a' + byte - 1).into())), KeyModifiers::CONTROL),
            _ => {}
        }
    }

    /// Takes a control sequence: a special key, the mouse, or either end of a paste.
    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _: bool, action: char) {
        let numbers: Vec<u16> = params.iter().flatten().copied().collect();
        let modifiers = modifiers_of(numbers.get(1).copied().unwrap_or_default());
        match (intermediates, &numbers[..], action) {
            (b"", [201], '~') => self.events.extend(self.paste.take().map(Event::Paste)),
            _ if self.paste.is_some() => {}
            (b"", [200], '~') => self.paste = Some(String::new()),
            (b"<", &[button, column, row], 'M') => self.push_mouse(button, column, row),
            (b"", [] | [0], 'M') => self.awaited = Awaited::MouseBytes(Vec::new()),
            (b"", &[number, ..], '~') => self.push_key(key_of_number(number), modifiers),
            (b"", _, 'Z') => self.push_key(Some(KeyCode::BackTab), KeyModifiers::SHIFT),
            (b"", _, 'A'..='H') => self.push_key(key_of_letter(action), modifiers),
            _ => {}
        }
    }
}

/// The key whose sequence ends in this letter.
fn key_of_letter(letter: char) -> Option<KeyCode> {
    Some(match letter {
        'A' => KeyCode::Up,
        'B' => KeyCode::Down,
        'C' => KeyCode::Right,
        'D' => KeyCode::Left,
        'F' => KeyCode::End,
        'H' => KeyCode::Home,
        'M' => KeyCode::Enter,
        'P' => KeyCode::F(1),
        _ => return None,
    })
}

/// The key whose sequence is this number and `~`.
fn key_of_number(number: u16) -> Option<KeyCode> {
    Some(match number {
        1 | 7 => KeyCode::Home,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        11 => KeyCode::F(1),
        _ => return None,
    })
}

/// The modifiers that a sequence gives as one more than the sum of their bits.
fn modifiers_of(number: u16) -> KeyModifiers {
    let bits = [(1, KeyModifiers::SHIFT), (2, KeyModifiers::ALT), (4, KeyModifiers::CONTROL)];
    bits.into_iter().filter(|(bit, _)| number.saturating_sub(1) & bit != 0).map(|(_, modifier)| modifier).collect()
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn decoded(bytes: &[u8]) -> Vec<Event> {
        let mut decoder = KeyDecoder::default();
        decoder.feed(bytes);
        decoder.end_escape();
        std::iter::from_fn(|| decoder.pop()).collect()
    }

    fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
        Event::Key(KeyEvent::new(code, modifiers))
    }

    #[test]
    fn keys_are_read_as_xterm_and_putty_send_them() {
        use KeyCode::{Backspace, Char, End, Enter, Esc, Home, Left, PageUp, Up};
        let plain = [Up, Up, Home, End, PageUp, Char('é'), Enter, Backspace, Esc, Esc, Enter, Esc];
        let typed = "\x1b[A\x1bOA\x1b[1~\x1b[F\x1b[5~é\r\n\x7f\x1b\x1b\r\x1b";
        assert_eq!(decoded(typed.as_bytes()), plain.map(|code| key(code, KeyModifiers::NONE)));
        let held = [
            key(Left, KeyModifiers::CONTROL),
            key(Char('u'), KeyModifiers::CONTROL),
            key(Char(']'), KeyModifiers::ALT),
        ];
        assert_eq!(decoded(b"\x1b[1;5D\x15\x1b]"), held);
    }

    #[test]
    fn a_click_is_read_in_both_forms_and_its_release_is_not() {
        let kind = MouseEventKind::Down(MouseButton::Left);
        let click = Event::Mouse(MouseEvent { kind, column: 99, row: 4, modifiers: KeyModifiers::NONE });
        assert_eq!(decoded(b"\x1b[<0;100;5M\x1b[<0;100;5m\x1b[M \x84%\x1b[M#\x84%"), [click.clone(), click]);
    }

    #[test]
    fn a_paste_is_text_and_presses_no_key() {
        assert_eq!(decoded(b"\x1b[200~q\r\n\x1b[Ad4\x1b[201~"), [Event::Paste("q\nd4".into())]);
    }

    #[test]
    fn any_bytes_leave_it_bounded_and_able_to_go_on() {
        let pieces: [&[u8]; 12] =
            [b"\x1b", b"[", b"]", b"O", b"<", b"M", b";", b"0", b"65535", b"~", b"\x1b[200~", b"\xe7\x95"];
        let mut random = StdRng::seed_from_u64(1);
        for _ in 0..20_000 {
            let mut bytes = Vec::new();
            for _ in 0..random.random_range(0..24) {
                let any = [random.random()];
                bytes.extend(pieces.get(random.random_range(0..16)).copied().unwrap_or(&any[..]));
            }
            bytes.extend(b"   \x1b[201~x");
            assert_eq!(decoded(&bytes).pop(), Some(key(KeyCode::Char('x'), KeyModifiers::NONE)), "{bytes:?}");
        }
        let flood = [&b"\x1b[200~"[..], &[b'a'; 1 << 17], b"\x1b[201~"].concat();
        assert!(matches!(&decoded(&flood)[..], [Event::Paste(text)] if text.len() == KeyDecoder::MAX_PASTE_BYTES + 1));
    }
}
