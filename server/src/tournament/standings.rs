//! The standings: points, and the two tie-breaks.

use std::cmp::Reverse;

use oddclusters_protocol::Seat;

use super::{Pairing, Tournament};

/// One entrant's totals.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    pub(super) entrant: usize,
    /// Their half points.
    pub(super) halves: u32,
    /// The half points of their opponents, in the pairings that have a result.
    pub(super) buchholz: u32,
    pub(super) piece_difference: i32,
}

impl Line {
    /// What a rank depends on. The greater is the better.
    pub(super) fn merit(&self) -> (u32, u32, i32) {
        (self.halves, self.buchholz, self.piece_difference)
    }
}

impl Tournament {
    /// The listed entrants, the leader first. Those who share a rank are in the order of their ratings, and then of entry.
    pub(super) fn standings(&self) -> Vec<Line> {
        const BYE_HALVES: u32 = 2;
        let mut lines: Vec<_> = (0..self.entrants.len()).map(|entrant| Line { entrant, ..Line::default() }).collect();
        for entrant in self.rounds.iter().filter_map(|round| round.bye) {
            lines[entrant].halves += BYE_HALVES;
        }
        let results = || self.pairings().filter_map(|(_, pairing)| Some((pairing, pairing.halves()?)));
        for (pairing, halves) in results() {
            for seat in Seat::BOTH {
                let line = &mut lines[pairing.players[seat]];
                line.halves += u32::from(halves[seat]);
                line.piece_difference += first_seats_margin(pairing, halves) * [1, -1][seat];
            }
        }
        for (Pairing { players: [first, second], .. }, _) in results() {
            lines[*first].buchholz += lines[*second].halves;
            lines[*second].buchholz += lines[*first].halves;
        }
        lines.retain(|line| self.entrants[line.entrant].is_listed);
        lines.sort_by_key(|line| Reverse((line.merit(), self.entrants[line.entrant].rating)));
        lines
    }
}

/// The first seat's pieces less the second's. A lead counts only for a winner: one who resigns while ahead gains nothing.
fn first_seats_margin(pairing: &Pairing, [first, second]: [u8; 2]) -> i32 {
    let lead = pairing.score().map_or(0, |[first, second]| i32::from(first) - i32::from(second));
    if lead.cmp(&0) == first.cmp(&second) { lead } else { 0 }
}
