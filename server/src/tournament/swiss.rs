//! Pairs one round of a Swiss, as a maximum-weight matching in the graph of all legal games.
//!
//! A game is legal if its players have not met, and can be seated so that neither has opened over two games more or fewer
//! than they have gone second. Of the draws that pair everybody, the best is found by these aims, each of which outweighs
//! all that follow:
//!
//! 1. The bye goes to the lowest place that has not had one.
//! 2. The squares of the differences in points have the least sum.
//! 3. The fewest players miss the seat that they are due.
//! 4. Among those who are level, the upper half meets the lower half in order.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::ops::Range;

use oddclusters_protocol::Seat;
use rustworkx_core::max_weight_matching::max_weight_matching;
use rustworkx_core::petgraph::graph::{NodeIndex, UnGraph};

use super::Draw;

/// A player who is to be paired, with what the earlier rounds have given them.
#[derive(Clone, Debug, Default)]
pub(super) struct Candidate {
    /// Their half points.
    pub(super) halves: u32,
    /// The games that they opened, less those in which they went second.
    pub(super) seat_balance: i32,
    last_seat: Option<Seat>,
    /// The places in this field of those whom they have met.
    pub(super) met: Vec<usize>,
    pub(super) had_bye: bool,
}

impl Candidate {
    /// The largest [`seat_balance`](Self::seat_balance), either way.
    const MAX_SEAT_BALANCE: i32 = 2;

    /// A player with these half points, and no game yet.
    pub(super) fn new(halves: u32) -> Self {
        Self { halves, ..Self::default() }
    }

    /// Adds the player's next game, with the opponent's place if they are in this field.
    pub(super) fn add_game(&mut self, seat: Seat, opponent: Option<usize>) {
        self.seat_balance += [1, -1][seat];
        self.last_seat = Some(seat);
        self.met.extend(opponent);
    }

    /// How much they are due to open, or to go second if it is negative. The balance counts first, and then alternation.
    fn claim_to_open(&self) -> i32 {
        -4 * self.seat_balance + self.last_seat.map_or(0, |seat| [-1, 1][seat])
    }
}

/// Pairs a field that is in the order of the standings, or gives `None` if no draw is legal.
///
/// A field of up to 128 is matched over all its games. The time grows with the cube of the field, so a larger one is first
/// matched over each player's nearest opponents, and over more only if that leaves somebody out.
pub(super) fn draw(field: &[Candidate]) -> Option<Draw> {
    const WHOLE_FIELD: usize = 128;
    const NEAREST: usize = 12;
    let most_met = field.iter().map(|candidate| candidate.met.len()).max().unwrap_or(0);
    let mut reach = if field.len() <= WHOLE_FIELD { field.len() } else { NEAREST + most_met };
    loop {
        let draw = draw_within(field, reach);
        if draw.is_some() || reach >= field.len() {
            return draw;
        }
        reach *= 4;
    }
}

/// The best draw that pairs everybody with an opponent who is within `reach` places, or near their ideal one.
pub(super) fn draw_within(field: &[Candidate], reach: usize) -> Option<Draw> {
    let graph = graph(field, reach);
    let weight = |edge: rustworkx_core::petgraph::graph::EdgeReference<i128>| Ok::<_, Infallible>(*edge.weight());
    let Ok(matching) = max_weight_matching(&graph, true, weight, false);
    if matching.len() * 2 < graph.node_count() {
        return None;
    }
    let mut games: Vec<_> = matching.into_iter().map(|(one, other)| (one.min(other), one.max(other))).collect();
    games.sort_unstable();
    let mut draw = Draw::default();
    for (higher, lower) in games {
        if lower == field.len() {
            draw.bye = Some(higher);
            continue;
        }
        // Where neither has the better claim, as in the first round, the seats alternate down the boards.
        let higher_opens = match field[higher].claim_to_open().cmp(&field[lower].claim_to_open()) {
            Ordering::Equal => draw.pairs.len().is_multiple_of(2),
            order => order.is_gt(),
        };
        draw.pairs.push(if higher_opens { [higher, lower] } else { [lower, higher] });
    }
    Some(draw)
}

/// A node for each place, and an edge for each legal game within reach. An odd field has one more node, for the bye.
fn graph(field: &[Candidate], reach: usize) -> UnGraph<(), i128> {
    let mut graph = UnGraph::default();
    for _ in 0..field.len().next_multiple_of(2) {
        graph.add_node(());
    }
    let has_bye = graph.node_count() > field.len();
    let mut connect = |one, other, costs| _ = graph.add_edge(NodeIndex::new(one), NodeIndex::new(other), weight(costs));
    for (higher, candidate) in field.iter().enumerate() {
        let level = level_with(field, higher);
        let ideal = higher + level.len() / 2;
        for (lower, opponent) in field.iter().enumerate().skip(higher + 1) {
            let is_in_reach = lower - higher <= reach || level.contains(&lower) && lower.abs_diff(ideal) <= reach / 3;
            if is_in_reach && is_legal(candidate, opponent, lower) {
                let difference = candidate.halves.abs_diff(opponent.halves) as usize;
                let from_ideal = lower.abs_diff(if level.contains(&lower) { ideal } else { higher });
                connect(higher, lower, [0, difference.pow(2), seat_clash(candidate, opponent), from_ideal.pow(2)]);
            }
        }
        if has_bye && !candidate.had_bye {
            connect(higher, field.len(), [field.len() - 1 - higher, 0, 0, 0]);
        }
    }
    graph
}

/// The places of all who have the same points as the player in this place.
fn level_with(field: &[Candidate], place: usize) -> Range<usize> {
    let halves = field[place].halves;
    field.partition_point(|other| other.halves > halves)..field.partition_point(|other| other.halves >= halves)
}

/// Whether a player may meet the one who is in `other_place`.
fn is_legal(one: &Candidate, other: &Candidate, other_place: usize) -> bool {
    let need_one_seat = one.seat_balance == other.seat_balance && one.seat_balance.abs() >= Candidate::MAX_SEAT_BALANCE;
    !need_one_seat && !one.met.contains(&other_place)
}

/// If both players are due the same seat, the size of the claim that has to give way.
fn seat_clash(one: &Candidate, other: &Candidate) -> usize {
    let [one, other] = [one, other].map(Candidate::claim_to_open);
    if one.signum() == other.signum() { one.unsigned_abs().min(other.unsigned_abs()) as usize } else { 0 }
}

/// An edge's weight, from what it costs by each of the four aims. Each aim has bits enough for a whole draw's costs, so
/// no sum of lesser ones can outweigh it.
fn weight(costs: [usize; 4]) -> i128 {
    const BITS: u32 = 30;
    const NO_COST: i128 = 1 << (3 * BITS + 12);
    NO_COST - costs.into_iter().fold(0, |sum, cost| (sum << BITS) + cost as i128)
}
