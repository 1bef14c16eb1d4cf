//! The routes by which a signed-in player manages their sessions, blocks, seats and challenges.

use axum::Json;
use axum::body::Body;
use axum::extract::Path;
use axum::response::Response;
use oddclusters_protocol::{Code, GuestSeat, Me};

use super::body;
use super::cookies::{Lifetime, Purpose};
use super::response::{Refused, no_content, uncached};
use super::visitor::Visitor;
use crate::players::Ending;
use crate::room::{Command, Entrant};

/// `GET /me`: the player's sessions, and whom they have blocked.
pub(super) async fn show(visitor: Visitor) -> Result<Response, Refused> {
    let session = visitor.signed_in().await?;
    let mut me = Me::default();
    me.sessions = visitor.players().sessions.list(session.account.id).await?;
    for entry in &mut me.sessions {
        entry.current = entry.id == session.id;
    }
    me.blocked = visitor.players().blocks.names(session.account.id).await?;
    me.name = session.account.name;
    Ok(uncached(Json(me)))
}

/// `DELETE /sessions/{id}`: ends the `current` session, all `others`, or the one with this ID.
pub(super) async fn end_session(visitor: Visitor, Path(id): Path<String>) -> Result<Response, Refused> {
    let session = visitor.signed_in().await?;
    let ending = match id.as_str() {
        "current" => Ending::Only(&session.id),
        "others" => Ending::AllBut(&session.id),
        id => Ending::Only(id),
    };
    visitor.players().sessions.end(session.account.id, ending).await?;
    let mut response = no_content();
    if matches!(ending, Ending::Only(id) if id == session.id) {
        visitor.cookies().set(&mut response, Purpose::Session, "", Lifetime::Over);
    }
    Ok(response)
}

/// `PUT /me/blocks/{name}`: blocks a player, and calls off the challenges between the two.
pub(super) async fn block(visitor: Visitor, Path(name): Path<String>) -> Result<Response, Refused> {
    let account = visitor.signed_in().await?.account;
    let players = visitor.players();
    let blocked = players.accounts.require(&name).await?.id;
    players.blocks.add(account.id, blocked).await?;
    for (from, to) in [(blocked, account.id), (account.id, blocked)] {
        for room in players.lists.challenges(from, to).await? {
            // One that stays open can no longer be accepted.
            _ = visitor.caller.rooms().execute(room, Command::CallOff(account.clone())).await;
        }
    }
    Ok(no_content())
}

/// `DELETE /me/blocks/{name}`: ends a block.
pub(super) async fn unblock(visitor: Visitor, Path(name): Path<String>) -> Result<Response, Refused> {
    let account = visitor.signed_in().await?.account;
    let blocked = visitor.players().accounts.require(&name).await?.id;
    visitor.players().blocks.remove(account.id, blocked).await?;
    Ok(no_content())
}

/// `POST /me/seats`: passes a guest's seat to the player, with its seats in the rematches that followed.
pub(super) async fn adopt_seat(visitor: Visitor, body: Body) -> Result<Response, Refused> {
    let account = visitor.signed_in().await?.account;
    let GuestSeat { room: first, token, .. } = body::json(&visitor.caller, body).await?;
    let rooms = visitor.caller.rooms();
    let adopt = Command::Adopt(Entrant::signed_in(token, account, Vec::new()).held_by(visitor.caller.ssh_visitor()));
    let mut next = Some(first);
    while let Some(room) = next {
        match rooms.execute(room, adopt.clone()).await {
            // A rematch may have been pruned, or adopted by somebody else who had the token.
            Err(refusal) if room != first && refusal.code != Code::Unavailable => break,
            adopted => adopted?,
        }
        next = rooms.read(room, |room, _| room.next_room()).await?;
    }
    Ok(no_content())
}

/// `DELETE /me/challenges/{room}`: declines a challenge, or withdraws the player's own waiting room.
pub(super) async fn call_off(visitor: Visitor, Path(room): Path<String>) -> Result<Response, Refused> {
    let account = visitor.signed_in().await?.account;
    visitor.caller.rooms().execute(room.parse()?, Command::CallOff(account)).await?;
    Ok(no_content())
}
