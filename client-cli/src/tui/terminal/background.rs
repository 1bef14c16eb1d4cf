//! Picks the terminal's report of its background colour out of the keys among which it arrives.
//!
//! A library that reads the report itself also swallows whatever is typed meanwhile, and lets a late one through.

use crossterm::event::{Event, KeyCode, KeyModifiers};

/// The report, `ESC ] 11;rgb:ffff/ffff/ffff` and a terminator, as far as it has come.
#[derive(Default)]
pub(super) struct BackgroundReply(Option<String>);

/// Whether a terminal event was part of the background report.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum ReplyProgress {
    /// Not part of the report: the player's own input.
    Other,
    /// A piece of the report.
    Part,
    /// The end of the report.
    Whole { is_light: bool },
}

impl BackgroundReply {
    /// What asks for the report.
    pub(super) const QUESTION: &str = "\x1b]11;?\x1b\\";

    /// Feeds one terminal event to the parser, and says whether it belonged to the report.
    pub(super) fn feed(&mut self, event: &Event) -> ReplyProgress {
        const START: &str = "11;rgb";
        let Event::Key(key) = event else { return ReplyProgress::Other };
        match (self.0.take(), key.code, key.modifiers - KeyModifiers::SHIFT) {
            (_, KeyCode::Char(']'), KeyModifiers::ALT) => self.0 = Some(String::new()),
            (Some(text), KeyCode::Char('\\'), KeyModifiers::ALT)
            | (Some(text), KeyCode::Char('g'), KeyModifiers::CONTROL) => {
                return is_light(&text).map_or(ReplyProgress::Part, |is_light| ReplyProgress::Whole { is_light });
            }
            (Some(text), KeyCode::Char(next), KeyModifiers::NONE) => match START.chars().nth(text.len()) {
                Some(due) if due != next => return ReplyProgress::Other,
                None if !next.is_ascii_hexdigit() && !":/".contains(next) => return ReplyProgress::Other,
                _ => self.0 = Some(format!("{text}{next}")),
            },
            _ => return ReplyProgress::Other,
        }
        ReplyProgress::Part
    }
}

/// Whether the colour in a report is nearer to white than to black.
fn is_light(report: &str) -> Option<bool> {
    let mut channels = report.split_once(':')?.1.split('/').map(|digits| {
        let full = 16_f32.powi(digits.len() as i32) - 1.0;
        u16::from_str_radix(digits, 16).ok().map(|value| f32::from(value) / full)
    });
    let luma: Option<f32> = [0.299, 0.587, 0.114].into_iter().map(|weight| Some(weight * channels.next()??)).sum();
    Some(luma? > 0.5)
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEvent;

    use super::*;

    /// What each key is heard as. Brackets and backslashes come with Alt, as they do after an escape.
    fn heard(keys: &str) -> Vec<ReplyProgress> {
        let mut reply = BackgroundReply::default();
        let modifiers = |key| if "]\\".contains(key) { KeyModifiers::ALT } else { KeyModifiers::NONE };
        keys.chars().map(|key| reply.feed(&Event::Key(KeyEvent::new(KeyCode::Char(key), modifiers(key))))).collect()
    }

    #[test]
    fn a_report_tells_light_from_dark_at_any_precision() {
        for (colour, is_light) in [("rgb:fdfd/f6f6/e3e3", true), ("rgb:00/2b/36", false), ("rgba:f/f/f/0", true)] {
            assert_eq!(heard(&format!("]11;{colour}\\")).pop(), Some(ReplyProgress::Whole { is_light }), "{colour}");
        }
    }

    #[test]
    fn keys_around_a_report_are_the_players() {
        let others = |keys| heard(keys).into_iter().filter(|heard| *heard == ReplyProgress::Other).count();
        assert_eq!([others("d]11;rgb:0/0/0\\4"), others("]d4"), others("]11;rgb:\\d4")], [2, 2, 2]);
    }
}
