//! A tournament's screen: reaching it, what its subscription says, and its keys.

use crossterm::event::KeyCode::{self, BackTab, Char, Enter, Left, Right, Tab};
use oddclusters_protocol::{RoomId, TournamentId};

use super::menus::step;
use super::navigation::{ask, choose, open};
use crate::client::{Followed, Role, RoomRequest, TournamentChange};
use crate::net::{RoomAddress, ServerUrl, TournamentAddress};
use crate::storage::Preferences;
use crate::tui::message::{Effect, PlayersEffect, TournamentEffect, TournamentMessage};
use crate::tui::state::{App, Choice, Dialog, Item, Menu, Screen, TournamentScreen, TournamentTab};

/// Applies a message about tournaments.
pub(super) fn on_message(app: &mut App, message: TournamentMessage) -> Vec<Effect> {
    match (message, &mut app.screen) {
        (TournamentMessage::Listed(listed), _) => {
            app.dialog = None;
            let menu = Menu::tournaments(&listed, &app.games);
            open(app, Screen::List(menu));
        }
        (TournamentMessage::Found(address, role), _) => return on_found(app, address, role),
        (TournamentMessage::Changed(tournament), Screen::Tournament(shown)) if shown.id == tournament.summary.id => {
            app.are_lists_lost = false;
            let Some(followed) = &mut shown.followed else {
                let player = app.account.as_ref().map(|account| account.player.clone());
                let followed = shown.followed.insert(Followed::new(*tournament, player, app.now));
                let enters = shown.role == Role::Entrant && !followed.is_over() && !followed.is_entered();
                return if enters { enter(app) } else { Vec::new() };
            };
            followed.update(*tournament, app.now);
        }
        (TournamentMessage::Entrant(entrant), Screen::Tournament(shown)) => {
            if let Some(followed) = &mut shown.followed {
                followed.update_entrant(*entrant);
            }
        }
        (TournamentMessage::Gone(refusal), Screen::Tournament(_)) => {
            let effects = choose(app, Choice::Home);
            app.dialog = Some(Dialog::Ask(refusal.message, Vec::new()));
            return effects;
        }
        _ => {}
    }
    Vec::new()
}

/// Opens a tournament that was named by its ID or its link. If it is not on the player's server, that must change first.
fn on_found(app: &mut App, TournamentAddress { id, server }: TournamentAddress, role: Role) -> Vec<Effect> {
    app.dialog = None;
    app.submitted = None;
    let is_own =
        |server: &ServerUrl| app.network.only_server().is_some() || app.server().is_some_and(|own| own.is_same(server));
    let Some(server) = server.filter(|server| !is_own(server)) else {
        return show(app, id, role);
    };
    let question = format!("That tournament is on {server}. Make that your server, and enter?");
    let answers =
        [Item::keyed('y', "yes", Choice::TournamentElsewhere(server, id)), Item::keyed('n', "no", Choice::Nothing)];
    ask(app, Dialog::Ask(question, answers.into()))
}

/// Makes a server the player's own, and enters a tournament there. The former server's key does not go with them.
pub(super) fn enter_elsewhere(app: &mut App, server: ServerUrl, id: TournamentId) -> Vec<Effect> {
    let preferences = Preferences { server: Some(server), key: None, ..app.preferences.clone() };
    let mut effects = show(app, id, Role::Entrant);
    effects.extend(choose(app, Choice::Do(Effect::Store(preferences.into()))));
    effects
}

/// Leaves any room, and shows a tournament of the player's server.
pub(super) fn show(app: &mut App, id: TournamentId, role: Role) -> Vec<Effect> {
    let effects = if app.game.is_some() { choose(app, Choice::Home) } else { Vec::new() };
    open(app, Screen::Tournament(TournamentScreen::new(id, role).into()));
    effects
}

/// Enters the player in the tournament on the screen, if there is one. A guest is first asked to sign in or up.
pub(super) fn enter(app: &mut App) -> Vec<Effect> {
    let (Screen::Tournament(shown), Some(server)) = (&app.screen, app.server()) else { return Vec::new() };
    if app.account.is_none() {
        let question = "Entrants need an account on this server. It takes only a name and a password.";
        let dialog = Dialog::signing_in(question.into(), server);
        return ask(app, dialog);
    }
    let choice = change(shown.id, TournamentChange::Enter(None));
    choose(app, choice)
}

