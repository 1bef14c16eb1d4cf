//! What can be read from a tournament: the whole of it, the part that a subscriber gets, and one entrant's own part.

use std::collections::HashMap;

use oddclusters_protocol::{
    self as wire, EntrantStatus, Points, RoomId, Standing, Status, TimeControl, TournamentBoards, TournamentId,
    TournamentSummary,
};

use super::{Board, Pairing, Tournament};
use crate::room::{PlayedResult, PlayerId};

/// A tournament as the wire shows it after one row of its log. It is made once, and then read by all who ask.
#[derive(Debug)]
pub(crate) struct View {
    summary: TournamentSummary,
    seq: u64,
    unfinished: u32,
    next_round_at: Option<i64>,
    rounds: Vec<wire::Round>,
    standings: Vec<Standing>,
    /// Where each listed player is in the standings, and in the latest round's pairings.
    places: HashMap<PlayerId, (usize, Option<usize>)>,
}

impl Tournament {
    /// The tournament's ID.
    pub(crate) fn id(&self) -> TournamentId {
        self.id
    }

    /// The number of the log's latest row that has been applied.
    pub(crate) fn seq(&self) -> u64 {
        self.seq
    }

    /// The player who announced it.
    pub(crate) fn organiser(&self) -> PlayerId {
        self.terms.organiser.id
    }

    /// Whether it will have no more rounds.
    pub(crate) fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// Every pairing's room, with the result that has been counted from it.
    pub(crate) fn rooms(&self) -> impl Iterator<Item = (Board, RoomId, Option<PlayedResult>)> {
        self.pairings().filter_map(|(board, pairing)| Some((board, pairing.room?, pairing.played)))
    }

    /// The tournament as a list shows it.
    pub(crate) fn summary(&self) -> TournamentSummary {
        let terms = &self.terms;
        let games = &terms.games;
        let mut summary =
            TournamentSummary::new(self.id, terms.name.clone(), terms.organiser.name.clone(), games.game.clone());
        summary.system = terms.system.into();
        summary.double = terms.is_double;
        let clock = games.clock.filter(|_| games.days.is_none());
        summary.clock = clock.map(|[initial_ms, increment_ms]| TimeControl { initial_ms, increment_ms });
        summary.days = games.days;
        summary.turns = games.turns.map(u32::from);
        summary.rated = games.rated;
        summary.public = terms.is_public;
        summary.pause_seconds = terms.pause_seconds;
        summary.first_move_seconds = terms.first_move_seconds;
        summary.created_at = self.created_at;
        summary.status = match self.ending {
            Some(_) => Status::Over,
            None if self.rounds.is_empty() => Status::Waiting,
            None => Status::Playing,
        };
        summary.ending = self.ending.map(Into::into);
        summary.round = self.rounds.len() as u32;
        summary.planned_rounds = self.planned_rounds();
        summary.entrants = self.listed().count() as u32;
        summary
    }

    /// Works out the standings, and names everybody.
    pub(crate) fn view(&self) -> View {
        let mut boards = vec![None; self.entrants.len()];
        for (board, pairing) in self.rounds.last().into_iter().flat_map(|round| round.pairings.iter().enumerate()) {
            pairing.players.into_iter().for_each(|entrant| boards[entrant] = Some(board));
        }
        let lines = self.standings();
        let mut places = HashMap::new();
        let mut standings = Vec::new();
        for (place, line) in lines.iter().enumerate() {
            let entrant = &self.entrants[line.entrant];
            let mut standing = Standing::default();
            standing.rank = lines.partition_point(|other| other.merit() > line.merit()) as u32 + 1;
            standing.player = entrant.account.name.clone();
            standing.bot = entrant.account.is_bot;
            standing.rating = entrant.rating;
            standing.points = Points::from_halves(line.halves);
            standing.buchholz = Points::from_halves(line.buchholz);
            standing.piece_difference = line.piece_difference;
            standing.withdrawn = entrant.withdrawn.map(Into::into);
            standing.excused = entrant.excused.iter().copied().collect();
            standings.push(standing);
            places.insert(entrant.account.id, (place, boards[line.entrant]));
        }
        View {
            summary: self.summary(),
            seq: self.seq,
            unfinished: self.unfinished() as u32,
            next_round_at: self.next_round_at(),
            rounds: self.shown_rounds(),
            standings,
            places,
        }
    }

