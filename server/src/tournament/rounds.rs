//! When a round starts, who plays in it, and when the tournament ends.

use std::cmp::Reverse;

use oddclusters_protocol::{Code, RoomId, Seat};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::decide::{Decision, refuse};
use super::entry::{StoredEnding, StoredPairing, StoredSystem, StoredWithdrawal};
use super::swiss::Candidate;
use super::{Board, Context, Draw, Entrant, Entry, Pairing, Tournament, round_robin, swiss};
use crate::room::{self, PlayedResult, Room, TournamentPlace};

impl Tournament {
    /// How long a tournament with no round under way may go without a change.
    const IDLE_MS: i64 = 90 * 86_400_000;

    /// The entries that follow unasked: the end, withdrawals for forfeits, or the next round after its pause. They must be
    /// stored and applied, until none is left, before any command is decided.
    pub(crate) fn due(&self, context: &Context) -> Vec<Entry> {
        let at_once = self.due_at_once();
        if !at_once.is_empty() || self.waits_until().is_none_or(|until| context.at < until) {
            at_once
        } else if self.next_round_at().is_some() {
            let entries = self.next_round(context);
            if self.is_ended_by_excuses(&entries) { vec![Entry::Postponed] } else { entries }
        } else {
            vec![Entry::Ended(StoredEnding::Idle)]
        }
    }

    /// When somebody must next act on the tournament unasked, with [`Self::due`] or [`Self::rooms_to_stop`].
    pub(crate) fn due_at(&self) -> Option<i64> {
        let is_due_now = !self.due_at_once().is_empty() || self.rooms_to_stop().next().is_some();
        if is_due_now { Some(self.changed_at) } else { self.waits_until() }
    }

    /// The entries that follow from the results alone.
    fn due_at_once(&self) -> Vec<Entry> {
        match self.ending {
            Some(_) => Vec::new(),
            None if self.round_ended_at.is_some() && self.next_round_number() > self.planned_rounds() => {
                vec![Entry::Ended(StoredEnding::Completed)]
            }
            None => self.forfeit_withdrawals(),
        }
    }

    /// With no round under way: when the next starts by itself, or else when the tournament ends for being idle.
    fn waits_until(&self) -> Option<i64> {
        let is_waiting = self.ending.is_none() && self.unfinished() == 0;
        is_waiting.then(|| self.next_round_at().unwrap_or(self.changed_at + Self::IDLE_MS))
    }

    /// When the next round starts by itself, during the pause before it.
    pub(crate) fn next_round_at(&self) -> Option<i64> {
        let has_next = self.ending.is_none() && !self.is_postponed && self.next_round_number() <= self.planned_rounds();
        Some(self.round_ended_at.filter(|_| has_next)? + i64::from(self.terms.pause_seconds?) * 1_000)
    }

    /// The rooms that are still being played although the organiser has set their results, or ended the tournament.
    pub(crate) fn rooms_to_stop(&self) -> impl Iterator<Item = RoomId> {
        let is_needless = |pairing: &Pairing| pairing.played.is_none() && (pairing.set.is_some() || self.is_over());
        self.pairings().filter(move |(_, pairing)| is_needless(pairing)).filter_map(|(_, pairing)| pairing.room)
    }

    /// Starts a round for the organiser. If it cannot be paired the tournament ends, unless it could go on by taking back
    /// an excuse or by waiting for entries.
    pub(super) fn start_round(&self, number: u32, context: &Context) -> Decision {
        let next = self.next_round_number();
        if number == 0 {
            return refuse(Code::BadMessage, "Rounds are numbered from 1.");
        }
        if number < next {
            return Ok(Vec::new());
        }
        self.require_unfinished()?;
        match self.unfinished() {
            0 if number == next => {}
            0 => return refuse(Code::NotNow, &format!("The next round is round {next}.")),
            1 => return refuse(Code::NotNow, &format!("Round {} has a game with no result yet.", next - 1)),
            games => return refuse(Code::NotNow, &format!("Round {} has {games} games with no result yet.", next - 1)),
        }
        let entries = self.next_round(context);
        match entries.last() {
            Some(Entry::Ended(StoredEnding::TooFewPlayers)) if next == 1 => {
                refuse(Code::NotNow, "A tournament needs two entrants. Wait for more.")
            }
            _ if self.is_ended_by_excuses(&entries) => refuse(
                Code::NotNow,
                "No legal pairing remains without those who are excused. Take an excuse back, or end the tournament.",
            ),
            _ => Ok(entries),
        }
    }

    /// Whether the entries for the next round end the tournament for want of a pairing, while somebody is excused from it.
    fn is_ended_by_excuses(&self, entries: &[Entry]) -> bool {
        let is_excused = |entrant: &Entrant| entrant.excused.contains(&self.next_round_number());
        entries.last() == Some(&Entry::Ended(StoredEnding::NoPairing))
            && self.entrants.iter().any(|entrant| entrant.withdrawn.is_none() && is_excused(entrant))
    }

    /// Whether nothing more will happen until the organiser starts a round.
    pub(crate) fn waits_for_organiser(&self) -> bool {
        self.waits_until().is_some() && self.next_round_at().is_none()
    }

    /// The entries that withdraw those who have left the server, and then start the next round or end the tournament.
    fn next_round(&self, context: &Context) -> Vec<Entry> {
        let withdraw = |&player| Entry::Withdrew { player, why: StoredWithdrawal::Own };
        let mut entries: Vec<_> = context.departed.iter().map(withdraw).collect();
        let mut remaining = self.clone();
        remaining.apply(entries.clone(), context.at).expect("only entrants have departed");
        match remaining.draw() {
            Ok(draw) => entries.extend(remaining.round_entries(draw, context.random)),
            Err(ending) => entries.push(Entry::Ended(ending)),
        }
        entries
    }

