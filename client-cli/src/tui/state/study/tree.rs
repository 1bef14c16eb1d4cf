//! A game's moves, and the variations that branch from them.

use std::collections::BTreeMap;
use std::iter::successors;
use std::rc::Rc;

use oddclusters_protocol::{Line, Square, Update};

use crate::backend::SavedGame;
use crate::tui::message::Node;

/// One move of a variation.
struct TriedMove {
    /// The position in which it was made.
    parent: Node,
    square: Square,
    /// The position after it, as the server gave it.
    position: Update,
}

/// Every position that the study board can go to without asking the server.
pub(crate) struct Tree {
    game: Rc<dyn SavedGame>,
    /// The game's own start and moves.
    played: Line,
    /// The moves of the variations. A later one has a higher ID, and no ID is used twice.
    tried: BTreeMap<usize, TriedMove>,
    next_id: usize,
}

impl Tree {
    /// A game with no variations.
    pub(crate) fn new(game: Rc<dyn SavedGame>) -> Self {
        Self { played: game.line(), game, tried: BTreeMap::new(), next_id: 0 }
    }

    /// How many moves the game has.
    pub(crate) fn length(&self) -> u32 {
        self.played.moves.len() as u32
    }

    /// Whether any move has been tried.
    pub(crate) fn has_variations(&self) -> bool {
        !self.tried.is_empty()
    }

    /// A position as the rules see it, with the events of the move that led to it.
    pub(crate) fn position(&self, node: Node) -> Update {
        match node {
            Node::Game(moves) => self.game.position_at(moves),
            Node::Variation(id) => self.tried[&id].position.clone(),
        }
    }

    /// How many moves lead to a position.
    pub(crate) fn depth(&self, node: Node) -> u32 {
        match node {
            Node::Game(moves) => moves,
            Node::Variation(id) => self.tried[&id].position.state.moves,
        }
    }

    /// The move that led to a position. The start has none.
    pub(crate) fn square(&self, node: Node) -> Option<Square> {
        match node {
            Node::Game(moves) => self.played.moves.get(moves.checked_sub(1)? as usize).copied(),
            Node::Variation(id) => Some(self.tried[&id].square),
        }
    }

    /// The position one move earlier.
    pub(crate) fn parent(&self, node: Node) -> Option<Node> {
        match node {
            Node::Game(moves) => moves.checked_sub(1).map(Node::Game),
            Node::Variation(id) => Some(self.tried[&id].parent),
        }
    }

    /// The positions one move later: the game's own first, and then those that were tried, the earliest first.
    pub(crate) fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        let played = if let Node::Game(moves) = node { Some(moves + 1) } else { None };
        let tried = self.tried.iter().filter(move |(_, tried)| tried.parent == node).map(|(&id, _)| id);
        played.filter(|&moves| moves <= self.length()).map(Node::Game).into_iter().chain(tried.map(Node::Variation))
    }

    /// A position, and those that stepping forward from it passes.
    pub(crate) fn onwards(&self, node: Node) -> impl Iterator<Item = Node> {
        successors(Some(node), |&node| self.children(node).next())
    }

    /// A position, and those that stepping back from it passes.
    pub(crate) fn backwards(&self, node: Node) -> impl Iterator<Item = Node> {
        successors(Some(node), |&node| self.parent(node))
    }

    /// The last position of a line: the game's own end, or the end of a variation.
    pub(crate) fn end(&self, node: Node) -> Node {
        match node {
            Node::Game(moves) if moves < self.length() => Node::Game(self.length()),
            _ => self.onwards(node).last().unwrap_or(node),
        }
    }

    /// How many of the game's own moves lead to a position.
    pub(crate) fn branch_point(&self, node: Node) -> u32 {
        let in_game = |node| if let Node::Game(moves) = node { Some(moves) } else { None };
        self.backwards(node).find_map(in_game).unwrap_or(0)
    }

    /// The start, and the moves that lead to a position.
    pub(crate) fn line(&self, node: Node) -> Line {
        let tried = self.backwards(node).take_while(|node| matches!(node, Node::Variation(_)));
        let tried: Vec<_> = tried.filter_map(|node| self.square(node)).collect();
        let mut line = self.played.clone();
        line.moves.truncate(self.branch_point(node) as usize);
        line.moves.extend(tried.into_iter().rev());
        line
    }

    /// The first move of the variation after the one that holds a position, in the order of their moves' numbers. From
    /// the game itself, that is the next to branch off. After the last comes the first.
    pub(crate) fn next_variation(&self, node: Node) -> Option<Node> {
        let place = |start: Node| (self.depth(start), start);
        let mut present = self.backwards(node).take_while(|node| matches!(node, Node::Variation(_)));
        let present = present.find(|&node| self.starts_variation(node)).unwrap_or(node);
        let starts = || self.tried.keys().map(|&id| Node::Variation(id)).filter(|&it| self.starts_variation(it));
        let next = starts().map(place).filter(|&start| start > place(present)).min();
        next.or_else(|| starts().map(place).min()).map(|(_, start)| start)
    }

    /// Adds a move that the server has played, and returns the position after it.
    pub(crate) fn add(&mut self, parent: Node, square: Square, position: Update) -> Node {
        let id = self.next_id;
        self.next_id += 1;
        self.tried.insert(id, TriedMove { parent, square, position });
        Node::Variation(id)
    }

    /// Removes the move of a variation that has this ID, and every move that follows from it.
    pub(crate) fn remove(&mut self, id: usize) {
        let mut removed = vec![Node::Variation(id)];
        self.tried.remove(&id);
        self.tried.retain(|&id, tried| {
            let follows = removed.contains(&tried.parent);
            removed.extend(follows.then_some(Node::Variation(id)));
            !follows
        });
    }

    /// Whether a move that was tried is the first of its variation, and does not just continue one.
    fn starts_variation(&self, node: Node) -> bool {
        let is_fork = |parent| matches!(parent, Node::Game(_)) || self.children(parent).next() != Some(node);
        self.parent(node).is_some_and(is_fork)
    }
}
