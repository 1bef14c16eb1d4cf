//! What each choice leads to: another screen, a dialog, or leaving. Every screen's keys end up here.

use std::rc::Rc;

use oddclusters_protocol::{Create, Presets};

use crate::backend::SavedGame;
use crate::client::{NewGame, RoomRequest};
use crate::session::Action;
use crate::text::Narrator;
use crate::tui::message::{Effect, OpenFor};
use crate::tui::state::{App, Choice, Dialog, Field, Form, Item, Menu, Prompt, Review, Screen};

/// Does what a choice stands for.
pub(super) fn choose(app: &mut App, choice: Choice) -> Vec<Effect> {
    match choice {
        Choice::Do(effect) => {
            match &effect {
                Effect::Enter(_) => app.dialog = Some(Dialog::Wait("Connecting".into())),
                Effect::Load(_) => app.dialog = Some(Dialog::Wait("Reading the file".into())),
                Effect::Store(preferences) => app.preferences = (**preferences).clone(),
                _ => {}
            }
            return vec![effect];
        }
        Choice::Home => {
            app.game = None;
            app.submitted = None;
            app.screen = Screen::Home(Menu::home(&[]));
            return vec![Effect::Leave, Effect::ListGames];
        }
        Choice::QuickMatch | Choice::Lobby if app.preferences.server.is_none() => {
            let question = "Strangers meet on a lasting server, and you have chosen none. Anybody can run one with \
                            `oddclusters serve`.";
            let answers = vec![Item::keyed('s', "choose a server", Choice::Type(Field::Server))];
            app.dialog = Some(Dialog::Ask(question.into(), answers));
        }
        Choice::Lobby => {
            app.dialog = Some(Dialog::Wait("Asking the server".into()));
            return vec![Effect::ListLobby];
        }
        Choice::QuickMatch => app.screen = Screen::List(Menu::quick(&app.games)),
        Choice::NewGame => {
            let draft = NewGame::from_last_choice(&app.games, &app.preferences);
            app.screen = Screen::NewGame(Form { draft, selected: 0 });
            // The server may have changed since the form was last open.
            app.presets = Presets::default();
            if app.preferences.server.is_some() {
                return vec![Effect::FetchPresets];
            }
        }
        Choice::Settings => app.screen = Screen::Settings(Form { draft: app.preferences.clone(), selected: 0 }),
        Choice::Guide => {
            let playing = app.game.as_ref().map(|game| &game.room.description.game);
            app.screen = Screen::Guide(app.games.iter().position(|game| Some(&game.game) == playing).unwrap_or(0));
        }
        Choice::Type(field) => app.dialog = Some(input(app, field)),
        Choice::Open(game, purpose) => return open_saved(app, game, purpose),
        Choice::Explain(why) => app.dialog = Some(Dialog::Ask(why, Vec::new())),
        Choice::Nothing => {}
    }
    Vec::new()
}

/// Returns to the game if there is one, and otherwise home.
pub(super) fn back(app: &mut App) -> Vec<Effect> {
    if app.game.is_none() {
        return choose(app, Choice::Home);
    }
    app.screen = Screen::Game;
    Vec::new()
}

/// Quits from any screen. Like [`leave`], it asks first in a timed game.
pub(super) fn quit(app: &mut App) -> Vec<Effect> {
    leave(app, Choice::Do(Effect::Quit))
}

/// Leaves the room by the choice `exit`. In a timed game it first says what the clocks will do, and asks.
pub(super) fn leave(app: &mut App, exit: Choice) -> Vec<Effect> {
    if app.game.as_ref().is_some_and(|game| game.room.absence().is_some()) {
        ask(app, Dialog::Leave(exit))
    } else {
        choose(app, exit)
    }
}

/// Asks whether to resign.
pub(super) fn ask_to_resign(app: &mut App) -> Vec<Effect> {
    let Some(game) = &app.game else { return Vec::new() };
    let question = Narrator::of(&game.room).resign_question();
    confirm(app, &question, "resign", Action::Resign)
}

/// Asks before an action that can end the game.
pub(super) fn confirm(app: &mut App, question: &str, label: &str, action: Action) -> Vec<Effect> {
    let answers =
        [Item::keyed('y', label, Choice::Do(Effect::Act(action))), Item::keyed('n', "play on", Choice::Nothing)];
    ask(app, Dialog::Ask(question.into(), answers.into()))
}

/// Opens a dialog.
pub(super) fn ask(app: &mut App, dialog: Dialog) -> Vec<Effect> {
    app.dialog = Some(dialog);
    Vec::new()
}

/// The dialog in which a field is typed. It starts with the present value, or a likely one.
pub(super) fn input(app: &App, field: Field) -> Dialog {
    let start = match field {
        Field::Save => app.game.as_ref().map(|game| format!("{}-{}.pgn", game.room.state.game, game.room.id)),
        Field::Name => app.preferences.name.as_ref().map(ToString::to_string),
        Field::Server => app.preferences.server.as_ref().map(ToString::to_string),
        Field::Room | Field::Load | Field::Key | Field::SeatName(_) => None,
    };
    Dialog::Input(Prompt { field, line: start.unwrap_or_default().into(), names: Vec::new() })
}

/// Continues an unfinished game if asked to, and otherwise reviews it: a room's from its end, a file's from its start.
fn open_saved(app: &mut App, game: Rc<dyn SavedGame>, purpose: OpenFor) -> Vec<Effect> {
    if purpose == OpenFor::Play && game.update_at(u32::MAX).state.result.is_none() {
        return choose(app, Choice::Do(Effect::Enter(RoomRequest::Create(continuing(&*game), None))));
    }
    let list =
        if let Screen::List(list) = std::mem::replace(&mut app.screen, Screen::Game) { Some(list) } else { None };
    let mut review = Review::new(Rc::clone(&game), if app.game.is_some() { u32::MAX } else { 0 }, list);
    let is_live = app.game.as_ref().is_some_and(|game| game.room.state.result.is_none());
    review.verdicts = (!is_live).then(Vec::new);
    app.screen = Screen::Review(review.into());
    vec![Effect::Analyse((!is_live).then_some(game))]
}

/// The options that continue a saved game as it was.
pub(super) fn continuing(game: &dyn SavedGame) -> Box<Create> {
    let mut create = Box::<Create>::default();
    create.record = Some(game.record());
    create
}
