//! What an entrant or the organiser can do to a tournament.

use oddclusters_protocol::{NamedPlayer, NewRound, SetResult, TournamentId};
use serde::de::IgnoredAny;

use super::route;
use crate::client::Client;
use crate::error::Error;
use crate::net::escaped;

/// One change to a tournament. Each is safe to repeat. Where no player is named, it is the one who is signed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TournamentChange {
    /// Enters a player.
    Enter(Option<String>),
    /// Has a player paired no more.
    Withdraw(Option<String>),
    /// Excuses a player from a round that has not begun.
    Excuse {
        /// Who.
        player: Option<String>,
        /// From 1.
        round: u32,
        /// Whether they are to be excused. `false` takes that back.
        is_excused: bool,
    },
    /// Starts the round with this number.
    StartRound(u32),
    /// Sets or corrects a pairing's result.
    SetResult {
        /// From 1.
        round: u32,
        /// From 1.
        board: u32,
        /// The points, and perhaps the pieces.
        result: SetResult,
    },
    /// Ends the tournament early.
    End,
}

impl Client {
    /// Makes a change, and returns the sentence that says that it is made.
    pub(crate) async fn change_tournament(&self, id: TournamentId, change: TournamentChange) -> Result<String, Error> {
        self.tournament_server()?;
        let account = self.signed_in()?;
        let server = account.endpoint();
        match change {
            TournamentChange::Enter(player) => {
                let mut named = NamedPlayer::default();
                named.player = player;
                server.post::<IgnoredAny>(&route(id, "/entrants"), &named).await?;
                Ok(format!("{} is entered.", named.player.unwrap_or(account.player)))
            }
            TournamentChange::Withdraw(player) => {
                let name = player.unwrap_or(account.player);
                server.delete(&route(id, &format!("/entrants/{}", escaped(&name)))).await?;
                Ok(format!("{name} is withdrawn."))
            }
            TournamentChange::Excuse { player, round, is_excused } => {
                let name = player.unwrap_or(account.player);
                let route = route(id, &format!("/rounds/{round}/excused/{}", escaped(&name)));
                if is_excused {
                    server.put(&route).await.map(|()| format!("{name} is excused from round {round}."))
                } else {
                    server.delete(&route).await.map(|()| format!("{name} is not excused from round {round}."))
                }
            }
            TournamentChange::StartRound(number) => {
                let mut round = NewRound::default();
                round.number = number;
                server.post::<IgnoredAny>(&route(id, "/rounds"), &round).await?;
                Ok(format!("Round {number} has begun."))
            }
            TournamentChange::SetResult { round, board, result } => {
                server.put_json(&route(id, &format!("/rounds/{round}/boards/{board}")), &result).await?;
                let [first, second] = result.points;
                Ok(format!("Round {round}, board {board} is set to {first}-{second}."))
            }
            TournamentChange::End => {
                server.post::<IgnoredAny>(&route(id, "/end"), &serde_json::Map::new()).await?;
                Ok("The tournament is over.".to_owned())
            }
        }
    }
}
