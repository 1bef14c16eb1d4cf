//! The routes that read players' games, profiles and ladders.

use std::convert::Infallible;

use axum::Json;
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::Response;
use futures_util::{StreamExt, stream};
use oddclusters_engine::Kind;
use oddclusters_protocol::{Code, Refusal, RoomId, Status, printable};
use serde::Deserialize;

use super::response::{Refused, uncached};
use super::visitor::Visitor;
use crate::players::{Audience, GameFilter};

/// `GET /me/games`: a page of the player's own games.
pub(super) async fn own_games(
    visitor: Visitor,
    filter: Result<Query<GameFilter>, QueryRejection>,
) -> Result<Response, Refused> {
    let player = visitor.signed_in().await?.account.id;
    Ok(uncached(Json(visitor.players().lists.page(player, Audience::Owner, &filter?.0).await?)))
}

/// `GET /players/{name}/games`: a page of those games of a player that anybody may see.
pub(super) async fn visible_games(
    visitor: Visitor,
    Path(name): Path<String>,
    filter: Result<Query<GameFilter>, QueryRejection>,
) -> Result<Response, Refused> {
    let player = visitor.players().accounts.require(&name).await?.id;
    Ok(uncached(Json(visitor.players().lists.page(player, Audience::Anybody, &filter?.0).await?)))
}

/// `GET /rooms/{id}/summary`: one game as a list shows it. A result that still waits to be rated is rated first.
pub(super) async fn summary(visitor: Visitor, Path(id): Path<String>) -> Result<Response, Refused> {
    let id: RoomId = id.parse()?;
    let mut summary = visitor.caller.rooms().read(id, move |room, at| room.summary(id, at)).await?;
    if summary.rated && summary.status == Status::Over {
        // If that fails, the game is shown without its changes.
        _ = visitor.players().rater.catch_up().await;
        summary.rating_changes = visitor.players().lists.rating_changes(id).await?;
    }
    Ok(uncached(Json(summary)))
}

/// `GET /me/export`: every game of the player, as one file. Each room is read as the client takes the one before,
/// and one that cannot be read is named in a comment.
pub(super) async fn export(visitor: Visitor) -> Result<Response, Refused> {
    let player = visitor.signed_in().await?.account.id;
    let rooms = visitor.players().lists.played_rooms(player).await?;
    let registry = visitor.caller.rooms();
    let games = stream::iter(rooms).then(move |room| {
        let registry = registry.clone();
        async move {
            match registry.record(room, None).await {
                Ok(record) => record + "\n",
                Err(refusal) if refusal.code == Code::UnknownRoom => String::new(),
                Err(refusal) => format!("# Room {room} is missing here. {}\n\n", printable(&refusal.message)),
            }
        }
    });
    let headers =
        [(CONTENT_TYPE, "text/plain; charset=utf-8"), (CONTENT_DISPOSITION, "attachment; filename=\"games.pgn\"")];
    Ok(uncached((headers, Body::from_stream(games.map(Ok::<_, Infallible>)))))
}

/// `GET /players/{name}`: a profile.
pub(super) async fn profile(visitor: Visitor, Path(name): Path<String>) -> Result<Response, Refused> {
    let viewer = visitor.session().await?.map(|session| session.account.id);
    let player = visitor.players().accounts.require(&name).await?;
    Ok(uncached(Json(visitor.players().profiles.of(&player, viewer).await?)))
}

/// The query of a ladder's route.
#[derive(Deserialize)]
pub(super) struct LadderQuery {
    page: Option<String>,
}

/// `GET /ladders/{game}`: a page of a game's ladder.
pub(super) async fn ladder(
    visitor: Visitor,
    Path(game): Path<String>,
    query: Result<Query<LadderQuery>, QueryRejection>,
) -> Result<Response, Refused> {
    let kind = game.parse::<Kind>().map_err(Refusal::from)?;
    Ok(uncached(Json(visitor.players().ratings.ladder(kind, query?.page.as_deref()).await?)))
}