    /// Every round, as the wire shows it.
    fn shown_rounds(&self) -> Vec<wire::Round> {
        let name = |entrant: usize| self.entrants[entrant].account.name.clone();
        let shown_pairing = |(board, pairing): (u32, &Pairing)| {
            let mut shown = wire::Pairing::default();
            shown.board = board;
            shown.players = pairing.players.map(name);
            shown.room = pairing.room;
            shown.points = pairing.halves().map(|halves| halves.map(|halves| Points::from_halves(halves.into())));
            shown.score = pairing.score();
            shown.forfeit = pairing.is_forfeit();
            shown.set = pairing.set.is_some();
            shown
        };
        let shown_round = |(number, round): (u32, &super::Round)| {
            let mut shown = wire::Round::default();
            shown.number = number;
            shown.pairings = (1..).zip(&round.pairings).map(shown_pairing).collect();
            shown.bye = round.bye.map(name);
            shown
        };
        (1..).zip(&self.rounds).map(shown_round).collect()
    }
}

impl View {
    /// The rounds that have begun.
    pub(crate) fn rounds(&self) -> &[wire::Round] {
        &self.rounds
    }

    /// The entrants, the leader first.
    pub(crate) fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// All of the tournament, at the time `now`.
    pub(crate) fn whole(&self, now: i64) -> wire::Tournament {
        self.with(self.rounds.clone(), &self.standings, now)
    }

    /// What a subscriber gets at the time `now`, whose size does not depend on the tournament's.
    pub(crate) fn followed(&self, now: i64) -> wire::Tournament {
        let most = wire::Tournament::FOLLOWED_STANDINGS;
        let mut latest = self.rounds.last().cloned();
        latest.iter_mut().for_each(|round| round.pairings.truncate(most / 2));
        self.with(latest.into_iter().collect(), &self.standings[..self.standings.len().min(most)], now)
    }

    /// The tournament with these of its rounds and standings.
    fn with(&self, rounds: Vec<wire::Round>, standings: &[Standing], now: i64) -> wire::Tournament {
        let mut tournament = wire::Tournament::new(self.summary.clone(), self.seq);
        tournament.unfinished = self.unfinished;
        tournament.next_round_in_ms = self.next_round_at.map(|at| (at - now).max(0).cast_unsigned());
        tournament.rounds = rounds;
        tournament.standings = standings.to_vec();
        tournament
    }

    /// One player's own part. It costs one lookup.
    pub(crate) fn status_of(&self, player: PlayerId) -> EntrantStatus {
        let mut status = EntrantStatus::new(self.summary.id);
        if let Some(&(place, board)) = self.places.get(&player) {
            let standing = &self.standings[place];
            let latest = self.rounds.last();
            status.pairing = latest.zip(board).map(|(round, board)| round.pairings[board].clone());
            status.bye = latest.is_some_and(|round| round.bye.as_ref() == Some(&standing.player));
            status.standing = Some(standing.clone());
        }
        status
    }

    /// The rooms of the latest round that a wall shows, in order. If there are too many, finished ones are left out first.
    pub(crate) fn rooms_on_show(&self) -> Vec<RoomId> {
        let latest = self.rounds.last().into_iter().flat_map(|round| &round.pairings);
        let mut shown: Vec<_> = latest.filter(|pairing| pairing.room.is_some()).collect();
        shown.sort_by_key(|pairing| pairing.points.is_some());
        shown.truncate(TournamentBoards::MAX_GAMES);
        shown.sort_by_key(|pairing| pairing.board);
        shown.into_iter().filter_map(|pairing| pairing.room).collect()
    }
}
