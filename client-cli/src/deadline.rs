//! A deadline that may not be set, as a branch of `select!`.

use std::future::pending;

use tokio::time::{Instant, sleep_until};

/// Completes at the deadline. With no deadline, it never completes.
pub(crate) async fn until(deadline: Option<Instant>) {
    match deadline {
        Some(deadline) => sleep_until(deadline).await,
        None => pending().await,
    }
}
