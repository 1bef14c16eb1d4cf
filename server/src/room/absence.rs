//! What a player may do in a timed game when the other is not there: claim the win, or start clocks that are paused.

use oddclusters_protocol::{Code, Outcome, Reason, Seat};

use super::decide::{Decision, refuse};
use super::{Context, Room};

impl Room {
    /// How long a player must be gone before the other may claim the win.
    const CLAIM_AFTER_MS: i64 = 60_000;
    /// How long paused clocks wait for a player before the other may start them.
    const START_AFTER_MS: i64 = 600_000;

    /// When the one player who is gone may be taken to have abandoned the game. Nobody does while it is paused.
    pub(crate) fn claimable_at(&self, context: &Context) -> Option<(Seat, i64)> {
        let (absent, since) = self.absence(context).filter(|_| self.have_both_moved() && !self.is_paused())?;
        Some((absent, since + Self::CLAIM_AFTER_MS))
    }

    /// When the one player who is back in a paused game may start its clocks.
    pub(crate) fn startable_at(&self, context: &Context) -> Option<i64> {
        self.absence(context).filter(|_| self.is_paused()).map(|(_, since)| since + Self::START_AFTER_MS)
    }

    /// Awards a timed game to `seat`, if the other player has been disconnected for long enough.
    pub(super) fn claim(&self, seat: Seat, context: &Context) -> Decision {
        self.mover()?;
        match self.claimable_at(context).filter(|&(absent, _)| absent != seat) {
            Some((_, at)) if context.received_at() >= at => {
                Ok(self.end(Outcome::new(Some(seat), Reason::Abandoned), context))
            }
            Some((_, at)) => {
                let seconds = (at - context.received_at()).cast_unsigned().div_ceil(1000);
                refuse(Code::NotAllowed, &format!("Your opponent has {seconds} s more to come back. Claim it then."))
            }
            None if self.clock.is_none() => refuse(Code::NotAllowed, "A game with no clock waits. Resume it later."),
            None if self.is_slow() => {
                refuse(Code::NotAllowed, "In a slow game, a player may be away until their time is up.")
            }
            None if self.is_abortable() => refuse(Code::NotAllowed, "The clocks have not started. You can abort."),
            None if !self.have_both_moved() => {
                refuse(Code::NotAllowed, "A player who makes no first move in time forfeits. Wait until then.")
            }
            None if self.is_paused() => refuse(Code::NotAllowed, "The game is paused until both players are back."),
            None => refuse(Code::NotAllowed, "Your opponent is connected, so there is nothing to claim."),
        }
    }

    /// Ends a pause for the one player who is back, if the other has had long enough to return.
    pub(super) fn start_clocks(&self, context: &Context) -> Decision {
        self.mover()?;
        match self.startable_at(context) {
            Some(at) if context.received_at() >= at => Ok(self.end_pause(context)),
            Some(at) => {
                let minutes = (at - context.received_at()).cast_unsigned().div_ceil(60_000);
                refuse(Code::NotAllowed, &format!("Your opponent has {minutes} min more to come back. Ask again then."))
            }
            None => refuse(Code::NotAllowed, "The clocks are not paused, so there is nothing to start."),
        }
    }

    /// In a timed game between two people, of whom just one is gone: that one's seat, and since when. An outage starts
    /// the count again. Nobody counts as gone from a slow game.
    fn absence(&self, context: &Context) -> Option<(Seat, i64)> {
        let (absent, since) = match context.gone_since {
            [Some(since), None] => (Seat::First, since),
            [None, Some(since)] => (Seat::Second, since),
            _ => return None,
        };
        let must_be_here = self.is_on_the_clock() && !self.is_slow() && !self.is_computer(absent.other());
        must_be_here.then_some((absent, since.max(context.back_at)))
    }
}
