//! A room as this client knows it. This is plain data, which an interface may copy and draw.

use oddclusters_protocol::{
    ChatLine, ClientMessage, Description, Feature, Level, Offer, PlayerKind, Proposal, RoomId, Seat, Seek, Square,
    State, Status, Welcome,
};
use tokio::time::Instant;

use super::absence::Serving;
use super::attendance::Attendance;
use super::outbox::Outbox;
use crate::net::{ServerUrl, TournamentAddress};

/// What the server last said of a room, and this client's part in it.
#[derive(Clone)]
pub(crate) struct Room {
    pub(crate) id: RoomId,
    /// The seats that are played from here. A watcher has none.
    pub(crate) seats: Vec<Seat>,
    pub(crate) state: State,
    pub(crate) description: Description,
    pub(crate) attendance: Attendance,
    /// When the state came, which is when its clocks were right.
    pub(crate) arrived: Instant,
    /// Since when the connection has been down.
    pub(crate) lost_at: Option<Instant>,
    /// Whether the latest break began with the server saying that it stops, which stops its clocks too.
    pub(crate) has_server_stopped: bool,
    /// What the player has asked for, and the server has not yet answered.
    pub(crate) outbox: Outbox,
    pub(crate) serving: Serving,
    /// The room's server, unless that is on this machine.
    pub(crate) server: Option<ServerUrl>,
    pub(crate) entrance: Entrance,
    /// The offers that the latest state no longer has, although nobody was seen to answer or withdraw them.
    pub(crate) lapsed: Vec<Offer>,
    /// Whether the server answers an action's ID, and takes the messages that came with that feature.
    pub(crate) has_delivery: bool,
    /// Whether the server has players who sign in, so that anybody else is a guest.
    pub(crate) has_players: bool,
    /// Whether the server has chat switched on.
    pub(crate) allows_chat: bool,
    /// The latest lines of chat, muted or not.
    pub(crate) chat: Vec<ChatLine>,
    /// The chat of the series' earlier games, with each speaker's present seat.
    pub(crate) earlier_chat: Vec<ChatLine>,
    /// Whether what others say is hidden.
    pub(crate) is_muted: bool,
}

/// How a seat was taken, where that makes a difference to what the player is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entrance {
    Usual,
    /// By asking to be paired with a stranger.
    QuickMatch,
    /// Just now, with a code from another device.
    Handoff,
}

impl Room {
    /// How many lines of chat are kept of a room, and of the rooms before it.
    pub(super) const KEPT_LINES: usize = 200;

    /// A room that has just been entered: connected, with no chat, and with nobody known to be away.
    pub(crate) fn new(id: RoomId, seats: Vec<Seat>, state: State, description: Description, arrived: Instant) -> Self {
        Self {
            id,
            seats,
            state,
            description,
            attendance: Attendance::default(),
            arrived,
            lost_at: None,
            has_server_stopped: false,
            outbox: Outbox::default(),
            serving: Serving::No,
            server: None,
            entrance: Entrance::Usual,
            lapsed: Vec::new(),
            earlier_chat: Vec::new(),
            has_delivery: true,
            has_players: false,
            allows_chat: true,
            chat: Vec::new(),
            is_muted: false,
        }
    }

    /// Notes what the server of a welcome can do. After a break, it may be another version or have other settings.
    pub(super) fn read_features(&mut self, welcome: &Welcome) {
        self.has_delivery = welcome.features.contains(&Feature::Delivery);
        self.has_players = welcome.features.contains(&Feature::Players);
        self.allows_chat = !welcome.no_chat;
    }

    /// The move that has been chosen in the present position, and that the server has not yet made.
    pub(crate) fn pending_move(&self) -> Option<Square> {
        self.outbox.actions().find_map(|message| match *message {
            ClientMessage::Move { step, square } if step == self.state.step => Some(square),
            _ => None,
        })
    }

    /// The seat to move, if it is played from here.
    pub(crate) fn own_turn(&self) -> Option<Seat> {
        self.state.to_move.filter(|seat| self.seats.contains(seat))
    }

    /// The offer that this client should accept or decline. A kind that this version does not know is ignored.
    pub(crate) fn offer_to_answer(&self) -> Option<Offer> {
        let is_known = |offer: &Offer| offer.what != Proposal::Unknown;
        self.state.offers.iter().copied().filter(is_known).find(|offer| self.seats.contains(&offer.seat.other()))
    }

