//! The study board's state: a game with its variations, the position that is shown, and what is known of them.

use std::collections::{HashMap, VecDeque};

use oddclusters_protocol::{Description, PastMove, Seat, Square, State, Update, Values, Verdict};
use tokio::time::Instant;

use super::{Retry, Tree};
use crate::client::{Question, StudiedGame};
use crate::text::{Narrator, analysis};
use crate::tui::message::Node;
use crate::tui::state::SquarePicker;

/// What is known of the verdicts on the game's moves.
pub(crate) enum Verdicts {
    Awaited,
    Known(Vec<Verdict>),
    /// There are none, for the reason that this sentence gives.
    Missing(String),
}

/// Something that the player has asked for, and that needs a line's texts from the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Errand {
    CopyPosition,
    CopyTranscript,
    CopyLink,
    PlayFromHere,
}

/// One game on the study board.
pub(crate) struct Study {
    pub(crate) game: StudiedGame,
    pub(crate) description: Description,
    /// The game's last state, with the names and the result as they were recorded.
    pub(crate) recorded: State,
    pub(crate) tags: Vec<(String, String)>,
    /// The game's own moves, with the counts after each.
    pub(crate) moves: Vec<PastMove>,
    pub(crate) tree: Tree,
    /// Whether the game is still being played, so that it can only be stepped through.
    pub(crate) is_live: bool,
    /// The seat that the player had in the game, if they had exactly one.
    pub(crate) own_seat: Option<Seat>,
    /// The position that is shown. Only [`Self::go`] changes it.
    pub(crate) at: Node,
    pub(crate) shown: Update,
    pub(crate) verdicts: Verdicts,
    /// The latest values of each position that has been looked at.
    pub(crate) values: HashMap<Node, Values>,
    /// Why the last request for values failed, and in which position.
    pub(crate) values_fault: Option<(Node, String)>,
    /// Whether the player wants to see values.
    pub(crate) shows_values: bool,
    pub(crate) picker: SquarePicker,
    /// Whether the cursor is in view. It is hidden in each new position, until it is moved.
    pub(crate) is_pointing: bool,
    /// The square that was last clicked, and when. A click there straight afterwards is half of a double click.
    pub(crate) last_click: Option<(Square, Instant)>,
    /// The moves that the player has made from the position shown, and that the server has yet to play.
    pub(crate) pending: VecDeque<Square>,
    pub(crate) errand: Option<Errand>,
    pub(crate) retry: Option<Retry>,
}

impl Study {
    /// Opens a game after so many moves, or at its end if it has fewer.
    pub(crate) fn new(game: StudiedGame, at: u32, is_live: bool) -> Self {
        let saved = &game.saved;
        let description = saved.description();
        let tree = Tree::new(saved.clone());
        let at = Node::Game(at.min(tree.length()));
        let mut study = Self {
            picker: SquarePicker::new(&description),
            description,
            recorded: saved.update_at(u32::MAX).state,
            tags: saved.tags(),
            moves: saved.moves(),
            is_live,
            own_seat: None,
            at,
            shown: Update::new(Vec::new(), State::default()),
            verdicts: match tree.length() {
                _ if is_live => Verdicts::Missing(Self::still_played().into()),
                0 => Verdicts::Known(Vec::new()),
                _ => Verdicts::Awaited,
            },
            tree,
            values: HashMap::new(),
            values_fault: None,
            shows_values: true,
            is_pointing: false,
            last_click: None,
            pending: VecDeque::new(),
            errand: None,
            retry: None,
            game,
        };
        study.go(at);
        study
    }

    /// Why a live game can only be stepped through.
    pub(crate) fn still_played() -> &'static str {
        "This game is still being played. Until it is over, you can only step through it."
    }

    /// Shows a position, and forgets whatever was under way in the last one.
    pub(crate) fn go(&mut self, node: Node) {
        self.at = node;
        self.shown = self.tree.position(node);
        self.shown.state.players.clone_from(&self.recorded.players);
        self.picker.point(self.picker.cursor);
        self.is_pointing = false;
        self.pending.clear();
        self.errand = None;
    }

    /// Tells of the position that is shown.
    pub(crate) fn narrator(&self) -> Narrator<'_> {
        Narrator::neutral(&self.shown.state, &self.description)
    }

    /// The verdicts on the game's moves, or none while they are awaited or missing.
    pub(crate) fn known_verdicts(&self) -> &[Verdict] {
        if let Verdicts::Known(verdicts) = &self.verdicts { verdicts } else { &[] }
    }

    /// The verdict on the game's move that led to a position.
    pub(crate) fn verdict(&self, node: Node) -> Option<&Verdict> {
        let Node::Game(number) = node else { return None };
        self.known_verdicts().get(number.checked_sub(1)? as usize)
    }

    /// The game's costly moves by these seats, in order.
    pub(crate) fn mistakes(&self, seats: &[Seat]) -> Vec<Verdict> {
        let of_seat = |&seat: &Seat| analysis::mistakes(self.known_verdicts(), seat);
        let mut mistakes: Vec<_> = seats.iter().flat_map(of_seat).collect();
        mistakes.sort_by_key(|verdict| verdict.number);
        mistakes
    }

    /// Whether the values of the position are for the player to see. In a retry, they are once the answer is known.
    pub(crate) fn reveals_values(&self) -> bool {
        !self.is_live && self.retry.as_ref().map_or(self.shows_values, Retry::is_answered)
    }

    /// The values of the position, if they have come and are for the player to see.
    pub(crate) fn visible_values(&self) -> Option<&Values> {
        self.values.get(&self.at).filter(|_| self.reveals_values())
    }

    /// The effort at which to ask for the position's values. `None` if no better ones are wanted, or to be had.
    pub(crate) fn next_effort(&self) -> Option<u8> {
        let has_failed = self.values_fault.as_ref().is_some_and(|(node, _)| *node == self.at);
        let is_wanted = (self.shows_values || self.retry.is_some()) && self.shown.state.to_move.is_some();
        let effort = self.values.get(&self.at).map_or(Some(0), |values| values.next_effort);
        effort.filter(|_| is_wanted && !has_failed && !self.is_live)
    }

    /// Everything that the board now wants to know from the server.
    pub(crate) fn questions(&self) -> Vec<Question> {
        let line = match (self.pending.front(), self.errand) {
            (Some(&square), _) => {
                let mut line = self.tree.line(self.at);
                line.moves.push(square);
                Some(line)
            }
            (None, Some(Errand::CopyPosition | Errand::PlayFromHere)) => Some(self.tree.line(self.at)),
            (None, Some(Errand::CopyTranscript | Errand::CopyLink)) => Some(self.tree.line(match self.at {
                Node::Game(_) if self.tree.length() > 0 => Node::Game(self.tree.length()),
                at => self.tree.end(at),
            })),
            (None, None) => None,
        };
        let effort = self.next_effort().filter(|_| self.pending.is_empty());
        let questions = [
            line.map(Question::Position),
            effort.map(|effort| Question::Values(self.tree.line(self.at), effort)),
            matches!(self.verdicts, Verdicts::Awaited).then(|| Question::Verdicts(self.game.clone())),
        ];
        questions.into_iter().flatten().collect()
    }
}
