//! Forms: a draft, and rows that each vary one thing in it.

use oddclusters_protocol::{Description, Presets, Seat};

use crate::client::{NewGame, OpponentChoice};
use crate::net::Network;
use crate::storage::{Preferences, ThemeChoice};
use crate::text::{study, wording};
use crate::tui::message::OpenFor;

/// What a typed line is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Room,
    /// A file of saved games.
    GameFile(OpenFor),
    /// A game, a position, a room's ID or a link.
    GameText(OpenFor),
    Save,
    Name,
    /// The name of a seat in the present game, which was taken without one.
    SeatName(Seat),
    Server,
    Key,
    /// The file for all of the account's games.
    Export,
    /// The player to challenge.
    Invited,
    /// The player whose profile to show.
    Profile,
    /// The player to block.
    Blocked,
    /// The opponent to whose games the history is narrowed.
    Opponent,
}

impl Field {
    /// Whether the line is a file's path, which Tab completes.
    pub(crate) fn is_path(self) -> bool {
        matches!(self, Self::GameFile(_) | Self::Save | Self::Export)
    }
}

/// A draft with one row selected.
pub(crate) struct Form<T> {
    pub(crate) draft: T,
    pub(crate) selected: usize,
}

/// One line of a form.
pub(crate) struct Row<T> {
    pub(crate) label: &'static str,
    /// Each value's words, and the draft as it would be with that value.
    pub(crate) options: Vec<(String, T)>,
    /// Set if the value is typed rather than chosen.
    pub(crate) field: Option<Field>,
}

impl<T: Clone + PartialEq> Row<T> {
    /// A row whose values `set` puts into the draft.
    fn new<V>(
        label: &'static str,
        draft: &T,
        values: impl IntoIterator<Item = (impl Into<String>, V)>,
        set: impl Fn(&mut T, V),
    ) -> Self {
        let option = |(words, value): (_, V)| {
            let mut changed = draft.clone();
            set(&mut changed, value);
            (Into::into(words), changed)
        };
        Self { label, options: values.into_iter().map(option).collect(), field: None }
    }

    /// A row whose one value is typed.
    fn typed(label: &'static str, draft: &T, value: String, field: Field) -> Self {
        Self { label, options: vec![(value, draft.clone())], field: Some(field) }
    }

    /// The index of the option that matches the draft, or 0 if none does.
    pub(crate) fn chosen(&self, draft: &T) -> usize {
        self.options.iter().position(|(_, option)| option == draft).unwrap_or(0)
    }
}

impl Form<NewGame> {
    /// The description of the chosen game.
    pub(crate) fn game<'a>(&self, games: &'a [Description]) -> Option<&'a Description> {
        games.iter().find(|game| self.draft.options().game.as_ref() == Some(&game.game))
    }

    /// The rows that apply to the draft, each with the values that it allows.
    pub(crate) fn rows(&self, games: &[Description], presets: &Presets) -> Vec<Row<NewGame>> {
        let draft = &self.draft;
        let opponents = [
            ("The computer", OpponentChoice::Computer),
            ("Somebody at this keyboard", OpponentChoice::Local),
            ("Somebody I invite", OpponentChoice::Invited),
            ("A player, by name", OpponentChoice::Player),
            ("Anybody, from the lobby", OpponentChoice::Public),
        ];
        let opponents = opponents.into_iter().filter(|&(_, choice)| draft.allows_opponent(choice));
        let mut rows = Vec::new();
        if !draft.is_from_position() {
            rows.push(Row::new("Game", draft, games.iter().map(|game| (&game.title, game)), NewGame::set_game));
        }
        rows.push(Row::new("Opponent", draft, opponents, NewGame::set_opponent));
        if let Some(name) = &draft.options().invite {
            let name = if name.is_empty() { "Type a name" } else { name };
            rows.push(Row::typed("Player", draft, name.to_owned(), Field::Invited));
        }
        if draft.asks_rated() {
            rows.push(Row::new("Rated", draft, [("No", false), ("Yes", true)], NewGame::set_rated));
        }
        match self.game(games).filter(|_| draft.is_from_position()) {
            _ if !draft.asks_who_opens() => {}
            Some(game) => {
                let sides = Seat::BOTH.map(|seat| (study::side(seat, game), seat));
                rows.push(Row::new("I play", draft, sides, NewGame::set_side));
            }
            None => rows.push(Row::new("Who opens", draft, wording::first_choices(), NewGame::set_first)),
        }
        if draft.asks_level() {
            let levels = presets.levels.iter().map(|&level| (wording::level(level), level));
            rows.push(Row::new("Level", draft, levels, NewGame::set_level));
        }

        let mut lengths = Vec::new();
        if !draft.needs_turn_limit() {
            let words = if draft.suggested_turns().is_some() { "No limit: end by agreement" } else { "To the end" };
            lengths.push((words.to_owned(), None));
        }
        let turns = with_chosen(&presets.turns, draft.options().turns);
        lengths.extend(turns.into_iter().map(|turns| (format!("{turns} turns each"), Some(turns))));
        if !draft.is_from_position() {
            rows.push(Row::new("Match length", draft, lengths, NewGame::set_turns));
        }

        rows.push(Row::new("Clock", draft, draft.paces(presets), NewGame::set_pace));
        if draft.asks_opening() {
            let openings = [("The usual one", false), ("A random, balanced opening", true)];
            rows.push(Row::new("Start", draft, openings, NewGame::set_random_opening));
        }
        rows
    }
}

/// A list of presets, with the chosen value at its end if that is not among them, so that a row shows what is in force.
fn with_chosen<T: Copy + PartialEq>(presets: &[T], chosen: Option<T>) -> Vec<T> {
    presets.iter().copied().chain(chosen.filter(|chosen| !presets.contains(chosen))).collect()
}

impl Form<Preferences> {
    /// The rows of the settings screen, one for each preference that can be changed there.
    pub(crate) fn rows(&self, network: &Network) -> Vec<Row<Preferences>> {
        let draft = &self.draft;
        let switch = [("On", true), ("Off", false)];
        let themes =
            [("As the terminal", ThemeChoice::Auto), ("Dark", ThemeChoice::Dark), ("Light", ThemeChoice::Light)];
        let name = draft.name.as_ref().map_or_else(|| "None".to_owned(), ToString::to_string);
        let server = draft.server.as_ref().map_or_else(|| "None: play on this machine".to_owned(), ToString::to_string);
        let mut rows = vec![
            Row::typed("Name", draft, name, Field::Name),
            Row::typed("Server", draft, server, Field::Server),
            Row::new("Theme", draft, themes, |it, theme| it.theme = theme),
            Row::new("Bell", draft, switch, |it, bell| it.bell = bell),
            Row::new("Animations", draft, switch, |it, animations| it.animations = animations),
        ];
        rows.retain(|row| row.field != Some(Field::Server) || network.only_server().is_none());
        rows
    }
}