    /// An open offer that was made from here, and so can be withdrawn.
    pub(crate) fn own_offer(&self) -> Option<Offer> {
        self.state
            .offers
            .iter()
            .copied()
            .find(|offer| offer.what != Proposal::Unknown && self.seats.contains(&offer.seat))
    }

    /// The seats played from here that can still be given a name, the one to move first.
    pub(crate) fn unnamed_seats(&self) -> Vec<Seat> {
        let is_unnamed = |seat: &Seat| self.state.players[*seat].as_ref().is_some_and(|player| player.unnamed);
        let mut seats: Vec<_> = self.seats.iter().copied().filter(is_unnamed).filter(|_| self.has_delivery).collect();
        seats.sort_by_key(|&seat| Some(seat) != self.state.to_move);
        seats
    }

    /// Whether the player should be asked for a name: they have none, and a person elsewhere will see that.
    pub(crate) fn wants_name(&self) -> bool {
        let is_first_board = self.state.series.is_none() && self.state.moves < 2 && self.state.result.is_none();
        is_first_board && self.has_remote_player() && !self.unnamed_seats().is_empty()
    }

    /// Whether this is a quick match that has not yet found an opponent.
    pub(crate) fn is_searching(&self) -> bool {
        self.entrance == Entrance::QuickMatch && self.state.status == Status::Waiting
    }

    /// The terms on which to ask for another quick match like this one.
    pub(crate) fn seek(&self) -> Seek {
        let mut seek = Seek::default();
        seek.game.clone_from(&self.state.game);
        seek.clock = self.state.clock.map(|clocks| clocks.control);
        seek.rated = self.state.rated;
        seek
    }

    /// The tournament that the game is part of, if any.
    pub(crate) fn tournament(&self) -> Option<TournamentAddress> {
        Some(TournamentAddress { id: self.state.tournament.as_ref()?.id, server: self.server.clone() })
    }

    /// Whether a move may be taken back, if the opponent agrees.
    pub(crate) fn allows_takeback(&self) -> bool {
        !self.state.rated && self.state.tournament.is_none()
    }

    /// Whether the game has ended with a result that changes ratings.
    pub(crate) fn has_rated_result(&self) -> bool {
        self.state.rated && self.state.result.is_some() && self.state.moves >= 2
    }

    /// Whether a seat that is played from here belongs to a player's account, and so is theirs on every device.
    pub(crate) fn is_players_seat(&self) -> bool {
        self.seats.iter().any(|&seat| self.state.players[seat].as_ref().is_some_and(|it| it.player.is_some()))
    }

    /// The level of the computer, if the player has just beaten it.
    pub(crate) fn beaten_level(&self) -> Option<Level> {
        let winner = self.state.result?.winner.filter(|&winner| self.seats == [winner])?;
        self.state.players[winner.other()].as_ref()?.level
    }

    /// Whether either seat is held by a person at another keyboard.
    pub(crate) fn has_remote_player(&self) -> bool {
        Seat::BOTH.into_iter().any(|seat| self.is_remote(seat))
    }

    /// The latest lines of chat that are not muted.
    pub(crate) fn visible_chat(&self) -> impl DoubleEndedIterator<Item = &ChatLine> {
        self.earlier_chat.iter().chain(&self.chat).filter(|line| self.shows_chat_of(line.seat))
    }

    /// Whether a seat's chat is shown.
    pub(super) fn shows_chat_of(&self, speaker: Seat) -> bool {
        self.allows_chat && (!self.is_muted || self.seats.contains(&speaker))
    }

    /// Whether a seat is held by a person at another keyboard.
    pub(crate) fn is_remote(&self, seat: Seat) -> bool {
        !self.seats.contains(&seat)
            && self.state.players[seat].as_ref().is_some_and(|it| it.kind != PlayerKind::Computer)
    }

    /// Whether chat is allowed and of any use: somebody else plays or watches, or something has been said.
    pub(crate) fn has_chat_partners(&self) -> bool {
        let has_listener = self.has_remote_player() || self.attendance.watchers > 0;
        self.allows_chat && has_listener || self.visible_chat().next().is_some()
    }
}
