//! Descriptions and states of the three games, written out because the client may not know the rules.

use oddclusters_protocol::{
    Clocks, Description, Diagram, Event, Grid, Layout, Line, Outcome, PastMove, Piece, Player, PlayerKind, Reason,
    RoomId, Seat, Square, State, Status, Step, TimeControl, Update,
};
use tokio::time::Instant;

use crate::backend::SavedGame;
use crate::client::{Invitation, ListedGame, MyGame, Opened, Origin};
use crate::session::Room;
use crate::storage::{Standing, Summary};

/// Odd Clusters, Othello 15 and classic Othello.
pub(super) fn games() -> [Description; 3] {
    let mut games = [
        describe("odd-clusters", "Odd Clusters", [("blue", [0x2f, 0x7d, 0xe1]), ("orange", [0xe8, 0x83, 0x1a])]),
        describe("othello15", "Othello 15", [("red", [0xd6, 0x33, 0x2f]), ("green", [0x2f, 0xb8, 0x74])]),
        describe("othello", "Classic Othello", [("black", [0x1c; 3]), ("white", [0xf2; 3])]),
    ];
    let [clusters, fifteen, classic] = &mut games;
    classic.random_opening = true;
    (clusters.joined, clusters.agree_after, clusters.match_turns) = (true, Some(64), Some(32));
    clusters.rules.push("If your new piece makes its cluster an even size, the whole cluster is removed.".into());
    let (before, after) = (grid(&["....", ".x..", "...."]), Grid::new(3, 4));
    clusters.diagrams = vec![Diagram::new("Two is even, so both go.", before, Seat::First, square("c2"), after)];
    (fifteen.layout, fifteen.rows, fifteen.columns) = (Layout::Intersections, labels(0..15), labels(0..15));
    games
}

/// Odd Clusters alone.
pub(super) fn clusters() -> Description {
    games()[0].clone()
}

/// A game on a lettered board of 8×8.
fn describe(id: &str, title: &str, pieces: [(&str, [u8; 3]); 2]) -> Description {
    let mut game = Description::default();
    (game.game, game.title, game.rows, game.columns) = (id.into(), title.into(), labels(1..=8), labels('a'..='h'));
    game.pieces = pieces.map(|(colour, rgb)| Piece::new(colour, rgb));
    game.goal = Some("Most pieces wins. A cluster that you make even is cleared.".into());
    game.rules = vec!["Take turns to place a piece. The player with more pieces wins.".into()];
    game
}

/// The labels of rows or columns.
pub(super) fn labels(range: impl Iterator<Item: ToString>) -> Vec<String> {
    range.map(|label| label.to_string()).collect()
}

/// A grid from its rows.
pub(super) fn grid(rows: &[&str]) -> Grid {
    labels(rows.iter()).try_into().unwrap()
}

/// A square of a lettered board.
pub(super) fn square(name: &str) -> Square {
    Square::new(name.as_bytes()[1] - b'1', name.as_bytes()[0] - b'a')
}

/// An empty board, where Ada plays from here and is to move, and Bob plays from elsewhere.
pub(super) fn room(game: &Description, now: Instant) -> Room {
    let mut state = State::default();
    (state.game, state.status, state.to_move) = (game.game.clone(), Status::Playing, Some(Seat::First));
    state.players = ["Ada", "Bob"].map(|name| Some(Player::new(name, PlayerKind::Human)));
    state.board = Grid::new(game.rows.len() as u8, game.columns.len() as u8);
    state.options = vec!["+".repeat(game.columns.len()); game.rows.len()].try_into().unwrap();
    Room::new(RoomId::from_bits(0x12_3456_789a), vec![Seat::First], state, game.clone(), now)
}

/// Makes a move for the seat to move, which clears these squares, and returns its events.
pub(super) fn place(state: &mut State, square: Square, cleared: &[Square]) -> Vec<Event> {
    let seat = state.to_move.unwrap();
    state.board.set(square, Grid::PIECES[seat]);
    state.options.set(square, Grid::EMPTY);
    cleared.iter().for_each(|&at| state.board.set(at, Grid::EMPTY));
    state.score[seat] = state.score[seat] + 1 - cleared.len() as u16;
    (state.moves, state.step) = (state.moves + 1, Step(state.step.0 + 1));
    (state.to_move, state.last_move) = (Some(seat.other()), Some(square));
    let even = (!cleared.is_empty()).then(|| Event::EvenCluster { seat, squares: cleared.into() });
    [Event::Placed { seat, square }].into_iter().chain(even).collect()
}

/// Clocks of three minutes, with the first seat's running.
pub(super) fn clocks() -> Option<Clocks> {
    let mut clocks = Clocks::new("3+2".parse::<TimeControl>().unwrap());
    clocks.running = Some(Seat::First);
    Some(clocks)
}

/// The invitation to a hosted room.
pub(super) fn invitation() -> Invitation {
    let link = format!("http://192.0.2.7:7878/r/{}", RoomId::from_bits(0x12_3456_789a));
    let note = Some("While you are away, the game is paused.");
    Invitation {
        commands: vec![format!("oddclusters join {link}")],
        ssh: None,
        link: Some(link),
        note,
        is_handoff: false,
    }
}

