//! `admin players`: lists the players, or changes one.

use oddclusters_protocol::Secret;
use oddclusters_server::{Admin, Database, ListedPlayer};

use super::wording::{counted, deleted, time};
use crate::cli::PlayersCommand;

/// A line for each player, with the time of their signing up, and then their number.
pub(super) async fn lines(database: &Database) -> anyhow::Result<Vec<String>> {
    let players = Admin::open(database, true).await?.list_players().await?;
    let line = |player: &ListedPlayer| {
        let marks = [(player.is_bot, " (bot)"), (player.is_muted, " (muted)"), (player.is_banned, " (banned)")];
        let marks: String = marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark)).collect();
        format!("{}  {}{marks}", time(player.created_at), player.name)
    };
    Ok(players.iter().map(line).chain([format!("{}.", counted(players.len() as u64, "player"))]).collect())
}

/// Carries out a command on one player, and returns the lines that report it.
pub(super) async fn change(database: &Database, command: PlayersCommand) -> anyhow::Result<Vec<String>> {
    let admin = Admin::open(database, matches!(command, PlayersCommand::Delete { dry_run: true, .. })).await?;
    Ok(match command {
        PlayersCommand::Add { name, bot } => {
            let (name, password) = admin.add_player(&name, bot).await?;
            with_password(&format!("Added {name}."), &password)
        }
        PlayersCommand::ResetPassword(player) => {
            let (name, password) = admin.reset_password(&player.name).await?;
            with_password(&format!("{name} is signed out everywhere."), &password)
        }
        PlayersCommand::Mute(player) => vec![format!("{} is muted.", admin.set_muted(&player.name, true).await?)],
        PlayersCommand::Unmute(player) => vec![format!("{} may chat.", admin.set_muted(&player.name, false).await?)],
        PlayersCommand::Ban(player) => {
            vec![format!("{} is banned, and signed out everywhere.", admin.set_banned(&player.name, true).await?)]
        }
        PlayersCommand::Unban(player) => vec![format!("{} may sign in.", admin.set_banned(&player.name, false).await?)],
        PlayersCommand::Delete { player, dry_run } => {
            vec![format!("{} the account of {}.", deleted(dry_run), admin.delete_player(&player.name).await?)]
        }
    })
}

/// A report, and then a new password on a last line of its own, where a script can find it.
fn with_password(report: &str, password: &Secret) -> Vec<String> {
    vec![format!("{report} Give them this password, which is shown only once:"), password.reveal().to_owned()]
}
