//! Whoever sent a request, and what their address may still do.

use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use oddclusters_protocol::{Code, Refusal};
use tokio::time::Instant;

use super::accounts::Use;
use super::address::{self, Address};
use super::allowance::Rate;
use super::gate::{Pass, Share};
use crate::live::Hub;

/// The sender of one request. Its connection is counted for as long as this lives.
#[derive(Clone)]
pub(super) struct Caller {
    pass: Arc<Pass>,
    /// `None` where no limit on rates applies.
    address: Option<Address>,
    /// Behind a proxy, a request counts as a connection for as long as it or its WebSocket lasts.
    _share: Option<Arc<Share>>,
}

impl Caller {
    /// Looks behind trusted proxies, and refuses an address that has too many connections there.
    pub(super) fn new(pass: Arc<Pass>, headers: &HeaderMap) -> Result<Self, Refusal> {
        let client = address::client(pass.peer, headers, &pass.gate.hub.settings().limits.trusted_proxies);
        let address = pass.gate.limited(client);
        let share = address.filter(|_| pass.share.is_none()).map(|address| pass.gate.share(address)).transpose()?;
        Ok(Self { pass, address, _share: share.map(Arc::new) })
    }

    /// The server that was called.
    pub(super) fn hub(&self) -> &Arc<Hub> {
        &self.pass.gate.hub
    }

    /// Whether limits on rates apply.
    pub(super) fn is_limited(&self) -> bool {
        self.address.is_some()
    }

    /// Spends one use, or says when there will be another.
    pub(super) fn spend(&self, what: Use) -> Result<(), Refusal> {
        let Some(address) = self.address else { return Ok(()) };
        self.pass.gate.accounts().of(address, what).take(self.rate(what), Instant::now()).map_err(|wait| {
            let fault = match what {
                Use::Room => "Your address has created too many rooms.",
                Use::Guess => "Your address has tried too many wrong room IDs, codes or keys.",
            };
            Refusal::new(Code::RateLimited, format!("{fault} Try again in {} s.", wait.as_secs() + 1))
        })
    }

    /// Gives back a guess unless it was wrong. Guesses are paid for first, so that many at once gain nothing.
    pub(super) fn settle_guess(&self, refused: Option<Code>) {
        let was_wrong = matches!(refused, Some(Code::UnknownRoom | Code::BadCode | Code::BadToken | Code::BadKey));
        if let Some(address) = self.address.filter(|_| !was_wrong) {
            self.pass.gate.accounts().of(address, Use::Guess).refund(self.rate(Use::Guess));
        }
    }

    /// The operator's limit on a use.
    fn rate(&self, what: Use) -> Rate {
        let limits = &self.hub().settings().limits;
        let uses = match what {
            Use::Room => limits.rooms_per_hour,
            Use::Guess => limits.guesses_per_hour,
        };
        Rate { uses, period: Duration::from_secs(3600) }
    }
}
