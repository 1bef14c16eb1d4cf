//! Who may enter, withdraw and sit a round out, and who is withdrawn for forfeiting.

use oddclusters_protocol::{Code, NewTournament, Refusal};

use super::decide::{Decision, refuse};
use super::entry::{StoredSystem, StoredWithdrawal};
use super::{Entrant, Entry, Tournament};
use crate::room::{Account, PlayerId};

impl Tournament {
    /// Enters a player, or brings back one who has withdrawn. `by` is that player or the organiser.
    pub(super) fn enter(&self, by: PlayerId, player: &Account, rating: i32) -> Decision {
        let known = self.entrant(player.id);
        if known.is_some_and(|entrant| entrant.withdrawn.is_none()) {
            return Ok(Vec::new());
        }
        self.require_unfinished()?;
        let organiser = &self.terms.organiser;
        match known.and_then(|entrant| entrant.withdrawn) {
            Some(StoredWithdrawal::Own) if by != player.id => {
                return refuse(Code::NotAllowed, &format!("{} withdrew, and alone can enter again.", player.name));
            }
            Some(StoredWithdrawal::Organiser) if by != organiser.id => {
                return refuse(Code::NotAllowed, &format!("{} withdrew you. Ask them to add you.", organiser.name));
            }
            _ => {}
        }
        if !known.is_some_and(|entrant| entrant.is_listed) {
            self.allow_newcomer(by, known)?;
        }
        known.map_or(self.allow_growth(), |entrant| self.allow_change(by, entrant))?;
        Ok(vec![Entry::Entered { account: player.clone(), rating }])
    }

    /// Refuses a new line in the standings if entries have closed, or the field is full. `known` is the player's earlier
    /// entry, which lets one who withdrew before a Swiss began come back unaided, since the organiser cannot add them.
    fn allow_newcomer(&self, by: PlayerId, known: Option<&Entrant>) -> Result<(), Refusal> {
        let most = match self.terms.system {
            StoredSystem::Swiss => 1_000,
            StoredSystem::RoundRobin => 40,
        };
        let has_begun = !self.rounds.is_empty();
        if has_begun && self.terms.system == StoredSystem::RoundRobin {
            refuse(Code::NotNow, "This round robin has begun, so it can take nobody new.")
        } else if has_begun && by != self.organiser() && known.is_none() {
            refuse(Code::NotNow, &format!("Entries have closed. Ask {} to add you.", self.terms.organiser.name))
        } else if self.listed().count() >= most {
            refuse(Code::NotNow, &format!("This tournament has {most} entrants, which is the limit."))
        } else {
            Ok(())
        }
    }

    /// Withdraws an entrant from the rounds to come. `by` is that player or the organiser, who can also keep out one who
    /// was withdrawn for forfeits.
    pub(super) fn withdraw(&self, by: PlayerId, player: &Account) -> Decision {
        if !matches!(self.require_entrant(player)?.withdrawn, None | Some(StoredWithdrawal::Forfeits)) {
            return Ok(Vec::new());
        }
        self.require_unfinished()?;
        let why = if by == player.id { StoredWithdrawal::Own } else { StoredWithdrawal::Organiser };
        Ok(vec![Entry::Withdrew { player: player.id, why }])
    }

    /// Has an entrant sit out a round that has not begun, or takes that back.
    pub(super) fn excuse(&self, by: PlayerId, player: &Account, round: u32, is_excused: bool) -> Decision {
        let entrant = self.require_entrant(player)?;
        if entrant.excused.contains(&round) == is_excused {
            return Ok(Vec::new());
        }
        self.require_unfinished()?;
        // Until the start, more entries may mean more rounds.
        let may_grow = self.rounds.is_empty() && self.terms.rounds.is_none();
        let last = if may_grow { self.planned_rounds().max(NewTournament::MAX_ROUNDS) } else { self.planned_rounds() };
        if !(1..=last).contains(&round) {
            return refuse(Code::BadMessage, &format!("This tournament has no round {round}."));
        }
        if round as usize <= self.rounds.len() {
            return refuse(Code::NotNow, &format!("Round {round} has been paired already."));
        }
        self.allow_change(by, entrant)?;
        Ok(vec![Entry::Excused { player: player.id, round, is_excused }])
    }

    /// Keeps one entrant from using up the log by changing their mind.
    fn allow_change(&self, by: PlayerId, entrant: &Entrant) -> Result<(), Refusal> {
        const MOST_CHANGES: u32 = 100;
        if entrant.changes >= MOST_CHANGES && by != self.organiser() {
            return refuse(Code::NotAllowed, "You have changed your entry too often. Ask the organiser.");
        }
        self.allow_growth()
    }

    /// The entries that withdraw those who have forfeited twice since they last entered.
    pub(super) fn forfeit_withdrawals(&self) -> Vec<Entry> {
        const MOST_FORFEITS: u32 = 2;
        let mut forfeits = vec![0; self.entrants.len()];
        for (board, pairing) in self.pairings() {
            for absentee in pairing.absentees() {
                forfeits[absentee] += u32::from(board.round as usize > self.entrants[absentee].entered_after);
            }
        }
        (self.entrants.iter().zip(forfeits))
            .filter(|(entrant, forfeits)| entrant.withdrawn.is_none() && *forfeits >= MOST_FORFEITS)
            .map(|(entrant, _)| Entry::Withdrew { player: entrant.account.id, why: StoredWithdrawal::Forfeits })
            .collect()
    }

    /// The entrant who is this player, withdrawn or not.
    fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.index.get(&player).map(|&index| &self.entrants[index])
    }

    /// Like [`Self::entrant`], but it is a refusal if the player has never entered.
    fn require_entrant(&self, player: &Account) -> Result<&Entrant, Refusal> {
        let unknown = || Refusal::new(Code::UnknownPlayer, format!("{} has not entered this tournament.", player.name));
        self.entrant(player.id).ok_or_else(unknown)
    }

    /// The entrants who are in the standings, in the order in which they entered.
    pub(super) fn listed(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants.len()).filter(|&index| self.entrants[index].is_listed)
    }

    /// Whether a player is in the standings.
    pub(crate) fn lists(&self, player: PlayerId) -> bool {
        self.entrant(player).is_some_and(|entrant| entrant.is_listed)
    }

    /// The entrants who have not withdrawn.
    pub(crate) fn active_players(&self) -> impl Iterator<Item = PlayerId> {
        self.entrants.iter().filter(|entrant| entrant.withdrawn.is_none()).map(|entrant| entrant.account.id)
    }
}
