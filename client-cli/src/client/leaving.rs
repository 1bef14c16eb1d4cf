//! What a player is told on leaving a room: the command that comes back to it.

use super::Client;
use super::settings::{Settings, SshAccess};
use crate::net::RoomAddress;
use crate::session::{Absence, Room, Session};
use crate::storage::Place;
use crate::text::delivery;

impl Client {
    /// The lines to print on leaving a room, which say how to come back. There are none if nothing is left to do there.
    pub(crate) fn leaving_message(&self, session: &Session) -> Vec<String> {
        let Room { state, seats, .. } = &session.room;
        let pending = delivery::pending(&session.room);
        let standing = match (session.place(), session.room.absence()) {
            _ if session.is_room_gone() => return Vec::new(),
            _ if state.offers.iter().any(|offer| state.result.is_some() && seats.contains(&offer.seat)) => {
                "Your offer stands. If it is accepted, this takes you to the rematch:"
            }
            _ if state.result.is_some() && pending.is_some() => "To return:",
            _ if state.result.is_some() => return Vec::new(),
            _ if seats.is_empty() => "To watch again:",
            (Place::Hosted(_), _) => "The game is stored, and paused until you host it again with:",
            (_, Some(Absence::Pauses)) => "The game is stored, and paused while nobody is in it. To go on:",
            (_, Some(Absence::StaysPaused)) => "The game is stored, and its clocks are paused. To return:",
            (_, Some(Absence::MayAbort)) => "The game is stored, but is aborted if a first move is late. To return:",
            (_, Some(Absence::MayForfeit)) => "The game is stored, but a late first move forfeits it. To return:",
            (_, Some(Absence::Stopped | Absence::Unknown)) => {
                "The game is stored. Its clocks run only while its server does. To return:"
            }
            (_, Some(Absence::RunsOn)) => "The game is stored, but its clocks do not wait. To return:",
            (_, Some(Absence::NotStarted) | None) => "The game is stored. To go on with it:",
        };
        let pending = pending.map(|actions| format!("Not confirmed yet, and sent when you return: {actions}."));
        pending.into_iter().chain([standing.to_owned(), format!("  {}", self.return_command(session))]).collect()
    }

    /// The command that returns to a session's room.
    fn return_command(&self, session: &Session) -> String {
        let Settings { program, options, .. } = &self.settings;
        let options = match (&self.settings.ssh, session.place()) {
            (Some(SshAccess::Hosted { listen, .. }), Place::Hosted(_)) => format!(" --ssh-listen {listen}{options}"),
            _ => options.clone(),
        };
        let holds_both = self.seat_store().for_room(session.room.id).is_ok_and(|saved_seats| saved_seats.len() > 1);
        match session.room.seats[..] {
            [] => self.watch_command(&session.address(session.room.id)),
            [seat] if holds_both => {
                format!("{program} resume {} --player {}{options}", session.room.id, seat as u8 + 1)
            }
            _ => format!("{program} resume {}{options}", session.room.id),
        }
    }

    /// A playing command as advice names it: after this program's name, or for a visitor after their ssh command.
    pub(crate) fn command(&self, words: &str) -> String {
        let is_visitor = self.surroundings.network.only_server().is_some();
        format!("{} {words}", if is_visitor { &self.settings.program } else { "oddclusters" })
    }

    /// What the player types after `join` or `watch` for something with this ID and this link. A visitor needs no link.
    pub(crate) fn id_or_link(&self, id: impl ToString, link: String) -> String {
        if self.surroundings.network.only_server().is_some() { id.to_string() } else { link }
    }

    /// The command that follows a room.
    pub(crate) fn watch_command(&self, address: &RoomAddress) -> String {
        format!("{} watch {address}{}", self.settings.program, self.settings.options)
    }
}
