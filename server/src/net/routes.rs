//! The HTTP routes.

use std::sync::Arc;

use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use oddclusters_protocol::{Code, History, Refusal, RoomId, Seat, ServerMessage};
use serde::Deserialize;

use super::{origin, socket};
use crate::live::Hub;

/// Every route.
pub(super) fn router(hub: Arc<Hub>) -> Router {
    Router::new()
        .route("/healthz", get("ok\n"))
        .route("/api/v1/ws", get(websocket))
        .route("/api/v1/rooms/{id}", get(state))
        .route("/api/v1/rooms/{id}/record", get(record))
        .route("/api/v1/rooms/{id}/moves", get(moves))
        .route("/api/v1/rooms/{id}/positions/{moves}", get(position))
        .route("/api/v1/lobby", get(lobby))
        .route("/r/{id}", get(invitation))
        .with_state(hub)
}

/// Upgrades the connection, unless another site's page asks.
async fn websocket(State(hub): State<Arc<Hub>>, headers: HeaderMap, upgrade: WebSocketUpgrade) -> Response {
    if !origin::is_own(&headers) {
        return (StatusCode::FORBIDDEN, "A page from another origin may not connect to this server.\n").into_response();
    }
    socket::upgrade(upgrade, hub)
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

/// The events and the state after some of the room's moves.
async fn position(State(hub): State<Arc<Hub>>, Path((id, moves)): Path<(String, u32)>) -> Result<Response, Refused> {
    Ok(fresh(Json(hub.read(id.parse()?, move |room, _| room.position(moves)).await??)))
}

/// The public rooms.
async fn lobby(State(hub): State<Arc<Hub>>) -> Result<Response, Refused> {
    Ok(fresh(Json(hub.lobby().await?)))
}

/// Tells somebody who opens an invitation in a browser what to do with it.
async fn invitation(State(hub): State<Arc<Hub>>, Path(id): Path<String>) -> Result<Response, Refused> {
    let room: RoomId = id.parse()?;
    let title = hub.read(room, |room, _| room.kind()).await?.description().title;
    let how = "To play, give this page's address to `oddclusters join`. To follow the game, use `oddclusters watch`.";
    Ok(fresh(format!("Room {room}: {title}\n\n{how}\n")))
}

/// An answer that no cache may keep, and that no browser may take for a page.
fn fresh(body: impl IntoResponse) -> Response {
    ([(header::CACHE_CONTROL, "no-store"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")], body).into_response()
}

/// A refusal on its way out over HTTP.
struct Refused(Refusal);

impl From<Refusal> for Refused {
    /// Lets a handler use `?`.
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl IntoResponse for Refused {
    /// The body is the same `error` message that a socket would get.
    fn into_response(self) -> Response {
        let status = match self.0.code {
            Code::UnknownRoom => StatusCode::NOT_FOUND,
            Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        fresh((status, Json(ServerMessage::Error(self.0))))
    }
}
