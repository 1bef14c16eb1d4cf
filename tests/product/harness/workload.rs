//! The load generator's players, who check every reply and at the end verify that no move was lost or doubled.

use std::net::SocketAddr;

use oddclusters_load::{Addresses, Plan, Workload};

/// Games of 32 turns each. With several addresses, a room's two players use different ones.
pub(crate) fn plan(addresses: &[SocketAddr]) -> Plan {
    Plan { is_apart: addresses.len() > 1, ..Plan::new(Addresses::new(addresses.iter().copied()).unwrap(), 32) }
}

/// Rooms that have all made a move, and that go on as fast as they can on the runtime's workers.
pub(crate) async fn workload(plan: Plan, rooms: usize) -> Workload {
    let mut workload = Workload::seat(plan, rooms).await.unwrap();
    workload.start().await;
    workload.advance(1).await.unwrap();
    workload
}
