//! The player's games, each brought up to date from its server.

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use oddclusters_protocol::{Code, Proposal, Reason, RoomId, Seat, State, Status};
use serde::{Deserialize, Serialize};

use crate::book::{Place, Ticket};
use crate::{Client, Error, ServerUrl, net};

/// A game in one line. It is stored in tickets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) title: String,
    pub(crate) opponent: String,
    pub(crate) standing: Standing,
    /// Whether the game is over, but may have led to a rematch for which there is no ticket yet.
    #[serde(default)]
    pub(crate) awaits_rematch: bool,
}

/// Whose turn it is, or how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Standing {
    YourTurn,
    TheirTurn,
    Waiting,
    Won,
    Lost,
    Drawn,
    Aborted,
    #[serde(other)]
    Over,
}

impl Summary {
    /// Sums a state up for the holder of these seats.
    pub(crate) fn new(title: &str, state: &State, seats: &[Seat]) -> Self {
        let opponent = match seats {
            [seat] => state.players[seat.other()].as_ref().map_or("(free seat)", |player| &player.name),
            _ => "(same keyboard)",
        };
        let standing = match (state.result.map(|result| result.winner), state.to_move, seats) {
            (Some(Some(winner)), _, [seat]) if winner == *seat => Standing::Won,
            (Some(Some(_)), _, [_]) => Standing::Lost,
            (Some(Some(_)), ..) => Standing::Over,
            (Some(None), ..) if state.result.is_some_and(|it| it.reason == Reason::Aborted) => Standing::Aborted,
            (Some(None), ..) => Standing::Drawn,
            (None, Some(mover), _) if seats.contains(&mover) => Standing::YourTurn,
            _ if state.status == Status::Waiting => Standing::Waiting,
            _ => Standing::TheirTurn,
        };
        let has_offered = state.offers.iter().any(|it| it.what == Proposal::Rematch && seats.contains(&it.seat));
        let awaits_rematch = has_offered || state.next_room.is_some();
        Self { title: title.to_owned(), opponent: opponent.to_owned(), standing, awaits_rematch }
    }

    /// Whether the server may know better by now.
    fn may_change(&self) -> bool {
        self.standing.is_unfinished() || self.awaits_rematch
    }
}

impl Standing {
    /// Whether there is still something to play.
    pub(crate) fn is_unfinished(self) -> bool {
        matches!(self, Self::YourTurn | Self::TheirTurn | Self::Waiting)
    }
}

impl fmt::Display for Standing {
    /// Writes the words of the list.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::YourTurn => "your turn",
            Self::TheirTurn => "their turn",
            Self::Waiting => "waiting for an opponent",
            Self::Won => "over, you won",
            Self::Lost => "over, you lost",
            Self::Drawn => "over, a draw",
            Self::Aborted => "aborted",
            Self::Over => "over",
        })
    }
}

/// One line of the list.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub(crate) ticket: Ticket,
    /// Why the summary is as it was last seen.
    pub(crate) stale: Option<Stale>,
}

/// Why a server did not give a room's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stale {
    Unanswered,
    /// The ticket is kept, since the room may return with a backup.
    Gone,
}

impl Listed {
    /// The game's room, title, opponent, standing and server.
    pub(crate) fn cells(&self) -> Vec<String> {
        let room = self.ticket.room.map_or_else(|| "-".to_owned(), |room| room.to_string());
        let place = match self.stale {
            None => self.ticket.place.to_string(),
            Some(Stale::Unanswered) => format!("{} (not answering)", self.ticket.place),
            Some(Stale::Gone) => format!("{} (the room is gone)", self.ticket.place),
        };
        match &self.ticket.summary {
            Some(seen) => vec![room, seen.title.clone(), seen.opponent.clone(), seen.standing.to_string(), place],
            None => vec![room, "-".into(), "-".into(), "not entered yet: resume it".into(), place],
        }
    }

    /// A seat whose first welcome never came counts too: resuming it finishes taking it.
    pub(crate) fn is_unfinished(&self) -> bool {
        self.stale != Some(Stale::Gone) && self.ticket.summary.as_ref().is_none_or(|it| it.standing.is_unfinished())
    }
}

impl Client {
    /// The player's games, the latest played first. Only those that may have changed cost a request.
    pub(crate) async fn listing(&self) -> Result<Vec<Listed>, Error> {
        const AT_ONCE: usize = 32;
        let tickets = self.book().contents()?.tickets;
        let listed: Vec<_> = tickets.into_iter().map(|ticket| Listed { ticket, stale: None }).collect();
        let is_here = |game: &Listed| {
            game.ticket.summary.as_ref().is_some_and(Summary::may_change)
                && !matches!(game.ticket.place, Place::Remote(_))
        };
        let here = listed.iter().any(is_here).then(|| self.reach(&Place::Private)).transpose()?;
        let refreshed = listed.into_iter().map(|game| {
            let server = match &game.ticket.place {
                Place::Remote(server) => Some(server.clone()),
                _ => here.as_ref().map(|here| here.server.clone()),
            };
            refresh(game, server)
        });
        let mut games: Vec<Listed> = stream::iter(refreshed).buffered(AT_ONCE).concat().await;
        let mut known = HashSet::new();
        games.retain(|game| known.insert((game.ticket.room, *game.ticket.token.as_bytes())));
        Ok(games)
    }
}

/// Asks a game's server how it stands, and remembers the answer. Rematches that it led to come before it.
async fn refresh(game: Listed, server: Option<ServerUrl>) -> Vec<Listed> {
    const MAX_REMATCHES: usize = 100;
    let mut series = vec![game];
    while series.len() <= MAX_REMATCHES
        && let Listed { ticket, stale } = &mut series[0]
        && let (Some(old), Some(room), Some(server)) = (ticket.summary.clone(), ticket.room, &server)
        && old.may_change()
    {
        let Ok(state) = peek(server, room).await.inspect_err(|why| *stale = Some(*why)) else { break };
        let mut new = Summary::new(&old.title, &state, &ticket.seats);
        let mut rematch = state.next_room.map(|next| ticket.for_rematch(next));
        if let Some(next) = &mut rematch {
            next.summary.get_or_insert(Summary { standing: Standing::Waiting, ..new.clone() });
            new.awaits_rematch = next.store().is_err();
        }
        if new != old {
            ticket.summary = Some(new);
            _ = ticket.store();
        }
        let Some(ticket) = rematch else { break };
        series.insert(0, Listed { ticket, stale: None });
    }
    series
}

/// A room's state, if its server gives it promptly.
pub(crate) async fn peek(server: &ServerUrl, room: RoomId) -> Result<State, Stale> {
    const PATIENCE: Duration = Duration::from_secs(2);
    match tokio::time::timeout(PATIENCE, net::get_json(server, &format!("/api/v1/rooms/{room}"))).await {
        Ok(Ok(state)) => Ok(state),
        Ok(Err(Error::Refused(why))) if why.code == Code::UnknownRoom => Err(Stale::Gone),
        _ => Err(Stale::Unanswered),
    }
}
