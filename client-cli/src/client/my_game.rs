//! One of the player's games, as their lists show it: from a seat's file, or from a server where they are signed in.

use oddclusters_protocol::{GameSummary, Player, Reason, RoomId, Seat, Status, TournamentGame};
use tokio::time::Instant;

use super::request::{Resume, RoomRequest};
use crate::net::{RoomAddress, ServerUrl};
use crate::storage::{Place, SavedSeat, Standing, Summary};
use crate::text::{players, tournaments, wording};

/// One of the player's games, or a challenge to them.
#[derive(Clone, Debug)]
pub(crate) struct MyGame {
    pub(crate) place: Place,
    /// Unknown until the first welcome of a room that this user creates.
    pub(crate) room: Option<RoomId>,
    /// `None` until the seat has been welcomed.
    pub(crate) summary: Option<Summary>,
    /// This device's file for the seat. A player's game need not have one.
    pub(crate) saved_seat: Option<SavedSeat>,
    /// Set if the summary could not be brought up to date.
    pub(crate) stale: Option<Stale>,
    /// When the summary was read, from which its time left counts.
    pub(crate) read_at: Instant,
}

/// Why a game's summary could not be brought up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stale {
    Unanswered,
    /// The saved seat is kept, since the room may return with a backup.
    Gone,
}

impl MyGame {
    /// The game as a seat's file last recorded it.
    pub(crate) fn saved(saved: SavedSeat) -> Self {
        let (place, room, summary) = (saved.place.clone(), saved.room, saved.summary.clone());
        Self { place, room, summary, saved_seat: Some(saved), stale: None, read_at: Instant::now() }
    }

    /// A game that a server has just listed for its player. `title` is the name of the game that is played.
    pub(crate) fn listed(server: &ServerUrl, title: &str, game: GameSummary) -> Self {
        let place = Place::Remote(server.clone());
        let room = Some(game.room);
        let summary = Some(Summary::listed(title, game));
        Self { place, room, summary, saved_seat: None, stale: None, read_at: Instant::now() }
    }

    /// The board, the players and the terms, if they are known.
    pub(crate) fn details(&self) -> Option<&GameSummary> {
        self.summary.as_ref()?.details.as_deref()
    }

    /// Whose turn it is, or how the game ended.
    pub(crate) fn standing(&self) -> Option<Standing> {
        self.summary.as_ref().map(|summary| summary.standing)
    }

    /// Whether the game belongs to an account, and not to a guest.
    pub(crate) fn is_players(&self) -> bool {
        self.saved_seat.as_ref().is_none_or(|saved| saved.is_players)
    }

    /// Whether the game can be resumed. That includes a seat that was never welcomed, since resuming completes the
    /// entry.
    pub(crate) fn is_unfinished(&self) -> bool {
        self.stale != Some(Stale::Gone) && self.standing().is_none_or(Standing::is_unfinished)
    }

    /// Whether this is a challenge that the player has yet to answer.
    pub(crate) fn is_challenge(&self) -> bool {
        self.standing() == Some(Standing::Challenged)
    }

    /// The game's place in a tournament, if it has one.
    pub(crate) fn tournament(&self) -> Option<&TournamentGame> {
        self.details()?.tournament.as_deref()
    }

    /// Whether this is a tournament's game that is under way with a clock, so that the player is needed there now.
    pub(crate) fn is_timed_pairing(&self) -> bool {
        self.pairing_under_way().is_some_and(|game| game.days.is_none())
    }

    /// Whether this is a tournament's game in which the player has yet to make their first move.
    pub(crate) fn is_new_pairing(&self) -> bool {
        self.pairing_under_way().is_some_and(|game| game.moves == 0 || game.moves == 1 && game.awaits_player())
    }

    /// The details of this game, if it is a tournament's and is under way.
    fn pairing_under_way(&self) -> Option<&GameSummary> {
        self.details().filter(|game| game.tournament.is_some() && game.status == Status::Playing)
    }

    /// The sentences that announce a tournament's game, with the time for the player's first move if that is running.
    pub(crate) fn pairing_sentence(&self, now: Instant) -> Option<String> {
        let TournamentGame { name, round, .. } = self.tournament()?;
        let warning = match self.time_left(now).filter(|_| self.awaits_player()) {
            _ if !self.is_new_pairing() => String::new(),
            Some(left) => format!(" You have {} to move, or you forfeit.", wording::time_in_list(left)),
            None => " A late first move forfeits.".to_owned(),
        };
        Some(format!("Round {round} of {name} has begun: you play {}.{warning}", self.opponent_label()))
    }

    /// Whether the player has to answer or to move.
    pub(crate) fn awaits_player(&self) -> bool {
        matches!(self.standing(), Some(Standing::Challenged | Standing::YourTurn))
    }

    /// The room's address. A saved seat knows its server, so that is named only for a game that has none.
    pub(crate) fn address(&self) -> Option<RoomAddress> {
        let server = match (&self.place, &self.saved_seat) {
            (Place::Remote(server), None) => Some(server.clone()),
            _ => None,
        };
        Some(RoomAddress { room: self.room?, server, code: None })
    }

    /// The request that returns to this game's seat, or accepts this challenge.
    pub(crate) fn request(&self) -> RoomRequest {
        let seat = self.saved_seat.as_ref().and_then(|saved| saved.seats.first().copied());
        match self.address() {
            Some(address) if self.is_challenge() => RoomRequest::Join(address),
            room => RoomRequest::Resume(Resume { room, seat, ..Resume::default() }),
        }
    }

