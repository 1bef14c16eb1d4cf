//! Forms: a draft, and rows that each vary one thing in it.

use std::num::NonZeroU32;

use oddclusters_protocol::{Create, Description, First, Level, Opponent, TimeControl};

use super::Field;
use crate::{Preferences, ThemeChoice, wording};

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

    /// Which option the draft has.
    pub(crate) fn chosen(&self, draft: &T) -> usize {
        self.options.iter().position(|(_, option)| option == draft).unwrap_or(0)
    }
}

impl Form<Create> {
    /// Starts from the last choice, as far as that can still be played.
    pub(crate) fn new_game(preferences: &Preferences, games: &[Description]) -> Self {
        let is_known = |last: &Create| games.iter().any(|game| last.game.as_ref() == Some(&game.game));
        let mut draft = preferences.last_game.clone().filter(is_known).unwrap_or_default();
        draft.game = draft.game.or_else(|| games.first().map(|game| game.game.clone()));
        draft.opponent.get_or_insert(Opponent::Computer);
        draft.first.get_or_insert(First::Me);
        draft.level.get_or_insert_default();
        draft.public &= preferences.server.is_some();
        Self { draft, selected: 0 }
    }

    /// The game that is chosen.
    pub(crate) fn game<'a>(&self, games: &'a [Description]) -> Option<&'a Description> {
        games.iter().find(|game| self.draft.game.as_ref() == Some(&game.game))
    }

    /// The rows that apply to the draft. A public room needs a server, and a game with an end.
    pub(crate) fn rows(&self, games: &[Description], has_server: bool) -> Vec<Row<Create>> {
        let draft = &self.draft;
        let suggested = |game: Option<&Description>| game?.match_turns.and_then(NonZeroU32::new);
        let (match_turns, opponent) = (suggested(self.game(games)), draft.opponent);
        let opponents = [
            ("The computer", (Opponent::Computer, false)),
            ("Somebody at this keyboard", (Opponent::Local, false)),
            ("Somebody I invite", (Opponent::Human, false)),
            ("Anybody, from the lobby", (Opponent::Human, true)),
        ];
        let unlimited = match match_turns {
            None => Some("To the end"),
            Some(_) => (!draft.public).then_some("No limit: end by agreement"),
        };
        let limits = [16, 32, 50].map(|turns| (format!("{turns} turns each"), NonZeroU32::new(turns)));
        let clocks = ["1+0", "3+2", "5+3", "10+5", "30+20"].map(|text| (text, text.parse::<TimeControl>().ok()));
        let firsts = [("Me", First::Me), ("My opponent", First::Opponent), ("Toss a coin", First::Random)];
        let rows = [
            Some(Row::new("Game", draft, games.iter().map(|game| (&game.title, game)), |it, game| {
                if it.game.replace(game.game.clone()).as_ref() != Some(&game.game) {
                    it.turns = suggested(Some(game)).filter(|_| it.public);
                }
            })),
            Some(Row::new("Opponent", draft, opponents.into_iter().filter(|it| has_server || !it.1.1), |it, whom| {
                (it.opponent, it.public) = (Some(whom.0), whom.1);
                it.turns = it.turns.or(match_turns.filter(|_| it.public));
            })),
            (opponent != Some(Opponent::Local))
                .then(|| Row::new("Who opens", draft, firsts, |it, first| it.first = Some(first))),
            (opponent == Some(Opponent::Computer)).then(|| {
                Row::new("Level", draft, wording::levels(), |it, level| {
                    // Skill shows best in a match of fixed length.
                    if it.level.replace(level) == Some(Level::Random) && level != Level::Random {
                        it.turns = it.turns.or(match_turns);
                    }
                })
            }),
            Some(Row::new(
                "Match length",
                draft,
                unlimited.map(|words| (words.to_owned(), None)).into_iter().chain(limits),
                |it, turns| it.turns = turns,
            )),
            Some(Row::new("Clock", draft, [("None", None)].into_iter().chain(clocks), |it, clock| it.clock = clock)),
        ];
        rows.into_iter().flatten().collect()
    }
}

impl Form<Preferences> {
    /// What the config file holds.
    pub(crate) fn rows(&self) -> Vec<Row<Preferences>> {
        let (draft, switch) = (&self.draft, [("On", true), ("Off", false)]);
        let themes =
            [("As the terminal", ThemeChoice::Auto), ("Dark", ThemeChoice::Dark), ("Light", ThemeChoice::Light)];
        let name = draft.name.as_ref().map_or_else(|| "None".to_owned(), ToString::to_string);
        let server = draft.server.as_ref().map_or_else(|| "None: play on this machine".to_owned(), ToString::to_string);
        vec![
            Row::typed("Name", draft, name, Field::Name),
            Row::typed("Server", draft, server, Field::Server),
            Row::new("Theme", draft, themes, |it, theme| it.theme = theme),
            Row::new("Bell", draft, switch, |it, bell| it.bell = bell),
            Row::new("Animations", draft, switch, |it, animations| it.animations = animations),
        ]
    }
}
