//! The routes of the study board: games, positions and the computer's values. None of them stores anything.

use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::response::Response;
use axum::{Extension, Json};
use oddclusters_engine::{Game, GameFile};
use oddclusters_protocol::{Code, Line, LinePage, Refusal};
use serde::Deserialize;

use super::body;
use super::records::{Fallback, receive_file, why_unreadable};
use super::response::{Refused, uncached};
use crate::net::caller::Caller;
use crate::rooms::off_thread;

/// The query of the routes that answer in pages.
#[derive(Deserialize)]
pub(super) struct Page {
    /// How many moves to skip.
    #[serde(default)]
    from: u32,
}

/// The query of the values' route.
#[derive(Deserialize)]
pub(super) struct Effort {
    #[serde(default)]
    effort: u8,
}

/// The only game of a text, as it was recorded.
pub(super) async fn game(
    Extension(caller): Extension<Caller>,
    fallback: Result<Query<Fallback>, QueryRejection>,
    text: Body,
) -> Result<Response, Refused> {
    let (bytes, memory) = receive_file(&caller, text).await?;
    let fallback = fallback?.kind()?;
    let answer = work(&caller, bytes.len(), move || {
        let _memory = memory;
        let file = GameFile::new(bytes);
        let mut games = file.games(fallback);
        match games.next() {
            Some(Ok(_)) if games.next().is_some() => {
                Err(Refusal::new(Code::BadRecord, "That text holds more than one game. Choose one."))
            }
            Some(Ok(record)) => Ok(uncached(Json(record.for_study()))),
            Some(Err(fault)) => Err(why_unreadable(Some(&fault))),
            None => Err(why_unreadable(None)),
        }
    });
    Ok(answer.await?)
}

/// A room's game, as its saved game records it. Whoever has that can ask for its values, so the rule for analysis applies.
pub(super) async fn room(Extension(caller): Extension<Caller>, Path(id): Path<String>) -> Result<Response, Refused> {
    let record = caller.rooms().read(id.parse()?, |room, _| room.for_analysis()).await??;
    Ok(work(&caller, page_cost(&record.game, 0), move || Ok(uncached(Json(record.for_study())))).await?)
}

/// One page of a line's positions.
pub(super) async fn positions(
    Extension(caller): Extension<Caller>,
    page: Result<Query<Page>, QueryRejection>,
    line: Body,
) -> Result<Response, Refused> {
    let game = play_line(&caller, line).await?;
    let from = page?.from as usize;
    let moves = game.moves().len();
    if from > moves {
        return Err(
            Refusal::new(Code::BadMessage, format!("This line has {moves} moves. Choose from 0 to that.")).into()
        );
    }
    Ok(work(&caller, page_cost(&game, from), move || Ok(uncached(Json(game.line_page(from))))).await?)
}

/// The value of each legal move at the end of a line.
pub(super) async fn values(
    Extension(caller): Extension<Caller>,
    query: Result<Query<Effort>, QueryRejection>,
    line: Body,
) -> Result<Response, Refused> {
    let game = play_line(&caller, line).await?;
    caller.services.settings.club.allow_study()?;
    Ok(uncached(Json(caller.services.computer.values(caller.requester, game, query?.effort).await?)))
}

/// One page of the computer's verdicts on a line's moves.
pub(super) async fn review(
    Extension(caller): Extension<Caller>,
    page: Result<Query<Page>, QueryRejection>,
    line: Body,
) -> Result<Response, Refused> {
    let game = play_line(&caller, line).await?;
    caller.services.settings.club.allow_study()?;
    Ok(uncached(Json(caller.services.computer.analyse(caller.requester, game, page?.from as usize).await?)))
}

/// Receives a line, and plays its moves.
async fn play_line(caller: &Caller, line: Body) -> Result<Game, Refused> {
    let max_bytes = caller.services.settings.limits.max_message_bytes as usize;
    let too_big = Refusal::new(Code::BadMessage, format!("A line has at most {max_bytes} bytes here."));
    let (bytes, memory) = body::read(caller, line, max_bytes, too_big).await?;
    let game = work(caller, bytes.len(), move || {
        let _memory = memory;
        Game::from_line(&body::parse::<Line>(&bytes)?)
    });
    Ok(game.await?)
}

/// What making a page of a game's positions costs, as the bytes of a saved game that take about as long to read.
fn page_cost(game: &Game, from: usize) -> usize {
    const MOVE_BYTES: usize = 8;
    const POSITION_BYTES: usize = 100;
    let moves = game.moves().len();
    moves * MOVE_BYTES + (moves - from).min(LinePage::MAX_POSITIONS as usize) * POSITION_BYTES
}

/// Runs a job on so many bytes away from the threads that serve sockets. A heavy one first waits for its turn.
async fn work<T: Send + 'static>(
    caller: &Caller,
    bytes: usize,
    job: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let turn = caller.services.heavy_work.run_if_heavy(caller.requester, bytes).await;
    off_thread(move || {
        let _turn = turn;
        job()
    })
    .await
}
