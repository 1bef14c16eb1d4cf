//! What the player is asked.

use super::{Dialogue, Question, narrator};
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
        let narrator = narrator(&self.session.room, self.console);
        let can_rematch =
            !seats.is_empty() && lost_at.is_none() && state.offers.is_empty() && state.tournament.is_none();
        let save = if self.client.files().is_ok() { "save FILE" } else { "save" };
        let prompt = match (self.question, self.session.room.offer_to_answer(), self.session.room.own_turn()) {
            (Some(Question::Column(_)), ..) => "Col:".to_owned(),
            (Some(Question::LeaveOrResign), ..) => {
                if let Some(absence) = self.session.room.absence() {
                    self.console.say(wording::absence(absence))?;
                }
                let who =
                    state.to_move.filter(|_| seats.len() > 1).map(|seat| format!(" for {}", narrator.label(seat)));
                format!("Leave for later, or resign{}? [leave/resign/stay]", who.unwrap_or_default())
            }
            (Some(Question::ReallyResign), ..) => format!("{} [y/N]", narrator.resign_question()),
            _ if lost_at.is_some() && state.result.is_none() && self.console.is_interactive() => {
                "(reconnecting)".into()
            }
            (_, Some(offer), _) => narrator.label(offer.seat.other()).ask("accept or decline?"),
            _ if state.result.is_some() && can_rematch => format!("Type rematch or {save}, or press Enter to leave:"),
            _ if state.result.is_some() => format!("Type {save} to keep the game, or press Enter to leave:"),
            (_, _, Some(seat)) => {
                let is_late = game.agree_after.is_some_and(|moves| state.moves >= moves) && state.turns.is_none();
                if is_late && !std::mem::replace(&mut self.is_reminded, true) {
                    self.console.say(&format!("{} moves so far. Type end to offer to stop and count.", state.moves))?;
                }
                if let Some(turn) = wording::turn(state) {
                    self.console.say(&format!("{turn}."))?;
                }
                self.console.say(&narrator.label(seat).ask("what is your move?"))?;
                if game.is_lettered() { "Square:" } else { "Row:" }.to_owned()
            }
            _ if self.session.room.is_searching() => "(searching)".to_owned(),
            _ => state.to_move.map_or("(waiting for an opponent)".into(), |seat| {
                format!("(waiting for {})", narrator.label(seat).object())
            }),
        };
        self.console.prompt(&prompt)
    }
}
