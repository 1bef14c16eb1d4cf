//! The HTTP routes.

use std::sync::Arc;

use axum::extract::{Path, Query, Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn};
use axum::response::Response;
use axum::routing::{any, delete, get, post, put};
use axum::{Extension, Json, Router};
use oddclusters_engine::Kind;
use oddclusters_protocol::{Accounts, Code, Games, History, Refusal, Seat, Study};
use serde::Deserialize;

use super::response::{Refused, uncached};
use super::visitor::Visitor;
use super::{account, guest_seats, lists, origin, page, records, signing_in, study, tournament_files, tournaments};
use crate::net::caller::Caller;
use crate::net::services::Services;
use crate::net::ws;
use crate::rooms::QuickTerms;

/// Every route.
pub(crate) fn router(services: Arc<Services>) -> Router {
    let rooms = Router::new()
        .route("/api/v1/rooms/{id}", get(state))
        .route("/api/v1/rooms/{id}/record", get(record))
        .route("/api/v1/rooms/{id}/moves", get(moves))
        .route("/api/v1/rooms/{id}/positions/{moves}", get(position))
        .route("/api/v1/rooms/{id}/analysis", get(analysis))
        .route("/api/v1/rooms/{id}/study", get(study::room))
        .route("/api/v1/rooms/{id}/summary", get(lists::summary));
    rooms
        .route_layer(from_fn(guess))
        .merge(player_routes())
        .merge(tournament_routes())
        .merge(study_routes())
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(readiness))
        .route("/api/v1/ws", any(websocket))
        .route("/api/v1/lobby", get(lobby))
        .route("/api/v1/games", get(games))
        .route("/api/v1/records", post(records::upload))
        .with_state(services)
        .merge(page::router())
}

/// The routes of the study board that need no room.
fn study_routes() -> Router<Arc<Services>> {
    Router::new()
        .route("/api/v1/study/game", post(study::game))
        .route("/api/v1/study/positions", post(study::positions))
        .route("/api/v1/study/values", post(study::values))
        .route("/api/v1/study/review", post(study::review))
        .route_layer(from_fn(forbid))
}

/// The routes of players and their accounts.
fn player_routes() -> Router<Arc<Services>> {
    Router::new()
        .route("/api/v1/me/seats", post(account::adopt_seat))
        .route("/api/v1/me/challenges/{room}", delete(account::call_off))
        .route_layer(from_fn(guess))
        .route("/api/v1/players", post(signing_in::sign_up))
        .route("/api/v1/players/{name}", get(lists::profile))
        .route("/api/v1/players/{name}/games", get(lists::visible_games))
        .route("/api/v1/ladders/{game}", get(lists::ladder))
        .route("/api/v1/sessions", post(signing_in::sign_in))
        .route("/api/v1/sessions/{id}", delete(account::end_session))
        .route("/api/v1/me", get(account::show))
        .route("/api/v1/me/games", get(lists::own_games))
        .route("/api/v1/me/export", get(lists::export))
        .route("/api/v1/me/password", post(signing_in::change_password))
        .route("/api/v1/me/deletion", post(signing_in::delete_account))
        .route("/api/v1/me/blocks/{name}", put(account::block).delete(account::unblock))
        .route("/api/v1/guest/seats", post(guest_seats::keep))
        .route_layer(from_fn(forbid))
}

