//! Keeps the rooms in this node's memory up to date with what other nodes write.

use crate::rooms::Registry;
use crate::store::ClusterStore;

/// Tells each room in memory when another node may have changed it, for ever. With no room in memory it sleeps.
pub(crate) async fn follow_other_nodes(store: &dyn ClusterStore, rooms: &Registry) {
    loop {
        rooms.wait_for_a_room().await;
        for room in store.changed_elsewhere(&|| rooms.loaded()).await {
            rooms.notify_changed(room).await;
        }
    }
}
