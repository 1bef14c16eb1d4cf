//! The routes that announce, show and change tournaments.

use axum::Json;
use axum::body::{Body, HttpBody};
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::{Method, StatusCode};
use axum::response::Response;
use oddclusters_protocol::{Code, NamedPlayer, NewRound, NewTournament, Refusal, TournamentList};
use serde_json::json;

use super::body;
use super::response::{Refused, uncached};
use super::visitor::Visitor;
use crate::room::{PlayerId, SecretHash};
use crate::rooms::off_thread;
use crate::tournament::{Board, Command, View};

/// `POST /tournaments`: announces one. It counts against the caller's address as a room does.
pub(super) async fn announce(visitor: Visitor, body: Body) -> Result<Response, Refused> {
    let organiser = visitor.signed_in().await?.account;
    let caller = &visitor.caller;
    let request: NewTournament = body::json(caller, body).await?;
    let key = request.key.as_ref().map(|key| SecretHash::of_phrase(key.reveal()));
    caller.check_key(key.as_ref(), |club, shown| club.allow_organiser(shown))?;
    caller.spend_on_room(0)?;
    Ok(uncached((StatusCode::CREATED, Json(caller.services.tournaments.announce(&request, organiser).await?))))
}

/// `GET /me/tournaments`: those that the player organises or is in.
pub(super) async fn own(visitor: Visitor) -> Result<Response, Refused> {
    let player = visitor.signed_in().await?.account.id;
    let mut list = TournamentList::default();
    list.tournaments = visitor.caller.services.tournaments.lists.of_player(player).await?;
    Ok(uncached(Json(list)))
}

/// `GET /tournaments/{id}`: the whole of one. A large one's answer waits for its turn as heavy work.
pub(super) async fn show(visitor: Visitor, Path(id): Path<String>) -> Result<Response, Refused> {
    const BYTES_AN_ENTRANT_A_ROUND: usize = 60;
    let caller = visitor.caller;
    let view = caller.services.tournaments.view(id.parse()?).await?;
    let bytes = view.standings().len() * (view.rounds().len() + 2) * BYTES_AN_ENTRANT_A_ROUND;
    let turn = caller.services.heavy_work.run_if_heavy(caller.requester, bytes).await;
    let encode = move || {
        let _turn = turn;
        Ok(uncached(Json(caller.services.tournaments.show(&view, View::whole))))
    };
    Ok(off_thread(encode).await?)
}

/// `POST /tournaments/{id}/entrants`: enters the caller, or the player whom the organiser names.
pub(super) async fn enter(visitor: Visitor, Path(id): Path<String>, body: Body) -> Result<Response, Refused> {
    let own = visitor.signed_in().await?.account;
    let by = own.id;
    let named: NamedPlayer =
        if body.is_end_stream() { NamedPlayer::default() } else { body::json(&visitor.caller, body).await? };
    let players = visitor.players();
    let player = match named.player {
        Some(name) => players.accounts.require(&name).await?.account(),
        None => own,
    };
    if player.id != by && players.blocks.is_out_of_reach(Some(by), player.id).await? {
        let fault = format!("{} has left this server, or one of you has blocked the other.", player.name);
        return Err(Refusal::new(Code::NotAllowed, fault).into());
    }
    let game = visitor.caller.services.tournaments.game(id.parse()?).await?;
    let rating = players.ratings.by_name([player.name.as_str()]).await?.get(&player.name, &game).rating;
    execute(&visitor, &id, by, Command::Enter(player, rating)).await
}

/// `DELETE /tournaments/{id}/entrants/{name}`: withdraws a player.
pub(super) async fn withdraw(visitor: Visitor, Path((id, name)): Path<(String, String)>) -> Result<Response, Refused> {
    let by = visitor.signed_in().await?.account.id;
    let player = visitor.players().accounts.require(&name).await?.account();
    execute(&visitor, &id, by, Command::Withdraw(player)).await
}

/// `POST /tournaments/{id}/rounds`: starts a round.
pub(super) async fn start_round(visitor: Visitor, Path(id): Path<String>, body: Body) -> Result<Response, Refused> {
    let by = visitor.signed_in().await?.account.id;
    let round: NewRound = body::json(&visitor.caller, body).await?;
    execute(&visitor, &id, by, Command::StartRound(round.number)).await
}

/// `PUT` and `DELETE /tournaments/{id}/rounds/{number}/excused/{name}`: excuses a player from a round, or takes that back.
pub(super) async fn excuse(
    visitor: Visitor,
    method: Method,
    path: Result<Path<(String, u32, String)>, PathRejection>,
) -> Result<Response, Refused> {
    let by = visitor.signed_in().await?.account.id;
    let Path((id, round, name)) = path?;
    let player = visitor.players().accounts.require(&name).await?.account();
    execute(&visitor, &id, by, Command::Excuse { player, round, is_excused: method == Method::PUT }).await
}

/// `PUT /tournaments/{id}/rounds/{number}/boards/{board}`: sets or corrects a result.
pub(super) async fn set_result(
    visitor: Visitor,
    path: Result<Path<(String, u32, u32)>, PathRejection>,
    body: Body,
) -> Result<Response, Refused> {
    let by = visitor.signed_in().await?.account.id;
    let Path((id, round, number)) = path?;
    let result = body::json(&visitor.caller, body).await?;
    execute(&visitor, &id, by, Command::SetResult(Board { round, number }, result)).await
}

/// `POST /tournaments/{id}/end`: ends one early.
pub(super) async fn end(visitor: Visitor, Path(id): Path<String>) -> Result<Response, Refused> {
    let by = visitor.signed_in().await?.account.id;
    execute(&visitor, &id, by, Command::End).await
}

/// Carries out a command, and answers with the tournament's `seq`. A new entry or round is 201, and all else 200.
async fn execute(visitor: &Visitor, id: &str, by: PlayerId, command: Command) -> Result<Response, Refused> {
    let creates = matches!(command, Command::Enter(..) | Command::StartRound(_));
    let done = visitor.caller.services.tournaments.execute(id.parse()?, by, command).await?;
    let status = if creates && done.is_new { StatusCode::CREATED } else { StatusCode::OK };
    Ok(uncached((status, Json(json!({"seq": done.seq})))))
}
