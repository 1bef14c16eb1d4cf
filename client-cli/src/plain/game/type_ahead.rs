//! Lines that were typed before they could be used.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::Instant;

/// A bounded queue of typed lines. A `quit` in it takes effect after a short wait, even if lines before it are stuck.
#[derive(Default)]
pub(super) struct TypeAhead {
    lines: VecDeque<String>,
    leave_at: Option<Instant>,
}

impl TypeAhead {
    const MAX_LINES: usize = 256;
    /// How long `quit` waits for the lines before it.
    const TIMEOUT: Duration = Duration::from_secs(2);

    /// Adds a line at the back, and says whether there was room for it.
    pub(super) fn push(&mut self, line: String, is_quit: bool) -> bool {
        if is_quit {
            self.leave_at.get_or_insert_with(|| Instant::now() + Self::TIMEOUT);
        }
        let has_room = is_quit && self.lines.len() == Self::MAX_LINES || self.lines.len() < Self::MAX_LINES;
        if has_room {
            self.lines.push_back(line);
        }
        has_room
    }

    /// Removes the oldest line, if it can be used now. That restarts the wait of any `quit` behind it.
    pub(super) fn pop_if(&mut self, is_usable: impl FnOnce(&str) -> bool) -> Option<String> {
        let line = self.lines.pop_front_if(|line| is_usable(line))?;
        self.leave_at = self.leave_at.filter(|_| !self.is_empty()).map(|_| Instant::now() + Self::TIMEOUT);
        Some(line)
    }

    /// Whether nothing waits.
    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// When to leave, if a `quit` is still waiting by then.
    pub(super) fn leave_at(&self) -> Option<Instant> {
        self.leave_at
    }
}
