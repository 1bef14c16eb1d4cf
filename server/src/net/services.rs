//! The parts of the server that requests are handed to.

use std::sync::Arc;

use crate::changes::Changes;
use crate::cluster::Readiness;
use crate::computer::Computer;
use crate::config::Settings;
use crate::feeds::Feeds;
use crate::heavy::HeavyWork;
use crate::lobby::{Listings, Pairing};
use crate::metrics::Metrics;
use crate::players::Players;
use crate::rooms::Registry;
use crate::shutdown::Shutdown;
use crate::store::LogStore;
use crate::tournaments::Director;

/// What the routes and the sockets of one server share. It only holds the parts, which do not know of it.
pub(crate) struct Services {
    pub(crate) settings: Arc<Settings>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) shutdown: Shutdown,
    pub(crate) computer: Arc<Computer>,
    pub(crate) heavy_work: Arc<HeavyWork>,
    pub(crate) rooms: Arc<Registry>,
    pub(crate) listings: Listings,
    pub(crate) pairing: Pairing,
    pub(crate) readiness: Readiness,
    pub(crate) players: Arc<Players>,
    pub(crate) tournaments: Arc<Director>,
    pub(crate) changes: Arc<Changes>,
    pub(crate) feeds: Arc<Feeds>,
    pub(crate) logs: Arc<dyn LogStore>,
}