    /// Whoever sits opposite, or has sent the challenge.
    pub(crate) fn opponent(&self) -> Option<&Player> {
        let game = self.details()?;
        Seat::BOTH.into_iter().filter(|seat| !game.seats.contains(seat)).find_map(|seat| game.players[seat].as_ref())
    }

    /// What a list calls the opponent: their name, and whether they are a guest or a bot.
    pub(crate) fn opponent_label(&self) -> String {
        let Some(summary) = &self.summary else { return "-".to_owned() };
        let tag = self.opponent().and_then(|player| players::tag(player, summary.has_players));
        players::in_list(&summary.opponent, tag)
    }

    /// The name of the game that is played.
    pub(crate) fn title(&self) -> &str {
        self.summary.as_ref().map_or("-", |summary| &summary.title)
    }

    /// What a list calls the game: by its tournament and its round if it has those, and otherwise by its title.
    pub(crate) fn label(&self) -> String {
        self.tournament().map_or_else(|| self.title().to_owned(), tournaments::place_in_list)
    }

    /// The game's terms in a few words each.
    pub(crate) fn terms(&self) -> String {
        let Some(game) = self.details() else { return self.title().to_owned() };
        wording::terms(self.title(), wording::pace(game.clock, game.days), game.turns, game.rated)
    }

    /// The sentence that announces this challenge.
    pub(crate) fn challenge_sentence(&self) -> String {
        format!("{} challenges you: {}.", self.opponent_label(), self.terms())
    }

    /// How long the player to move has left, in milliseconds, if there is a deadline and it is known.
    pub(crate) fn time_left(&self, now: Instant) -> Option<u64> {
        let left = self.details().filter(|_| self.stale.is_none())?.time_left_ms?;
        Some(left.saturating_sub((now - self.read_at).as_millis() as u64))
    }

    /// The standing in words, with the time left if there is a deadline.
    pub(crate) fn state(&self, now: Instant) -> String {
        let is_challenging = self.details().is_some_and(|game| game.invitation.is_some());
        match (self.standing(), self.time_left(now)) {
            (None, _) => "not entered yet: resume it".to_owned(),
            (Some(Standing::Waiting), _) if is_challenging => "you have challenged".to_owned(),
            (Some(standing), Some(left)) => format!("{standing}, {} left", wording::time_in_list(left)),
            (Some(standing), None) => standing.to_string(),
        }
    }

    /// Where the game is, and whether that place could be asked about it.
    pub(crate) fn whereabouts(&self) -> String {
        match self.stale {
            None => self.place.to_string(),
            Some(Stale::Unanswered) => format!("{} (not answering)", self.place),
            Some(Stale::Gone) => format!("{} (the room is gone)", self.place),
        }
    }

    /// The game as a table's cells: room ID, label, opponent, standing and server.
    pub(crate) fn cells(&self, now: Instant) -> Vec<String> {
        let room = self.room.map_or_else(|| "-".to_owned(), |room| room.to_string());
        vec![room, self.label(), self.opponent_label(), self.state(now), self.whereabouts()]
    }

    /// When a finished game ended, in milliseconds since 1970. For a guest's, that is when it was last played here.
    pub(crate) fn date(&self) -> i64 {
        let played_at = || self.saved_seat.as_ref().map_or(0, |saved| saved.played_at as i64);
        self.details().and_then(|game| game.ended_at).unwrap_or_else(played_at)
    }

    /// The headings of [`Self::history_cells`].
    pub(crate) fn history_headings() -> Vec<String> {
        ["Date", "Game", "Opponent", "Score", "Result"].map(String::from).into()
    }

    /// A finished game as a table's cells. The opponent has the computer's level, the score has the player's count
    /// first, and the result has the change of rating.
    pub(crate) fn history_cells(&self) -> Vec<String> {
        let level = self.opponent().and_then(|player| player.level).map(|level| level.to_string());
        let own = self.details().and_then(|game| game.seats.first().copied()).unwrap_or(Seat::First);
        let score = self.details().map(|game| format!("{}-{}", game.score[own], game.score[own.other()]));
        let change = self.details().and_then(|game| game.rating_changes).map(|it| players::rating_change(it[own]));
        let winner = self.details().and_then(|game| game.result?.winner);
        let is_late = |game: &GameSummary| game.moves < 2 && game.result.is_some_and(|it| it.reason == Reason::Timeout);
        let is_forfeit = self.tournament().is_some() && self.details().is_some_and(is_late);
        let result = match (self.standing(), winner) {
            (Some(Standing::Won), _) if is_forfeit => "won by forfeit".to_owned(),
            (Some(Standing::Lost), _) if is_forfeit => "forfeited".to_owned(),
            (Some(Standing::Won), _) => "won".to_owned(),
            (Some(Standing::Lost), _) => "lost".to_owned(),
            (Some(Standing::Drawn), _) => "drawn".to_owned(),
            (_, Some(winner)) => format!("{winner} won"),
            (standing, None) => standing.unwrap_or(Standing::Over).to_string(),
        };
        vec![
            wording::date(self.date()),
            self.label(),
            players::tagged(&self.opponent_label(), level.as_deref()),
            score.unwrap_or_else(|| "-".to_owned()),
            change.map_or_else(|| result.clone(), |change| format!("{result} {change}")),
        ]
    }
}
