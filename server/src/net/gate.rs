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
    /// A proxy's connection has none: each of its requests counts against the address that sent it.
    pub(super) share: Option<Share>,
}

/// One of an address's connections, which is counted until this is dropped.
pub(super) struct Share {
    gate: Arc<Gate>,
    address: Address,
}

impl Gate {
    /// Has let nobody in yet.
    pub(super) fn new(hub: Arc<Hub>) -> Arc<Self> {
        Arc::new(Self { hub, open: Mutex::default(), accounts: Mutex::default() })
    }

    /// Lets a new connection in, or says why not.
    pub(super) fn admit(self: &Arc<Self>, peer: IpAddr) -> Result<Pass, Refusal> {
        let (limits, earlier) = (&self.hub.settings().limits, self.hub.metrics().connections.inc());
        let mut pass = Pass { gate: Arc::clone(self), peer, share: None };
        if earlier >= limits.max_connections.into() {
            return Err(Refusal::new(
                Code::Unavailable,
                "The server has all the connections it can hold. Try again soon.",
            ));
        }
        if !address::is_among(peer, &limits.trusted_proxies) {
            pass.share = self.limited(peer).map(|address| self.share(address)).transpose()?;
        }
        Ok(pass)
    }

    /// Counts a connection against an address, or says why not.
    pub(super) fn share(self: &Arc<Self>, address: Address) -> Result<Share, Refusal> {
        let (mut open, most) = (lock(&self.open), self.hub.settings().limits.max_address_connections);
        let count = open.entry(address).or_default();
        if *count >= most {
            let message = format!("Your address has {most} connections to this server, the limit. Close one first.");
            return Err(Refusal::new(Code::RateLimited, message));
        }
        *count += 1;
        Ok(Share { gate: Arc::clone(self), address })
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

impl Drop for Pass {
    /// Makes room for another.
    fn drop(&mut self) {
        self.gate.hub.metrics().connections.dec();
    }
}

impl Drop for Share {
    /// Makes room for another.
    fn drop(&mut self) {
        let mut open = lock(&self.gate.open);
        if let Some(others @ 1..) = open.remove(&self.address).map(|count| count - 1) {
            open.insert(self.address, others);
        }
    }
}

/// Counts are whole after any panic.
fn lock<T>(counts: &Mutex<T>) -> MutexGuard<'_, T> {
    counts.lock().unwrap_or_else(PoisonError::into_inner)
}
