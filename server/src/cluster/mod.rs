//! A node's background jobs. Every node runs them all, and they are safe when several nodes do the same at once.

mod deadlines;
mod expiry;
mod following;
mod inspection;
mod readiness;

pub(crate) use self::deadlines::DeadlineWatcher;
pub(crate) use self::expiry::Expiry;
pub(crate) use self::following::Following;
pub(crate) use self::readiness::Readiness;
