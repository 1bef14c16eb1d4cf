//! The API's responses: an answer that must not be cached, and a refusal.

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use oddclusters_protocol::{Code, Refusal, ServerMessage, printable};

/// An answer that no cache may keep, and that no browser may take for a page.
pub(super) fn uncached(body: impl IntoResponse) -> Response {
    ([(header::CACHE_CONTROL, "no-store"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")], body).into_response()
}

/// The answer to a request that was carried out, and has nothing to say.
pub(super) fn no_content() -> Response {
    uncached(StatusCode::NO_CONTENT)
}

/// A refusal on its way out over HTTP.
pub(crate) struct Refused(pub(super) StatusCode, pub(super) Refusal);

impl From<Refusal> for Refused {
    /// Chooses the status by the code, and lets a handler use `?`.
    fn from(refusal: Refusal) -> Self {
        let status = match refusal.code {
            Code::UnknownRoom | Code::UnknownPlayer | Code::UnknownTournament => StatusCode::NOT_FOUND,
            Code::NotSignedIn | Code::BadCredentials => StatusCode::UNAUTHORIZED,
            Code::NameTaken | Code::NotNow => StatusCode::CONFLICT,
            Code::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Code::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        Self(status, refusal)
    }
}

impl From<QueryRejection> for Refused {
    /// Gives a query that cannot be read the usual `error` body.
    fn from(rejection: QueryRejection) -> Self {
        Refusal::new(Code::BadMessage, format!("{}.", printable(&rejection.body_text()))).into()
    }
}

impl From<PathRejection> for Refused {
    /// Gives a path that cannot be read the usual `error` body.
    fn from(rejection: PathRejection) -> Self {
        Refusal::new(Code::BadMessage, format!("{}.", printable(&rejection.body_text()))).into()
    }
}

impl IntoResponse for Refused {
    /// The body is the same `error` message that a socket would get. The code goes along for the layers that count.
    fn into_response(self) -> Response {
        let challenge = (self.0 == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        uncached((self.0, challenge, Extension(self.1.code), Json(ServerMessage::Error(self.1))))
    }
}
