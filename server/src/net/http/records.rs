//! `POST /api/v1/records`: turns a file of any format that we read into saved games.

use axum::body::Body;
use axum::extract::Query;
use axum::response::Response;
use axum::{Extension, Json};
use oddclusters_engine::{GameFile, Kind, RecordError};
use oddclusters_protocol::{Code, RecordEntry, Records, Refusal, SavedGame};
use serde::Deserialize;

use super::body;
use super::response::{Refused, uncached};
use crate::heavy::Permit;
use crate::net::caller::Caller;

/// The route's query.
#[derive(Deserialize)]
pub(super) struct Fallback {
    /// The game of text that names none.
    game: Option<String>,
}

impl Fallback {
    /// The game that the query names, if any.
    pub(super) fn kind(&self) -> Result<Option<Kind>, Refusal> {
        Ok(self.game.as_deref().map(str::parse).transpose()?)
    }
}

/// Receives the file, and reads it as heavy work, so that uploads never take more than a core from the games.
pub(super) async fn upload(
    Extension(caller): Extension<Caller>,
    Query(fallback): Query<Fallback>,
    file: Body,
) -> Result<Response, Refused> {
    let (bytes, memory) = receive_file(&caller, file).await?;
    let fallback = fallback.kind()?;
    let turn = caller.services.heavy_work.run(caller.requester, bytes.len()).await;
    let reading = tokio::task::spawn_blocking(move || {
        let _permits = (memory, turn);
        games(&GameFile::new(bytes), fallback).map(|records| uncached(Json(records)))
    });
    Ok(reading.await.map_err(|_| Refusal::new(Code::Unavailable, "The server could not read that file."))??)
}

/// The bytes of an uploaded file. Keep the permit that comes with them for as long as the bytes.
pub(super) async fn receive_file(caller: &Caller, file: Body) -> Result<(Vec<u8>, Option<Permit>), Refused> {
    let max_bytes = Records::MAX_FILE_BYTES.min(caller.services.settings.limits.max_message_bytes as usize);
    let size = match max_bytes % (1 << 20) {
        0 => format!("{} MiB", max_bytes >> 20),
        _ => format!("{max_bytes} bytes"),
    };
    let too_big = format!("That file is over {size}, the limit here. Split it.");
    body::read(caller, file, max_bytes, Refusal::new(Code::BadRecord, too_big)).await
}

/// The refusal of a file or a pasted text with no readable game, given the fault of its first game if it has one.
pub(super) fn why_unreadable(first_fault: Option<&RecordError>) -> Refusal {
    let message = match first_fault.filter(|fault| !fault.is_not_a_game()) {
        Some(fault) => format!("That has no readable game. The first fails at {fault}"),
        None => {
            "That is not a saved game. Give one of ours, or an Othello transcript, PGN, GGF, SGF or .wtb.".to_owned()
        }
    };
    Refusal::new(Code::BadRecord, message)
}

/// Each game of a file, or why it cannot be read. A file with no readable game is a single refusal.
fn games(game_file: &GameFile, fallback: Option<Kind>) -> Result<Records, Refusal> {
    let mut games = game_file.games(fallback).peekable();
    let objection = why_unreadable(games.peek().and_then(|first| first.as_ref().err()));
    let mut entries: Vec<_> = (games.by_ref().take(Records::MAX_GAMES))
        .map(|game| match game {
            Ok(record) => {
                let mut saved = SavedGame::new(record.to_string(), record.last_state());
                saved.tags = record.tags;
                RecordEntry::Read(saved)
            }
            Err(fault) => RecordEntry::Unreadable { error: fault.to_string() },
        })
        .collect();
    if !entries.iter().any(|entry| matches!(entry, RecordEntry::Read(_))) {
        return Err(objection);
    }
    entries.extend(games.next().map(|_| RecordEntry::Unreadable {
        error: format!("Only the first {} games of a file are read. Split it to open the rest.", Records::MAX_GAMES),
    }));
    Ok(Records::new(entries))
}
