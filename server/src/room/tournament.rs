//! A room that holds one game of a tournament: its terms, how it opens, and the result that it hands back.

use oddclusters_protocol::{
    Code, Create, Opponent, Outcome, Reason, Refusal, Seat, Token, TournamentGame, TournamentId,
};

use super::decide::{Decision, refuse};
use super::{Account, Context, Entrant, Entry, NewRoom, PlayedResult, Room, Terms, TournamentPlace};

impl Terms {
    /// The terms of a tournament's games. They are refused as they would be if its organiser created such a room.
    pub(crate) fn for_tournament(mut create: Create, organiser: &Account) -> Result<Self, Refusal> {
        create.opponent = Some(Opponent::Human);
        let creator = Entrant::signed_in(Token::generate(), organiser.clone(), Vec::new());
        let entries = Room::plan(&NewRoom { create, creator, invited: None }, 0, false)?;
        let Some(Entry::Created(terms)) = entries.into_iter().next() else {
            unreachable!("a log starts with its terms")
        };
        Ok(*terms)
    }
}

impl Room {
    /// The entries that open the room of a pairing, with both players seated and the first move's time running.
    pub(crate) fn plan_pairing(
        terms: &Terms,
        place: TournamentPlace,
        players: [&Account; 2],
        context: &Context,
    ) -> Vec<Entry> {
        let tags = vec![("Event".to_owned(), place.name.clone()), ("Round".to_owned(), place.round.to_string())];
        let terms = Terms { tags, tournament: Some(place.into()), ..terms.clone() };
        let mut entries = vec![Entry::Created(terms.into())];
        entries.extend(Seat::BOTH.map(|seat| Entry::PlayerSeated {
            seat: seat.into(),
            name: Some(players[seat].name.clone()),
            account: players[seat].clone(),
        }));
        let room = Self::open(entries.clone(), context.at).expect("a pairing's room opens");
        entries.extend(room.timed_change(room.to_move(), context));
        entries
    }

    /// The tournament whose game this is.
    pub(crate) fn tournament(&self) -> Option<TournamentId> {
        Some(TournamentId::from_bits(self.terms.tournament.as_ref()?.id))
    }

    /// The room's place in its tournament, as the wire shows it.
    pub(super) fn tournament_game(&self) -> Option<Box<TournamentGame>> {
        let TournamentPlace { name, round, board, .. } = self.terms.tournament.as_deref()?;
        Some(TournamentGame::new(self.tournament()?, name.clone(), *round, *board).into())
    }

    /// What a tournament's game gives its tournament, once it is over.
    pub(crate) fn played_result(&self) -> Option<PlayedResult> {
        let Outcome { winner, reason, .. } = self.result.filter(|_| self.terms.tournament.is_some())?;
        if reason == Reason::Aborted {
            return Some(PlayedResult::default());
        }
        Some(PlayedResult {
            halves: Some(winner.map_or([1, 1], |winner| [[2, 0], [0, 2]][winner])),
            score: self.have_both_moved().then(|| self.game.position().score()),
            is_forfeit: reason == Reason::Timeout && !self.have_both_moved(),
        })
    }

    /// Ends the game with no result, for its tournament. One that is over stays as it is.
    pub(super) fn stop(&self, context: &Context) -> Decision {
        Ok(if self.result.is_some() { Vec::new() } else { self.end(Outcome::new(None, Reason::Aborted), context) })
    }

    /// Refuses something in a tournament's game. `what` completes "A tournament's game has no".
    pub(super) fn forbid_in_tournament(&self, what: &str) -> Result<(), Refusal> {
        match self.terms.tournament {
            Some(_) => refuse(Code::NotAllowed, &format!("A tournament's game has no {what}.")),
            None => Ok(()),
        }
    }
}
