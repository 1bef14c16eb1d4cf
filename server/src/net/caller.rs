//! Whoever sent a request, and what their address may still do.

use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use oddclusters_protocol::{Code, Refusal};
use tokio::time::Instant;

use super::limits::{Address, AddressSlot, ConnectionSlot, Rate, Resource, client_ip};
use super::services::Services;

/// The sender of one request. Its connection counts towards the limits for as long as this lives.
#[derive(Clone)]
pub(super) struct Caller {
    /// The server that was called.
    pub(super) services: Arc<Services>,
    connection: Arc<ConnectionSlot>,
    /// `None` where no limit on rates applies.
    address: Option<Address>,
    /// Behind a proxy, a request counts as a connection for as long as it or its WebSocket lasts.
    _proxied_slot: Option<Arc<AddressSlot>>,
}

impl Caller {
    /// Finds the client's address behind any trusted proxies, and refuses it if it has too many connections there.
    pub(super) fn new(
        services: Arc<Services>,
        connection: Arc<ConnectionSlot>,
        headers: &HeaderMap,
    ) -> Result<Self, Refusal> {
        let client = client_ip(connection.peer, headers, &services.settings.limits.trusted_proxies);
        let address = connection.limiter.limited_address(client);
        let proxied_slot = match address {
            Some(address) if connection.address_slot.is_none() => Some(connection.limiter.admit_address(address)?),
            _ => None,
        };
        Ok(Self { services, connection, address, _proxied_slot: proxied_slot.map(Arc::new) })
    }

    /// Whether limits on rates apply to this caller.
    pub(super) fn is_limited(&self) -> bool {
        self.address.is_some()
    }

    /// Counts one use of a resource against the caller's address, or refuses it and says when to try again.
    pub(super) fn spend(&self, resource: Resource) -> Result<(), Refusal> {
        let Some(address) = self.address else { return Ok(()) };
        let mut rates = self.connection.limiter.rates.lock();
        rates.bucket(address, resource).take(self.rate(resource), Instant::now()).map_err(|wait| {
            let fault = match resource {
                Resource::Room => "Your address has created too many rooms.",
                Resource::Guess => "Your address has tried too many wrong room IDs, codes or keys.",
            };
            Refusal::new(Code::RateLimited, format!("{fault} Try again in {} s.", wait.as_secs() + 1))
        })
    }

    /// Gives back a guess unless it was wrong. Guesses are paid for first, so that many at once gain nothing.
    pub(super) fn settle_guess(&self, refused: Option<Code>) {
        let was_wrong = matches!(refused, Some(Code::UnknownRoom | Code::BadCode | Code::BadToken | Code::BadKey));
        if !was_wrong && let Some(address) = self.address {
            self.connection.limiter.rates.lock().bucket(address, Resource::Guess).refund(self.rate(Resource::Guess));
        }
    }

    /// The operator's limit on a resource.
    fn rate(&self, resource: Resource) -> Rate {
        let limits = &self.services.settings.limits;
        let uses = match resource {
            Resource::Room => limits.rooms_per_hour,
            Resource::Guess => limits.guesses_per_hour,
        };
        Rate { uses, period: Duration::from_secs(3600) }
    }
}
