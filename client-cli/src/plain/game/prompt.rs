//! What the player is asked.

use super::{Dialogue, Question};
use crate::error::Error;
use crate::session::Room;
use crate::text::wording;

impl Dialogue<'_> {
    /// Asks for whatever is needed now, unless that has been asked already.
    pub(super) fn prompt(&mut self) -> Result<(), Error> {
        let Room { state, description: game, seats, lost_at, .. } = &self.session.room;
        if self.console.is_prompting() || !self.wants_line() || self.session.expects_update() && self.question.is_none()
        {
            return Ok(());
        }
        let can_rematch = !seats.is_empty() && lost_at.is_none() && state.offers.is_empty();
        let prompt = match (self.question, self.session.room.offer_to_answer(), self.session.room.own_turn()) {
            (Some(Question::Column(_)), ..) => "Col:".to_owned(),
            (Some(Question::LeaveOrResign), ..) => "Leave for later, or resign? [leave/resign/stay]".to_owned(),
            (Some(Question::ReallyResign), ..) => "Resign, and lose the game? [y/N]".to_owned(),
            _ if lost_at.is_some() && state.result.is_none() && self.console.is_interactive() => {
                "(reconnecting)".into()
            }
            (_, Some(offer), _) => format!("{}, accept or decline?", state.name(offer.seat.other())),
            _ if state.result.is_some() && can_rematch => "Type rematch or save FILE, or press Enter to leave:".into(),
            _ if state.result.is_some() => "Type save FILE to keep the game, or press Enter to leave:".to_owned(),
            (_, _, Some(seat)) => {
                let is_late = game.agree_after.is_some_and(|moves| state.moves >= moves) && state.turns.is_none();
                if is_late && !std::mem::replace(&mut self.is_reminded, true) {
                    self.console.say(&format!("{} moves so far. Type end to offer to stop and count.", state.moves))?;
                }
                if let Some(turn) = wording::turn(state) {
                    self.console.say(&format!("{turn}."))?;
                }
                self.console.say(&format!("{}, what is your move?", state.name(seat)))?;
                if game.is_lettered() { "Square:" } else { "Row:" }.to_owned()
            }
            _ => state
                .to_move
                .map_or("(waiting for an opponent)".into(), |seat| format!("(waiting for {})", state.name(seat))),
        };
        self.console.prompt(&prompt)
    }
}