    /// Who meets whom in the next round, or why nobody can.
    fn draw(&self) -> Result<Draw, StoredEnding> {
        if self.active_players().nth(1).is_none() {
            return Err(StoredEnding::TooFewPlayers);
        }
        match self.terms.system {
            StoredSystem::Swiss => self.swiss_draw().ok_or(StoredEnding::NoPairing),
            StoredSystem::RoundRobin => {
                let mut field: Vec<_> = self.listed().collect();
                field.sort_by_key(|&entrant| Reverse(self.entrants[entrant].rating));
                Ok(round_robin::draw(field.len(), self.rounds.len()).among(&field))
            }
        }
    }

    /// Pairs those who are present, from what the earlier rounds have given each of them. A round needs a game.
    fn swiss_draw(&self) -> Option<Draw> {
        let present: Vec<_> = self.standings().into_iter().filter(|line| self.is_present(line.entrant)).collect();
        let field: Vec<_> = present.iter().map(|line| line.entrant).collect();
        let mut candidates: Vec<_> = present.iter().map(|line| Candidate::new(line.halves)).collect();
        let mut places = vec![None; self.entrants.len()];
        for (place, &entrant) in field.iter().enumerate() {
            places[entrant] = Some(place);
        }
        for (_, pairing) in self.pairings() {
            for seat in Seat::BOTH {
                if let Some(place) = places[pairing.players[seat]] {
                    candidates[place].add_game(seat, places[pairing.players[seat.other()]]);
                }
            }
        }
        for place in self.rounds.iter().filter_map(|round| places[round.bye?]) {
            candidates[place].had_bye = true;
        }
        Some(swiss::draw(&candidates).filter(|draw| !draw.pairs.is_empty())?.among(&field))
    }

    /// Whether an entrant plays in the next round.
    fn is_present(&self, entrant: usize) -> bool {
        let entrant = &self.entrants[entrant];
        entrant.withdrawn.is_none() && !entrant.excused.contains(&self.next_round_number())
    }

    /// The entries that start the next round. A pairing with an absent player gets no room, and is forfeited at once.
    fn round_entries(&self, draw: Draw, random: u64) -> Vec<Entry> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(random);
        let player = |entrant: usize| self.entrants[entrant].account.id;
        let mut pairings = Vec::new();
        let mut forfeits = Vec::new();
        for (number, pair) in (1..).zip(draw.pairs) {
            let are_present = pair.map(|entrant| self.is_present(entrant));
            let room = (are_present == [true; 2]).then(|| RoomId::from_bits(rng.next_u64()).bits());
            pairings.push(StoredPairing { players: pair.map(player), room });
            if room.is_none() {
                let halves = are_present.map(|is_present| if is_present { 2 } else { 0 });
                let result = PlayedResult { halves: Some(halves), score: None, is_forfeit: true };
                forfeits.push(Entry::Played(Board { round: self.next_round_number(), number }, result));
            }
        }
        let bye = draw.bye.filter(|&entrant| self.entrants[entrant].withdrawn.is_none()).map(player);
        let paired = Entry::Paired { planned_rounds: self.planned_rounds(), pairings, bye };
        [paired].into_iter().chain(forfeits).collect()
    }

    /// Each room of the latest round, with the entries that open it.
    pub(crate) fn plan_rooms(&self, context: &room::Context) -> Vec<(Board, RoomId, Vec<room::Entry>)> {
        let plan = |(board, pairing): (Board, &Pairing)| {
            let place = TournamentPlace {
                id: self.id.bits(),
                name: self.terms.name.clone(),
                round: board.round,
                board: board.number,
                first_move_ms: i64::from(self.terms.first_move_seconds) * 1_000,
            };
            let players = pairing.players.map(|entrant| &self.entrants[entrant].account);
            Some((board, pairing.room?, Room::plan_pairing(&self.terms.games, place, players, context)))
        };
        self.pairings().filter(|(board, _)| board.round as usize == self.rounds.len()).filter_map(plan).collect()
    }

    /// How many rounds there are to be. Until the first begins, that may change with each entry.
    pub(super) fn planned_rounds(&self) -> u32 {
        self.planned_rounds.or(self.terms.rounds).unwrap_or_else(|| {
            let players = self.listed().count().max(2);
            let all_meet = round_robin::rounds(players) as u32;
            match self.terms.system {
                StoredSystem::Swiss if players <= 4 => all_meet,
                // While each has yet to meet half the field, some pairing is left, by Dirac's theorem.
                StoredSystem::Swiss => (players.div_ceil(2) as u32).min(players.next_power_of_two().ilog2() + 1),
                StoredSystem::RoundRobin => all_meet * if self.terms.is_double { 2 } else { 1 },
            }
        })
    }

    /// The number of the round that comes next, from 1.
    pub(crate) fn next_round_number(&self) -> u32 {
        self.rounds.len() as u32 + 1
    }

    /// How many pairings of the latest round have no result.
    pub(super) fn unfinished(&self) -> usize {
        self.rounds.last().map_or(0, |round| round.pairings.iter().filter(|pairing| pairing.halves().is_none()).count())
    }

    /// Every pairing of every round, in order.
    pub(super) fn pairings(&self) -> impl Iterator<Item = (Board, &Pairing)> {
        (1..).zip(&self.rounds).flat_map(|(round, games)| {
            (1..).zip(&games.pairings).map(move |(number, pairing)| (Board { round, number }, pairing))
        })
    }
}
