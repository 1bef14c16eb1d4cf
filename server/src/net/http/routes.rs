//! The HTTP routes.

use std::sync::Arc;

use axum::extract::{Path, Query, Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn};
use axum::response::Response;
use axum::routing::{any, get, post};
use axum::{Extension, Json, Router};
use oddclusters_engine::Kind;
use oddclusters_protocol::{Code, Games, History, Refusal, Seat};
use serde::Deserialize;

use super::response::{Refused, uncached};
use super::{origin, page, records};
use crate::net::caller::Caller;
use crate::net::services::Services;
use crate::net::ws;

/// Every route.
pub(crate) fn router(services: Arc<Services>) -> Router {
    let rooms = Router::new()
        .route("/api/v1/rooms/{id}", get(state))
        .route("/api/v1/rooms/{id}/record", get(record))
        .route("/api/v1/rooms/{id}/moves", get(moves))
        .route("/api/v1/rooms/{id}/positions/{moves}", get(position))
        .route("/api/v1/rooms/{id}/analysis", get(analysis));
    rooms
        .route_layer(from_fn(guess))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(readiness))
        .route("/api/v1/ws", any(websocket))
        .route("/api/v1/lobby", get(lobby))
        .route("/api/v1/games", get(games))
        .route("/api/v1/records", post(records::upload))
        .with_state(services)
        .merge(page::router())
}

/// Treats a request for a room as a guess at its ID, which counts against the caller if it is wrong.
async fn guess(Extension(caller): Extension<Caller>, request: Request, next: Next) -> Result<Response, Refused> {
    caller.allow_guess()?;
    let response = next.run(request).await;
    if let Some(&refused) = response.extensions().get() {
        caller.count_if_wrong_guess(refused);
    }
    Ok(response)
}

/// Whether a load balancer should send players here.
async fn readiness(State(services): State<Arc<Services>>) -> Response {
    if !services.shutdown.has_begun() && services.readiness.is_ready().await {
        uncached("ready\n")
    } else {
        uncached((StatusCode::SERVICE_UNAVAILABLE, "not ready\n"))
    }
}

/// Upgrades the connection, unless another site's page asks.
///
/// The origin is checked first, for any method: a page cannot read a failed handshake, so it asks why with a POST.
async fn websocket(Extension(caller): Extension<Caller>, request: Request) -> Result<Response, Refused> {
    if !origin::is_allowed(request.headers(), caller.services.settings.public_url.as_ref()) {
        let advice = "This server takes no connections from a page at this address. \
            If the address is its own, start it with --public-url set to that address.";
        return Err(Refused(StatusCode::FORBIDDEN, Refusal::new(Code::NotAllowed, advice)));
    }
    Ok(uncached(ws::upgrade(request, caller)))
}

/// The room's `state`.
async fn state(Extension(caller): Extension<Caller>, Path(id): Path<String>) -> Result<Response, Refused> {
    Ok(uncached(Json(caller.rooms().read(id.parse()?, |room, at| room.state(at)).await?)))
}

/// The query of the saved game's route.
#[derive(Deserialize)]
struct RecordQuery {
    /// Written as the `Seat` tag, so that loading the file gives the same seat.
    seat: Option<Seat>,
}

/// The room's saved game.
async fn record(
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
    Query(query): Query<RecordQuery>,
) -> Result<Response, Refused> {
    Ok(uncached(caller.rooms().record(id.parse()?, query.seat).await?))
}

/// The query of the history's route.
#[derive(Deserialize)]
struct Page {
    /// How many moves to skip.
    from: Option<u32>,
    limit: Option<u32>,
}

/// One page of the room's moves.
async fn moves(
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
    Query(page): Query<Page>,
) -> Result<Response, Refused> {
    let from = page.from.unwrap_or(0);
    let limit = page.limit.unwrap_or(History::MAX_PAGE);
    Ok(uncached(Json(caller.rooms().read(id.parse()?, move |room, _| room.history(from, limit)).await?)))
}

/// One page of the computer's verdicts on the room's moves.
async fn analysis(
    Extension(caller): Extension<Caller>,
    Path(id): Path<String>,
    Query(page): Query<Page>,
) -> Result<Response, Refused> {
    let game = caller.rooms().read(id.parse()?, |room, _| room.for_analysis()).await??;
    Ok(uncached(Json(caller.services.computer.analyse(game, page.from.unwrap_or(0) as usize).await?)))
}

/// The events and the state after some of the room's moves.
async fn position(
    Extension(caller): Extension<Caller>,
    Path((id, moves)): Path<(String, u32)>,
) -> Result<Response, Refused> {
    Ok(uncached(Json(caller.rooms().read(id.parse()?, move |room, _| room.position(moves)).await??)))
}

/// The public rooms.
async fn lobby(State(services): State<Arc<Services>>) -> Result<Response, Refused> {
    Ok(uncached(Json(services.listings.lobby().await?)))
}

/// Every game with its rules in pictures, and the choices for a new one, less the levels that this server refuses.
async fn games(State(services): State<Arc<Services>>) -> Response {
    let mut games = Games::new(Kind::ALL.iter().map(|kind| kind.guide()).collect());
    games.presets.levels.to_mut().retain(|&level| services.settings.club.allow_level(level).is_ok());
    uncached(Json(games))
}
