//! What every screen draws with.

use std::ops::Range;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use tui_input::Input;

use super::geometry::Geometry;
use super::theme::Theme;
use crate::text::table;
use crate::tui::message::Target;

/// Where the last frame put the things that the mouse can point at.
#[derive(Default)]
pub(crate) struct Targets {
    pub(super) board: Option<Geometry>,
    pub(super) rows: Vec<(Rect, usize)>,
    /// Whatever else can be clicked.
    pub(super) spots: Vec<(Rect, Target)>,
    pub(crate) chat: Option<ChatWindow>,
    /// Whether the wheel steps through a game, and does not move a selection.
    pub(crate) wheel_steps: bool,
}

/// A key and what it does, for a line in which a click on it presses it.
#[derive(Clone, Copy)]
pub(crate) struct Button {
    pub(super) hint: (&'static str, &'static str),
    pub(super) code: Option<KeyCode>,
}

impl Button {
    /// The button for a key, which is shown under this name.
    pub(super) fn new(name: &'static str, what: &'static str, code: KeyCode) -> Self {
        Self { hint: (name, what), code: Some(code) }
    }

    /// A hint that names several keys, so that a click on it would mean nothing.
    pub(super) fn unclickable(names: &'static str, what: &'static str) -> Self {
        Self { hint: (names, what), code: None }
    }
}

/// The part of the chat that the last frame showed. Rows count from the chat's start, as it wraps there.
#[derive(Clone, Copy)]
pub(crate) struct ChatWindow {
    pub(crate) area: Rect,
    /// The first row in view.
    pub(crate) top: usize,
    /// The first row in view when the latest line is.
    pub(crate) last_top: usize,
}

impl Targets {
    /// What lies under a character.
    pub(crate) fn at(&self, x: u16, y: u16) -> Option<Target> {
        let at = Position::new(x, y);
        let row = || self.rows.iter().find(|(area, _)| area.contains(at)).map(|&(_, row)| Target::Row(row));
        let spot = self.spots.iter().find(|(area, _)| area.contains(at)).map(|&(_, target)| target);
        spot.or_else(|| self.board?.square_at(at).map(Target::Square)).or_else(row)
    }
}

/// A frame being drawn.
pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) theme: Theme,
    pub(super) targets: Targets,
}

