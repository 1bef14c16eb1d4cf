//! A player's profile: their ratings with the way there, and how they stand with whoever asks.

use oddclusters_engine::Kind;
use oddclusters_protocol::{Profile, Refusal, Tally};

use super::accounts::StoredPlayer;
use super::ratings::Ratings;
use super::tables::Tables;
use crate::room::PlayerId;
use crate::store::statement;

/// Puts profiles together from several tables.
pub(crate) struct Profiles(pub(super) Tables);

impl Profiles {
    /// How many of a rating's latest values a profile has.
    const HISTORY: u32 = 100;

    /// A player's profile, as a guest or the player `viewer` sees it.
    pub(crate) async fn of(&self, player: &StoredPlayer, viewer: Option<PlayerId>) -> Result<Profile, Refusal> {
        let mut profile = Profile::default();
        profile.name.clone_from(&player.name);
        profile.bot = player.is_bot;
        profile.created_at = player.created_at;
        let ratings = Ratings(self.0.clone()).by_name([player.name.as_str()]).await?;
        for game in Kind::ALL.iter().map(|kind| kind.id()) {
            let rating = ratings.get(&player.name, game);
            profile.ratings.insert(game.to_owned(), rating);
            if rating.games > 0 {
                let query = "SELECT at, rating FROM rating_history WHERE player = $1 AND game = $2 AND games > $3 ORDER BY games";
                let history = statement!(query, player.id, game, rating.games.saturating_sub(Self::HISTORY));
                profile.history.insert(game.to_owned(), self.0.rows(history).await?);
            }
        }
        if let Some(viewer) = viewer.filter(|&viewer| viewer != player.id) {
            profile.record = Some(self.record(viewer, player.id).await?);
            let block = statement!("SELECT blocked FROM blocks WHERE player = $1 AND blocked = $2", viewer, player.id);
            profile.blocked = self.0.row::<(PlayerId,)>(block).await?.is_some();
        }
        Ok(profile)
    }

    /// How a player's stored games against one opponent have ended, rated or not.
    async fn record(&self, player: PlayerId, opponent: PlayerId) -> Result<Tally, Refusal> {
        let query = "SELECT points, count(*) FROM player_games WHERE player = $1 AND opponent = $2 AND points IS NOT NULL GROUP BY points";
        let mut tally = Tally::default();
        for (points, count) in self.0.rows::<(u8, u32)>(statement!(query, player, opponent)).await? {
            match points {
                0 => tally.losses = count,
                1 => tally.draws = count,
                _ => tally.wins = count,
            }
        }
        Ok(tally)
    }
}
