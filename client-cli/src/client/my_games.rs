//! The player's games, each brought up to date from its server.

use std::collections::HashSet;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use oddclusters_protocol::{Code, RoomId, State};

use super::Client;
use super::request::Resume;
use crate::error::Error;
use crate::net::{self, RoomAddress, ServerUrl};
use crate::storage::{Place, SavedSeat, Standing, Summary};

/// One of the player's games, as their list shows it.
#[derive(Clone, Debug)]
pub(crate) struct MyGame {
    pub(crate) saved_seat: SavedSeat,
    /// Set if the summary could not be brought up to date.
    pub(crate) stale: Option<Stale>,
}

/// Why a game's summary could not be brought up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stale {
    Unanswered,
    /// The saved seat is kept, since the room may return with a backup.
    Gone,
}

impl MyGame {
    /// The request that returns to this game's seat.
    pub(crate) fn resume(&self) -> Resume {
        let room = self.saved_seat.room.map(|room| RoomAddress { room, server: None, code: None });
        Resume { room, seat: self.saved_seat.seats.first().copied(), ..Resume::default() }
    }

    /// The game as a table's cells: room ID, title, opponent, standing and server.
    pub(crate) fn cells(&self) -> Vec<String> {
        let room = self.saved_seat.room.map_or_else(|| "-".to_owned(), |room| room.to_string());
        let place = match self.stale {
            None => self.saved_seat.place.to_string(),
            Some(Stale::Unanswered) => format!("{} (not answering)", self.saved_seat.place),
            Some(Stale::Gone) => format!("{} (the room is gone)", self.saved_seat.place),
        };
        match &self.saved_seat.summary {
            Some(seen) => vec![room, seen.title.clone(), seen.opponent.clone(), seen.standing.to_string(), place],
            None => vec![room, "-".into(), "-".into(), "not entered yet: resume it".into(), place],
        }
    }

    /// Whether the game can be resumed. That includes a seat that was never welcomed, since resuming completes the
    /// entry.
    pub(crate) fn is_unfinished(&self) -> bool {
        self.stale != Some(Stale::Gone) && self.saved_seat.summary.as_ref().is_none_or(|it| it.standing.is_unfinished())
    }
}

impl Client {
    /// The player's games, the latest played first. Only those that may have changed cost a request.
    pub(crate) async fn my_games(&self) -> Result<Vec<MyGame>, Error> {
        const CONCURRENCY: usize = 32;
        let saved_seats = self.seat_store().contents()?.saved_seats;
        let games: Vec<_> = saved_seats.into_iter().map(|saved_seat| MyGame { saved_seat, stale: None }).collect();
        let is_here = |game: &MyGame| {
            game.saved_seat.summary.as_ref().is_some_and(Summary::may_change)
                && !matches!(game.saved_seat.place, Place::Remote(_))
        };
        let here = if games.iter().any(is_here) { Some(self.open_server(&Place::Private)?) } else { None };
        let refreshed = games.into_iter().map(|game| {
            let server = match &game.saved_seat.place {
                Place::Remote(server) => Some(server.clone()),
                _ => here.as_ref().map(|here| here.server.clone()),
            };
            refresh(game, server)
        });
        let mut games: Vec<MyGame> = stream::iter(refreshed).buffered(CONCURRENCY).concat().await;
        let mut known = HashSet::new();
        games.retain(|game| known.insert((game.saved_seat.room, *game.saved_seat.token.as_bytes())));
        Ok(games)
    }

    /// Deletes the tokens of a room.
    pub(crate) fn forget(&self, room: RoomId) -> Result<(), Error> {
        let saved_seats = self.seat_store().for_room(room)?;
        if saved_seats.is_empty() {
            return Err(Error::Other(format!("Room {room} is not in your list. `oddclusters rooms` shows what is.")));
        }
        saved_seats.iter().try_for_each(SavedSeat::delete)
    }
}

/// Brings a game's summary up to date from its server, and stores it. Returns the game after any rematches that it led
/// to, so that the latest comes first.
async fn refresh(game: MyGame, server: Option<ServerUrl>) -> Vec<MyGame> {
    const MAX_REMATCHES: usize = 100;
    let mut series = vec![game];
    while series.len() <= MAX_REMATCHES
        && let MyGame { saved_seat, stale } = &mut series[0]
        && let (Some(old), Some(room), Some(server)) = (saved_seat.summary.clone(), saved_seat.room, &server)
        && old.may_change()
    {
        let state = match fetch_state(server, room).await {
            Ok(state) => state,
            Err(why) => {
                *stale = Some(why);
                break;
            }
        };
        let mut new = Summary::new(&old.title, &state, &saved_seat.seats);
        let mut rematch = state.next_room.map(|next| saved_seat.for_rematch(next));
        if let Some(next) = &mut rematch {
            next.summary.get_or_insert(Summary { standing: Standing::Waiting, ..new.clone() });
            new.awaits_rematch = next.store().is_err();
        }
        if new != old {
            saved_seat.summary = Some(new);
            _ = saved_seat.store();
        }
        let Some(saved_seat) = rematch else { break };
        series.insert(0, MyGame { saved_seat, stale: None });
    }
    series
}

/// Fetches a room's state over HTTP, and gives up after two seconds.
pub(crate) async fn fetch_state(server: &ServerUrl, room: RoomId) -> Result<State, Stale> {
    const TIMEOUT: Duration = Duration::from_secs(2);
    match tokio::time::timeout(TIMEOUT, net::get_json(server, &format!("/api/v1/rooms/{room}"))).await {
        Ok(Ok(state)) => Ok(state),
        Ok(Err(Error::Refused(why))) if why.code == Code::UnknownRoom => Err(Stale::Gone),
        _ => Err(Stale::Unanswered),
    }
}
