//! Performs the effects that concern the player's account and other players.

use super::{EffectRunner, JobOutcome};
use crate::client::Client;
use crate::error::Error;
use crate::storage::Account;
use crate::text::players;
use crate::tui::message::{Message, OpenFor, PlayersEffect, PlayersMessage};

impl EffectRunner {
    /// Starts the job for an effect.
    pub(super) fn perform_for_players(&mut self, effect: PlayersEffect) {
        use PlayersMessage::Done;
        let client = self.client.clone();
        match effect {
            PlayersEffect::SignIn(server, credentials) => {
                self.submit_form(async move { signed_in(&client, client.sign_in(&server, *credentials).await?) });
            }
            PlayersEffect::SignUp(server, credentials) => {
                self.submit_form(async move { signed_in(&client, client.sign_up(&server, *credentials).await?) });
            }
            PlayersEffect::ChangePassword(old, new) => self.submit_form(async move {
                client.change_password(old, new).await.map(|()| Done(players::password_changed().into()))
            }),
            PlayersEffect::DeleteAccount(password) => {
                self.leaving_message.clear();
                self.submit_form(async move {
                    client.delete_account(password).await.map(|()| Done("The account is deleted.".into()))
                });
            }
            PlayersEffect::SignOut(account) => {
                // The files go now and not in the job, since the player may quit before that has run.
                _ = client.accounts().remove(|stored| *stored == account);
                self.leaving_message.clear();
                self.post_account();
                self.ask(async move { client.sign_out(&account).await.map(Done) });
            }
            PlayersEffect::Adopt(account) => {
                self.ask(async move { client.adopt_guest_seats(&account).await.map(Done) });
            }
            PlayersEffect::FetchMe => self.ask(async move { client.me().await.map(PlayersMessage::Me) }),
            PlayersEffect::EndSession(id) => {
                self.ask(async move { client.end_session(id.as_deref()).await.map(|()| Done("Ended.".into())) });
            }
            PlayersEffect::SetBlocked(name, is_blocked) => {
                self.ask(async move { client.set_blocked(&name, is_blocked).await.map(Done) });
            }
            PlayersEffect::Export(file) => self.start(async move {
                let saved = Message::Players(Done(format!("Saved to {}.", file.display())));
                Ok(client.export_games(file).await.map_or_else(Message::FileFailed, |()| saved))
            }),
            PlayersEffect::Reject(challenge, how) => {
                self.ask(async move { client.reject(&challenge, how).await.map(Done) });
            }
            PlayersEffect::FetchHistory(mut pages) => self.ask(async move {
                let games = client.history_page(&mut pages).await?;
                Ok(PlayersMessage::History(games, pages))
            }),
            PlayersEffect::Replay(game) => {
                self.start(async move { Ok(Message::SavedGames(client.replay_of(&game).await?, OpenFor::Study)) });
            }
            PlayersEffect::FetchLadder(page) => self.ask(async move {
                let ladder = client.ladder(&page.game, page.after.as_deref()).await?;
                Ok(PlayersMessage::Ladder(page, ladder))
            }),
            PlayersEffect::FetchProfile(name) => {
                self.ask(async move { Ok(PlayersMessage::Profile(client.profile(&name).await?.into())) });
            }
        }
    }

    /// Starts a job whose answer is about players.
    fn ask(&mut self, job: impl Future<Output = Result<PlayersMessage, Error>> + 'static) {
        self.start(async move { job.await.map(Message::Players) });
    }

    /// Starts a job that sends what was typed into an account's form. It may change who is signed in.
    fn submit_form(&mut self, job: impl Future<Output = Result<PlayersMessage, Error>> + 'static) {
        self.jobs.push(Box::pin(async move {
            JobOutcome::AccountChanged(Message::Players(job.await.unwrap_or_else(PlayersMessage::FormFailed)))
        }));
    }
}

/// The message for a sign-in that has succeeded.
fn signed_in(client: &Client, account: Account) -> Result<PlayersMessage, Error> {
    let guest_games = client.guest_seats(&account.server)?.len();
    Ok(PlayersMessage::SignedIn(account, guest_games))
}
