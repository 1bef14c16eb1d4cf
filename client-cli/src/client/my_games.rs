//! The player's games: this device's guest seats, each brought up to date from its server, and the games of every
//! account that they are signed in to.

use std::collections::HashSet;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use oddclusters_protocol::{Code, GameList, GameSummary, RoomId, State};
use tokio::time::timeout;

use super::Client;
use super::my_game::{MyGame, Stale};
use crate::error::Error;
use crate::net::{Endpoint, ServerUrl, escaped};
use crate::storage::{Account, Place, SavedSeat, Standing, Summary};

/// The player's games, and what is missing from them.
#[derive(Default)]
pub(crate) struct MyGames {
    /// Each account's challenges and unfinished games in its server's order, and then this device's seats, the latest
    /// played first.
    pub(crate) games: Vec<MyGame>,
    /// The servers that did not list the player's games. Only those that were played on this device stand in.
    pub(crate) unanswered: Vec<ServerUrl>,
}

impl Client {
    /// The player's games. Of a guest's, only those that may have changed cost a request.
    pub(crate) async fn my_games(&self) -> Result<MyGames, Error> {
        const TIMEOUT: Duration = Duration::from_secs(5);
        self.sync().await?;
        let (own, guests): (Vec<_>, Vec<_>) =
            self.seat_store().contents()?.saved_seats.into_iter().partition(|saved| saved.is_players);
        let accounts = self.accounts().all();
        let lists = join_all(accounts.iter().map(|account| timeout(TIMEOUT, self.unfinished_games(account))));
        let (lists, guests) = tokio::join!(lists, self.refresh_all(guests, Summary::may_change));
        let mut mine = MyGames::default();
        for (account, list) in accounts.into_iter().zip(lists) {
            let place = Place::Remote(account.server.clone());
            let own = own.iter().filter(|saved| saved.is_at(&place));
            match list {
                Ok(Ok(games)) => {
                    let seat_of = |game: &MyGame| own.clone().find(|saved| saved.room == game.room).cloned();
                    mine.games.extend(games.into_iter().map(|game| MyGame { saved_seat: seat_of(&game), ..game }));
                }
                Ok(Err(error @ Error::SignedOut { .. })) => return Err(error),
                _ => {
                    let stale =
                        |saved: &SavedSeat| MyGame { stale: Some(Stale::Unanswered), ..MyGame::saved(saved.clone()) };
                    mine.games.extend(own.map(stale).filter(MyGame::is_unfinished));
                    mine.unanswered.push(account.server);
                }
            }
        }
        mine.games.extend(guests?);
        Ok(mine)
    }

    /// Every challenge and unfinished game of an account.
    async fn unfinished_games(&self, account: &Account) -> Result<Vec<MyGame>, Error> {
        const MAX_PAGES: usize = 10;
        let mut games = Vec::new();
        let mut page = String::new();
        for _ in 0..MAX_PAGES {
            let route = format!("/api/v1/me/games?status=unfinished&limit=100{page}");
            let list: GameList = account.endpoint().get_json(&route).await?;
            games.extend(self.listed_games(&account.server, list.games));
            let Some(next) = list.next else { break };
            page = format!("&page={}", escaped(&next));
        }
        Ok(games)
    }

    /// The games of a server's list. One that this version does not know is called by its ID.
    pub(crate) fn listed_games(&self, server: &ServerUrl, games: Vec<GameSummary>) -> Vec<MyGame> {
        let known = self.backend.games();
        let listed = |game: GameSummary| {
            let title = known.iter().find(|it| it.game == game.game).map_or(&game.game, |it| &it.title).clone();
            MyGame::listed(server, &title, game)
        };
        games.into_iter().map(listed).collect()
    }

