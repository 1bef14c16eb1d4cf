//! Everything that the screen shows, as plain data.

mod account_form;
mod account_menus;
mod animation;
mod form;
mod game;
mod menu;
mod moves;
mod my_games;
mod picker;
mod players;
mod premove;
mod study;
mod tournament;

use std::time::Duration;

use oddclusters_protocol::{Description, Seek, Topic, TournamentId};
use tokio::time::Instant;
use tui_input::Input;

pub(super) use self::account_form::{AccountForm, Entry, Purpose};
pub(super) use self::animation::{Animation, Mark, Scene, is_about_board};
pub(super) use self::form::{Field, Form, Row};
pub(super) use self::game::Game;
pub(super) use self::menu::{Choice, Item, Menu, MenuKind, StudyChoice};
pub(super) use self::my_games::{HistoryScreen, UnfinishedGames};
pub(super) use self::picker::SquarePicker;
pub(super) use self::players::{LadderScreen, ProfileScreen};
pub(super) use self::premove::{Fate, Premove};
pub(super) use self::study::{Attempt, Errand, GameList, Retry, Setup, Study, Verdicts};
pub(super) use self::tournament::{TournamentScreen, TournamentTab};
use crate::client::{Invitation, MyGame, NewGame, Offering, Question, RoomRequest};
use crate::net::{Endpoint, Network, ServerUrl};
use crate::storage::{Account, Preferences};

/// The whole state of the full screen.
pub(super) struct App {
    pub(super) screen: Screen,
    /// The screens that Escape goes back through, the latest last. Home lies behind them all.
    pub(super) trail: Vec<Screen>,
    /// While the room's game is one that was begun on the study board: the trail to return to, which ends with that board.
    pub(super) behind_game: Vec<Screen>,
    /// What lies over the screen, and takes the keys.
    pub(super) dialog: Option<Dialog>,
    /// A sentence for the status line, until the next key.
    pub(super) status_message: Option<String>,
    /// The room that the client is in, whichever screen is shown.
    pub(super) game: Option<Game>,
    /// What to try again once the server's key has been typed, or the player has signed in.
    pub(super) refused_entry: Option<RoomRequest>,
    /// The prompt whose answer is being acted on. If that fails, it opens again with its text.
    pub(super) submitted: Option<Prompt>,
    /// The form whose answers are being acted on. If that fails, it opens again.
    pub(super) submitted_form: Option<AccountForm>,
    /// When a menu's line was last clicked. A click straight afterwards is the second half of a double click.
    pub(super) chosen_at: Option<Instant>,
    /// When to fetch the lobby again, if it is on the screen by then.
    pub(super) lobby_refresh_at: Option<Instant>,
    pub(super) games: Vec<Description>,
    /// What the player's server offers: the defaults, until it has answered.
    pub(super) offering: Offering,
    /// Who is signed in to that server.
    pub(super) account: Option<Account>,
    pub(super) unfinished: UnfinishedGames,
    /// Whether the server's lists have stopped coming, so that those on the screen may be out of date.
    pub(super) are_lists_lost: bool,
    /// The clock of a quick match, and whether it is rated, as they were last chosen.
    pub(super) quick_terms: Seek,
    pub(super) preferences: Preferences,
    /// The servers that can be reached.
    pub(super) network: Network,
    /// Whether the player has files to load from and save to. A visitor has none.
    pub(super) has_files: bool,
    /// For a visitor whom the server's links lead nowhere, the command by which others come too.
    pub(super) command_in_place_of_links: Option<String>,
    /// The time of the latest message.
    pub(super) now: Instant,
}

/// What fills the window.
pub(super) enum Screen {
    Home(Menu),
    /// The lobby, the games of a quick match, or one of the account's or the study board's menus.
    List(Menu),
    /// The player's challenges and unfinished games, with the index of the selected one.
    MyGames(usize),
    History(Box<HistoryScreen>),
    Ladder(LadderScreen),
    Profile(Box<ProfileScreen>),
    Tournament(Box<TournamentScreen>),
    NewGame(Form<NewGame>),
    Settings(Form<Preferences>),
    /// How to play the game with this index.
    Guide(usize),
    Invitation(Invitation),
    /// A quick match that waits for a stranger.
    Searching,
    /// The board, and after the end the result.
    Game,
    Study(Box<Study>),
    /// Setting up a position for the study board.
    Setup(Box<Setup>),
    /// The games of a file.
    GameList(Box<GameList>),
}

/// A box over the screen.
pub(super) enum Dialog {
    /// A sentence, and the keys that answer it. Escape closes it.
    Ask(String, Vec<Item>),
    /// Whether to leave a timed game by this choice. Its words follow the room, so they cannot go stale.
    Leave(Choice),
    Input(Prompt),
    Account(AccountForm),
    /// What is being waited for. Escape gives up.
    Wait(String),
    /// The keys of the game screen, or of the study board.
    Keys,
}

/// A line being typed.
#[derive(Clone)]
pub(super) struct Prompt {
    pub(super) field: Field,
    pub(super) line: Input,
    /// The files that the line could be completed to, if there are several.
    pub(super) names: Vec<String>,
}

impl App {
    /// The longest time between the two halves of a double click, or of a double press of Enter.
    pub(super) const DOUBLE_PRESS: Duration = Duration::from_millis(400);

