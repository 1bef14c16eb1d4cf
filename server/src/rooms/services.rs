//! The parts of the server that a room's task works with.

use std::sync::Arc;

use crate::changes::Changes;
use crate::computer::Computer;
use crate::config::Settings;
use crate::heavy::HeavyWork;
use crate::metrics::Metrics;
use crate::shutdown::Shutdown;
use crate::store::{ClusterStore, LogStore, PresenceStore};
use crate::timekeeping::Timekeeper;

/// What every room is given when it is loaded. None of it leads to another room.
pub(crate) struct RoomServices {
    pub(crate) settings: Arc<Settings>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) shutdown: Shutdown,
    pub(crate) computer: Arc<Computer>,
    pub(crate) heavy_work: Arc<HeavyWork>,
    pub(crate) changes: Arc<Changes>,
    pub(crate) timekeeper: Timekeeper,
    pub(crate) logs: Arc<dyn LogStore>,
    pub(crate) presence: Arc<dyn PresenceStore>,
    pub(crate) cluster: Arc<dyn ClusterStore>,
}
