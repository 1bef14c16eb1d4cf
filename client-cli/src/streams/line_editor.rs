//! Typing a line at a terminal that has no driver on this side to do it: the echo, and the keys that erase.

use std::collections::VecDeque;

use crossterm::event::{Event, KeyCode, KeyModifiers};
use textwrap::core::display_width;

/// A line as far as it has been typed.
#[derive(Default)]
pub(super) struct LineEditor {
    line: String,
    /// What is left of a paste, which may hold several lines.
    pasted: VecDeque<char>,
}

/// What a key did.
pub(super) enum Edit {
    /// This is to be written, for the terminal to show the line as it now is.
    Echo(String),
    /// The line is complete.
    Line(String),
    /// The input has ended, by Ctrl-D on an empty line.
    End,
}

impl LineEditor {
    const MAX_BYTES: usize = 4096;

    /// Applies an event. A paste is only kept, for [`Self::next_pasted`].
    pub(super) fn apply(&mut self, event: Event) -> Edit {
        match event {
            Event::Paste(text) => self.pasted.extend(text.chars()),
            Event::Key(key) if key.modifiers == KeyModifiers::CONTROL => match key.code {
                KeyCode::Char('d') if self.line.is_empty() => return Edit::End,
                KeyCode::Char('d' | 'j') => return self.insert('\n'),
                KeyCode::Char('h') => return self.erase_last(),
                KeyCode::Char('u') => return self.erase_from(0),
                KeyCode::Char('w') => return self.erase_from(self.line.trim_end().rfind(' ').map_or(0, |at| at + 1)),
                _ => {}
            },
            Event::Key(key) => match key.code {
                KeyCode::Enter => return self.insert('\n'),
                KeyCode::Tab => return self.insert(' '),
                KeyCode::Backspace => return self.erase_last(),
                KeyCode::Char(character) => return self.insert(character),
                _ => {}
            },
            _ => {}
        }
        Edit::Echo(String::new())
    }

    /// Types the next character of a paste, if one is left.
    pub(super) fn next_pasted(&mut self) -> Option<Edit> {
        self.pasted.pop_front().map(|character| self.insert(character))
    }

    /// Adds a character, if there is room for it. A line end completes the line.
    fn insert(&mut self, character: char) -> Edit {
        if character == '\n' {
            return Edit::Line(std::mem::take(&mut self.line));
        }
        if character.is_control() || self.line.len() >= Self::MAX_BYTES {
            return Edit::Echo(String::new());
        }
        self.line.push(character);
        Edit::Echo(character.into())
    }

    /// Erases the last character.
    fn erase_last(&mut self) -> Edit {
        self.erase_from(self.line.char_indices().next_back().map_or(0, |(at, _)| at))
    }

    /// Erases the line from this byte on.
    fn erase_from(&mut self, at: usize) -> Edit {
        Edit::Echo("\x08 \x08".repeat(display_width(&self.line.split_off(at))))
    }
}
