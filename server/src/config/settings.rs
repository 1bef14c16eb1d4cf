//! How a server behaves.

use std::time::Duration;

use super::{Club, Limits, PublicUrl};

/// Everything that an operator chooses, but the database and the addresses.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Whether it runs only while somebody plays on this machine. Its timed games then pause while their players are away.
    pub is_private: bool,
    /// How often each socket is pinged. One that is silent for three intervals is closed.
    pub heartbeat: Duration,
    /// Whether rates and addresses are limited. Sizes always are.
    pub has_rate_limits: bool,
    /// Where people reach it. Invitation links start with this, and its pages may open a socket.
    pub public_url: Option<PublicUrl>,
    /// How much its clients may ask.
    pub limits: Limits,
    /// The club's key, whom it admits, and its limits on chat and on the computer's level.
    pub club: Club,
}

impl Settings {
    /// How many pings in a row a socket may leave unanswered.
    pub(crate) const MISSED_PINGS: u32 = 3;

    /// How long a connection may be silent, or take nothing of what is sent to it.
    pub(crate) fn patience(&self) -> Duration {
        const SHORTEST: Duration = Duration::from_secs(1);
        SHORTEST.max(self.heartbeat * Self::MISSED_PINGS)
    }

    /// Whether people sign in here. A private server has only guests.
    pub(crate) fn has_players(&self) -> bool {
        !self.is_private
    }
}

impl Default for Settings {
    /// A lasting server, whose pings keep a socket open through a proxy's usual 60-second timeout.
    fn default() -> Self {
        Self {
            is_private: false,
            heartbeat: Duration::from_secs(10),
            has_rate_limits: true,
            public_url: None,
            limits: Limits::default(),
            club: Club::default(),
        }
    }
}
