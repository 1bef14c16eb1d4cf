//! The record of a game: its moves, its players and its result. It is what a saved game holds.

use oddclusters_protocol::{Event, Level, Outcome, Player, PlayerKind, Seat, State, Status, TimeControl, Update};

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
    /// The day on which it began, as a saved game writes it: `2026.12.25`.
    pub date: Option<String>,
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
            date: None,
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
        state.players = Seat::BOTH.map(|seat| {
            let name = self.names[seat].clone().unwrap_or_else(|| seat.to_string());
            Some(Player::new(name, self.kinds[seat].unwrap_or(PlayerKind::Human)))
        });
        state
    }
}
