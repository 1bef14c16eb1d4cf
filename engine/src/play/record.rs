//! The record of a game: its moves, its players and its result. It is what a saved game holds.

use oddclusters_protocol::{
    Event, Level, Outcome, Player, PlayerKind, Seat, State, Status, TimeControl, Update, printable,
};

use super::game::Game;

/// A game that can be stored in a file, with who played it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The moves, all legal.
    pub game: Game,
    /// The players' names, where they gave any.
    pub names: [Option<String>; 2],
    /// Who made each seat's moves, where that is known.
    pub kinds: [Option<PlayerKind>; 2],
    /// The seat of the player who saved the game, if the other player was remote.
    pub seat: Option<Seat>,
    /// The computer's strength.
    pub level: Option<Level>,
    /// The time control, in a timed game.
    pub clock: Option<TimeControl>,
    /// The names and values of the tags that have no field here, such as `Event` and `Date`, in the file's order.
    pub tags: Vec<(String, String)>,
    /// How the game ended, if it has.
    pub result: Option<Outcome>,
}

impl Record {
    /// Makes a record of a game, with nothing known of its players.
    pub fn new(game: Game) -> Self {
        Self {
            result: game.outcome(),
            game,
            names: Default::default(),
            kinds: [None; 2],
            seat: None,
            level: None,
            clock: None,
            tags: Vec::new(),
        }
    }

    /// The value of one of the [`tags`](Self::tags), by its name in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(kept, _)| kept.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Adds to the [`tags`](Self::tags), unless the value is blank or the name is there already. So that any game still fits
    /// in a record, only 40 are kept, with 500 characters of each.
    pub fn keep_tag(&mut self, name: &str, value: &str) {
        const MOST_TAGS: usize = 40;
        const MOST_CHARS: usize = 500;
        let value = value.trim();
        if !value.is_empty() && self.tag(name).is_none() && self.tags.len() < MOST_TAGS {
            let cut = |text: &str| {
                printable(text.char_indices().nth(MOST_CHARS).map_or(text, |(end, _)| &text[..end]).trim_end())
            };
            self.tags.push((cut(name), cut(value)));
        }
    }

    /// Keeps only the first `moves` moves. If that drops any, it drops the result too.
    pub fn truncate(&mut self, moves: usize) {
        if moves < self.game.moves().len() {
            self.game.rewind(moves);
            self.result = None;
        }
    }

    /// What a watcher would have seen after this many moves, or at the end if there are fewer.
    pub fn update_at(&self, moves: usize) -> Update {
        let mut game = self.game.clone();
        let made = game.rewind(moves);
        let state = self.state_of(&game);
        let events = made.into_iter().flat_map(|made| made.events()).chain(state.result.map(|_| Event::Ended));
        Update::new(events.collect(), state)
    }

    /// The state after the last move.
    pub fn last_state(&self) -> State {
        self.state_of(&self.game)
    }

    /// The state of a game that holds some or all of the record's moves.
    fn state_of(&self, game: &Game) -> State {
        let result = self.result.filter(|_| game.moves().len() == self.game.moves().len());
        let mut state = game.state(if result.is_some() { Status::Over } else { Status::Playing }, result);
        state.players = Seat::BOTH.map(|seat| Some(self.player(seat)));
        state
    }

    /// A seat's name and kind. Where those were not recorded, it is a person with the seat's name.
    pub(crate) fn player(&self, seat: Seat) -> Player {
        let name = self.names[seat].clone().unwrap_or_else(|| seat.to_string());
        Player::new(name, self.kinds[seat].unwrap_or(PlayerKind::Human))
    }
}
