//! Counts ssh sessions, in all and from each address, and refuses one too many. A session counts from the moment that
//! its connection is accepted.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use oddclusters_protocol::{Code, Refusal};
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use tokio::time::Instant;

use super::address::Address;
use super::connections::{ConnectionSlot, Limiter};
use super::rate_limiter::Resource;
use super::token_bucket::Rate;
use crate::config::Settings;

/// The ssh sessions that are open.
pub(crate) struct SshLimiter {
    /// The limits on all connections, which apply too.
    connections: Arc<Limiter>,
    settings: Arc<Settings>,
    sessions: Gauge,
    /// The sessions of each limited address that has any.
    by_address: Mutex<HashMap<Address, u32>>,
}

/// One session, which counts towards the limits until this is dropped.
pub(crate) struct SshSlot {
    limiter: Arc<SshLimiter>,
    /// The address that it is counted against, if any.
    address: Option<Address>,
    _connection: ConnectionSlot,
}

impl SshLimiter {
    /// Starts with no session, and keeps their number in the gauge.
    pub(crate) fn new(connections: Arc<Limiter>, settings: Arc<Settings>, sessions: Gauge) -> Arc<Self> {
        Arc::new(Self { connections, settings, sessions, by_address: Mutex::default() })
    }

    /// Counts a new session, or says which limit it is over.
    pub(crate) fn admit(self: &Arc<Self>, peer: IpAddr) -> Result<SshSlot, Refusal> {
        let limits = &self.settings.limits;
        let mut slot = SshSlot { limiter: Arc::clone(self), address: None, _connection: self.connections.admit(peer)? };
        if self.sessions.inc() >= limits.max_ssh_sessions.into() {
            return Err(Refusal::new(
                Code::Unavailable,
                "The server has all the ssh sessions it can hold. Try again soon.",
            ));
        }
        let Some(address) = self.connections.limited_address(peer) else { return Ok(slot) };
        slot.address = Some(address);
        let most = limits.max_address_ssh_sessions;
        if *self.by_address.lock().entry(address).and_modify(|count| *count += 1).or_insert(1) > most {
            let message = format!("Your address has {most} ssh sessions on this server, the limit. Close one first.");
            return Err(Refusal::new(Code::RateLimited, message));
        }
        let rate = Rate::hourly(limits.ssh_sessions_per_hour);
        let taken = self.connections.rates.lock().bucket(address, Resource::SshSession).take(1, rate, Instant::now());
        taken.map(|()| slot).map_err(|wait| {
            let message = format!("Your address has connected too often. Try again in {} s.", wait.as_secs() + 1);
            Refusal::new(Code::RateLimited, message)
        })
    }
}

impl Drop for SshSlot {
    /// Stops counting the session, and forgets an address that has no other.
    fn drop(&mut self) {
        self.limiter.sessions.dec();
        let mut by_address = self.limiter.by_address.lock();
        if let Some((address, count @ 2..)) = self.address.and_then(|address| by_address.remove_entry(&address)) {
            by_address.insert(address, count - 1);
        }
    }
}