impl Canvas<'_> {
    /// Draws a line at the top of an area, and takes that row off the area. With no row left it does nothing.
    pub(super) fn line<'a>(&mut self, area: &mut Rect, line: impl Into<Line<'a>>) {
        self.split_line(area, line, Line::default());
    }

    /// Like [`Self::line`], with a second part aligned right. The left part is cut short if both do not fit.
    pub(super) fn split_line<'a>(&mut self, area: &mut Rect, left: impl Into<Line<'a>>, right: impl Into<Line<'a>>) {
        let row = take(area, 1);
        let left = left.into();
        let right = right.into();
        let reserved = if right.width() > 0 { right.width() as u16 + 1 } else { 0 };
        let room = Rect { width: row.width.saturating_sub(reserved), ..row };
        let is_cut = left.width() > usize::from(room.width) && !room.is_empty();
        left.render(Rect { width: room.width - u16::from(is_cut), ..room }, self.buffer);
        if is_cut {
            Span::raw("…").render(Rect::new(room.right() - 1, room.y, 1, 1), self.buffer);
        }
        right.right_aligned().render(row, self.buffer);
    }

    /// Draws a span at the left of a row and takes its columns off the row, if it fits. The mouse can point at it if it
    /// has a target. Returns whether it fitted.
    pub(super) fn spot(&mut self, row: &mut Rect, span: Span<'_>, target: Option<Target>) -> bool {
        let Some(width) = u16::try_from(span.width()).ok().filter(|&width| width <= row.width) else { return false };
        let area = Rect { width, ..*row };
        span.render(area, self.buffer);
        self.targets.spots.extend(target.map(|target| (area, target)));
        row.x += width;
        row.width -= width;
        true
    }

    /// Lets the mouse press the keys of a line from [`Self::keys`] that lies in `row`. `codes` has the code of each key
    /// that was given to that, whether it fitted or not.
    pub(super) fn allow_clicks(&mut self, row: Rect, keys: &Line<'_>, codes: &[Option<KeyCode>]) {
        let mut codes = codes.to_vec();
        while codes.len() > (keys.spans.len() / 3).max(2) {
            codes.remove(codes.len() - 3);
        }
        let mut x = row.x;
        for (spans, code) in keys.spans.chunks_exact(3).zip(codes) {
            let [gap, name, what] = [0, 1, 2].map(|index| spans[index].width() as u16);
            let area = Rect { x: x + gap, width: name + what, ..row };
            self.targets.spots.extend(code.map(|code| (area.intersection(row), Target::Key(code))));
            x = area.right();
        }
    }

    /// Draws wrapped text at the top of an area, and takes its rows off the area.
    pub(super) fn text(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width) {
            self.line(area, Line::styled(line, style));
        }
    }

    /// Draws a heading with a rule after it.
    pub(super) fn heading(&mut self, area: &mut Rect, heading: &str) {
        let rule = "─".repeat(usize::from(area.width).saturating_sub(heading.chars().count() + 1));
        self.line(area, Line::from(format!("{heading} {rule}")).dim());
    }

    /// Draws a centred row of tabs, with one picked out.
    pub(super) fn tabs<'a>(&mut self, area: &mut Rect, titles: impl IntoIterator<Item = &'a str>, chosen: usize) {
        let tabs = titles.into_iter().enumerate().map(|(index, title)| {
            let style = if index == chosen { self.theme.accent().reversed() } else { Style::new().dim() };
            Span::styled(format!(" {title} "), style)
        });
        let tabs = tabs.collect::<Line<'_>>().centered();
        self.line(area, tabs);
    }

    /// Draws a table under its headings, in the middle of an area and scrolled so that the selected row is in view.
    pub(super) fn table(&mut self, area: Rect, headings: Vec<String>, rows: Vec<Vec<String>>, selected: usize) {
        let lines = table(&[headings].into_iter().chain(rows).collect::<Vec<_>>());
        let widest = lines.iter().map(|line| Span::raw(line).width()).max().unwrap_or(0);
        let mut area = centred(area, widest.min(200) as u16 + 2, area.height);
        self.line(&mut area, format!(" {}", lines[0]).dim());
        for index in in_view(lines.len() - 1, selected, area.height.into()) {
            self.choice(&mut area, index, index == selected, [format!(" {}", lines[index + 1]).into()]);
        }
    }

    /// Draws the lines of one thing that can be chosen, and takes their rows off the area. The mouse can point at it.
    pub(super) fn choice<const LINES: usize>(
        &mut self,
        area: &mut Rect,
        index: usize,
        is_selected: bool,
        lines: [Line<'_>; LINES],
    ) {
        let rows = Rect { height: area.height.min(LINES as u16), ..*area };
        self.targets.rows.push((rows, index));
        for line in lines {
            self.line(area, line);
        }
        if is_selected {
            self.buffer.set_style(rows, self.theme.accent().reversed());
        }
    }

    /// A line of keys and what they do, as many as fit. The last two are always kept, since they are help and the way
    /// out.
    pub(super) fn keys(&self, keys: &[(&str, &str)], width: u16) -> Line<'static> {
        let mut keys = keys.to_vec();
        let length =
            |keys: &[(&str, &str)]| keys.iter().map(|(key, what)| key.chars().count() + what.len() + 3).sum::<usize>();
        while keys.len() > 2 && length(&keys) > usize::from(width) + 2 {
            keys.remove(keys.len() - 3);
        }
        let spans = (0..).zip(keys).flat_map(|(index, (key, what))| {
            [
                Span::raw(if index > 0 { "  " } else { "" }),
                Span::styled(key.to_owned(), self.theme.accent()),
                format!(" {what}").into(),
            ]
        });
        spans.collect()
    }
}

/// The indices to show of a list of `count` things, where so many fit, with the selected one near the middle.
pub(super) fn in_view(count: usize, selected: usize, fitting: usize) -> Range<usize> {
    let first = (selected + fitting.div_ceil(2).max(1)).min(count).saturating_sub(fitting);
    first..count.min(first + fitting)
}

/// Takes up to so many rows off the top of an area.
pub(super) fn take(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    area.y += taken.height;
    area.height -= taken.height;
    taken
}

/// An area of at most this size in the middle of another.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// A text's lines at a width.
pub(super) fn wrap(text: &str, width: u16) -> Vec<String> {
    let options = textwrap::Options::new(width.max(1).into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&oddclusters_protocol::printable(text), options).into_iter().map(String::from).collect()
}

/// A line that is being typed, with its caret in view. What comes after the caret may be more than fits.
pub(super) fn typing(line: &Input, width: u16) -> Vec<Span<'static>> {
    const CARET: usize = 2;
    let text = line.value();
    let (before, rest) = text.split_at(text.char_indices().nth(line.cursor()).map_or(text.len(), |(at, _)| at));
    let (under, after) = rest.split_at(rest.chars().next().map_or(0, char::len_utf8));
    let mut used = CARET;
    let fitting = before.char_indices().rev().take_while(|&(at, character)| {
        used += textwrap::core::display_width(&before[at..at + character.len_utf8()]);
        used <= usize::from(width)
    });
    let before = &before[fitting.last().map_or(before.len(), |(at, _)| at)..];
    vec![before.to_owned().into(), format!("{under:1}").reversed(), after.to_owned().into()]
}
