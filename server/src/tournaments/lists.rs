//! Reads lists of tournaments from their summaries. No log is replayed for them.

use oddclusters_protocol::{Code, Refusal, RoomId, TournamentId, TournamentSummary};

use super::log::tournament_id;
use crate::players::Tables;
use crate::room::PlayerId;
use crate::store::{Statement, room_number, statement};

/// The table `tournaments`, and those that point into it.
#[derive(Clone)]
pub(crate) struct TournamentLists(pub(crate) Tables);

impl TournamentLists {
    /// The most tournaments in the lobby, or in a player's list.
    const LIMIT: u32 = 100;

    /// The public tournaments that are not over, the newest first.
    pub(crate) async fn public(&self) -> Result<Vec<TournamentSummary>, Refusal> {
        let query =
            "SELECT summary FROM tournaments WHERE is_over = 0 AND is_public = 1 ORDER BY created_at DESC LIMIT $1";
        self.summaries(statement!(query, Self::LIMIT)).await
    }

    /// The tournaments that a player organises or is in: those that are not over, and then the others, the newest first.
    pub(crate) async fn of_player(&self, player: PlayerId) -> Result<Vec<TournamentSummary>, Refusal> {
        let query = "SELECT summary FROM tournaments WHERE id IN (
                         SELECT id FROM tournaments WHERE organiser = $1
                         UNION SELECT tournament FROM tournament_entrants WHERE player = $1
                     ) ORDER BY is_over, created_at DESC LIMIT $2";
        self.summaries(statement!(query, player, Self::LIMIT).long()).await
    }

    /// Every tournament, the oldest first.
    pub(crate) async fn all(&self) -> Result<Vec<TournamentSummary>, Refusal> {
        self.summaries(statement!("SELECT summary FROM tournaments ORDER BY created_at").long()).await
    }

    /// The tournaments whose games these rooms are.
    pub(crate) async fn of_rooms(&self, rooms: &[RoomId]) -> Result<Vec<TournamentId>, Refusal> {
        let numbers: Vec<_> = rooms.iter().map(|&room| room_number(room)).collect();
        let query = statement!("SELECT DISTINCT tournament FROM tournament_games WHERE room IN ($1)", numbers);
        Ok(self.0.column(query.long()).await?.into_iter().map(tournament_id).collect())
    }

    /// Refuses a new tournament if its organiser, or the server, has too many that are not over.
    pub(super) async fn allow_another(&self, organiser: PlayerId) -> Result<(), Refusal> {
        const MOST_OF_ONE: usize = 10;
        const MOST: usize = 1_000;
        let organisers: Vec<PlayerId> =
            self.0.column(statement!("SELECT organiser FROM tournaments WHERE is_over = 0").long()).await?;
        let fault = if organisers.iter().filter(|&&other| other == organiser).count() >= MOST_OF_ONE {
            format!("You organise {MOST_OF_ONE} tournaments that are not over, which is the limit. End one first.")
        } else if organisers.len() >= MOST {
            format!("This server has {MOST} tournaments that are not over, which is the limit.")
        } else {
            return Ok(());
        };
        Err(Refusal::new(Code::NotNow, fault))
    }

    /// The summaries that a query gives. One that cannot be read is left out, and `admin check` names it.
    async fn summaries(&self, query: Statement) -> Result<Vec<TournamentSummary>, Refusal> {
        let texts: Vec<String> = self.0.column(query).await?;
        Ok(texts.iter().filter_map(|text| serde_json::from_str(text).ok()).collect())
    }
}
