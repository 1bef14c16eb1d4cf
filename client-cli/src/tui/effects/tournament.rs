//! Performs the effects that concern tournaments.

use super::EffectRunner;
use crate::client::Role;
use crate::tui::message::{Message, PlayersMessage, TournamentEffect, TournamentMessage};

impl EffectRunner {
    /// Starts the job for an effect.
    pub(super) fn perform_for_tournament(&mut self, effect: TournamentEffect) {
        let client = self.client.clone();
        self.start(async move {
            Ok(Message::Tournament(match effect {
                TournamentEffect::List => TournamentMessage::Listed(client.tournaments().await?),
                TournamentEffect::Find(address) => {
                    client.on_server(address.server.as_ref()).tournament(address.id).await?;
                    TournamentMessage::Found(address, Role::Entrant)
                }
                TournamentEffect::FetchWhole(id) => TournamentMessage::Changed(client.tournament(id).await?.into()),
                TournamentEffect::Change(id, change) => {
                    return Ok(Message::Players(PlayersMessage::Done(client.change_tournament(id, change).await?)));
                }
            }))
        });
    }
}
