//! Signing in, up and out, and the account's forms and menus.

use crossterm::event::KeyCode::{self, BackTab, Down, Enter, Esc, Tab, Up};
use oddclusters_protocol::{Code, Me, SignUp};

use super::navigation::{ask, choose, open};
use super::{menus, my_games, tournament};
use crate::client::Role;
use crate::error::Error;
use crate::net::ServerUrl;
use crate::storage::Account;
use crate::text::players;
use crate::tui::message::{Effect, PlayersEffect};
use crate::tui::state::{
    AccountForm, App, Choice, Dialog, Entry, Item, Menu, MenuKind, Purpose, Screen, TournamentScreen,
};

/// Opens the account's menu, or for a guest the choice of signing in or up.
pub(super) fn open_menu(app: &mut App) {
    app.refused_entry = None;
    let rule = app.offering.accounts.as_ref().map(|accounts| accounts.sign_up).unwrap_or_default();
    let menu = app.account.as_ref().map(Menu::account).or_else(|| Some(Menu::signing_in(app.server()?, rule)));
    if let Some(menu) = menu {
        open(app, Screen::List(menu));
    }
}

/// Opens an empty form. Signing up to the player's own server asks for the club's key at once, if that wants one.
pub(super) fn open_form(app: &mut App, purpose: Purpose, server: ServerUrl) {
    let wants_key = app.offering.accounts.as_ref().is_some_and(|accounts| accounts.sign_up == SignUp::Key);
    let mut form = AccountForm::new(purpose, server);
    if purpose == Purpose::SignUp && wants_key && app.server() == Some(&form.server) {
        form.ask_for_key(app.preferences.key.as_deref().unwrap_or_default());
    }
    app.dialog = Some(Dialog::Account(form));
}

/// Handles a key that does not edit a line, in a form that the caller has taken out of `app`. It is put back unless the
/// key closes it.
pub(super) fn press(app: &mut App, mut form: AccountForm, code: KeyCode) -> Vec<Effect> {
    let count = form.lines.len();
    match code {
        Esc => {
            app.refused_entry = None;
            return Vec::new();
        }
        Enter if form.focus + 1 == count => match form.submit() {
            Ok(effect) => {
                app.submitted_form = Some(form);
                return choose(app, Choice::wait_for(effect));
            }
            Err(fault) => app.status_message = Some(fault.into()),
        },
        Enter | Tab | Down => form.focus = (form.focus + 1) % count,
        BackTab | Up => form.focus = (form.focus + count - 1) % count,
        _ => {}
    }
    ask(app, Dialog::Account(form))
}

/// Opens the form that has failed again, at the line that is at fault, with the error under it.
pub(super) fn reopen_form(app: &mut App, error: &Error) {
    let Some(mut form) = app.submitted_form.take().filter(|_| !matches!(error, Error::SignedOut { .. })) else {
        app.dialog = Some(Dialog::Ask(error.to_string(), Vec::new()));
        return;
    };
    match if let Error::Refused(why) = error { Some(why.code) } else { None } {
        Some(Code::BadKey) => {
            form.ask_for_key("");
            form.retype(&[Entry::Key]);
        }
        Some(Code::BadCredentials) => form.retype(&[Entry::Password]),
        Some(Code::NameTaken | Code::BadMessage) => form.focus = 0,
        _ => {}
    }
    app.status_message = Some(error.to_string());
    app.dialog = Some(Dialog::Account(form));
}

/// Takes in who is signed in. If that has changed, nothing of the former account stays on the screen or behind it.
pub(super) fn set(app: &mut App, account: Option<Account>) -> Vec<Effect> {
    if app.account == account {
        return Vec::new();
    }
    app.account = account;
    app.quick_terms = Default::default();
    my_games::change(app, |unfinished| {
        unfinished.live = None;
        unfinished.listed.retain(|game| !game.is_players());
    });
    if let Screen::Tournament(shown) = &mut app.screen {
        app.trail.clear();
        // An entrant who has only changed servers is still to be entered.
        let role = if shown.followed.is_none() { shown.role } else { Role::Follower };
        **shown = TournamentScreen::new(shown.id, role);
    } else if app.game.is_none() && !matches!(app.screen, Screen::Settings(_)) {
        app.trail.clear();
        app.screen = Screen::Home(app.home_menu());
    }
    vec![Effect::ListGames, Effect::FetchOffering]
}

/// Goes on after signing in: into the room or the tournament that had needed that, or else to the offer to adopt guest seats.
pub(super) fn on_signed_in(app: &mut App, account: Account, guest_games: usize) -> Vec<Effect> {
    app.submitted_form = None;
    app.dialog = None;
    app.status_message = Some(format!("{} is signed in.", account.player));
    if let Some(request) = app.refused_entry.take() {
        return choose(app, Choice::Do(Effect::Enter(request)));
    }
    if matches!(app.screen, Screen::Tournament(_)) {
        return tournament::enter(app);
    }
    if guest_games == 0 {
        return Vec::new();
    }
    let question = players::adoption_question(guest_games, &account.player);
    let adopt = Choice::wait_for(PlayersEffect::Adopt(account));
    ask(app, Dialog::Ask(question, vec![Item::keyed('y', "add", adopt), Item::keyed('n', "not mine", Choice::Nothing)]))
}

/// Says that something is done, and asks again for whatever the screen shows, which that may have changed.
pub(super) fn on_done(app: &mut App, sentence: String) -> Vec<Effect> {
    app.submitted = None;
    app.submitted_form = None;
    app.dialog.take_if(|dialog| matches!(dialog, Dialog::Wait(_)));
    app.status_message = Some(sentence);
    match &app.screen {
        Screen::List(Menu { kind: MenuKind::Sessions | MenuKind::Blocks, .. }) => {
            vec![Effect::Players(PlayersEffect::FetchMe)]
        }
        Screen::Profile(shown) => vec![Effect::Players(PlayersEffect::FetchProfile(shown.profile.name.clone()))],
        Screen::Home(_) | Screen::MyGames(_) => vec![Effect::ListGames],
        _ => Vec::new(),
    }
}

/// Fills the list of sessions or of blocks, if one of them is on the screen.
pub(super) fn show_me(app: &mut App, me: &Me) {
    let Screen::List(old) = &mut app.screen else { return };
    match old.kind {
        MenuKind::Sessions => menus::replace(old, Menu::sessions(me)),
        MenuKind::Blocks => menus::replace(old, Menu::blocks(me)),
        _ => {}
    }
}
