//! Time controls, and the clocks that run under them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Code, Refusal, Seat};

/// Each player's time at the start, and what each move adds. People write it as minutes and seconds: `5+3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TimeControl {
    /// Each player's time at the start: from one second to one day.
    pub initial_ms: u64,
    /// The time that each move adds: at most one hour.
    pub increment_ms: u64,
}

impl TimeControl {
    /// The time control of games that `quick` pairs: 5+3.
    pub const QUICK: Self = Self { initial_ms: 300_000, increment_ms: 3_000 };

    /// Returns the time control unchanged if both of its times are in the range that a server accepts.
    ///
    /// # Errors
    /// If either time is out of range.
    pub fn checked(self) -> Result<Self, Refusal> {
        if (1_000..=86_400_000).contains(&self.initial_ms) && self.increment_ms <= 3_600_000 {
            return Ok(self);
        }
        let advice = "A clock starts with from one second to one day, and a move adds at most an hour.";
        Err(Refusal::new(Code::BadMessage, advice))
    }
}

impl FromStr for TimeControl {
    type Err = Refusal;

    /// Takes `5+3`, `0.5+0`, or just the minutes.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (minutes, seconds) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        let millis = |number: &str, unit: f64| {
            let number = number.trim().replace(',', ".").parse::<f64>().ok().filter(|number| *number >= 0.0);
            number.map(|number| (number * unit).round() as u64).ok_or_else(|| {
                Refusal::new(Code::BadMessage, "Write a clock as minutes, and seconds added for each move: 5+3.")
            })
        };
        Self { initial_ms: millis(minutes, 60_000.0)?, increment_ms: millis(seconds, 1_000.0)? }.checked()
    }
}

impl fmt::Display for TimeControl {
    /// Writes enough decimals to read back to the millisecond.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = (self.initial_ms as f64 / 0.6).round() / 100_000.0;
        write!(f, "{minutes}+{}", self.increment_ms as f64 / 1_000.0)
    }
}

/// Both clocks, as they stood when the state was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Clocks {
    /// The room's time control.
    #[serde(flatten)]
    pub control: TimeControl,
    /// The time that each seat has left.
    pub left_ms: [u64; 2],
    /// Whose time is running. Nobody's until both have moved, while the game is paused, and after the end.
    pub running: Option<Seat>,
    /// How long until the running clock starts to count down. The delay lets players come back after an outage or a
    /// pause.
    pub hold_ms: u64,
    /// Whether the clocks wait for the players to return, because all of them left a game on a private server.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub paused: bool,
    /// In a public game that not both have moved in: how long until it is aborted, unless the awaited move comes.
    /// A tournament's game is forfeited instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub abort_in_ms: Option<u64>,
}

impl Clocks {
    /// Clocks that have not started.
    pub const fn new(control: TimeControl) -> Self {
        Self { control, left_ms: [control.initial_ms; 2], running: None, hold_ms: 0, paused: false, abort_in_ms: None }
    }

    /// The time that a seat has left, `elapsed_ms` after the state arrived.
    pub fn left_after(&self, seat: Seat, elapsed_ms: u64) -> u64 {
        let used = if self.running == Some(seat) { elapsed_ms.saturating_sub(self.hold_ms) } else { 0 };
        self.left_ms[seat].saturating_sub(used)
    }
}
