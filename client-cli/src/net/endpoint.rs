//! A server, together with the session that is shown to it.

use hyper::header::HeaderValue;
use oddclusters_protocol::{Code, Refusal, Secret};

use super::address::ServerUrl;
use super::network::Network;
use crate::error::Error;

/// Where requests and sockets go, and as whom. A session is only ever paired with the server that gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Endpoint {
    pub(crate) url: ServerUrl,
    /// `None` for a guest.
    pub(crate) session: Option<Secret>,
    pub(crate) network: Network,
}

impl Endpoint {
    /// The value of the `Authorization` header, if there is a session.
    pub(super) fn authorization(&self) -> Option<HeaderValue> {
        let mut value = HeaderValue::try_from(format!("Bearer {}", self.session.as_ref()?.reveal())).ok()?;
        value.set_sensitive(true);
        Some(value)
    }

    /// The error for a refusal. `not_signed_in` means that the session has ended, or to a guest that one is needed.
    pub(super) fn error(&self, refusal: Refusal) -> Error {
        match (refusal.code, &self.session) {
            (Code::NotSignedIn, Some(_)) => self.signed_out(),
            (Code::NotSignedIn, None) => Error::SignInRequired { why: refusal.message, server: self.url.to_string() },
            _ => refusal.into(),
        }
    }

    /// The error that says that the server has ended this session.
    pub(super) fn signed_out(&self) -> Error {
        Error::SignedOut { server: self.url.to_string(), session: self.session.clone().unwrap_or_default() }
    }
}
