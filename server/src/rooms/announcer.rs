//! Says who is in a room: to its own sockets, and through the store to other nodes and the lobby.

use std::time::Duration;

use oddclusters_protocol::{Presence, RoomId, ServerMessage};
use tokio::time::Instant;

use super::lobby_section::LobbySection;
use super::services::RoomServices;
use super::sockets::{SocketId, Sockets};
use crate::changes::Subject;
use crate::room::{Context, Room};
use crate::store::{LobbyEntry, Occupancy, WriteError};

/// Remembers what was last said, and says only what has changed.
///
/// A change among the players is told at once. In a crowd, a change in the number of watchers waits for longer the
/// larger the crowd is, so that an arrival costs the same however many are there.
#[derive(Default)]
pub(super) struct Announcer {
    published: Published,
    announced: Option<Announced>,
    /// The sockets that have had their welcome, and no presence yet.
    newcomers: Vec<SocketId>,
    /// Since when a change in the number of watchers has been held back.
    held_since: Option<Instant>,
}

/// What other nodes and the lobby are told.
#[derive(Clone, Copy, Default, PartialEq)]
struct Published {
    occupancy: Occupancy,
    /// The lobby's section, and which seats have no name and which an account, since the listing shows both.
    listing: Option<(LobbySection, [bool; 2], [bool; 2])>,
}

/// What the sockets are told, with times in place of the countdowns.
#[derive(Clone, Copy, PartialEq)]
struct Announced {
    connected: [bool; 2],
    watchers: u32,
    claimable_at: Option<i64>,
    startable_at: Option<i64>,
}

impl Announcer {
    /// Up to this many sockets, every change is told at once.
    const CROWD: usize = 16;
    /// In a crowd, how long a new number of watchers is held back for each socket.
    const HOLD_FOR_EACH: Duration = Duration::from_millis(5);

    /// Notes that a socket has entered, and must be told who is there.
    pub(super) fn greet(&mut self, socket: SocketId) {
        self.newcomers.push(socket);
    }

    /// Whether the store holds nothing about this node's sockets.
    pub(super) fn is_withdrawn(&self) -> bool {
        self.published == Published::default()
    }

    /// How long until a number of watchers that is held back must be told.
    pub(super) fn next_timer(&self, sockets: &Sockets) -> Option<Duration> {
        self.held_since.map(|since| (Self::HOLD_FOR_EACH * sockets.count() as u32).saturating_sub(since.elapsed()))
    }

    /// Tells of whatever has changed. `watchers` counts those of all nodes. The sockets are told even if the store
    /// fails.
    pub(super) async fn report(
        &mut self,
        services: &RoomServices,
        (id, room): (RoomId, &Room),
        sockets: &mut Sockets,
        watchers: u32,
        context: &Context,
    ) -> Result<(), WriteError> {
        let may_hold = sockets.count() > Self::CROWD && self.next_timer(sockets) != Some(Duration::ZERO);
        let occupancy = sockets.occupancy();
        let section = LobbySection::of(room).filter(|_| occupancy.seats.contains(&true));
        let listing = section.map(|section| (section, room.unnamed_seats(), room.accounts().map(|it| it.is_some())));
        let published = Published { occupancy, listing };
        let announced = Announced {
            connected: context.gone_since.map(|since| since.is_none()),
            watchers,
            claimable_at: room.claimable_at(context).map(|(_, at)| at),
            startable_at: room.startable_at(context),
        };
        let is_same_but_for_watchers = (published.occupancy.seats, published.listing)
            == (self.published.occupancy.seats, self.published.listing)
            && self.announced.is_some_and(|last| Announced { watchers, ..last } == announced);
        let is_same = published == self.published && self.announced == Some(announced);
        if is_same_but_for_watchers && (may_hold || is_same && self.held_since.is_none()) {
            if !is_same {
                self.held_since.get_or_insert_with(Instant::now);
            }
            for socket in self.newcomers.drain(..) {
                sockets.send_to(socket, &announced.message(context.at));
            }
            return Ok(());
        }
        let mut outcome = Ok(());
        if published != self.published {
            outcome = publish(services, id, occupancy, section.map(|section| section.entry(id, room))).await;
            if published.listing != self.published.listing {
                services.changes.announce(Subject::Lobby);
            }
            if outcome.is_ok() {
                self.published = published;
            }
        }
        let was_held = self.held_since.take().is_some();
        if self.announced.replace(announced) != Some(announced) || was_held || !self.newcomers.is_empty() {
            sockets.broadcast(&announced.message(context.at));
        }
        self.newcomers.clear();
        outcome
    }
}

impl Announced {
    /// The message that says this at the time `now`.
    fn message(self, now: i64) -> ServerMessage {
        let countdown = |at: i64| (at - now).max(0).cast_unsigned();
        let mut presence = Presence::default();
        presence.connected = self.connected;
        presence.watchers = self.watchers;
        presence.claim_in_ms = self.claimable_at.map(countdown);
        presence.start_clocks_in_ms = self.startable_at.map(countdown);
        ServerMessage::Presence(presence)
    }
}

/// Stores who is connected to a room through this node.
///
/// A lasting server that is stopping leaves its last word standing, so that its players count as cut off by it.
pub(super) async fn publish(
    services: &RoomServices,
    room: RoomId,
    occupancy: Occupancy,
    entry: Option<LobbyEntry>,
) -> Result<(), WriteError> {
    if services.shutdown.has_begun() && !services.settings.is_private {
        return Ok(());
    }
    services.presence.publish(room, occupancy, entry).await
}
