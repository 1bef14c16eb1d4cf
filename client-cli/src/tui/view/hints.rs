//! The keys that each screen offers, the most useful first.

use oddclusters_protocol::Status;

use super::tournament;
use crate::session::Room;
use crate::tui::state::{App, Dialog, Game, MenuKind, Screen};

/// A key, and what it does.
pub(super) type Hint = (&'static str, &'static str);

/// The keys for the bottom line.
pub(super) fn keys(app: &App) -> Vec<Hint> {
    let back = ("Esc", "back");
    let quit = ("q", "quit");
    match (&app.dialog, &app.screen, &app.game) {
        (Some(Dialog::Input(prompt)), ..) if prompt.field.is_path() => {
            vec![("Enter", "done"), ("Tab", "complete"), ("Esc", "cancel")]
        }
        (Some(Dialog::Input(..)), ..) => vec![("Enter", "done"), ("Esc", "cancel")],
        (Some(Dialog::Account(form)), ..) => {
            let enter = if form.focus + 1 == form.lines.len() { "done" } else { "next" };
            vec![("Enter", enter), ("↑↓", "choose"), ("Esc", "cancel")]
        }
        (Some(Dialog::Keys), ..) => vec![("?", "how to play"), back],
        (Some(_), ..) => vec![back],
        (_, Screen::Home(_), _) => vec![("↑↓", "choose"), ("Enter", "open"), quit],
        (_, Screen::Searching, _) => vec![("Esc", "cancel"), quit],
        (_, Screen::List(menu), _) if menu.kind == MenuKind::QuickMatch && app.offering.has_subscriptions() => {
            let rated = app.account.is_some().then_some(("r", "rated or not"));
            [("↑↓", "game"), ("←→", "clock")]
                .into_iter()
                .chain(rated)
                .chain([("Enter", "search"), back, quit])
                .collect()
        }
        (_, Screen::MyGames(_), _) => {
            let profile = app.has_players().then_some(("p", "profile"));
            [("↑↓", "choose"), ("Enter", "open"), ("Tab", "history")]
                .into_iter()
                .chain(profile)
                .chain([back, quit])
                .collect()
        }
        (_, Screen::History(_), _) => {
            let profile = app.has_players().then_some(("p", "profile"));
            [("Enter", "review"), ("←→", "page"), ("Tab", "unfinished")]
                .into_iter()
                .chain(profile)
                .chain([back, quit])
                .collect()
        }
        (_, Screen::Ladder(_), _) => {
            vec![("Enter", "profile"), ("←→", "other games"), ("f", "find a player"), back, quit]
        }
        (_, Screen::Profile(shown), _) if app.account.as_ref().is_some_and(|it| it.player != shown.profile.name) => {
            let block = ("b", if shown.profile.blocked { "unblock" } else { "block" });
            vec![("↑↓", "game"), ("c", "challenge"), ("g", "your games"), block, back, quit]
        }
        (_, Screen::Tournament(shown), _) => tournament::keys(shown).into_iter().chain([back, quit]).collect(),
        (_, Screen::Profile(_), _) => vec![("↑↓", "game"), back, quit],
        (_, Screen::List(_), _) => vec![("↑↓", "choose"), ("Enter", "open"), back, quit],
        (_, Screen::NewGame(_), _) => vec![("Enter", "start"), ("↑↓", "choose"), ("←→", "change"), back, quit],
        (_, Screen::Settings(_), _) => vec![("↑↓", "choose"), ("Enter", "change"), back, quit],
        (_, Screen::Guide(_), _) => vec![("←→", "other games"), back, quit],
        (_, Screen::Invitation(it), _) => {
            vec![("c", if it.link.is_some() { "copy the link" } else { "copy the command" }), ("Esc", "board"), quit]
        }
        (_, Screen::Study(_) | Screen::Setup(_) | Screen::GameList(_), _) => vec![back],
        (_, Screen::Game, game) => game.as_ref().map_or_else(Vec::new, |game| playing(app, game)),
    }
}

