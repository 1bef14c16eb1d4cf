//! Whom each player has blocked.

use oddclusters_protocol::{Code, Refusal};

use super::tables::Tables;
use crate::room::PlayerId;
use crate::store::statement;

/// The table `blocks`.
pub(crate) struct Blocks(pub(super) Tables);

impl Blocks {
    /// The most players that one may block.
    const MOST: usize = 1_000;

    /// Has one player block another. Doing so again changes nothing.
    pub(crate) async fn add(&self, player: PlayerId, blocked: PlayerId) -> Result<(), Refusal> {
        if player == blocked {
            return Err(Refusal::new(Code::NotAllowed, "You cannot block yourself."));
        }
        if self.names(player).await?.len() >= Self::MOST {
            let message = format!("You have blocked {} players, which is the limit. Unblock one first.", Self::MOST);
            return Err(Refusal::new(Code::NotAllowed, message));
        }
        let insert = "INSERT INTO blocks (player, blocked) VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.0.write(vec![statement!(insert, player, blocked)]).await.map(drop)
    }

    /// Ends a block, if there is one.
    pub(crate) async fn remove(&self, player: PlayerId, blocked: PlayerId) -> Result<(), Refusal> {
        let delete = statement!("DELETE FROM blocks WHERE player = $1 AND blocked = $2", player, blocked);
        self.0.write(vec![delete]).await.map(drop)
    }

    /// The names of those whom a player has blocked.
    pub(crate) async fn names(&self, player: PlayerId) -> Result<Vec<String>, Refusal> {
        let query = "SELECT name FROM blocks JOIN players ON id = blocked WHERE player = $1 ORDER BY folded";
        self.0.column(statement!(query, player)).await
    }

    /// Whether somebody, who is a guest if `None`, can no longer reach a player: one of them has blocked the other, or that
    /// player is banned or deleted.
    pub(crate) async fn is_out_of_reach(&self, from: Option<PlayerId>, to: PlayerId) -> Result<bool, Refusal> {
        let query = "SELECT id FROM players WHERE id = $1 AND standing > 0
                     UNION ALL SELECT player FROM blocks WHERE player = $1 AND blocked = $2 OR player = $2 AND blocked = $1";
        Ok(!self.0.column::<PlayerId>(statement!(query, to, from)).await?.is_empty())
    }

    /// Those whom a player has blocked, and those who have blocked that player.
    pub(crate) async fn either_way(&self, player: PlayerId) -> Result<Vec<PlayerId>, Refusal> {
        let query =
            "SELECT blocked FROM blocks WHERE player = $1 UNION ALL SELECT player FROM blocks WHERE blocked = $1";
        self.0.column(statement!(query, player)).await
    }
}
