//! The ways to the study board: its menu, games that have been read, pasted text, and the end of a game begun there.

use std::rc::Rc;

use oddclusters_protocol::Create;

use crate::backend::SavedGame;
use crate::client::{Opened, Opening, Origin, RoomRequest, StudiedGame};
use crate::tui::message::{Effect, OpenFor};
use crate::tui::state::{App, Choice, Dialog, Field, GameList, Menu, MenuKind, Screen, Study};
use crate::tui::update::navigation::{back, choose, open};

/// Shows the menu of things to open.
pub(super) fn show_menu(app: &mut App) {
    let menu = Menu::study(&app.games, app.has_files);
    open(app, Screen::List(menu));
}

/// Opens the only game that was read, or else lists them all.
pub(crate) fn offer(app: &mut App, opened: Opened, purpose: OpenFor) -> Vec<Effect> {
    app.dialog.take_if(|dialog| matches!(dialog, Dialog::Wait(_)));
    let at = opened.at;
    let list = GameList::new(opened, purpose);
    if let [only] = &list.entries[..] {
        return open_game(app, only.game.clone(), list.origin, purpose, at);
    }
    app.submitted = None;
    open(app, Screen::GameList(list.into()));
    Vec::new()
}

/// Continues an unfinished game if that is the purpose, and otherwise shows it on the board after `at` moves. For a
/// game that could not be read, it says why.
pub(super) fn open_game(
    app: &mut App,
    game: Result<Rc<dyn SavedGame>, String>,
    origin: Origin,
    purpose: OpenFor,
    at: u32,
) -> Vec<Effect> {
    app.submitted = None;
    let saved = match game {
        Ok(saved) => saved,
        Err(why) => return choose(app, Choice::Explain(why)),
    };
    let is_unfinished = saved.update_at(u32::MAX).state.result.is_none();
    if purpose == OpenFor::Play && is_unfinished {
        let mut create = Box::<Create>::default();
        create.record = Some(saved.record());
        return choose(app, Choice::Do(Effect::Enter(RoomRequest::Create(create, None))));
    }
    let room = if let Origin::Room(address) = &origin { Some(address.room) } else { None };
    let seats = app.game.as_ref().filter(|game| Some(game.room.id) == room).map(|game| &game.room.seats[..]);
    let mut study = Study::new(StudiedGame { saved, origin }, at, is_unfinished && seats.is_some());
    if let Some(&[seat]) = seats {
        study.own_seat = Some(seat);
    }
    open(app, Screen::Study(study.into()));
    Vec::new()
}

/// Opens pasted text, on a screen that takes a game that way. Returns `None` elsewhere, and for a short line in the
/// prompt, which the player may want to mend first.
pub(crate) fn paste(app: &mut App, text: &str) -> Option<Vec<Effect>> {
    const LONGEST_LINE: usize = 1000;
    let text = text.trim();
    let mut purpose = OpenFor::Study;
    let game = match (&app.dialog, &mut app.screen) {
        _ if text.is_empty() => return None,
        (Some(Dialog::Input(prompt)), _) if let Field::GameText(asked) = prompt.field => {
            purpose = asked;
            if text.len() <= LONGEST_LINE && !text.contains(['\r', '\n']) {
                return None;
            }
            None
        }
        (None, Screen::List(Menu { kind: MenuKind::Study, .. })) => None,
        (None, Screen::Study(study)) if !study.is_live => Some(study.description.game.clone()),
        (None, Screen::Setup(setup)) => {
            setup.loading = Some(setup.line_from(text.to_owned()));
            app.status_message = None;
            return Some(Vec::new());
        }
        _ => return None,
    };
    app.submitted = None;
    app.status_message = None;
    // Terminals send a pasted line's end as a carriage return.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let opening = match game {
        Some(game) => Opening::Pasted { text, game },
        None => Opening::Text { text, game: None },
    };
    Some(choose(app, Choice::Do(purpose.effect(opening))))
}

/// Leaves a game that was begun with "Play from here", for the board that it was begun on.
pub(super) fn return_from_game(app: &mut App) -> Vec<Effect> {
    app.game = None;
    app.trail = std::mem::take(&mut app.behind_game);
    [Effect::Leave].into_iter().chain(back(app)).collect()
}
