//! The player's games, each brought up to date from its server.

use std::fmt;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use oddclusters_protocol::{RoomId, Seat, State, Status};
use serde::{Deserialize, Serialize};

use crate::book::{Place, Ticket};
use crate::{Client, Error, ServerUrl, net};

/// A game in one line. It is stored in tickets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) title: String,
    pub(crate) opponent: String,
    pub(crate) standing: Standing,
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
            (Some(None), ..) => Standing::Drawn,
            (None, Some(mover), _) if seats.contains(&mover) => Standing::YourTurn,
            _ if state.status == Status::Waiting => Standing::Waiting,
            _ => Standing::TheirTurn,
        };
        Self { title: title.to_owned(), opponent: opponent.to_owned(), standing }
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
            Self::Over => "over",
        })
    }
}

/// One line of the list.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub(crate) ticket: Ticket,
    /// Whether the server did not answer, so that the summary is as it was last seen.
    pub(crate) is_stale: bool,
}

impl Listed {
    /// A seat whose first welcome never came counts too: resuming it finishes taking it.
    pub(crate) fn is_unfinished(&self) -> bool {
        self.ticket.summary.as_ref().is_none_or(|summary| summary.standing.is_unfinished())
    }
}

impl Client {
    /// The player's games, the latest played first. Only unfinished ones cost a request.
    pub(crate) async fn listing(&self) -> Result<Vec<Listed>, Error> {
        const AT_ONCE: usize = 32;
        let tickets = self.book().contents()?.tickets;
        let listed: Vec<_> = tickets.into_iter().map(|ticket| Listed { ticket, is_stale: false }).collect();
        let is_here = |game: &Listed| game.is_unfinished() && !matches!(game.ticket.place, Place::Remote(_));
        let here = listed.iter().any(is_here).then(|| self.reach(&Place::Private)).transpose()?;
        let refreshed = listed.into_iter().map(|game| {
            let server = match &game.ticket.place {
                Place::Remote(server) => Some(server.clone()),
                _ => here.as_ref().map(|here| here.server.clone()),
            };
            refresh(game, server)
        });
        Ok(stream::iter(refreshed).buffered(AT_ONCE).collect().await)
    }
}

/// Asks a game's server how it stands, and remembers the answer.
async fn refresh(mut game: Listed, server: Option<ServerUrl>) -> Listed {
    let unfinished = game.ticket.summary.as_ref().filter(|summary| summary.standing.is_unfinished());
    if let (Some(old), Some(room), Some(server)) = (unfinished, game.ticket.room, server) {
        match peek(&server, room).await.map(|state| Summary::new(&old.title, &state, &game.ticket.seats)) {
            Some(new) if new == *old => {}
            Some(new) => {
                game.ticket.summary = Some(new);
                _ = game.ticket.store();
            }
            None => game.is_stale = true,
        }
    }
    game
}

/// A room's state, if its server gives it promptly.
pub(crate) async fn peek(server: &ServerUrl, room: RoomId) -> Option<State> {
    const PATIENCE: Duration = Duration::from_secs(2);
    tokio::time::timeout(PATIENCE, net::get_json(server, &format!("/api/v1/rooms/{room}"))).await.ok()?.ok()
}