    /// Opens on the home screen.
    pub(super) fn new(games: Vec<Description>, preferences: Preferences, now: Instant) -> Self {
        Self {
            screen: Screen::Home(Menu::home(&[], None, false, now)),
            trail: Vec::new(),
            behind_game: Vec::new(),
            dialog: None,
            status_message: None,
            game: None,
            refused_entry: None,
            submitted_form: None,
            submitted: None,
            chosen_at: None,
            lobby_refresh_at: None,
            games,
            offering: Offering::default(),
            account: None,
            unfinished: UnfinishedGames::default(),
            are_lists_lost: false,
            quick_terms: Seek::default(),
            preferences,
            network: Network::default(),
            has_files: true,
            command_in_place_of_links: None,
            now,
        }
    }

    /// When the picture will next change by itself. In an untimed game at rest, that is never.
    pub(super) fn next_change(&self) -> Option<Instant> {
        match self.screen {
            Screen::Game => self.game.as_ref()?.next_change(self.now),
            Screen::List(Menu { kind: MenuKind::Lobby, .. }) => {
                self.lobby_refresh_at.filter(|_| !self.offering.has_subscriptions())
            }
            Screen::Tournament(ref shown) => shown.next_change(self.now),
            Screen::Home(_) | Screen::MyGames(_) => self.unfinished.next_change(self.now),
            _ => None,
        }
    }

    /// The server on which the player meets others: the one that they chose, or else the one that they are signed in to.
    pub(super) fn server(&self) -> Option<&ServerUrl> {
        self.preferences.server.as_ref().or(self.account.as_ref().map(|account| &account.server))
    }

    /// Whether that server is known to have players who sign in.
    pub(super) fn has_players(&self) -> bool {
        self.account.is_some() || self.offering.accounts.is_some()
    }

    /// A timed game of a tournament that goes on without the player, who is in another room or in none.
    pub(super) fn missed_pairing(&self) -> Option<&MyGame> {
        let here = self.game.as_ref().map(|game| game.room.id);
        self.unfinished.live_games().iter().find(|game| game.is_timed_pairing() && game.room != here)
    }

    /// The tournament of the room's game, if it is on the player's server, so that its screen can be shown.
    pub(super) fn rooms_tournament(&self) -> Option<TournamentId> {
        let address = self.game.as_ref()?.room.tournament()?;
        address.server?.is_same(self.server()?).then_some(address.id)
    }

    /// The home menu, as things stand.
    pub(super) fn home_menu(&self) -> Menu {
        Menu::home(&self.unfinished.all(), self.account.as_ref(), self.has_players(), self.now)
    }

    /// The lists that the screen needs to follow, if any, and the server that has them. A player always hears of
    /// challenges, and of every move only where the boards or the turns are in view.
    pub(super) fn subscriptions(&self) -> Option<(Endpoint, Vec<Topic>)> {
        // Deleting the account ends its session, which is then no news.
        if self.submitted_form.as_ref().is_some_and(|form| form.purpose == Purpose::Delete) {
            return None;
        }
        let shows_games = matches!(self.screen, Screen::Home(_) | Screen::MyGames(_));
        let shows_lobby = matches!(self.screen, Screen::List(Menu { kind: MenuKind::Lobby, .. }));
        let games = self.account.as_ref().map(|_| if shows_games { Topic::Boards } else { Topic::Games });
        let lobby = (shows_lobby && self.offering.has_subscriptions()).then_some(Topic::Lobby);
        let tournament =
            if let Screen::Tournament(shown) = &self.screen { Some(Topic::Tournament(shown.id)) } else { None };
        let topics: Vec<_> = games.into_iter().chain(lobby).chain(tournament).collect();
        let as_guest = self.server().map(|server| self.network.endpoint(server.clone()));
        let server = self.account.as_ref().map(Account::endpoint).or(as_guest);
        server.filter(|_| !topics.is_empty()).map(|server| (server, topics))
    }

    /// What the study board wants to know from its server, as things stand. `None` unless the screen is one of its own.
    pub(super) fn study_questions(&self) -> Option<Vec<Question>> {
        match &self.screen {
            Screen::Study(study) => Some(study.questions()),
            Screen::Setup(setup) => Some(setup.questions()),
            _ => None,
        }
    }

    /// The line that keys and pasted text go into: that of a prompt or a form, of the chat, or of a search.
    pub(super) fn typed_line(&mut self) -> Option<&mut Input> {
        match (&mut self.dialog, &mut self.screen) {
            (Some(Dialog::Input(prompt)), _) => Some(&mut prompt.line),
            (Some(Dialog::Account(form)), _) => Some(&mut form.lines[form.focus].1),
            (None, Screen::GameList(list)) => Some(&mut list.search),
            (None, Screen::Game) => self.game.as_mut()?.draft.as_mut(),
            _ => None,
        }
    }
}

impl Dialog {
    /// Says why an account on a server is needed, and offers to sign in or up there.
    pub(super) fn signing_in(why: String, server: &ServerUrl) -> Self {
        let form = |purpose| Choice::Form(purpose, server.clone());
        let answers =
            [Item::keyed('i', "sign in", form(Purpose::SignIn)), Item::keyed('u', "sign up", form(Purpose::SignUp))];
        Self::Ask(why, answers.into())
    }
}
