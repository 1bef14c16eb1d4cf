//! Lists to choose from.

use oddclusters_protocol::{Description, Lobby, RoomId, Seat, Seek, TimeControl, TournamentId};
use tokio::time::Instant;

use super::{Errand, Field, Purpose};
use crate::client::{HistoryFilter, MyGame, Role, RoomRequest, lobby};
use crate::net::{RoomAddress, ServerUrl};
use crate::storage::Account;
use crate::text::{table, wording};
use crate::tui::message::{Effect, OpenFor, PlayersEffect, TournamentEffect};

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
    /// The ways to bring something to the study board.
    Study,
    /// What was recorded about a game.
    Tags,
    Account,
    Sessions,
    Blocks,
    Tournaments,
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
    MyGames,
    History(Box<HistoryFilter>),
    /// The ladder of the game with this index.
    Ladder(usize),
    /// Leaves any room, and shows a tournament of the player's server.
    Tournament(TournamentId, Role),
    /// Makes this server the player's own, and enters a tournament there.
    TournamentElsewhere(ServerUrl, TournamentId),
    Account,
    /// The account's sessions, or its blocks.
    AccountList(MenuKind),
    /// Opens a form whose password goes to this server.
    Form(Purpose, ServerUrl),
    /// Does this, and takes no keys until the server has answered.
    Await(Effect),
    /// Asks what to answer to this challenge.
    Answer(Box<MyGame>),
    /// Accepts this challenge. In a timed game, it first asks whether to leave that.
    Accept(Box<MyGame>),
    /// Leaves any room, and enters another.
    Switch(Box<RoomRequest>),
    Type(Field),
    Study(StudyChoice),
    /// Only says why it cannot be chosen.
    Explain(String),
    Nothing,
}

/// A choice that concerns the study board.
#[derive(Clone)]
pub(crate) enum StudyChoice {
    /// Shows the ways to bring something to the board.
    Menu,
    SetUp,
    /// Retries the mistakes of these seats.
    Retry(Vec<Seat>),
    Run(Errand),
    /// Leaves the board, with its variations.
    Leave,
    /// Quits, with the board's variations.
    Quit,
    /// Leaves a game for the board on which it was begun.
    ReturnFromGame,
}

impl Choice {
    /// Does something with the account, or asks about players.
    pub(crate) fn players(effect: PlayersEffect) -> Self {
        Self::Do(Effect::Players(effect))
    }

    /// The same, for something that the player has to wait for.
    pub(crate) fn wait_for(effect: PlayersEffect) -> Self {
        Self::Await(Effect::Players(effect))
    }

    /// Returns to one of the player's games, or asks what to answer to a challenge.
    pub(crate) fn open(game: &MyGame) -> Self {
        if game.is_challenge() { Self::Answer(game.clone().into()) } else { Self::Do(Effect::Enter(game.request())) }
    }
}

impl Item {
    /// A line with a key of its own.
    pub(crate) fn keyed(key: char, label: &str, choice: Choice) -> Self {
        Self { key: Some(key), label: label.to_owned(), group: None, choice }
    }

    /// The room that this line leads to, if it does.
    pub(crate) fn room(&self) -> Option<RoomId> {
        match &self.choice {
            Choice::Do(Effect::Enter(RoomRequest::Join(address) | RoomRequest::Watch(address))) => Some(address.room),
            Choice::Do(Effect::Enter(RoomRequest::Resume(resume))) => resume.room.as_ref().map(|address| address.room),
            Choice::Answer(game) | Choice::Accept(game) => game.room,
            _ => None,
        }
    }
}

impl Menu {
    /// The home menu: the first few of the unfinished games, and then every other action. Tournaments, the ladder and the
    /// account are offered only where the server `has_players`.
    pub(crate) fn home(unfinished: &[&MyGame], account: Option<&Account>, has_players: bool, now: Instant) -> Self {
        const MAX_GAMES: usize = 3;
        let games = &unfinished[..unfinished.len().min(MAX_GAMES)];
        let labels = table(&games.iter().map(|game| game.cells(now)[1..4].to_vec()).collect::<Vec<_>>());
        let mut items: Vec<_> = (games.iter().zip(labels))
            .map(|(game, label)| Item { key: None, label, group: Some("Continue"), choice: Choice::open(game) })
            .collect();
        if let Some(first) = items.first_mut() {
            first.key = Some('c');
        }
        let my_games = match unfinished.len() - games.len() {
            0 => "My games".to_owned(),
            more => format!("My games ({more} more)"),
        };
        items.extend([
            Item::keyed('n', "New game", Choice::NewGame),
            Item::keyed('m', "Quick match", Choice::QuickMatch),
            Item::keyed('i', "Join by ID or link", Choice::Type(Field::Room)),
            Item::keyed('b', "Lobby", Choice::Lobby),
            Item::keyed('g', &my_games, Choice::MyGames),
            Item::keyed('o', "Load a saved game", Choice::Type(Field::GameFile(OpenFor::Play))),
            Item::keyed('v', "Study a game or a position", Choice::Study(StudyChoice::Menu)),
            Item::keyed('?', "How to play", Choice::Guide),
            Item::keyed('s', "Settings", Choice::Settings),
        ]);
        if has_players {
            items.push(Item::keyed('t', "Tournaments", Choice::Await(Effect::Tournament(TournamentEffect::List))));
            items.push(Item::keyed('l', "Ladder", Choice::Ladder(0)));
            items.push(Item::keyed('a', if account.is_some() { "Account" } else { "Sign in" }, Choice::Account));
        }
        Self { kind: MenuKind::Home, items, selected: games.len() }
    }

    /// The games for which a stranger can be found, each on these terms.
    pub(crate) fn quick(games: &[Description], terms: &Seek) -> Self {
        let clock = terms.clock.unwrap_or(TimeControl::QUICK).to_string();
        let cells =
            |game: &Description| vec![game.title.clone(), wording::terms(&clock, None, game.match_turns, terms.rated)];
        let items = games.iter().zip(table(&games.iter().map(cells).collect::<Vec<_>>())).map(|(game, label)| {
            let mut seek = Box::new(terms.clone());
            seek.game.clone_from(&game.game);
            let choice = Choice::Do(Effect::Enter(RoomRequest::Quick(seek)));
            Item { key: None, label, group: Some("Play a stranger"), choice }
        });
        Self { kind: MenuKind::QuickMatch, items: items.collect(), selected: 0 }
    }

    /// A server's public rooms, and then its public tournaments.
    pub(crate) fn lobby(lobby: &Lobby, server: Option<&ServerUrl>, has_players: bool, games: &[Description]) -> Self {
        let rooms = || lobby.open.iter().chain(&lobby.playing);
        let labels = table(&rooms().map(|listing| lobby::cells(listing, has_players)).collect::<Vec<_>>());
        let items = rooms().zip(labels).enumerate().map(|(index, (listing, label))| {
            let address = RoomAddress { room: listing.room, server: server.cloned(), code: None };
            let (group, entry) = if index < lobby.open.len() {
                ("Join", RoomRequest::Join(address))
            } else {
                ("Watch", RoomRequest::Watch(address))
            };
            Item { key: None, label, group: Some(group), choice: Choice::Do(Effect::Enter(entry)) }
        });
        let tournaments = Item::tournaments(&lobby.tournaments, "Tournaments", games);
        Self { kind: MenuKind::Lobby, items: items.chain(tournaments).collect(), selected: 0 }
    }
}
