//! Applies stored entries to a tournament. Loading one does the same for every row of its log.

use std::collections::{BTreeSet, HashMap};

use oddclusters_protocol::{RoomId, TournamentId};

use super::entry::StoredPairing;
use super::{Board, Entrant, Entry, Pairing, Round, Tournament};
use crate::room::{Account, PlayerId, ReplayError};

impl Tournament {
    /// Makes a tournament from the entries and the time of its log's first row.
    pub(crate) fn open(id: TournamentId, entries: Vec<Entry>, at: i64) -> Result<Self, ReplayError> {
        let Ok([Entry::Announced(terms)]) = <[Entry; 1]>::try_from(entries) else { return Err(ReplayError::Misplaced) };
        // Without this, a game that only a later version has would fail when its first round is paired.
        terms.games.new_game()?;
        Ok(Self {
            id,
            seq: 1,
            terms: *terms,
            created_at: at,
            changed_at: at,
            entrants: Vec::new(),
            index: HashMap::new(),
            rounds: Vec::new(),
            planned_rounds: None,
            round_ended_at: None,
            is_postponed: false,
            ending: None,
        })
    }

    /// Applies the entries of a row that was made at the time `at`. After an error the tournament is half changed, and
    /// must be dropped.
    pub(crate) fn apply(&mut self, entries: Vec<Entry>, at: i64) -> Result<(), ReplayError> {
        self.seq += 1;
        self.changed_at = at;
        entries.into_iter().try_for_each(|entry| self.apply_entry(entry))?;
        if self.round_ended_at.is_none() && !self.rounds.is_empty() && self.unfinished() == 0 {
            self.round_ended_at = Some(at);
        }
        Ok(())
    }

    /// Applies one entry.
    fn apply_entry(&mut self, entry: Entry) -> Result<(), ReplayError> {
        let rounds = self.rounds.len();
        self.is_postponed =
            entry == Entry::Postponed || self.is_postponed && matches!(entry, Entry::Played(..) | Entry::Set(..));
        match entry {
            Entry::Postponed => {}
            Entry::Announced(_) => return Err(ReplayError::Misplaced),
            Entry::Paired { .. } | Entry::Ended(_) if self.ending.is_some() => return Err(ReplayError::Misplaced),
            Entry::Entered { account, rating } => self.admit(account, rating),
            Entry::Withdrew { player, why } => {
                let entrant = self.change_entrant(player)?;
                entrant.withdrawn = Some(why);
                entrant.is_listed &= rounds > 0;
            }
            Entry::Excused { player, round, is_excused: true } => {
                self.change_entrant(player)?.excused.insert(round);
            }
            Entry::Excused { player, round, .. } => _ = self.change_entrant(player)?.excused.remove(&round),
            Entry::Paired { planned_rounds, pairings, bye } => {
                let pairings = pairings.into_iter().map(|stored| self.new_pairing(stored)).collect::<Result<_, _>>()?;
                let bye = bye.map(|player| self.index_of(player)).transpose()?;
                self.rounds.push(Round { pairings, bye });
                self.planned_rounds = Some(planned_rounds);
                self.round_ended_at = None;
            }
            Entry::Played(board, result) => {
                if self.pairing_mut(board)?.played.replace(result).is_some() {
                    return Err(ReplayError::Misplaced);
                }
            }
            Entry::Set(board, result) => self.pairing_mut(board)?.set = Some(result),
            Entry::Ended(why) => self.ending = Some(why),
        }
        Ok(())
    }

    /// Adds an entrant, or brings one back. One who is in the standings keeps their rating, and so their place in a round
    /// robin's schedule.
    fn admit(&mut self, account: Account, rating: i32) {
        let index = *self.index.entry(account.id).or_insert(self.entrants.len());
        if index == self.entrants.len() {
            self.entrants.push(Entrant {
                account,
                rating,
                is_listed: false,
                withdrawn: None,
                excused: BTreeSet::new(),
                entered_after: 0,
                changes: 0,
            });
        }
        let entrant = &mut self.entrants[index];
        if !entrant.is_listed {
            entrant.rating = rating;
        }
        entrant.is_listed = true;
        entrant.withdrawn = None;
        entrant.entered_after = self.rounds.len();
        entrant.changes += 1;
    }

    /// A stored pairing, with no result.
    fn new_pairing(
        &self,
        StoredPairing { players: [first, second], room }: StoredPairing,
    ) -> Result<Pairing, ReplayError> {
        let players = [self.index_of(first)?, self.index_of(second)?];
        Ok(Pairing { players, room: room.map(RoomId::from_bits), played: None, set: None })
    }

    /// The index of a player whom an entry names.
    fn index_of(&self, player: PlayerId) -> Result<usize, ReplayError> {
        self.index.get(&player).copied().ok_or(ReplayError::Misplaced)
    }

    /// The entrant whom an entry changes. The change is counted.
    fn change_entrant(&mut self, player: PlayerId) -> Result<&mut Entrant, ReplayError> {
        let index = self.index_of(player)?;
        self.entrants[index].changes += 1;
        Ok(&mut self.entrants[index])
    }

    /// The pairing that an entry names.
    fn pairing_mut(&mut self, board: Board) -> Result<&mut Pairing, ReplayError> {
        self.pairing(board).ok_or(ReplayError::Misplaced)?;
        Ok(&mut self.rounds[board.round as usize - 1].pairings[board.number as usize - 1])
    }

    /// The pairing at a board, if there is one.
    pub(super) fn pairing(&self, board: Board) -> Option<&Pairing> {
        self.rounds.get(board.round.checked_sub(1)? as usize)?.pairings.get(board.number.checked_sub(1)? as usize)
    }
}
