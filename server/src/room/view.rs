//! What can be read from a room: its state, and the facts that others act on.

use std::num::NonZeroU32;

use oddclusters_engine::Kind;
use oddclusters_protocol::{ChatLine, Level, RoomId, Seat, State, Status, Step, TimeControl};

use super::{Account, Entrant, Entry, Room, SeatHolders, Seats};

impl Room {
    /// The number of the log's latest row that has been applied.
    pub(crate) fn seq(&self) -> u64 {
        self.seq
    }

    /// The number of the present position, which a move must name.
    pub(crate) fn step(&self) -> Step {
        self.step
    }

    /// Whether the lobby may list the room.
    pub(crate) fn is_public(&self) -> bool {
        self.terms.public
    }

    /// The time control, if this is a game from the start with this turn limit.
    pub(crate) fn clock_of_fresh_game(&self, turns: Option<NonZeroU32>) -> Option<TimeControl> {
        let is_fresh = self.movers.is_empty() && self.terms.start.is_none() && self.terms.turns == turns;
        self.clock.as_ref().filter(|_| is_fresh).map(|clock| clock.control)
    }

    /// Whether a seat was never taken, and there is no move, not even of a saved game.
    pub(crate) fn is_unplayed(&self) -> bool {
        self.is_unplayed_after(&[])
    }

    /// Whether the room will still be [unplayed](Self::is_unplayed) once these entries are applied.
    pub(crate) fn is_unplayed_after(&self, entries: &[Entry]) -> bool {
        self.seating.free().is_some() && self.movers.is_empty() && !entries.iter().any(Entry::is_seating)
    }

    /// Whether the computer holds a seat.
    pub(crate) fn is_computer(&self, seat: Seat) -> bool {
        self.seating.level(seat).is_some()
    }

    /// The computer's level, if it holds a seat.
    pub(crate) fn level(&self) -> Option<Level> {
        Seat::BOTH.into_iter().find_map(|seat| self.seating.level(seat))
    }

    /// The seat to move, in a game that is being played.
    pub(crate) fn to_move(&self) -> Option<Seat> {
        self.game.position().to_move().filter(|_| self.status() == Status::Playing)
    }

    /// For each seat, whether a person who gave no name holds it.
    pub(crate) fn unnamed_seats(&self) -> [bool; 2] {
        Seat::BOTH.map(|seat| self.seating.is_unnamed(seat))
    }

    /// The chat that a welcome repeats.
    pub(crate) fn recent_chat(&self) -> Vec<ChatLine> {
        self.chat.recent()
    }

    /// Whether the game has begun in earnest: its clocks count, and it can no longer be aborted.
    pub(crate) fn have_both_moved(&self) -> bool {
        self.has_moved == [true; 2]
    }

    /// Whether either player may still call the game off.
    pub(super) fn is_abortable(&self) -> bool {
        self.result.is_none() && !self.have_both_moved() && self.terms.tournament.is_none()
    }

    /// Which game is played here.
    pub(crate) fn kind(&self) -> Kind {
        self.game.kind()
    }

    /// Everything that opens a seat.
    pub(crate) fn holders(&self) -> SeatHolders {
        self.seating.holders()
    }

    /// The seats that somebody has here.
    pub(crate) fn seats_of(&self, entrant: &Entrant) -> Seats {
        self.seating.opened_by(entrant)
    }

    /// The account that holds each seat.
    pub(crate) fn accounts(&self) -> [Option<&Account>; 2] {
        Seat::BOTH.map(|seat| self.seating.account(seat))
    }

    /// The accounts that hold the seats, and then the one that is invited to a free seat.
    pub(crate) fn seated_or_invited(&self) -> impl Iterator<Item = &Account> {
        self.accounts().into_iter().chain([self.invited()]).flatten()
    }

    /// Whether a player who is signed in has a seat.
    pub(crate) fn has_accounts(&self) -> bool {
        self.accounts() != [None; 2]
    }

    /// Whether the game is played for ratings.
    pub(crate) fn is_rated(&self) -> bool {
        self.terms.rated
    }

    /// When the room was made, in milliseconds since 1970.
    pub(crate) fn created_at(&self) -> i64 {
        self.created_at
    }

    /// The room of the rematch, once that has begun.
    pub(crate) fn next_room(&self) -> Option<RoomId> {
        self.next_room
    }

    /// Waiting, playing or over.
    pub(crate) fn status(&self) -> Status {
        self.status_after(&[])
    }

    /// What the status will be once these entries are applied.
    pub(crate) fn status_after(&self, entries: &[Entry]) -> Status {
        if self.result.is_some() || entries.iter().any(|entry| matches!(entry, Entry::Ended { .. })) {
            Status::Over
        } else if self.seating.free().is_none() || entries.iter().any(Entry::is_seating) {
            Status::Playing
        } else {
            Status::Waiting
        }
    }

    /// The room as the wire shows it, with the mover charged up to the time `at`.
    pub(crate) fn state(&self, at: i64) -> State {
        let mut state = self.game.state(self.status(), self.result);
        state.seq = self.seq;
        state.step = self.step;
        state.players = Seat::BOTH.map(|seat| self.seating.player(seat));
        state.offers.clone_from(&self.offers);
        state.clock = self.clocks(at);
        state.public = self.terms.public;
        state.abortable = self.is_abortable();
        state.series = self.series();
        state.next_room = self.next_room;
        state.rated = self.terms.rated;
        state.days = self.terms.days;
        state.invitation = self.invitation();
        state.tournament = self.tournament_game();
        state
    }
}
