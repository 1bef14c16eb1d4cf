//! What the players have said, and how much more they may say.

use std::collections::VecDeque;

use oddclusters_protocol::{ChatLine, Code, Refusal, Seat};

use super::Context;

/// A room's chat. The log has all of it, and memory only the latest lines.
#[derive(Clone, Debug, Default)]
pub(super) struct Chat {
    /// Each with the time at which it was said.
    recent: VecDeque<(i64, ChatLine)>,
    said: [u32; 2],
}

impl Chat {
    /// The lines that a welcome repeats.
    const RECENT: usize = 50;
    /// The most lines from one seat in one room.
    const MAX_LINES: u32 = 1_000;
    /// The most lines from one seat within [`WINDOW_MS`](Self::WINDOW_MS).
    const BURST: usize = 10;
    const WINDOW_MS: i64 = 10_000;

    /// Whether a seat may say another line.
    pub(super) fn allow(&self, seat: Seat, context: &Context) -> Result<(), Refusal> {
        let is_lately =
            |(at, line): &&(i64, ChatLine)| line.seat == seat && context.at.abs_diff(*at) < Self::WINDOW_MS as u64;
        if self.said[seat] >= Self::MAX_LINES {
            let message = format!("You have used your {} lines of chat in this room. Play on.", Self::MAX_LINES);
            Err(Refusal::new(Code::NotAllowed, message))
        } else if context.has_rate_limits && self.recent.iter().filter(is_lately).count() >= Self::BURST {
            Err(Refusal::new(Code::RateLimited, "You are chatting too fast. Wait a few seconds, and say it again."))
        } else {
            Ok(())
        }
    }

    /// Adds a line, and forgets the oldest if need be.
    pub(super) fn add(&mut self, at: i64, line: ChatLine) {
        self.said[line.seat] += 1;
        if self.recent.len() == Self::RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back((at, line));
    }

    /// The latest lines, the oldest first.
    pub(super) fn recent(&self) -> Vec<ChatLine> {
        self.recent.iter().map(|(_, line)| line.clone()).collect()
    }
}
