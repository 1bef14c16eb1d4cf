//! What to tell a player of actions that the server has not confirmed, and of a room that has gone back.

use oddclusters_protocol::{ClientMessage, Description};

use super::wording;
use crate::session::{Room, Undelivered};
use crate::storage::Rollback;

/// The room's unanswered actions in a list, such as "your move d4, your resignation". `None` if there are none.
pub(crate) fn pending(room: &Room) -> Option<String> {
    let actions: Vec<_> = room.outbox.actions().map(|message| action(message, &room.description)).collect();
    (!actions.is_empty()).then(|| actions.join(", "))
}

/// The sentences for an action that was not confirmed.
pub(crate) fn undelivered(message: &ClientMessage, why: &Undelivered, game: &Description) -> String {
    let action = action(message, game);
    match why {
        Undelivered::Refused(reason) => format!("Not carried out: {action}. {reason}"),
        Undelivered::Unconfirmed => format!("Perhaps not sent: {action}. If the game does not show it, repeat it."),
        Undelivered::Outdated => format!("Not sent: {action}. The game that it was meant for has been replaced."),
    }
}

/// The sentences for a room that has gone back to an earlier state.
pub(crate) fn rollback(Rollback { from, to }: Rollback) -> String {
    let loss = if to < from {
        format!(
            "The game went back from move {from} to move {to}, so {} must be played again.",
            wording::moves(from - to)
        )
    } else {
        "The game went back a little: whatever happened after the position on the board is undone.".to_owned()
    };
    format!("The server has an earlier copy of this game, probably restored from a backup. {loss}")
}

/// An action as a noun, such as "your move d4".
fn action(message: &ClientMessage, game: &Description) -> String {
    match message {
        ClientMessage::Move { square, .. } => format!("your move {}", game.name(*square).unwrap_or_default()),
        ClientMessage::Resign => "your resignation".to_owned(),
        ClientMessage::Abort => "aborting the game".to_owned(),
        ClientMessage::Claim => "your claim".to_owned(),
        ClientMessage::StartClocks => "starting the clocks".to_owned(),
        ClientMessage::Chat { text } => format!("your line \"{}\"", text.as_str()),
        ClientMessage::SetName { name, .. } => format!("the name {name}"),
        ClientMessage::Offer { what, .. } => format!("your {}", wording::offer(*what)),
        ClientMessage::Accept { what, .. } => format!("accepting the {}", wording::offer(*what)),
        ClientMessage::Decline { what, .. } => format!("declining the {}", wording::offer(*what)),
        ClientMessage::Withdraw { what } => format!("withdrawing the {}", wording::offer(*what)),
        _ => "your request".to_owned(),
    }
}
