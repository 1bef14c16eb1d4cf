//! Lists to choose from.

use std::rc::Rc;

use oddclusters_protocol::{Description, Lobby, TimeControl};

use super::Field;
use crate::columns::table;
use crate::listing::{Listed, Standing};
use crate::tui::message::{Effect, Entry};
use crate::{Resume, RoomAddress, SavedGame, SavedGames, ServerUrl, lobby, wording};

/// A list with one line selected.
#[derive(Clone)]
pub(crate) struct Menu {
    pub(crate) title: &'static str,
    pub(crate) items: Vec<Item>,
    pub(crate) selected: usize,
    /// What to say of a list with no lines.
    pub(crate) if_empty: &'static str,
}

/// One line of a list, or one answer to a question.
#[derive(Clone)]
pub(crate) struct Item {
    /// The key that chooses it at once.
    pub(crate) key: Option<char>,
    pub(crate) label: String,
    /// The heading that it stands under.
    pub(crate) group: &'static str,
    pub(crate) choice: Choice,
}

/// What choosing does.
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
    /// Opens a saved game. If the flag is set, an unfinished one is continued.
    Open(Rc<dyn SavedGame>, bool),
    /// Only says why it cannot be chosen.
    Explain(String),
    Nothing,
}

impl Item {
    /// A line with a key of its own.
    pub(crate) fn keyed(key: char, label: &str, choice: Choice) -> Self {
        Self { key: Some(key), label: label.to_owned(), group: "", choice }
    }
}

impl Menu {
    /// The unfinished games, those that wait for the player first, and then everything else that can be done.
    pub(crate) fn home(listed: &[Listed]) -> Self {
        let mut games: Vec<_> = listed.iter().filter(|game| game.is_unfinished()).collect();
        games.sort_by_key(|game| game.ticket.summary.as_ref().is_none_or(|it| it.standing != Standing::YourTurn));
        let labels = table(&games.iter().map(|game| game.cells()[..4].to_vec()).collect::<Vec<_>>());
        let resumes = games.iter().zip(labels).map(|(game, label)| {
            let room = game.ticket.room.map(|room| RoomAddress { room, server: None, code: None });
            let resume = Resume { room, seat: game.ticket.seats.first().copied(), ..Resume::default() };
            Item { key: None, label, group: "Continue", choice: Choice::Do(Effect::Enter(Entry::Resume(resume))) }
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
        Self { title: "", items, selected: games.len(), if_empty: "" }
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
            group: "Play a stranger",
            choice: Choice::Do(Effect::Enter(Entry::Quick(game.game.clone()))),
        });
        Self { title: "Quick match", items: items.collect(), selected: 0, if_empty: "" }
    }

    /// A server's public rooms.
    pub(crate) fn lobby(lobby: &Lobby, server: Option<&ServerUrl>) -> Self {
        let rooms = || lobby.open.iter().chain(&lobby.playing);
        let labels = table(&rooms().map(lobby::cells).collect::<Vec<_>>());
        let items = rooms().zip(labels).enumerate().map(|(index, (listing, label))| {
            let address = RoomAddress { room: listing.room, server: server.cloned(), code: None };
            let (group, entry) = if index < lobby.open.len() {
                ("Join", Entry::Join(address))
            } else {
                ("Watch", Entry::Watch(address))
            };
            Item { key: None, label, group, choice: Choice::Do(Effect::Enter(entry)) }
        });
        let if_empty = "Nobody is waiting or playing in public. Start a quick match, and somebody can join you.";
        Self { title: "Lobby", items: items.collect(), selected: 0, if_empty }
    }

    /// A file's games.
    pub(crate) fn saved(games: SavedGames, continues: bool) -> Self {
        let items = (1..).zip(games).map(|(number, game)| {
            let label = game.as_ref().map_or_else(String::clone, |game| wording::headline(&**game));
            let choice = game.map_or_else(Choice::Explain, |game| Choice::Open(game.into(), continues));
            Item { key: None, label: format!("{number:>4}. {label}"), group: "", choice }
        });
        Self { title: "Saved games", items: items.collect(), selected: 0, if_empty: "" }
    }
}
