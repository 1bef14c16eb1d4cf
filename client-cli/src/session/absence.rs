//! What becomes of a game's clocks if its player leaves now.

use oddclusters_protocol::Status;

use super::Room;

/// What a timed game's clocks do while the player is away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Absence {
    /// They pause, because the game is served by this process.
    Pauses,
    /// They are paused already, and wait for the player.
    StaysPaused,
    /// They have not started, and the game is aborted if a first move takes too long.
    MayAbort,
    /// They have not started, and the game is a tournament's, which a late first move forfeits.
    MayForfeit,
    /// They have not started, and will not until both players have moved.
    NotStarted,
    /// The server has said that it stops, so they stand still until it is back.
    Stopped,
    /// The server is out of reach. If it is up, they run.
    Unknown,
    RunsOn,
}

impl Room {
    /// What leaving would do to the clocks. `None` unless the player is in a timed game that is under way. A slow
    /// game does not count, since its players come and go.
    pub(crate) fn absence(&self) -> Option<Absence> {
        let is_playing = self.state.status == Status::Playing && !self.seats.is_empty();
        let clocks = self.state.clock.filter(|_| is_playing && self.state.days.is_none())?;
        let is_opponent_here = self.has_remote_player() && !self.attendance.is_away.contains(&true);
        Some(match self.serving {
            Serving::Network => Absence::Pauses,
            Serving::Privately if !is_opponent_here => Absence::Pauses,
            _ if self.lost_at.is_some() && self.has_server_stopped => Absence::Stopped,
            _ if self.lost_at.is_some() => Absence::Unknown,
            _ if clocks.paused => Absence::StaysPaused,
            _ if self.state.tournament.is_some() && self.state.moves < 2 => Absence::MayForfeit,
            _ if self.state.abortable && self.state.public => Absence::MayAbort,
            _ if self.state.abortable => Absence::NotStarted,
            _ => Absence::RunsOn,
        })
    }
}

/// Whether this process serves a room, and to whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Serving {
    /// The room is on another server.
    #[default]
    No,
    /// To this terminal alone. Another terminal on this machine would serve the room to itself.
    Privately,
    /// To the network, so that the opponent's connection ends with this process.
    Network,
}