    /// The games of a guest's seats, in their order. Those whose summary `is_outdated` are brought up to date.
    pub(super) async fn refresh_all(
        &self,
        saved_seats: Vec<SavedSeat>,
        is_outdated: fn(&Summary) -> bool,
    ) -> Result<Vec<MyGame>, Error> {
        const CONCURRENCY: usize = 32;
        let is_here = |saved: &SavedSeat| {
            saved.summary.as_ref().is_some_and(is_outdated) && !matches!(saved.place, Place::Remote(_))
        };
        let here = if saved_seats.iter().any(is_here) { Some(self.open_server(&Place::Private)?) } else { None };
        let refreshed = saved_seats.into_iter().map(|saved| {
            let server = match &saved.place {
                _ if !saved.summary.as_ref().is_some_and(is_outdated) => None,
                Place::Remote(server) => Some(self.endpoint(server)),
                _ => here.as_ref().map(|here| here.server.clone()),
            };
            refresh(saved, server, is_outdated)
        });
        let mut games: Vec<MyGame> = stream::iter(refreshed).buffered(CONCURRENCY).concat().await;
        let mut known = HashSet::new();
        games.retain(|game| known.insert((game.room, game.saved_seat.as_ref().map(|saved| *saved.token.as_bytes()))));
        Ok(games)
    }

    /// Deletes this device's files for an account's seats in a room. The seats stay the account's.
    pub(crate) fn forget_players_seats(&self, room: RoomId) {
        for saved in self.seat_store().for_room(room).unwrap_or_default().iter().filter(|saved| saved.is_players) {
            _ = saved.delete();
        }
    }

    /// Deletes the tokens of a room.
    pub(crate) fn forget(&self, room: RoomId) -> Result<(), Error> {
        let saved_seats = self.seat_store().for_room(room)?;
        if saved_seats.iter().all(|saved| saved.is_players) && !self.accounts().all().is_empty() {
            let advice = "An account's game stays in its list until it ends: resign it, or abort it.";
            return Err(Error::Other(format!("This machine holds no guest's seat in room {room}. {advice}")));
        }
        if saved_seats.is_empty() {
            return Err(Error::Other(format!("Room {room} is not in your list. `oddclusters rooms` shows what is.")));
        }
        saved_seats.iter().try_for_each(SavedSeat::delete)
    }
}

/// Brings a game's summary up to date from its server, and stores it. Returns the game after any rematches that it led
/// to, so that the latest comes first.
async fn refresh(saved_seat: SavedSeat, server: Option<Endpoint>, is_outdated: fn(&Summary) -> bool) -> Vec<MyGame> {
    const MAX_REMATCHES: usize = 100;
    let mut series = vec![(saved_seat, None)];
    while series.len() <= MAX_REMATCHES
        && let (saved_seat, stale) = &mut series[0]
        && let (Some(old), Some(room), Some(server)) = (saved_seat.summary.clone(), saved_seat.room, &server)
        && is_outdated(&old)
    {
        let state = match fetch_state(server, room).await {
            Ok(state) => state,
            Err(why) => {
                *stale = Some(why);
                break;
            }
        };
        let mut new = Summary::new(&old.title, room, &state, &saved_seat.seats, old.has_players);
        let mut rematch = state.next_room.map(|next| saved_seat.for_rematch(next));
        if let Some(next) = &mut rematch {
            next.summary.get_or_insert(Summary { standing: Standing::Waiting, details: None, ..new.clone() });
            new.awaits_rematch = next.store().is_err();
        }
        // A clock that has run on is not worth a write.
        let position = |it: &Summary| (it.standing, it.awaits_rematch, it.details.as_ref().map(|game| game.moves));
        let is_changed = position(&new) != position(&old) || new.opponent != old.opponent;
        saved_seat.summary = Some(new);
        if is_changed {
            _ = saved_seat.store();
        }
        let Some(saved_seat) = rematch else { break };
        series.insert(0, (saved_seat, None));
    }
    series.into_iter().map(|(saved_seat, stale)| MyGame { stale, ..MyGame::saved(saved_seat) }).collect()
}

/// Fetches a room's state over HTTP, and gives up after two seconds.
pub(crate) async fn fetch_state(server: &Endpoint, room: RoomId) -> Result<State, Stale> {
    const TIMEOUT: Duration = Duration::from_secs(2);
    match timeout(TIMEOUT, server.get_json(&format!("/api/v1/rooms/{room}"))).await {
        Ok(Ok(state)) => Ok(state),
        Ok(Err(Error::Refused(why))) if why.code == Code::UnknownRoom => Err(Stale::Gone),
        _ => Err(Stale::Unanswered),
    }
}
