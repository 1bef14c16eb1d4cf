//! The choices that a server suggests for a new game.

use std::borrow::Cow;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use crate::{Level, TimeControl};

/// What a new-game form lists, each in the order in which to show it. A `create` may also ask for other values.
///
/// A list that a server leaves out reads as the default one, except that the levels then end at `expert`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default = "Presets::unstated")]
#[non_exhaustive]
pub struct Presets {
    /// Match lengths, in turns for each player.
    pub turns: Cow<'static, [NonZeroU32]>,
    /// Time controls.
    pub clocks: Cow<'static, [TimeControl]>,
    /// The computer's levels, the weakest first.
    pub levels: Cow<'static, [Level]>,
    /// The days for each move of a slow game. A server that lists none has no slow games.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub days: Cow<'static, [u32]>,
    /// The time controls that `seek` takes. A server that lists none takes neither `seek` nor `subscribe`.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub quick_clocks: Cow<'static, [TimeControl]>,
}

impl Presets {
    /// The default lists. They are borrowed so that [`Games::new`](crate::Games::new) can be a `const fn`.
    pub(crate) const DEFAULT: Self = Self {
        turns: Cow::Borrowed(&[turns(16), turns(32), turns(50)]),
        clocks: Cow::Borrowed(&[clock(1, 0), clock(3, 2), clock(5, 3), clock(10, 5), clock(30, 20)]),
        levels: Cow::Borrowed(Level::ALL),
        days: Cow::Borrowed(&[]),
        quick_clocks: Cow::Borrowed(&[]),
    };

    /// What a server that says nothing is taken to offer. The first release sends no presets, and has no `master`.
    pub(crate) fn unstated() -> Self {
        let levels = Level::ALL.iter().copied().take_while(|&level| level != Level::Master).collect();
        Self { levels, ..Self::DEFAULT }
    }
}

impl Default for Presets {
    /// Three match lengths, five clocks from `1+0` to `30+20`, and every level. Slow games and `seek` are not assumed.
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A match length. A zero fails the build.
const fn turns(count: u32) -> NonZeroU32 {
    NonZeroU32::new(count).expect("a match has at least one turn")
}

/// The time control that people write as `minutes+increment_seconds`.
const fn clock(minutes: u64, increment_seconds: u64) -> TimeControl {
    TimeControl { initial_ms: minutes * 60_000, increment_ms: increment_seconds * 1_000 }
}
