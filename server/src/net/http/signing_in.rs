//! The routes that take a password: signing up and in, changing the password, and deleting the account.

use axum::Json;
use axum::body::Body;
use axum::http::StatusCode;
use axum::response::Response;
use oddclusters_protocol::{Code, Credentials, PasswordCheck, Refusal, Secret, SignedIn};

use super::cookies::{Lifetime, Purpose};
use super::response::{Refused, no_content, uncached};
use super::visitor::Visitor;
use super::{body, known_device};
use crate::config::Club;
use crate::players::{Ending, Passwords, PlayerName, StoredPlayer};
use crate::room::{Command, SecretHash};

/// `POST /players`: registers a player, and signs them in.
pub(super) async fn sign_up(visitor: Visitor, body: Body) -> Result<Response, Refused> {
    let Visitor { caller, .. } = &visitor;
    let credentials: Credentials = body::json(caller, body).await?;
    if !caller.services.settings.has_players() {
        return Err(Refusal::new(Code::NotAllowed, "This server is somebody's own, and has only guests.").into());
    }
    let key = credentials.key.as_ref().map(|key| SecretHash::of_phrase(key.reveal()));
    caller.check_key(key.as_ref(), Club::allow_sign_up)?;
    let name: PlayerName = credentials.name.parse()?;
    Passwords::allow(&credentials.password)?;
    caller.spend_on_sign_up()?;
    let hash = visitor.players().passwords.hash(caller.requester, &credentials.password).await?;
    let player = visitor.players().accounts.register(&name, hash, credentials.bot).await?;
    tracing::info!(player = player.name, "a player signed up");
    start_session(&visitor, &player, &credentials).await
}

/// `POST /sessions`: signs a player in.
pub(super) async fn sign_in(visitor: Visitor, body: Body) -> Result<Response, Refused> {
    let credentials: Credentials = body::json(&visitor.caller, body).await?;
    let player =
        authenticate(&visitor, &credentials.name, &credentials.password, "The name or the password is wrong.").await?;
    start_session(&visitor, &player, &credentials).await
}

/// `POST /me/password`: sets a new password, and ends the player's other sessions.
pub(super) async fn change_password(visitor: Visitor, body: Body) -> Result<Response, Refused> {
    let session = visitor.signed_in().await?;
    let PasswordCheck { password, new_password, .. } = body::json(&visitor.caller, body).await?;
    let new_password = new_password.ok_or_else(|| Refusal::new(Code::BadMessage, "Give the `new_password` too."))?;
    Passwords::allow(&new_password)?;
    let player = authenticate(&visitor, &session.account.name, &password, "That is not your present password.").await?;
    let hash = visitor.players().passwords.hash(visitor.caller.requester, &new_password).await?;
    visitor.players().accounts.set_password(&player, &hash, Some(&session.id)).await?;
    tracing::info!(player = player.name, "a player changed their password");
    let mut response = no_content();
    known_device::remember(&visitor.cookies(), &hash, &mut response);
    Ok(response)
}

/// `POST /me/deletion`: gives up the player's unfinished games, so that nobody waits for them, and deletes the account.
pub(super) async fn delete_account(visitor: Visitor, body: Body) -> Result<Response, Refused> {
    let account = visitor.signed_in().await?.account;
    let check: PasswordCheck = body::json(&visitor.caller, body).await?;
    authenticate(&visitor, &account.name, &check.password, "That is not your password.").await?;
    for room in visitor.players().lists.unfinished_rooms(account.id).await? {
        // A room that cannot be read must not keep anybody from leaving.
        _ = visitor.caller.rooms().execute(room, Command::Quit(account.clone())).await;
    }
    visitor.players().accounts.delete(account.id).await?;
    tracing::info!(player = account.name, "a player deleted their account");
    let mut response = no_content();
    visitor.cookies().set(&mut response, Purpose::Session, "", Lifetime::Over);
    Ok(response)
}

/// The player with this name and password, within the limits on guessing. An unknown name gets the same `fault` as a
/// wrong password, and after as long.
async fn authenticate(visitor: &Visitor, name: &str, password: &Secret, fault: &str) -> Result<StoredPlayer, Refusal> {
    let Visitor { caller, .. } = visitor;
    let player = visitor.players().accounts.find(name).await?;
    let hash = player.as_ref().map(|player| player.password_hash.as_str());
    let own_session =
        visitor.session().await?.filter(|session| Some(session.account.id) == player.as_ref().map(|it| it.id));
    let device = own_session.map(|session| session.id).or_else(|| known_device::find(&visitor.cookies(), hash?));
    let folded = name.parse::<PlayerName>().map(|name| name.folded()).unwrap_or_default();
    let attempt = caller.begin_password_attempt(&folded, device.as_deref())?;
    if !visitor.players().passwords.verify(caller.requester, password, hash).await? {
        // What is no player's name may be a password in the wrong field, so it stays out of the log.
        tracing::info!(player = player.map(|player| player.name), "a wrong password was tried");
        return Err(Refusal::new(Code::BadCredentials, fault));
    }
    caller.forgive(attempt);
    Ok(player.expect("only a stored hash can match"))
}

/// Starts a session, and answers with it in the body and in a cookie. The session of the cookie that this replaces ends.
async fn start_session(
    visitor: &Visitor,
    player: &StoredPlayer,
    credentials: &Credentials,
) -> Result<Response, Refused> {
    let sessions = &visitor.players().sessions;
    let replaced = if visitor.bearer().is_none() { visitor.session().await? } else { None };
    let session = sessions.start(player, credentials, visitor.caller.ssh_visitor()).await?;
    if let Some(replaced) = replaced {
        sessions.end(replaced.account.id, Ending::Only(&replaced.id)).await?;
    }
    let mut response = uncached((StatusCode::CREATED, Json(SignedIn::new(session.clone(), player.name.clone()))));
    let lifetime = if credentials.shared { Lifetime::UntilBrowserCloses } else { Lifetime::Long };
    visitor.cookies().set(&mut response, Purpose::Session, session.reveal(), lifetime);
    known_device::remember(&visitor.cookies(), &player.password_hash, &mut response);
    Ok(response)
}
