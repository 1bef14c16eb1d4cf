//! Who sends an HTTP request: a guest, or a player whose session is in a header or a cookie.

use axum::extract::FromRequestParts;
use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use oddclusters_protocol::{Code, Refusal};

use super::cookies::{Cookies, Purpose};
use super::response::Refused;
use crate::net::caller::Caller;
use crate::players::{Players, Session, Sessions};
use crate::room::SecretHash;

/// The sender of a request, with its headers. Their session is looked up only if a route asks.
pub(super) struct Visitor {
    pub(super) caller: Caller,
    headers: HeaderMap,
}

impl Visitor {
    /// The server's players.
    pub(super) fn players(&self) -> &Players {
        &self.caller.services.players
    }

    /// The request's cookies.
    pub(super) fn cookies(&self) -> Cookies<'_> {
        Cookies { request: &self.headers, public_url: self.caller.services.settings.public_url.as_ref() }
    }

    /// The session in the `Authorization` header. Whatever else that holds is meant for a proxy.
    pub(super) fn bearer(&self) -> Option<&str> {
        let (scheme, secret) = self.headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        Some(secret.trim())
            .filter(|secret| scheme.eq_ignore_ascii_case("bearer") && secret.starts_with(Sessions::PREFIX))
    }

    /// The session that the request shows, if it is valid.
    pub(super) async fn session(&self) -> Result<Option<Session>, Refusal> {
        let shown = self.bearer().map(str::to_owned).or_else(|| self.cookies().get(Purpose::Session));
        let Some(secret) = shown.filter(|_| self.caller.services.settings.has_players()) else { return Ok(None) };
        let hash = SecretHash::of_phrase(&secret).held_by(self.caller.ssh_visitor());
        let session = self.players().sessions.find(&hash).await?;
        if let Some(session) = &session {
            self.players().sessions.touch(session).await;
        }
        Ok(session)
    }

    /// Like [`Self::session`], but a guest is refused.
    pub(super) async fn signed_in(&self) -> Result<Session, Refusal> {
        let guest = || Refusal::new(Code::NotSignedIn, "You are not signed in, or your session has ended. Sign in.");
        self.session().await?.ok_or_else(guest)
    }
}

impl<S: Sync> FromRequestParts<S> for Visitor {
    type Rejection = Refused;

    /// Takes the caller that the listener has put in every request.
    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Refused> {
        let caller = request.extensions.get::<Caller>().expect("the listener gives every request its caller");
        Ok(Self { caller: caller.clone(), headers: request.headers.clone() })
    }
}
