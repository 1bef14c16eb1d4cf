//! The keys that each screen offers, the most useful first.

use oddclusters_protocol::Status;

use crate::tui::state::{App, Dialog, Game, Screen};

/// A key, and what it does.
type Hint = (&'static str, &'static str);

/// The keys for the bottom line.
pub(super) fn keys(app: &App) -> Vec<Hint> {
    let back = ("Esc", "back");
    let quit = ("q", "quit");
    match (&app.dialog, &app.screen, &app.game) {
        (Some(Dialog::Input(prompt)), ..) if prompt.field.is_path() => {
            vec![("Enter", "done"), ("Tab", "complete"), ("Esc", "cancel")]
        }
        (Some(Dialog::Input(..)), ..) => vec![("Enter", "done"), ("Esc", "cancel")],
        (Some(Dialog::Keys), ..) => vec![("?", "how to play"), back],
        (Some(_), ..) => vec![back],
        (_, Screen::Home(_), _) => vec![("↑↓", "choose"), ("Enter", "open"), quit],
        (_, Screen::Searching, _) => vec![("Esc", "cancel"), quit],
        (_, Screen::List(_), _) => vec![("↑↓", "choose"), ("Enter", "open"), back, quit],
        (_, Screen::NewGame(_), _) => vec![("Enter", "start"), ("↑↓", "choose"), ("←→", "change"), back, quit],
        (_, Screen::Settings(_), _) => vec![("↑↓", "choose"), ("Enter", "change"), back, quit],
        (_, Screen::Guide(_), _) => vec![("←→", "other games"), back, quit],
        (_, Screen::Invitation(it), _) => {
            vec![("c", if it.link.is_some() { "copy the link" } else { "copy the command" }), ("Esc", "board"), quit]
        }
        (_, Screen::Review(review), _) => match (review.verdicts.is_some(), review.shows_analysis) {
            (false, _) => vec![("←→", "step"), ("Home End", "jump"), back, quit],
            (_, false) => {
                vec![("←→", "step"), ("Tab", "analysis"), ("p", "play on from here"), ("Home End", "jump"), back, quit]
            }
            (_, true) => {
                vec![("←→", "step"), ("n", "next costly move"), ("Tab", "counts"), ("p", "play on"), back, quit]
            }
        },
        (_, Screen::Game, game) => game.as_ref().map_or_else(Vec::new, playing),
    }
}

/// Every key of the game screen.
pub(super) fn all() -> [Hint; 16] {
    [
        ("←↑↓→", "move the cursor; or hjkl, or the mouse"),
        ("d3", "type a square, or a row and column: 6,7"),
        ("Enter", "play it, or premove; or Space, or a click"),
        ("Tab", "hint, unless you play a person elsewhere"),
        ("u", "ask to take back your move"),
        ("o", "offer to end now and count"),
        ("y n z", "accept or decline an offer, or withdraw yours"),
        ("r", "resign; after the game, rematch"),
        ("x", "abort, before both have moved"),
        ("w", "claim the win, or start paused clocks"),
        ("t m", "chat, or mute it; PgUp and PgDn scroll it"),
        ("@", "give a name, if you have none"),
        ("i p", "invite, or pass your seat to a device"),
        ("s v", "save, or review"),
        ("Esc", "home; every move is stored"),
        ("q", "quit"),
    ]
}

/// The keys that apply to a game as it stands.
fn playing(game: &Game) -> Vec<Hint> {
    let room = &game.room;
    let chat = room.has_chat_partners().then_some(("t", "chat"));
    let withdraw = room.own_offer().filter(|_| room.has_delivery).map(|_| ("z", "withdraw"));
    let keys = match (room.seats.is_empty(), room.state.status) {
        _ if game.draft.is_some() => return vec![("Enter", "send"), ("Esc", "cancel")],
        (true, _) => vec![
            Some(("v", "review")),
            Some(("s", "save")),
            room.allows_chat.then_some(("m", "mute")),
            Some(("Esc", "home")),
        ],
        (_, Status::Waiting) => vec![Some(("i", "invitation")), Some(("x", "abort")), Some(("Esc", "home"))],
        (_, Status::Over) => {
            vec![
                game.next_level.as_ref().map(|_| ("n", "next level")),
                withdraw.or(Some(("r", "rematch"))),
                Some(("v", "review")),
                Some(("s", "save")),
                Some(("Esc", "home")),
                chat,
            ]
        }
        _ => vec![
            Some(("←↑↓→", "move")),
            Some(("Enter", "play")),
            chat.or((!room.has_remote_player()).then_some(("Tab", "hint"))),
            Some(if room.state.abortable { ("x", "abort") } else { ("u", "undo") }),
            Some(("o", "end")),
            Some(("r", "resign")),
            Some(("s", "save")),
            Some(("v", "review")),
        ],
    };
    keys.into_iter().flatten().chain([("?", "help"), ("q", "quit")]).collect()
}
