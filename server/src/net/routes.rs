//! The HTTP routes.

use std::sync::Arc;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Path, Query, Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{Next, from_fn};
use axum::response::Response;
use axum::routing::{any, get};
use axum::{Extension, Json, Router};
use oddclusters_engine::Kind;
use oddclusters_protocol::{Code, Games, History, Refusal, Seat};
use serde::Deserialize;

use super::accounts::Use;
use super::answer::{Refused, fresh};
use super::caller::Caller;
use super::{origin, page, records, socket};
use crate::live::Hub;

/// Every route.
pub(super) fn router(hub: Arc<Hub>) -> Router {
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
        .route("/api/v1/records", records::route(hub.settings().limits.max_message_bytes as usize))
        .with_state(hub)
        .merge(page::router())
}

/// Counts a request for a room as a guess at its ID. One that the client abandons stays paid for.
async fn guess(Extension(caller): Extension<Caller>, request: Request, next: Next) -> Result<Response, Refused> {
    caller.spend(Use::Guess)?;
    let response = next.run(request).await;
    caller.settle_guess(response.extensions().get().copied());
    Ok(response)
}

/// Whether a load balancer should send players here.
async fn readiness(State(hub): State<Arc<Hub>>) -> Response {
    match hub.is_ready() {
        true => fresh("ready\n"),
        false => fresh((StatusCode::SERVICE_UNAVAILABLE, "not ready\n")),
    }
}

/// Upgrades the connection, unless another site's page asks.
///
/// The origin is checked first, for any method: a page cannot read a failed handshake, so it asks why with a POST.
async fn websocket(
    Extension(caller): Extension<Caller>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Refused> {
    if !origin::is_own(&headers, caller.hub().settings().public_url.as_ref()) {
        let advice = "This server takes no connections from a page at this address. \
            If the address is its own, start it with --public-url set to that address.";
        return Err(Refused(StatusCode::FORBIDDEN, Refusal::new(Code::NotAllowed, advice)));
    }
    match upgrade {
        Ok(upgrade) => Ok(socket::upgrade(upgrade, caller)),
        Err(rejection) => Ok(fresh(rejection)),
    }
}

/// The room's `state`.
async fn state(State(hub): State<Arc<Hub>>, Path(id): Path<String>) -> Result<Response, Refused> {
    Ok(fresh(Json(hub.read(id.parse()?, |room, at| room.state(at)).await?)))
}

/// The query of the saved game's route.
#[derive(Deserialize)]
struct Saver {
    /// Written as the `Seat` tag, so that loading the file gives the same seat.
    seat: Option<Seat>,
}

/// The room's saved game.
async fn record(
    State(hub): State<Arc<Hub>>,
    Path(id): Path<String>,
    Query(saver): Query<Saver>,
) -> Result<Response, Refused> {
    Ok(fresh(hub.record(id.parse()?, saver.seat).await?))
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
    State(hub): State<Arc<Hub>>,
    Path(id): Path<String>,
    Query(page): Query<Page>,
) -> Result<Response, Refused> {
    let (from, limit) = (page.from.unwrap_or(0), page.limit.unwrap_or(History::MAX_PAGE));
    Ok(fresh(Json(hub.read(id.parse()?, move |room, _| room.history(from, limit)).await?)))
}

/// One page of the computer's verdicts on the room's moves.
async fn analysis(
    State(hub): State<Arc<Hub>>,
    Path(id): Path<String>,
    Query(page): Query<Page>,
) -> Result<Response, Refused> {
    Ok(fresh(Json(hub.analysis(id.parse()?, page.from.unwrap_or(0)).await?)))
}

/// The events and the state after some of the room's moves.
async fn position(State(hub): State<Arc<Hub>>, Path((id, moves)): Path<(String, u32)>) -> Result<Response, Refused> {
    Ok(fresh(Json(hub.read(id.parse()?, move |room, _| room.position(moves)).await??)))
}

/// The public rooms.
async fn lobby(State(hub): State<Arc<Hub>>) -> Result<Response, Refused> {
    Ok(fresh(Json(hub.lobby().await?)))
}

/// Every game, with its rules in pictures.
async fn games() -> Response {
    fresh(Json(Games::new(Kind::ALL.iter().map(|kind| kind.guide()).collect())))
}
