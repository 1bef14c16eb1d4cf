//! Descriptions and states of the three games, written out because the client may not know the rules.

use oddclusters_protocol::{
    Clocks, Description, Diagram, Event, Grid, Layout, PastMove, Piece, Player, PlayerKind, RoomId, Seat, Square,
    State, Status, Step, TimeControl, Update,
};
use tokio::time::Instant;

use crate::backend::SavedGame;
use crate::client::{Invitation, ListedGame, MyGame};
use crate::session::Room;
use crate::storage::{Standing, Summary};

/// Odd Clusters, Othello 15 and classic Othello.
pub(super) fn games() -> [Description; 3] {
    let mut games = [
        describe("odd-clusters", "Odd Clusters", [("blue", [0x2f, 0x7d, 0xe1]), ("orange", [0xe8, 0x83, 0x1a])]),
        describe("othello15", "Othello 15", [("red", [0xd6, 0x33, 0x2f]), ("green", [0x2f, 0xb8, 0x74])]),
        describe("othello", "Classic Othello", [("black", [0x1c; 3]), ("white", [0xf2; 3])]),
    ];
    let [clusters, fifteen, _] = &mut games;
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

/// A saved game of Odd Clusters, as the update after each move.
#[derive(Debug)]
pub(super) struct Saved(Vec<Update>);

impl Saved {
    /// Six moves, of which the third clears a pair.
    pub(super) fn new() -> Self {
        let mut state = room(&clusters(), Instant::now()).state;
        let mut updates = vec![Update::new(Vec::new(), state.clone())];
        for name in ["a1", "h8", "b1", "f6", "d4", "c7"] {
            let cleared = if name == "b1" { vec![square("a1"), square("b1")] } else { Vec::new() };
            updates.push(Update::new(place(&mut state, square(name), &cleared), state.clone()));
        }
        Self(updates)
    }

    /// A file that holds only that game.
    pub(super) fn listed() -> Vec<ListedGame> {
        ListedGame::all(vec![Ok(Box::new(Self::new()))])
    }
}

impl SavedGame for Saved {
    /// Always Odd Clusters.
    fn description(&self) -> Description {
        clusters()
    }

    /// Looked up.
    fn update_at(&self, moves: u32) -> Update {
        self.0[(moves as usize).min(self.0.len() - 1)].clone()
    }

    /// Read from the states.
    fn moves(&self) -> Vec<PastMove> {
        let past = |state: &State| Some(PastMove::new(state.to_move?.other(), state.last_move?, state.score));
        self.0.iter().filter_map(|update| past(&update.state)).collect()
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
