//! What a standing bot does in each of its rooms. Every job runs beside the others, and ends with an [`Outcome`].

use std::time::Duration;

use oddclusters_protocol::{Create, Proposal, RoomId, Seat, Status};
use tokio::time::{sleep, timeout};

use crate::bot::table::{Stop, Table, say};
use crate::bot::{Bot, Program};
use crate::client::{Client, RoomRequest};
use crate::error::Error;
use crate::net::RoomAddress;
use crate::session::{Action, Session};
use crate::storage::Account;
use crate::text::tournaments;

/// How a job ended.
pub(super) enum Outcome {
    /// The bot's room in the lobby is open.
    Opened(Box<Session>),
    /// That room could not be opened.
    NotOpened,
    /// The bot has left this room for now. It goes back if its list says so.
    Left(RoomId),
    /// The game has ended, and the bot is still in its room.
    Ended(Box<Table>),
    /// The opponent of a finished game offers a rematch.
    Offered(Box<Table>),
    /// The bot has accepted the offer that was made in one room. The other is the rematch's, if that has begun.
    Rematched(RoomId, Option<RoomId>),
    /// Nothing is left to do in this room.
    Closed(RoomId),
    /// The server has ended the bot's session.
    SignedOut(Error),
}

/// What every job needs.
#[derive(Clone, Copy)]
pub(super) struct Jobs<'a> {
    pub(super) client: &'a Client,
    pub(super) account: &'a Account,
    pub(super) program: &'a Program,
}

impl Jobs<'_> {
    /// Opens a public room.
    pub(super) async fn open(self, options: Create) -> Outcome {
        match self.client.enter(RoomRequest::Create(options.into(), None)).await {
            Ok(session) => {
                say(&format!("Waiting in the lobby, in room {}.", session.room.id));
                Outcome::Opened(session.into())
            }
            Err(error) => after_failure("No room was opened", error, Outcome::NotOpened).await,
        }
    }

    /// Declines a challenge, or withdraws a room of the bot's in which it no longer waits.
    pub(super) async fn call_off(self, room: RoomId) -> Outcome {
        match self.client.call_off(self.account, room).await {
            Ok(()) => {
                self.client.forget_players_seats(room);
                Outcome::Closed(room)
            }
            Err(error) => after_failure(&format!("Room {room}"), error, Outcome::Left(room)).await,
        }
    }

    /// Enters a room, which accepts it if it is a challenge, and plays there.
    pub(super) async fn attend(self, room: RoomId) -> Outcome {
        match self.play(room).await {
            Ok(outcome) => outcome,
            Err(error) => after_failure(&format!("Room {room}"), error, Outcome::Left(room)).await,
        }
    }

    /// Plays in a room with a new process of the program. A game that the program cannot play is resigned.
    async fn play(self, room: RoomId) -> Result<Outcome, Error> {
        let address = RoomAddress { room, server: Some(self.account.server.clone()), code: None };
        let mut table = Table::standing(self.client.join(&address).await?);
        let entered = &table.session.room;
        if entered.id != room || entered.state.status == Status::Waiting {
            // The game has led to a rematch, or has gone back to before its start. The list will tell what to do.
            return Ok(if entered.id == room { Outcome::Left(room) } else { Outcome::Closed(room) });
        }
        let [first, second] = Seat::BOTH.map(|seat| table.narrator().label(seat));
        let place = entered.state.tournament.as_deref().map(|it| format!(" ({})", tournaments::place(it)));
        say(&format!("Room {room}: {}, {first} v {second}{}.", entered.description.title, place.unwrap_or_default()));
        let stop = match (self.program.dialect.unsupported_reason(&entered.state.game), Bot::start(self.program)) {
            (None, Ok(bot)) => table.play(bot).await?,
            (None, Err(fault)) => {
                table.resign().await;
                Stop::Forfeit(fault)
            }
            (Some(reason), _) => {
                say(&format!("Room {room}: {reason}"));
                table.resign().await;
                Stop::Over
            }
        };
        if let Stop::Forfeit(fault) = stop {
            say(&format!("Room {room}: the program forfeits. It {fault}"));
        }
        let Some(result) = table.session.room.state.result else { return Ok(Outcome::Left(room)) };
        say(&format!("Room {room}: {}", table.narrator().ending(result).join(" ")));
        table.session.forget_seat();
        Ok(Outcome::Ended(table.into()))
    }
}

/// Stays in a finished game's room for a while, in case the opponent offers a rematch.
pub(super) async fn await_offer(mut table: Box<Table>) -> Outcome {
    let offered = timeout(Table::PATIENCE, async {
        while !table.session.room.offer_to_answer().is_some_and(|offer| offer.what == Proposal::Rematch) {
            let room = &table.session.room;
            if room.attendance.is_away.contains(&true) && room.lost_at.is_none() || table.hear().await.is_err() {
                return false;
            }
        }
        true
    });
    if offered.await == Ok(true) { Outcome::Offered(table) } else { Outcome::Closed(table.session.room.id) }
}

/// Accepts or declines the rematch that is on offer, and waits until the server has answered.
pub(super) async fn answer_offer(mut table: Box<Table>, accepts: bool) -> Outcome {
    let room = table.session.room.id;
    let answered = timeout(Table::PATIENCE, async {
        table.session.act(if accepts { Action::Accept } else { Action::Decline })?;
        while table.session.is_busy() {
            table.hear().await?;
        }
        Ok::<(), Error>(())
    });
    _ = answered.await;
    let now = &table.session.room;
    Outcome::Rematched(room, if now.id == room { now.state.next_room } else { Some(now.id) })
}

/// Reports a failure, and pauses so that what failed is not repeated at once. `outcome` is what the job then ends with.
async fn after_failure(subject: &str, error: Error, outcome: Outcome) -> Outcome {
    const PAUSE: Duration = Duration::from_secs(2);
    const PAUSE_AFTER_REFUSAL: Duration = Duration::from_secs(10);
    if let Error::SignedOut { .. } = error {
        return Outcome::SignedOut(error);
    }
    say(&format!("{subject}: {error}"));
    sleep(if matches!(error, Error::Refused(_) | Error::KeyRequired(_)) { PAUSE_AFTER_REFUSAL } else { PAUSE }).await;
    outcome
}
