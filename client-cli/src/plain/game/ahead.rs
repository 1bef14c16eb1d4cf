//! Lines that were typed before they could be used.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::Instant;

/// A bounded queue that keeps lines in order, but never keeps a player from leaving.
#[derive(Default)]
pub(super) struct TypedAhead {
    lines: VecDeque<String>,
    leave_at: Option<Instant>,
}

impl TypedAhead {
    const MAX_LINES: usize = 256;
    /// How long `quit` waits for the lines before it.
    const PATIENCE: Duration = Duration::from_secs(2);

    /// Adds a line at the back, and says whether there was room for it.
    pub(super) fn push(&mut self, line: String, is_quit: bool) -> bool {
        if is_quit {
            self.leave_at.get_or_insert_with(|| Instant::now() + Self::PATIENCE);
        }
        let has_room = is_quit && self.lines.len() == Self::MAX_LINES || self.lines.len() < Self::MAX_LINES;
        self.lines.extend(has_room.then_some(line));
        has_room
    }

    /// The oldest line, if it can be used now. Any progress renews the patience of a `quit` behind it.
    pub(super) fn pop_if(&mut self, is_usable: impl FnOnce(&str) -> bool) -> Option<String> {
        let line = self.lines.pop_front_if(|line| is_usable(line))?;
        self.leave_at = self.leave_at.filter(|_| !self.is_empty()).map(|_| Instant::now() + Self::PATIENCE);
        Some(line)
    }

    /// Whether nothing waits.
    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// When a waiting `quit` stops waiting.
    pub(super) fn leave_at(&self) -> Option<Instant> {
        self.leave_at
    }
}
