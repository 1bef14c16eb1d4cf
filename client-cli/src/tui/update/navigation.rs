//! What each choice leads to: another screen, a dialog, or leaving. Every screen's keys end up here.

use std::path::PathBuf;

use super::{account, challenge, my_games, players, study, tournament};
use crate::client::{NewGame, Offering};
use crate::session::Action;
use crate::text::Narrator;
use crate::tui::message::{Effect, PlayersEffect};
use crate::tui::state::{App, Choice, Dialog, Field, Form, Item, Menu, Prompt, Screen};

/// Does what a choice stands for.
pub(super) fn choose(app: &mut App, choice: Choice) -> Vec<Effect> {
    match choice {
        Choice::Do(effect) => {
            match &effect {
                Effect::Enter(_) => app.dialog = Some(Dialog::Wait("Connecting".into())),
                Effect::Load(_) | Effect::Study(_) => app.dialog = Some(Dialog::Wait("Opening it".into())),
                Effect::Store(preferences) => {
                    if preferences.server != app.preferences.server {
                        app.offering = Offering::default();
                        app.quick_terms = Default::default();
                    }
                    app.preferences = (**preferences).clone();
                }
                _ => {}
            }
            return vec![effect];
        }
        Choice::Home => {
            app.game = None;
            app.submitted = None;
            app.submitted_form = None;
            app.trail.clear();
            app.behind_game.clear();
            app.screen = Screen::Home(app.home_menu());
            return vec![Effect::Leave, Effect::ListGames, Effect::FetchOffering];
        }
        Choice::Await(effect) => {
            app.dialog = Some(Dialog::Wait("Asking the server".into()));
            return vec![effect];
        }
        Choice::MyGames => {
            my_games::show_tab(app, Screen::MyGames(0));
            return vec![Effect::ListGames];
        }
        Choice::History(filter) => return my_games::show_history(app, *filter),
        Choice::Ladder(game) => return players::show_ladder(app, game),
        Choice::Tournament(id, role) => return tournament::show(app, id, role),
        Choice::TournamentElsewhere(server, id) => return tournament::enter_elsewhere(app, server, id),
        Choice::Account => account::open_menu(app),
        Choice::AccountList(kind) => {
            open(app, Screen::List(Menu { kind, items: Vec::new(), selected: 0 }));
            return vec![Effect::Players(PlayersEffect::FetchMe)];
        }
        Choice::Form(purpose, server) => account::open_form(app, purpose, server),
        Choice::Answer(game) => return challenge::ask_about(app, &game),
        Choice::Accept(game) => return leave(app, Choice::Switch(game.request().into())),
        Choice::Switch(request) => {
            let steps = [Choice::Home, Choice::Do(Effect::Enter(*request))];
            return steps.into_iter().flat_map(|step| choose(app, step)).collect();
        }
        Choice::QuickMatch | Choice::Lobby if app.server().is_none() => {
            let question = "Strangers meet on a lasting server, and you have chosen none. Anybody can run one with \
                            `oddclusters serve`.";
            let answers = vec![Item::keyed('s', "choose a server", Choice::Type(Field::Server))];
            app.dialog = Some(Dialog::Ask(question.into(), answers));
        }
        Choice::Lobby => return choose(app, Choice::Await(Effect::ListLobby)),
        Choice::QuickMatch => app.screen = Screen::List(Menu::quick(&app.games, &app.quick_terms)),
        Choice::NewGame => {
            let draft = NewGame::from_last_choice(&app.games, &app.preferences, app.account.is_some());
            app.screen = Screen::NewGame(Form { draft, selected: 0 });
            if app.server().is_some() {
                return vec![Effect::FetchOffering];
            }
        }
        Choice::Settings => app.screen = Screen::Settings(Form { draft: app.preferences.clone(), selected: 0 }),
        Choice::Guide if let Screen::Study(study) = &app.screen => {
            let page = app.games.iter().position(|game| game.game == study.description.game);
            open(app, Screen::Guide(page.unwrap_or(0)));
        }
        Choice::Guide => {
            let playing = app.game.as_ref().map(|game| &game.room.description.game);
            app.screen = Screen::Guide(app.games.iter().position(|game| Some(&game.game) == playing).unwrap_or(0));
        }
        Choice::Type(Field::GameFile(purpose)) if !app.has_files => {
            return choose(app, Choice::Type(Field::GameText(purpose)));
        }
        Choice::Type(Field::Save) if !app.has_files => return vec![Effect::Save(PathBuf::new())],
        Choice::Type(Field::Export) if !app.has_files => {
            return choose(app, Choice::players(PlayersEffect::Export(PathBuf::new())));
        }
        Choice::Type(field) => app.dialog = Some(input(app, field)),
        Choice::Study(choice) => return study::choose(app, choice),
        Choice::Explain(why) => app.dialog = Some(Dialog::Ask(why, Vec::new())),
        Choice::Nothing => {}
    }
    Vec::new()
}

/// Shows a screen from which Escape returns to the present one. Home is not kept, since it is drawn up afresh.
pub(super) fn open(app: &mut App, screen: Screen) {
    let left = std::mem::replace(&mut app.screen, screen);
    if !matches!(left, Screen::Home(_)) {
        app.trail.push(left);
    }
}

/// Returns to the screen that opened this one, or else to the game if there is one, and otherwise home.
pub(super) fn back(app: &mut App) -> Vec<Effect> {
    if let Some(screen) = app.trail.pop() {
        app.screen = screen;
        return Vec::new();
    }
    if app.game.is_none() {
        return choose(app, Choice::Home);
    }
    app.screen = Screen::Game;
    Vec::new()
}

/// Quits from any screen. Like [`leave`], it asks first in a timed game, and so it does between the rounds of a
/// timed tournament.
pub(super) fn quit(app: &mut App) -> Vec<Effect> {
    match tournament::question_before_quitting(app) {
        Some(question) => ask(app, question),
        None => leave(app, Choice::Do(Effect::Quit)),
    }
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

/// Tells a player who has no files where to find the game that they wanted to save.
pub(super) fn offer_copies(app: &mut App, text: String, link: Option<String>) -> Vec<Effect> {
    let mut sentence = "The game will be printed when you leave.".to_owned();
    let mut answers = vec![Item::keyed('c', "copy the game", Choice::Do(Effect::Copy(text)))];
    if let Some(link) = link {
        sentence += &format!(" You can also download it from {link}");
        answers.push(Item::keyed('l', "copy the link", Choice::Do(Effect::Copy(link))));
    }
    ask(app, Dialog::Ask(sentence, answers))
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
        Field::Export => Some("my-games.pgn".to_owned()),
        Field::Invited if let Screen::NewGame(form) = &app.screen => form.draft.options().invite.clone(),
        _ => None,
    };
    Dialog::Input(Prompt { field, line: start.unwrap_or_default().into(), names: Vec::new() })
}
