//! Counts connections, in all and from each address, and refuses one too many.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use oddclusters_protocol::{Code, Refusal};

use super::accounts::Accounts;
use super::address::{self, Address};
use crate::live::Hub;

/// What all of a listener's connections share.
pub(super) struct Gate {
    pub(super) hub: Arc<Hub>,
    /// An address with no connection has no entry.
    open: Mutex<HashMap<Address, u32>>,
    accounts: Mutex<Accounts>,
}

/// One connection, which is counted until this is dropped.
pub(super) struct Pass {
    pub(super) gate: Arc<Gate>,
    pub(super) peer: IpAddr,
    /// The address that it counts against. A proxy's connection has none until it becomes somebody's WebSocket.
    owner: Mutex<Option<Address>>,
}

impl Gate {
    /// Has let nobody in yet.
    pub(super) fn new(hub: Arc<Hub>) -> Arc<Self> {
        Arc::new(Self { hub, open: Mutex::default(), accounts: Mutex::default() })
    }

    /// Lets a new connection in, or says why not.
    pub(super) fn admit(self: &Arc<Self>, peer: IpAddr) -> Result<Pass, Refusal> {
        let (limits, earlier) = (&self.hub.settings().limits, self.hub.metrics().connections.inc());
        let pass = Pass { gate: Arc::clone(self), peer, owner: Mutex::default() };
        if earlier >= limits.max_connections.into() {
            return Err(Refusal::new(
                Code::Unavailable,
                "The server has all the connections it can hold. Try again soon.",
            ));
        }
        if !address::is_among(peer, &limits.trusted_proxies) {
            pass.assign(self.limited(peer))?;
        }
        Ok(pass)
    }

    /// The address whose limits apply, if any do. A private server's own player has none.
    pub(super) fn limited(&self, ip: IpAddr) -> Option<Address> {
        let settings = self.hub.settings();
        (settings.has_rate_limits && !(settings.is_private && ip.to_canonical().is_loopback())).then(|| ip.into())
    }

    /// What each address has used lately.
    pub(super) fn accounts(&self) -> MutexGuard<'_, Accounts> {
        lock(&self.accounts)
    }
}

impl Pass {
    /// Counts the connection against an address, unless it is counted already.
    pub(super) fn assign(&self, address: Option<Address>) -> Result<(), Refusal> {
        let (mut owner, most) = (lock(&self.owner), self.gate.hub.settings().limits.max_address_connections);
        let (None, Some(address)) = (*owner, address) else { return Ok(()) };
        let mut open = lock(&self.gate.open);
        let count = open.entry(address).or_default();
        if *count >= most {
            let message = format!("Your address has {most} connections to this server, the limit. Close one first.");
            return Err(Refusal::new(Code::RateLimited, message));
        }
        (*count, *owner) = (*count + 1, Some(address));
        Ok(())
    }
}

impl Drop for Pass {
    /// Makes room for another.
    fn drop(&mut self) {
        if let Some(address) = *lock(&self.owner) {
            let mut open = lock(&self.gate.open);
            if let Some(others @ 1..) = open.remove(&address).map(|count| count - 1) {
                open.insert(address, others);
            }
        }
        self.gate.hub.metrics().connections.dec();
    }
}

/// Counts are whole after any panic.
fn lock<T>(counts: &Mutex<T>) -> MutexGuard<'_, T> {
    counts.lock().unwrap_or_else(PoisonError::into_inner)
}
