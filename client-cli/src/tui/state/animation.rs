//! The animation of moves on the board. Only the picture lags behind: the room's state is always current.

use std::collections::VecDeque;
use std::time::Duration;

use oddclusters_protocol::{Event, Grid, Seat, Square, State};
use tokio::time::Instant;

use crate::text::Narrator;

/// How a square is highlighted after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// Its piece is in an even cluster, and about to go.
    Clearing,
    /// This seat's piece was just cleared from it.
    Cleared(Seat),
    /// Its stone is on edge, turning over.
    Turning,
    /// Its stone was just flipped.
    Flipped,
}

/// One picture of the board, with the words that go under it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) board: Grid,
    pub(crate) score: [u16; 2],
    pub(crate) last_move: Option<Square>,
    /// What the last two moves did, so that a reply never hides the move before it.
    pub(crate) marks: [Vec<(Square, Mark)>; 2],
    /// The same two moves in words, the older first.
    pub(crate) captions: [String; 2],
}

impl Scene {
    /// The scene of a position, with no marks or captions.
    pub(crate) fn of(state: &State) -> Self {
        Self { board: state.board.clone(), score: state.score, last_move: state.last_move, ..Self::default() }
    }

    /// The scene after a move.
    pub(crate) fn after(&self, events: &[Event], narrator: Narrator<'_>) -> Self {
        let marks = events.iter().flat_map(|event| match event {
            Event::EvenCluster { seat, squares } => squares.iter().map(|&at| (at, Mark::Cleared(*seat))).collect(),
            Event::Flipped { squares, .. } => squares.iter().map(|&at| (at, Mark::Flipped)).collect(),
            _ => Vec::new(),
        });
        let told = events.iter().filter(|event| is_about_board(event));
        let captions: Vec<_> = told.filter_map(|event| narrator.brief(event)).collect();
        Self {
            marks: [self.marks[1].clone(), marks.collect()],
            captions: [self.captions[1].clone(), captions.join(" ")],
            ..Self::of(narrator.state)
        }
    }

    /// The same scene with the latest move's marks replaced, and their squares held by `owner`.
    fn with(&self, mark: Mark, owner: Seat) -> Self {
        let mut scene = self.clone();
        for (square, old) in scene.marks[1].iter_mut().filter(|(square, _)| self.board.get(*square).is_some()) {
            scene.board.set(*square, Grid::PIECES[owner]);
            *old = mark;
        }
        scene
    }
}

/// Whether an event belongs in the captions under the board.
pub(crate) fn is_about_board(event: &Event) -> bool {
    use Event::{EvenCluster, Flipped, Passed, Placed, TakenBack};
    matches!(event, Placed { .. } | EvenCluster { .. } | Flipped { .. } | Passed { .. } | TakenBack { .. })
}

/// The scenes that are queued to be shown, and the final one that stays when they are over.
pub(crate) struct Animation {
    /// Each with the time at which it ends. The last is always the position at rest.
    queue: VecDeque<(Instant, Scene)>,
    rest: Scene,
}

impl Animation {
    /// How long an even cluster is shown before it goes.
    const CLEARING: Duration = Duration::from_millis(1100);
    /// How long it is shown to a player who has already moved on.
    const HURRIED_CLEARING: Duration = Duration::from_millis(400);
    /// Each half of a flip.
    const TURN: Duration = Duration::from_millis(110);
    /// How long a move has the board to itself, however fast the reply comes.
    const HOLD: Duration = Duration::from_millis(350);
    /// How far the picture may fall behind a fast game before it jumps ahead.
    const MAX_QUEUE: usize = 9;

    /// Shows a position at rest.
    pub(crate) fn new(state: &State) -> Self {
        Self { queue: VecDeque::new(), rest: Scene::of(state) }
    }

    /// Queues the scenes of an update that changed the board, from the time `start`. With `None`, it shows the result
    /// at once.
    pub(crate) fn play(&mut self, events: &[Event], narrator: Narrator<'_>, start: Option<Instant>) {
        let state = narrator.state;
        if events.iter().any(|it| matches!(it, Event::TakenBack { .. })) {
            *self = Self::new(state);
        } else if self.queue.len() > Self::MAX_QUEUE {
            self.skip();
        }
        self.rest = self.rest.after(events, narrator);
        let Some(start) = start else { return self.skip() };
        let mut scenes = Vec::new();
        for event in events {
            match *event {
                Event::EvenCluster { seat, ref squares } => {
                    let mut clearing = self.rest.with(Mark::Clearing, seat);
                    clearing.score[seat] = state.score[seat].saturating_add(squares.len() as u16);
                    scenes.push((Self::CLEARING, clearing));
                }
                Event::Flipped { seat, .. } => {
                    scenes.extend([seat.other(), seat].map(|side| (Self::TURN, self.rest.with(Mark::Turning, side))));
                }
                _ => {}
            }
        }
        for (length, scene) in scenes.into_iter().chain([(Self::HOLD, self.rest.clone())]) {
            let begins = self.queue.back().map_or(start, |(end, _)| start.max(*end));
            self.queue.push_back((begins + length, scene));
        }
    }

    /// Drops the scenes whose time is over.
    pub(crate) fn advance(&mut self, now: Instant) {
        self.queue.retain(|(end, _)| *end > now);
    }

    /// Catches up with a player who has moved. Only the even clusters are still shown, each briefly.
    pub(crate) fn hurry(&mut self, now: Instant) {
        self.queue.retain(|(_, scene)| scene.marks[1].iter().any(|(_, mark)| *mark == Mark::Clearing));
        let mut latest = now;
        for (end, _) in &mut self.queue {
            *end = (*end).min(latest + Self::HURRIED_CLEARING);
            latest = *end;
        }
        self.queue.push_back((latest, self.rest.clone()));
    }

    /// Jumps to the present position.
    pub(crate) fn skip(&mut self) {
        self.queue.clear();
    }

    /// What to draw now.
    pub(crate) fn scene(&self) -> &Scene {
        self.queue.front().map_or(&self.rest, |(_, scene)| scene)
    }

    /// Whether what is drawn is not yet the room's position.
    pub(crate) fn is_behind(&self) -> bool {
        self.queue.len() > 1
    }

    /// When the picture next changes.
    pub(crate) fn next_change(&self) -> Option<Instant> {
        self.queue.front().filter(|_| self.is_behind()).map(|(end, _)| *end)
    }
}
