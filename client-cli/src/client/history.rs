//! The player's finished games, the latest first: this device's guest seats merged with their account's, in pages.

use std::cmp::Reverse;
use std::collections::VecDeque;

use oddclusters_protocol::{GameList, Opponent, PlayerKind};
use serde::Deserialize;

use super::{Client, MyGame, Opened};
use crate::error::Error;
use crate::net::{RoomAddress, escaped};
use crate::storage::{Account, Place, Standing};

/// How a game ended for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GameResult {
    /// The player won.
    Won,
    /// Neither did. An aborted game is no draw.
    Drawn,
    /// The opponent won.
    Lost,
}

impl GameResult {
    /// The result's name, in a query and on the screen.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Drawn => "drawn",
            Self::Lost => "lost",
        }
    }
}

/// Which finished games to list. Whatever is `None` lets every game through.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HistoryFilter {
    /// A game's ID.
    pub game: Option<String>,
    /// How the game ended for the player.
    pub result: Option<GameResult>,
    /// Whether it was played for ratings.
    pub rated: Option<bool>,
    /// The computer, or else any person.
    pub against: Option<Opponent>,
    /// The opponent's name.
    pub opponent: Option<String>,
}

impl HistoryFilter {
    /// The filter as the end of a query, for a server to apply.
    fn query(&self) -> String {
        let parts = [
            ("game", self.game.as_deref()),
            ("result", self.result.map(GameResult::word)),
            ("rated", self.rated.map(|is_rated| if is_rated { "true" } else { "false" })),
            ("against", self.against.map(|it| if it == Opponent::Computer { "computer" } else { "human" })),
            ("opponent", self.opponent.as_deref()),
        ];
        parts.into_iter().filter_map(|(name, value)| Some(format!("&{name}={}", escaped(value?)))).collect()
    }

    /// Whether one of a guest's games passes.
    fn admits(&self, game: &MyGame) -> bool {
        let result = match game.standing() {
            Some(Standing::Won) => Some(GameResult::Won),
            Some(Standing::Drawn) => Some(GameResult::Drawn),
            Some(Standing::Lost) => Some(GameResult::Lost),
            _ => None,
        };
        let opponent = game.opponent();
        let is_computer = opponent.is_some_and(|it| it.kind == PlayerKind::Computer);
        let is_named = |name: &String| opponent.is_some_and(|it| it.name.to_lowercase() == name.to_lowercase());
        self.game.as_ref().is_none_or(|id| game.details().is_some_and(|it| it.game == *id))
            && self.result.is_none_or(|wanted| result == Some(wanted))
            && self.rated != Some(true)
            && self.against.is_none_or(|wanted| is_computer == (wanted == Opponent::Computer))
            && self.opponent.as_ref().is_none_or(is_named)
    }
}

/// The pages of a history that have not been read yet.
#[derive(Clone, Debug)]
pub(crate) struct HistoryPages {
    pub(crate) filter: HistoryFilter,
    /// How many pages come before these.
    pub(crate) pages_read: usize,
    /// The guest's games. `None` before the first page.
    guests: Option<VecDeque<MyGame>>,
    /// The account's games that have been fetched.
    fetched: VecDeque<MyGame>,
    /// While the account's server has more: the account, and the end of the query that gives them.
    more: Option<(Account, String)>,
}

impl HistoryPages {
    /// How many games a page has.
    const SIZE: usize = 15;

    /// A history from its start.
    pub(crate) fn new(filter: HistoryFilter) -> Self {
        Self { filter, pages_read: 0, guests: None, fetched: VecDeque::new(), more: None }
    }

    /// Whether another page follows those that have been read.
    pub(crate) fn has_more(&self) -> bool {
        self.guests.as_ref().is_some_and(|games| !games.is_empty()) || !self.fetched.is_empty() || self.more.is_some()
    }
}

impl Client {
    /// Takes the next page off a history.
    pub(crate) async fn history_page(&self, pages: &mut HistoryPages) -> Result<Vec<MyGame>, Error> {
        if pages.guests.is_none() {
            pages.guests = Some(self.finished_as_guest(&pages.filter).await?.into());
            pages.more = self.account().map(|account| (account, String::new()));
        }
        let mut page = Vec::new();
        while page.len() < HistoryPages::SIZE {
            while let Some((account, from)) = pages.more.clone().filter(|_| pages.fetched.is_empty()) {
                let route = format!("/api/v1/me/games?status=finished{}{from}", pages.filter.query());
                let list: GameList = account.endpoint().get_json(&route).await?;
                pages.fetched = self.listed_games(&account.server, list.games).into();
                pages.more = list.next.map(|next| (account, format!("&page={}", escaped(&next))));
            }
            let guests = pages.guests.get_or_insert_default();
            let is_guests_later = guests.front().map(MyGame::date) > pages.fetched.front().map(MyGame::date);
            let Some(game) = (if is_guests_later { guests.pop_front() } else { pages.fetched.pop_front() }) else {
                break;
            };
            page.push(game);
        }
        pages.pages_read += 1;
        Ok(page)
    }

    /// The finished games of this device's guest seats that pass a filter, the latest first.
    async fn finished_as_guest(&self, filter: &HistoryFilter) -> Result<Vec<MyGame>, Error> {
        let mut saved_seats = self.seat_store().contents()?.saved_seats;
        saved_seats.retain(|saved| !saved.is_players);
        let mut games = self.refresh_all(saved_seats, |it| it.may_change() || it.details.is_none()).await?;
        games.retain(|game| game.standing().is_some_and(|standing| !standing.is_unfinished()) && filter.admits(game));
        games.sort_by_key(|game| Reverse(game.date()));
        Ok(games)
    }

    /// Fetches the saved game of a room, in order to study it.
    ///
    /// # Errors
    /// If the room is not found, or if its server would not analyse it because it is still being played.
    pub async fn record_to_study(&self, address: &RoomAddress) -> Result<String, Error> {
        let handle = self.open_server(&self.locate(address)?.0)?;
        let route = format!("/api/v1/rooms/{}", address.room);
        // A page past the last move costs no search, and every version has it. One with no study refuses more than it must.
        if let Err(refusal) = handle.server.get(&format!("{route}/analysis?from={}", u32::MAX)).await {
            handle.server.get(&format!("{route}/study")).await.map_err(|_| refusal)?;
        }
        handle.server.get(&format!("{route}/record")).await
    }

    /// Fetches the moves of one of the player's games, to review it.
    pub(crate) async fn replay_of(&self, game: &MyGame) -> Result<Opened, Error> {
        let room = game.room.ok_or(Error::NothingToResume)?;
        let handle = self.open_server(if let Place::Hosted(_) = game.place { &Place::Private } else { &game.place })?;
        self.open_record(&handle.server.get(&format!("/api/v1/rooms/{room}/record")).await?, handle.address(room))
    }
}