/// The routes of tournaments.
fn tournament_routes() -> Router<Arc<Services>> {
    Router::new()
        .route("/api/v1/tournaments/{id}", get(tournaments::show))
        .route("/api/v1/tournaments/{id}/games", get(tournament_files::games))
        .route("/api/v1/tournaments/{id}/standings", get(tournament_files::standings))
        .route("/api/v1/tournaments/{id}/entrants", post(tournaments::enter))
        .route("/api/v1/tournaments/{id}/entrants/{name}", delete(tournaments::withdraw))
        .route("/api/v1/tournaments/{id}/rounds", post(tournaments::start_round))
        .route(
            "/api/v1/tournaments/{id}/rounds/{number}/excused/{name}",
            put(tournaments::excuse).delete(tournaments::excuse),
        )
        .route("/api/v1/tournaments/{id}/rounds/{number}/boards/{board}", put(tournaments::set_result))
        .route("/api/v1/tournaments/{id}/end", post(tournaments::end))
        .route_layer(from_fn(guess))
        .route("/api/v1/tournaments", post(tournaments::announce))
        .route("/api/v1/me/tournaments", get(tournaments::own))
        .route_layer(from_fn(forbid))
}

/// Refuses a request from another site's page, and answers 403 for whatever else is not allowed. The routes of rooms
/// answer 400 for that, as they always have.
async fn forbid(Extension(caller): Extension<Caller>, request: Request, next: Next) -> Result<Response, Refused> {
    require_own_origin(&caller, &request)?;
    let mut response = next.run(request).await;
    if matches!(response.extensions().get(), Some(Code::NotAllowed | Code::BadKey)) {
        *response.status_mut() = StatusCode::FORBIDDEN;
    }
    Ok(response)
}

/// Refuses a request that comes from a page at another address.
fn require_own_origin(caller: &Caller, request: &Request) -> Result<(), Refused> {
    if !origin::is_allowed(request.headers(), caller.services.settings.public_url.as_ref()) {
        let advice = "This server takes no connections from a page at this address. \
            If the address is its own, start it with --public-url set to that address.";
        return Err(Refused(StatusCode::FORBIDDEN, Refusal::new(Code::NotAllowed, advice)));
    }
    Ok(())
}

/// Treats a request for a room or a tournament as a guess at its ID, which counts against the caller if it is wrong.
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

/// Upgrades the connection, unless another site's page asks. A session in a header must be valid, but a browser whose
/// cookie is not becomes a guest.
///
/// The origin is checked first, for any method: a page cannot read a failed handshake, so it asks why with a POST.
async fn websocket(visitor: Visitor, request: Request) -> Result<Response, Refused> {
    require_own_origin(&visitor.caller, &request)?;
    let session = if visitor.bearer().is_some() { Some(visitor.signed_in().await?) } else { visitor.session().await? };
    Ok(uncached(ws::upgrade(request, visitor.caller, session)))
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
    let record = caller.rooms().read(id.parse()?, |room, _| room.for_analysis()).await??;
    if record.result.is_none() {
        caller.services.settings.club.allow_study()?;
    }
    let from = page.from.unwrap_or(0) as usize;
    Ok(uncached(Json(caller.services.computer.analyse(caller.requester, record.game, from).await?)))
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

/// Every game with its rules in pictures, the choices that this server allows for a new one, and who may play.
async fn games(visitor: Visitor) -> Result<Response, Refused> {
    const DAYS: &[u32] = &[1, 3, 7, 14];
    let settings = &visitor.caller.services.settings;
    let mut games = Games::new(Kind::ALL.iter().map(|kind| kind.guide()).collect());
    games.presets.levels.to_mut().retain(|&level| settings.club.allow_level(level).is_ok());
    games.presets.days = DAYS.into();
    games.presets.quick_clocks = QuickTerms::CLOCKS.to_vec().into();
    let mut study = Study::default();
    study.evaluates = !settings.club.is_study_off;
    games.study = Some(study);
    if settings.has_players() {
        let account = visitor.session().await?.map(|session| session.account);
        let mut accounts = Accounts::default();
        accounts.sign_up = settings.club.sign_up;
        accounts.guests = !settings.club.is_members_only;
        accounts.key = settings.club.has_key();
        accounts.bot = account.as_ref().is_some_and(|account| account.is_bot);
        accounts.player = account.map(|account| account.name);
        games.accounts = Some(accounts);
    }
    Ok(uncached(Json(games)))
}