/// A game that waits for Bob, one that is over, and one that waits for the player.
pub(super) fn listed() -> Vec<MyGame> {
    let game = |(number, (opponent, standing)): (u64, (&str, Standing))| {
        let summary = Summary {
            title: clusters().title,
            opponent: opponent.into(),
            standing,
            awaits_rematch: false,
            details: None,
            has_players: false,
        };
        let saved_seat = serde_json::json!({
            "token": oddclusters_protocol::Token::generate(), "place": "private", "room": RoomId::from_bits(number),
            "seats": [Seat::First], "summary": summary, "played_at": 0,
        });
        MyGame::saved(serde_json::from_value(saved_seat).unwrap())
    };
    (1..).zip([("Bob", Standing::TheirTurn), ("Cy", Standing::Won), ("Di", Standing::YourTurn)]).map(game).collect()
}

/// A saved game, as the update after each move, with its declared result and its tags.
#[derive(Debug)]
pub(super) struct Saved {
    game: Description,
    updates: Vec<Update>,
    result: Option<Outcome>,
    tags: Vec<(String, String)>,
}

impl Saved {
    /// Six moves, after which Bob resigned. Where pieces are joined, the third clears a pair.
    pub(super) fn of(game: &Description) -> Self {
        let mut state = room(game, Instant::now()).state;
        let mut updates = vec![Update::new(Vec::new(), state.clone())];
        for name in ["a1", "h8", "b1", "f6", "d4", "c7"] {
            let cleared = if name == "b1" && game.joined { vec![square("a1"), square("b1")] } else { Vec::new() };
            updates.push(Update::new(place(&mut state, square(name), &cleared), state.clone()));
        }
        let result = Some(Outcome::new(Some(Seat::First), Reason::Resigned));
        let saved = Self { game: game.clone(), updates, result, tags: Vec::new() };
        saved.tagged(&[("Event", "Winter Open"), ("Date", "2026.12.25"), ("Round", "3"), ("Site", "Oslo")])
    }

    /// The same game with these tags.
    pub(super) fn tagged(self, tags: &[(&str, &str)]) -> Self {
        Self { tags: tags.iter().map(|&(name, value)| (name.into(), value.into())).collect(), ..self }
    }

    /// The same game between other players.
    pub(super) fn between(mut self, names: [&str; 2]) -> Self {
        for update in &mut self.updates {
            update.state.players = names.map(|name| Some(Player::new(name, PlayerKind::Human)));
        }
        self
    }

    /// The same game with no result.
    pub(super) fn unfinished(self) -> Self {
        Self { result: None, ..self }
    }

    /// The same game, ended by its rules.
    pub(super) fn played_out(mut self) -> Self {
        self.result = Some(Outcome::new(Some(Seat::Second), Reason::TurnLimit));
        let last = &mut self.updates[6].state;
        (last.status, last.to_move, last.result) = (Status::Over, None, self.result);
        self
    }

    /// This game alone, opened after so many moves.
    pub(super) fn opened(self, origin: Origin, at: u32) -> Opened {
        Opened { games: ListedGame::all(vec![Ok(Box::new(self))]), origin, at }
    }

    /// This game as that of [`room`].
    pub(super) fn of_the_room(self) -> Opened {
        self.opened(Origin::Room(RoomId::from_bits(0x12_3456_789a).to_string().parse().unwrap()), u32::MAX)
    }
}

impl SavedGame for Saved {
    /// As it was given.
    fn description(&self) -> Description {
        self.game.clone()
    }

    /// The position, with the declared result at the end.
    fn update_at(&self, moves: u32) -> Update {
        let mut update = self.position_at(moves);
        update.state.result = self.result.filter(|_| moves as usize + 1 >= self.updates.len());
        update
    }

    /// Looked up.
    fn position_at(&self, moves: u32) -> Update {
        self.updates[(moves as usize).min(self.updates.len() - 1)].clone()
    }

    /// From the usual start.
    fn line(&self) -> Line {
        let mut line = Line::new(&self.game.game);
        line.moves = self.moves().iter().map(|made| made.square).collect();
        line
    }

    /// As they were given.
    fn tags(&self) -> Vec<(String, String)> {
        self.tags.clone()
    }

    /// Read from the states.
    fn moves(&self) -> Vec<PastMove> {
        let mover = |state: &State| Seat::BOTH[1 - state.moves as usize % 2];
        let past = |state: &State| Some(PastMove::new(mover(state), state.last_move?, state.score));
        self.updates.iter().filter_map(|update| past(&update.state)).collect()
    }

    /// There is none.
    fn transcript(&self) -> Option<String> {
        None
    }

    /// None come: a test sends verdicts as messages.
    fn analyse(&self) -> tokio::sync::mpsc::Receiver<Vec<oddclusters_protocol::Verdict>> {
        tokio::sync::mpsc::channel(1).1
    }

    /// A stand-in, since nothing here parses it.
    fn record(&self) -> String {
        "record".into()
    }
}
