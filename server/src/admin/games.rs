//! Finds the games of a player or of a period. They are replayed, so guests' games and older formats are included.

use std::ops::Range;
use std::pin::pin;

use futures_util::{Stream, StreamExt, TryStreamExt, future, stream};
use oddclusters_engine::Record;
use oddclusters_protocol::{GameSummary, RoomId};

use super::Admin;
use super::error::AdminError;
use super::scan::{self, Progress, Replay, replay, rooms};
use crate::room::Room;
use crate::store::Summary;

/// Which games are wanted. A room whose second seat was never taken is no game.
pub struct GameSelection {
    /// The name of a player who has an account.
    pub player: Option<String>,
    /// What a game's [date](StoredGame::date) must be within.
    pub period: Range<i64>,
}

/// A game, as its log gives it.
pub struct StoredGame {
    /// Its players, times and result.
    pub summary: GameSummary,
    /// Its saved game.
    pub record: Record,
    /// When it ended, or else when its room was made, in milliseconds since 1970.
    pub date: i64,
}

impl Admin {
    /// The rooms of the selected games in order of their dates. `unreadable` is told of each room that might have been
    /// one of them, but cannot be replayed.
    pub async fn find_games(
        &self,
        selection: &GameSelection,
        progress: Progress<'_>,
        mut unreadable: impl FnMut(RoomId),
    ) -> Result<Vec<RoomId>, AdminError> {
        let candidates = match &selection.player {
            Some(name) => {
                let players = self.players()?;
                let rooms = players.lists.played_rooms(players.accounts.require(name).await?.id).await?;
                self.summaries_of(rooms).left_stream()
            }
            None => rooms(&*self.store, progress).right_stream(),
        };
        // Chat may go on after a game's end, so the time of the last row rules out only the games that are too early.
        let candidates = candidates.try_filter(|summary| future::ready(summary.active_at >= selection.period.start));
        let mut replays = pin!(self.replay_each(candidates));
        let mut found = Vec::new();
        while let Some((id, replay)) = replays.try_next().await? {
            match replay {
                Replay::Sound(room, _) => {
                    let game = StoredGame::new(id, &room);
                    if selection.period.contains(&game.date) && !game.summary.players.contains(&None) {
                        found.push((game.date, id));
                    }
                }
                Replay::Newer(_) | Replay::Damaged(_) => unreadable(id),
                Replay::Deleted => {}
            }
        }
        found.sort_unstable_by_key(|&(date, id)| (date, id.bits()));
        Ok(found.into_iter().map(|(_, id)| id).collect())
    }

    /// The games in the rooms that [`Self::find_games`] gave. They are read again, so only a few are in memory at once.
    pub fn games(&self, rooms: Vec<RoomId>) -> impl Stream<Item = Result<StoredGame, AdminError>> {
        self.replay_each(self.summaries_of(rooms)).try_filter_map(|(id, replay)| {
            future::ok(if let Replay::Sound(room, _) = replay { Some(StoredGame::new(id, &room)) } else { None })
        })
    }

    /// The summaries of those of these rooms that are still stored. They are read one at a time: while the replays'
    /// buffer is full nothing polls this stream, and a read that it had begun would keep the connection from them.
    fn summaries_of(&self, rooms: Vec<RoomId>) -> impl Stream<Item = Result<Summary, AdminError>> {
        stream::iter(rooms).then(|room| scan::summary(&*self.store, room)).try_filter_map(future::ok)
    }

    /// Replays rooms, a few at a time and in the order given.
    fn replay_each(
        &self,
        summaries: impl Stream<Item = Result<Summary, AdminError>>,
    ) -> impl Stream<Item = Result<(RoomId, Replay), AdminError>> {
        let examine = move |summary: Summary| async move { Ok((summary.room, replay(&*self.store, summary).await?)) };
        summaries.map_ok(examine).try_buffered(Self::REPLAYS_AT_ONCE)
    }
}

impl StoredGame {
    /// Reads a room that has been replayed.
    fn new(id: RoomId, room: &Room) -> Self {
        let summary = room.summary(id, room.created_at());
        Self { date: summary.ended_at.unwrap_or(summary.created_at), summary, record: room.record(None) }
    }
}
