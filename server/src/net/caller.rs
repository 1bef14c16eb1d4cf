//! Whoever sent a request, and what their address may still do.

use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use oddclusters_protocol::{Code, Refusal};
use tokio::time::Instant;

use super::limits::{Address, AddressSlot, ConnectionSlot, PasswordAttempt, Rate, Resource, client_ip};
use super::services::Services;
use crate::config::Club;
use crate::heavy::Requester;
use crate::room::SecretHash;
use crate::rooms::Registry;

/// The sender of one request. Its connection counts towards the limits for as long as this lives.
#[derive(Clone)]
pub(super) struct Caller {
    /// The server that was called.
    pub(super) services: Arc<Services>,
    /// Heavy work is shared between addresses even where no limit applies.
    pub(super) requester: Requester,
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
        let requester = Address::from(client).into();
        Ok(Self { services, requester, connection, address, _proxied_slot: proxied_slot.map(Arc::new) })
    }

    /// Whether limits on rates apply to this caller.
    pub(super) fn is_limited(&self) -> bool {
        self.address.is_some()
    }

    /// The ssh visitor whose client is calling, if one is. Their tokens and sessions count only when they show them.
    pub(super) fn ssh_visitor(&self) -> Option<&SecretHash> {
        self.connection.ssh_visitor.as_ref()
    }

    /// The rooms, through a handle whose heavy work counts against this caller.
    pub(super) fn rooms(&self) -> Registry {
        self.services.rooms.on_behalf_of(self.requester)
    }

    /// Counts a new room against the caller's address, or refuses it and says when to try again. One that starts from
    /// a saved game of so many bytes may count as several.
    pub(super) fn spend_on_room(&self, record_bytes: usize) -> Result<(), Refusal> {
        const BYTES_A_ROOM: usize = 64 << 10;
        let Some(address) = self.address else { return Ok(()) };
        let rate = self.rate(Resource::Room);
        let uses = rate.uses.min(1 + (record_bytes / BYTES_A_ROOM) as u32);
        let taken =
            self.connection.limiter.rates.lock().bucket(address, Resource::Room).take(uses, rate, Instant::now());
        taken.map_err(|wait| over_limit("Your address has created too many rooms.", wait))
    }

    /// Refuses to look up a room ID, a code or a key for an address that has got too many wrong.
    pub(super) fn allow_guess(&self) -> Result<(), Refusal> {
        let Some(address) = self.address else { return Ok(()) };
        let mut bucket = *self.connection.limiter.rates.lock().bucket(address, Resource::Guess);
        let taken = bucket.take(1, self.rate(Resource::Guess), Instant::now());
        taken.map_err(|wait| over_limit("Your address has tried too many wrong room IDs, codes or keys.", wait))
    }

    /// Counts a refusal against the caller's address if it shows a guess to have been wrong.
    ///
    /// Guesses that were allowed together are counted on credit, so that making many at once gains nothing in the end.
    pub(super) fn count_if_wrong_guess(&self, refused: Code) {
        let was_wrong = matches!(
            refused,
            Code::UnknownRoom | Code::UnknownTournament | Code::BadCode | Code::BadToken | Code::BadKey
        );
        if was_wrong && let Some(address) = self.address {
            let mut rates = self.connection.limiter.rates.lock();
            _ = rates.bucket(address, Resource::Guess).spend(1, self.rate(Resource::Guess), Instant::now());
        }
    }

    /// Checks the club's key that the caller has shown, if any, with `allow`. A wrong one counts as a guess.
    pub(super) fn check_key(
        &self,
        shown: Option<&SecretHash>,
        allow: impl FnOnce(&Club, Option<&SecretHash>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let allowed = allow(&self.services.settings.club, shown);
        if shown.is_some() {
            self.allow_guess()?;
            if let Err(refusal) = &allowed {
                self.count_if_wrong_guess(refusal.code);
            }
        }
        allowed
    }

    /// Counts a new account against the caller's address, or refuses it and says when to try again.
    pub(super) fn spend_on_sign_up(&self) -> Result<(), Refusal> {
        let Some(address) = self.address else { return Ok(()) };
        let mut rates = self.connection.limiter.rates.lock();
        let taken = rates.bucket(address, Resource::SignUp).take(1, self.rate(Resource::SignUp), Instant::now());
        taken.map_err(|wait| over_limit("Your address has signed up too often.", wait))
    }

    /// Counts an attempt at the password of a name as a wrong one, or refuses it. `device` identifies a browser that has
    /// signed in with that name before.
    pub(super) fn begin_password_attempt(&self, name: &str, device: Option<&str>) -> Result<PasswordAttempt, Refusal> {
        let Some(address) = self.address else { return Ok(PasswordAttempt::default()) };
        let from = (address, self.rate(Resource::WrongPassword));
        let begun = PasswordAttempt::begin(&mut self.connection.limiter.rates.lock(), from, name, device);
        begun.map_err(|wait| over_limit("Too many wrong passwords have been tried.", wait))
    }

    /// Stops counting an attempt whose password was right.
    pub(super) fn forgive(&self, attempt: PasswordAttempt) {
        attempt.refund(&mut self.connection.limiter.rates.lock());
    }

    /// The operator's limit on a resource.
    fn rate(&self, resource: Resource) -> Rate {
        let limits = &self.services.settings.limits;
        let uses = match resource {
            Resource::Room => limits.rooms_per_hour,
            Resource::Guess => limits.guesses_per_hour,
            Resource::SignUp => limits.sign_ups_per_hour,
            Resource::WrongPassword => limits.wrong_passwords_per_hour,
            Resource::SshSession => limits.ssh_sessions_per_hour,
        };
        Rate::hourly(uses)
    }
}

/// The refusal for an address that has used up something which comes back after `wait`.
fn over_limit(fault: &str, wait: Duration) -> Refusal {
    Refusal::new(Code::RateLimited, format!("{fault} Try again in {} s.", wait.as_secs() + 1))
}
