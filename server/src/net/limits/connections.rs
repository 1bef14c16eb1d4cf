//! Counts connections, in all and from each address, and refuses one too many.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use oddclusters_protocol::{Code, Refusal};
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;

use super::address::{self, Address};
use super::rate_limiter::RateLimiter;
use crate::config::Settings;
use crate::room::SecretHash;

/// What each address is using of one listener: its open connections, and its recent requests.
pub(crate) struct Limiter {
    settings: Arc<Settings>,
    /// The number of open connections.
    connections: Gauge,
    /// The open connections of each address that has any.
    by_address: Mutex<HashMap<Address, u32>>,
    pub(crate) rates: Mutex<RateLimiter>,
}

/// One connection, which counts towards the server's limit until this is dropped.
pub(crate) struct ConnectionSlot {
    pub(crate) limiter: Arc<Limiter>,
    pub(crate) peer: IpAddr,
    /// A proxy's connection has none: each of its requests counts against the address that sent it.
    pub(crate) address_slot: Option<AddressSlot>,
    /// The ssh visitor whose client has made the connection, from inside this process.
    pub(crate) ssh_visitor: Option<SecretHash>,
}

/// One connection, which counts towards its address's limit until this is dropped.
pub(crate) struct AddressSlot {
    limiter: Arc<Limiter>,
    address: Address,
}

impl Limiter {
    /// Starts with no connection, and keeps their number in the gauge.
    pub(crate) fn new(settings: Arc<Settings>, connections: Gauge) -> Arc<Self> {
        Arc::new(Self { settings, connections, by_address: Mutex::default(), rates: Mutex::default() })
    }

    /// Counts a new connection, or says which limit it is over.
    pub(crate) fn admit(self: &Arc<Self>, peer: IpAddr) -> Result<ConnectionSlot, Refusal> {
        let limits = &self.settings.limits;
        let open_before = self.connections.inc();
        let mut slot = ConnectionSlot { limiter: Arc::clone(self), peer, address_slot: None, ssh_visitor: None };
        if open_before >= limits.max_connections.into() {
            let message = "The server has all the connections it can hold. Try again soon.";
            return Err(Refusal::new(Code::Unavailable, message));
        }
        if !address::is_among(peer, &limits.trusted_proxies)
            && let Some(address) = self.limited_address(peer)
        {
            slot.address_slot = Some(self.admit_address(address)?);
        }
        Ok(slot)
    }

    /// Counts a connection against an address, unless the address has as many as it may.
    pub(crate) fn admit_address(self: &Arc<Self>, address: Address) -> Result<AddressSlot, Refusal> {
        let most = self.settings.limits.max_address_connections;
        let mut by_address = self.by_address.lock();
        let count = by_address.entry(address).or_default();
        if *count >= most {
            let message = format!("Your address has {most} connections to this server, the limit. Close one first.");
            return Err(Refusal::new(Code::RateLimited, message));
        }
        *count += 1;
        Ok(AddressSlot { limiter: Arc::clone(self), address })
    }

    /// The address under which a client is limited. `None` if limits are off, or for a private server's own player.
    pub(crate) fn limited_address(&self, ip: IpAddr) -> Option<Address> {
        let is_own_player = self.settings.is_private && ip.to_canonical().is_loopback();
        (self.settings.has_rate_limits && !is_own_player).then(|| ip.into())
    }
}

impl Drop for ConnectionSlot {
    /// Stops counting the connection.
    fn drop(&mut self) {
        self.limiter.connections.dec();
    }
}

impl Drop for AddressSlot {
    /// Stops counting the connection, and forgets an address that has no other.
    fn drop(&mut self) {
        let mut by_address = self.limiter.by_address.lock();
        if let Some(others @ 1..) = by_address.remove(&self.address).map(|count| count - 1) {
            by_address.insert(self.address, others);
        }
    }
}
