//! A room's past, fetched from its server: its moves, its earlier positions, and its saved game.

use std::cell::OnceCell;
use std::rc::Rc;
use std::time::Duration;

use oddclusters_protocol::{GameSummary, History, RatingChange, RoomId, Seat, Update};

use crate::error::Error;
use crate::net::Endpoint;

/// Fetches a room's history over HTTP. It does not borrow the session, so play can go on while an answer is awaited.
#[derive(Clone)]
pub(crate) struct HistoryFetcher {
    pub(super) server: Endpoint,
    pub(super) room: RoomId,
    /// The seat of whoever saves, if they have exactly one.
    pub(super) saver: Option<Seat>,
    /// Where to keep the saved game, once the game is over.
    pub(super) final_record: Option<Rc<OnceCell<String>>>,
}

impl HistoryFetcher {
    /// A page of the moves that follow the first `from`.
    pub(crate) async fn moves(&self, from: u32, limit: u32) -> Result<History, Error> {
        self.server.get_json(&self.route(&format!("moves?from={from}&limit={limit}"))).await
    }

    /// The position after this many moves, with the events of the last.
    pub(crate) async fn position(&self, moves: u32) -> Result<Update, Error> {
        self.server.get_json(&self.route(&format!("positions/{moves}"))).await
    }

    /// The saved game. A finished one is kept, so that it can still be saved after its host has gone.
    pub(crate) async fn record(&self) -> Result<String, Error> {
        if let Some(record) = self.final_record.as_deref().and_then(OnceCell::get) {
            return Ok(record.clone());
        }
        let saver = self.saver.map_or_else(String::new, |seat| format!("?seat={}", u8::from(seat)));
        let record = self.server.get(&self.route(&format!("record{saver}"))).await?;
        Ok(self.final_record.as_ref().map_or(&record, |kept| kept.get_or_init(|| record.clone())).clone())
    }

    /// The link that downloads the saved game.
    pub(crate) fn record_link(&self) -> String {
        format!("{}{}", self.server.url, self.route("record"))
    }

    /// What a rated game's result did to each seat's rating. The server may rate it a moment after the end, so this
    /// asks several times. `None` if the game did not count, or no answer comes.
    pub(crate) async fn rating_changes(&self) -> Option<[RatingChange; 2]> {
        const PAUSES_MS: [u64; 6] = [0, 50, 150, 300, 1000, 2000];
        for pause in PAUSES_MS {
            tokio::time::sleep(Duration::from_millis(pause)).await;
            let game: GameSummary = self.server.get_json(&self.route("summary")).await.ok()?;
            if game.rating_changes.is_some() {
                return game.rating_changes;
            }
        }
        None
    }

    /// The path of one of the room's HTTP routes.
    fn route(&self, tail: &str) -> String {
        format!("/api/v1/rooms/{}/{tail}", self.room)
    }
}