/// Every key of the game screen, less those that this room's terms rule out.
pub(super) fn all(room: Option<&Room>) -> Vec<Hint> {
    let is_friendly = room.is_none_or(|room| room.state.tournament.is_none());
    let is_slow = room.is_some_and(|room| room.state.days.is_some());
    let is_players = room.is_some_and(Room::is_players_seat);
    let keys = [
        Some(("←↑↓→", "move the cursor; or hjkl, or the mouse")),
        Some(("d3", "type a square, or a row and column: 6,7")),
        Some(("Enter", "play it, or premove; or Space, or a click")),
        Some(("Tab", "hint, unless you play a person elsewhere")),
        room.is_none_or(Room::allows_takeback).then_some(("u", "ask to take back your move")),
        Some(("o", "offer to end now and count")),
        Some(("y n z", "accept or decline an offer, or withdraw yours")),
        Some(("r", if is_friendly { "resign; after the game, rematch" } else { "resign" })),
        is_friendly.then_some(("x", "abort, before both have moved")),
        (!is_slow).then_some(("w", "claim the win, or start paused clocks")),
        Some(("t m", "chat, or mute it; PgUp and PgDn scroll it")),
        (!is_players).then_some(("@", "give a name, if you have none")),
        Some(if is_players { ("i", "invite") } else { ("i p", "invite, or pass your seat to a device") }),
        Some(("s v", "save, or review on the study board")),
        Some(("Esc", "leave; every move is stored")),
        Some(("q", "quit")),
    ];
    keys.into_iter().flatten().collect()
}

/// The keys that apply to a game as it stands.
fn playing(app: &App, game: &Game) -> Vec<Hint> {
    let (is_from_study, has_standings) = (!app.behind_game.is_empty(), app.rooms_tournament().is_some());
    let leave = match (is_from_study, has_standings) {
        (true, _) => ("Esc", "study board"),
        (_, true) => ("Esc", "standings"),
        _ => ("Esc", "home"),
    };
    let room = &game.room;
    let chat = room.has_chat_partners().then_some(("t", "chat"));
    let withdraw = room.own_offer().filter(|_| room.has_delivery).map(|_| ("z", "withdraw"));
    let keys = match (room.seats.is_empty(), room.state.status) {
        _ if game.draft.is_some() => return vec![("Enter", "send"), ("Esc", "cancel")],
        (true, _) => {
            vec![Some(("v", "review")), Some(("s", "save")), room.allows_chat.then_some(("m", "mute")), Some(leave)]
        }
        (_, Status::Waiting) if room.state.invitation.is_some() => vec![Some(("x", "withdraw")), Some(leave)],
        (_, Status::Waiting) => vec![Some(("i", "invitation")), Some(("x", "abort")), Some(leave)],
        (_, Status::Over) if room.state.tournament.is_some() => {
            let way_out = if has_standings { ("Enter", "standings") } else { leave };
            vec![Some(way_out), Some(("v", "review")), Some(("s", "save")), chat]
        }
        (_, Status::Over) => {
            vec![
                game.next_level.as_ref().map(|_| ("n", "next level")),
                withdraw.or(Some(("r", "rematch"))).filter(|_| !room.state.players.contains(&None)),
                Some(("v", "review")),
                Some(("s", "save")),
                Some(leave),
                chat,
            ]
        }
        _ => vec![
            Some(("←↑↓→", "move")),
            Some(("Enter", "play")),
            is_from_study.then_some(leave),
            chat.or((!room.has_remote_player()).then_some(("Tab", "hint"))),
            if room.state.abortable { Some(("x", "abort")) } else { room.allows_takeback().then_some(("u", "undo")) },
            Some(("o", "end")),
            Some(("r", "resign")),
            Some(("s", "save")),
            Some(("v", "review")),
        ],
    };
    keys.into_iter().flatten().chain([("?", "help"), ("q", "quit")]).collect()
}
