//! Lists to choose from.

use std::rc::Rc;

use oddclusters_protocol::{Description, Lobby, RoomId, TimeControl};

use super::Field;
use crate::backend::SavedGame;
use crate::client::{ListedGame, MyGame, RoomRequest, lobby};
use crate::net::{RoomAddress, ServerUrl};
use crate::storage::Standing;
use crate::text::table;
use crate::tui::message::{Effect, OpenFor};

/// A list with one line selected.
#[derive(Clone)]
pub(crate) struct Menu {
    pub(crate) kind: MenuKind,
    pub(crate) items: Vec<Item>,
    pub(crate) selected: usize,
}

/// What a menu lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuKind {
    Home,
    QuickMatch,
    Lobby,
    SavedGames,
}

/// One line of a list, or one answer to a question.
#[derive(Clone)]
pub(crate) struct Item {
    /// The key that chooses it at once.
    pub(crate) key: Option<char>,
    pub(crate) label: String,
    /// The heading that it stands under.
    pub(crate) group: Option<&'static str>,
    pub(crate) choice: Choice,
}

/// What happens when a menu's line or a dialog's answer is chosen.
#[derive(Clone)]
pub(crate) enum Choice {
    Do(Effect),
    Home,
    NewGame,
    QuickMatch,
    Lobby,
    Guide,
    Settings,
    Type(Field),
    /// Opens a saved game.
    Open(Rc<dyn SavedGame>, OpenFor),
    /// Only says why it cannot be chosen.
    Explain(String),
    Nothing,
}

impl Item {
    /// A line with a key of its own.
    pub(crate) fn keyed(key: char, label: &str, choice: Choice) -> Self {
        Self { key: Some(key), label: label.to_owned(), group: None, choice }
    }

    /// The room that this line joins or watches, if it does.
    pub(crate) fn room(&self) -> Option<RoomId> {
        match &self.choice {
            Choice::Do(Effect::Enter(RoomRequest::Join(address) | RoomRequest::Watch(address))) => Some(address.room),
            _ => None,
        }
    }
}

impl Menu {
    /// The home menu: the unfinished games, with those at the player's turn first, and then every other action.
    pub(crate) fn home(listed: &[MyGame]) -> Self {
        let mut games: Vec<_> = listed.iter().filter(|game| game.is_unfinished()).collect();
        games.sort_by_key(|game| game.saved_seat.summary.as_ref().is_none_or(|it| it.standing != Standing::YourTurn));
        let labels = table(&games.iter().map(|game| game.cells()[..4].to_vec()).collect::<Vec<_>>());
        let resumes = games.iter().zip(labels).map(|(game, label)| Item {
            key: None,
            label,
            group: Some("Continue"),
            choice: Choice::Do(Effect::Enter(RoomRequest::Resume(game.resume()))),
        });
        let mut items = vec![
            Item::keyed('n', "New game", Choice::NewGame),
            Item::keyed('m', "Quick match", Choice::QuickMatch),
            Item::keyed('i', "Join by ID or link", Choice::Type(Field::Room)),
            Item::keyed('b', "Lobby", Choice::Lobby),
            Item::keyed('o', "Load a saved game", Choice::Type(Field::Load)),
            Item::keyed('?', "How to play", Choice::Guide),
            Item::keyed('s', "Settings", Choice::Settings),
        ];
        items.splice(..0, resumes);
        if let Some(first) = items.first_mut().filter(|_| !games.is_empty()) {
            first.key = Some('c');
        }
        Self { kind: MenuKind::Home, items, selected: games.len() }
    }

    /// The games for which a stranger can be found.
    pub(crate) fn quick(games: &[Description]) -> Self {
        let cells = |game: &Description| {
            let turns = game.match_turns.map_or_else(String::new, |turns| format!(", {turns} turns each"));
            vec![game.title.clone(), format!("{}{turns}", TimeControl::QUICK)]
        };
        let items = games.iter().zip(table(&games.iter().map(cells).collect::<Vec<_>>())).map(|(game, label)| Item {
            key: None,
            label,
            group: Some("Play a stranger"),
            choice: Choice::Do(Effect::Enter(RoomRequest::Quick(game.game.clone()))),
        });
        Self { kind: MenuKind::QuickMatch, items: items.collect(), selected: 0 }
    }

    /// A server's public rooms.
    pub(crate) fn lobby(lobby: &Lobby, server: Option<&ServerUrl>) -> Self {
        let rooms = || lobby.open.iter().chain(&lobby.playing);
        let labels = table(&rooms().map(lobby::cells).collect::<Vec<_>>());
        let items = rooms().zip(labels).enumerate().map(|(index, (listing, label))| {
            let address = RoomAddress { room: listing.room, server: server.cloned(), code: None };
            let (group, entry) = if index < lobby.open.len() {
                ("Join", RoomRequest::Join(address))
            } else {
                ("Watch", RoomRequest::Watch(address))
            };
            Item { key: None, label, group: Some(group), choice: Choice::Do(Effect::Enter(entry)) }
        });
        Self { kind: MenuKind::Lobby, items: items.collect(), selected: 0 }
    }

    /// A file's games.
    pub(crate) fn saved(games: Vec<ListedGame>, purpose: OpenFor) -> Self {
        let items = (1..).zip(games).map(|(number, ListedGame { label, game })| {
            let choice = game.map_or_else(|| Choice::Explain(label.clone()), |game| Choice::Open(game.into(), purpose));
            Item { key: None, label: format!("{number:>4}. {label}"), group: None, choice }
        });
        Self { kind: MenuKind::SavedGames, items: items.collect(), selected: 0 }
    }
}