/// The question for an entrant who quits from the screen of a timed tournament, since they would miss their games.
pub(super) fn question_before_quitting(app: &App) -> Option<Dialog> {
    let Screen::Tournament(shown) = &app.screen else { return None };
    shown.followed.as_ref().filter(|it| it.is_entered() && it.tournament.summary.days.is_none())?;
    let answers = [
        Item::keyed('y', "quit", Choice::Do(Effect::Quit)),
        Item::keyed('w', "withdraw", change(shown.id, TournamentChange::Withdraw(None))),
        Item::keyed('n', "stay", Choice::Nothing),
    ];
    Some(Dialog::Ask("You are still entered, and forfeit any game that you miss. Quit?".into(), answers.into()))
}

/// Takes a key on a tournament's screen.
pub(super) fn press(app: &mut App, code: KeyCode) -> Vec<Effect> {
    let server = app.server().cloned();
    let Screen::Tournament(shown) = &mut app.screen else { return Vec::new() };
    let Some(followed) = &shown.followed else { return Vec::new() };
    let id = shown.id;
    let visit = |room: RoomId| {
        let address = RoomAddress { room, server: server.clone(), code: None };
        let is_own = followed.own_room() == Some(room);
        Choice::Do(Effect::Enter(if is_own { RoomRequest::Join(address) } else { RoomRequest::Watch(address) }))
    };
    let choice = match (code, shown.tab) {
        (Char('e'), _) if followed.may_enter() => return enter(app),
        (Char('w'), _) if followed.is_entered() => {
            return confirm(app, "Withdraw, and be paired no more?", "withdraw", id, TournamentChange::Withdraw(None));
        }
        (Char('n'), _) if let Some(number) = followed.startable_round() => {
            return confirm(app, &format!("Start round {number}?"), "start", id, TournamentChange::StartRound(number));
        }
        (Char('p'), _) => followed.own_room().map(visit),
        (Char('a'), _) => Some(Choice::Do(Effect::Tournament(TournamentEffect::FetchWhole(id)))),
        (Char('c'), _) => {
            app.status_message = Some("The link is copied, if your terminal allows that.".into());
            followed
                .link(server.as_ref(), app.command_in_place_of_links.as_deref())
                .map(|link| Choice::Do(Effect::Copy(link)))
        }
        (Enter, TournamentTab::Boards) => followed.pairings().get(shown.selection()).and_then(|it| it.room).map(visit),
        (Enter, TournamentTab::Standings) => {
            let name = followed.standings(usize::MAX).get(shown.selection()).map(|it| it.player.clone());
            name.map(|name| Choice::wait_for(PlayersEffect::FetchProfile(name)))
        }
        (Tab | BackTab | Left | Right | Char('h' | 'l'), tab) => {
            let has_boards = tab == TournamentTab::Standings && followed.round().is_some();
            shown.tab = if has_boards { TournamentTab::Boards } else { TournamentTab::Standings };
            shown.selected = None;
            None
        }
        _ => {
            let moved = step(shown.selection(), shown.line_count(), code);
            if moved != shown.selection() {
                shown.selected = Some(moved);
            }
            None
        }
    };
    choice.map_or_else(Vec::new, |choice| choose(app, choice))
}

/// Asks before a change that the other players will notice.
fn confirm(app: &mut App, question: &str, label: &str, id: TournamentId, asked: TournamentChange) -> Vec<Effect> {
    let answers = [Item::keyed('y', label, change(id, asked)), Item::keyed('n', "not now", Choice::Nothing)];
    ask(app, Dialog::Ask(question.into(), answers.into()))
}

/// The choice that changes a tournament, and waits for the server's answer.
fn change(id: TournamentId, change: TournamentChange) -> Choice {
    Choice::Await(Effect::Tournament(TournamentEffect::Change(id, change)))
}
