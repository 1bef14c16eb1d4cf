//! A tournament as one follower knows it, with their own part in it. This is plain data.

use std::time::Duration;

use oddclusters_protocol::{
    EntrantStatus, Pairing, Points, RoomId, Round, Standing, Status, Tournament, TournamentId, Withdrawal,
};
use tokio::time::Instant;

use crate::net::ServerUrl;
use crate::text::tournaments;

/// What the server last said of a tournament. A large one may be cut to its leaders and its first boards.
pub(crate) struct Followed {
    pub(crate) tournament: Tournament,
    /// The reader's name, if they are signed in.
    pub(crate) player: Option<String>,
    /// The reader's own part. It comes a moment after the tournament, so it is used only for what that leaves out.
    entrant: Option<EntrantStatus>,
    /// When the tournament came, from which its pause counts.
    arrived: Instant,
}

impl Followed {
    /// A tournament that has just come, for a reader with this name.
    pub(crate) fn new(tournament: Tournament, player: Option<String>, now: Instant) -> Self {
        Self { tournament, player, entrant: None, arrived: now }
    }

    /// The tournament's ID.
    pub(crate) fn id(&self) -> TournamentId {
        self.tournament.summary.id
    }

    /// Takes in a tournament that has just come, unless it is another one.
    pub(crate) fn update(&mut self, tournament: Tournament, now: Instant) {
        if tournament.summary.id == self.id() {
            self.tournament = tournament;
            self.arrived = now;
        }
    }

    /// Takes in the reader's own part, unless it is in another tournament.
    pub(crate) fn update_entrant(&mut self, entrant: EntrantStatus) {
        if entrant.tournament == self.id() {
            self.entrant = Some(entrant);
        }
    }

    /// What brings others to it: its link, which is on `server` unless it has its own, or else a command after `ssh`.
    pub(crate) fn link(&self, server: Option<&ServerUrl>, ssh: Option<&str>) -> Option<String> {
        if let Some(ssh) = ssh {
            return Some(format!("{ssh} join {}", self.id()));
        }
        self.tournament.link.clone().or_else(|| Some(server?.tournament_link(self.id())))
    }

    /// Whether it has ended.
    pub(crate) fn is_over(&self) -> bool {
        self.tournament.summary.status == Status::Over
    }

    /// How many entrants are left out of the standings that are held.
    pub(crate) fn omitted(&self) -> usize {
        (self.tournament.summary.entrants as usize).saturating_sub(self.tournament.standings.len())
    }

    /// The latest round, once one has begun.
    pub(crate) fn round(&self) -> Option<&Round> {
        self.tournament.rounds.last()
    }

    /// The first of the standings, up to `limit`, and then the reader's own line if it is not among them.
    pub(crate) fn standings(&self, limit: usize) -> Vec<&Standing> {
        with_own(self.tournament.standings.iter().take(limit).collect(), self.own_standing())
    }

    /// The latest round's pairings that are held, and then the reader's own if it is not among them.
    pub(crate) fn pairings(&self) -> Vec<&Pairing> {
        with_own(self.round().into_iter().flat_map(|round| &round.pairings).collect(), self.own_pairing())
    }

    /// The reader's line in the standings, if they have entered.
    pub(crate) fn own_standing(&self) -> Option<&Standing> {
        let player = self.player.as_ref()?;
        let shown = self.tournament.standings.iter().find(|standing| standing.player == *player);
        shown.or_else(|| self.entrant_if_cut()?.standing.as_ref())
    }

    /// The reader's pairing in the latest round, if they have one.
    pub(crate) fn own_pairing(&self) -> Option<&Pairing> {
        let player = self.player.as_ref()?;
        let shown = self.round()?.pairings.iter().find(|pairing| pairing.players.contains(player));
        shown.or_else(|| self.entrant_if_cut()?.pairing.as_ref())
    }

    /// The room of the reader's game, while that has no result.
    pub(crate) fn own_room(&self) -> Option<RoomId> {
        self.own_pairing().filter(|pairing| pairing.points.is_none() && !self.is_over())?.room
    }

    /// Whether the reader will be paired in any further round.
    pub(crate) fn is_entered(&self) -> bool {
        !self.is_over() && self.own_standing().is_some_and(|standing| standing.withdrawn.is_none())
    }

    /// Whether the reader may be able to enter: for the first time, as the organiser, or after withdrawing.
    pub(crate) fn may_enter(&self) -> bool {
        let is_open = self.tournament.summary.status == Status::Waiting;
        !self.is_over() && !self.is_entered() && (is_open || self.is_organiser() || self.own_standing().is_some())
    }

    /// The number of the round that the reader can start now, as the organiser.
    pub(crate) fn startable_round(&self) -> Option<u32> {
        let is_due = self.is_organiser() && !self.is_over() && self.tournament.unfinished == 0;
        is_due.then(|| self.tournament.summary.round.saturating_add(1))
    }

    /// The wait until the next round starts by itself, if it will.
    pub(crate) fn pause_left(&self, now: Instant) -> Option<Duration> {
        Some(Duration::from_millis(self.tournament.next_round_in_ms?).saturating_sub(now - self.arrived))
    }

    /// How far the tournament has got, and what happens next.
    pub(crate) fn progress(&self, now: Instant) -> String {
        tournaments::progress(&self.tournament, self.pause_left(now))
    }

    /// Where the reader stands, and what the latest round holds for them. `None` if they have not entered.
    pub(crate) fn own_news(&self) -> Option<String> {
        let Standing { rank, points, withdrawn, .. } = self.own_standing()?;
        let summary = &self.tournament.summary;
        let unit = if *points == Points::WIN { "point" } else { "points" };
        let place = format!("Your place: {rank} of {}, with {points} {unit}.", summary.entrants);
        let news = match withdrawn {
            _ if self.is_over() => None,
            Some(Withdrawal::Forfeits) => Some("You forfeited twice, and so are withdrawn.".to_owned()),
            Some(Withdrawal::Organiser) => Some("The organiser has withdrawn you.".to_owned()),
            Some(_) => Some("You have withdrawn.".to_owned()),
            None if summary.round == 0 => {
                return Some(format!("You are entered. {}", tournaments::first_move_rule(summary)));
            }
            None => Some(self.own_round()),
        };
        Some(news.map_or_else(|| place.clone(), |news| format!("{news} {place}")))
    }

    /// What the latest round holds for a reader who has entered.
    fn own_round(&self) -> String {
        let Some(pairing) = self.own_pairing() else {
            let has_bye = self.round().is_some_and(|round| round.bye == self.player);
            return if has_bye { "You have the bye, which is a point." } else { "You sit this round out." }.to_owned();
        };
        let own = usize::from(Some(&pairing.players[1]) == self.player.as_ref());
        let opponent = &pairing.players[1 - own];
        match (pairing.points.map(|points| points[own]), pairing.forfeit && !pairing.set) {
            (None, _) => format!("You play {opponent} on board {}.", pairing.board),
            (Some(Points::WIN), true) => format!("You beat {opponent} by forfeit."),
            (Some(Points::WIN), false) => format!("You beat {opponent}."),
            (Some(Points::DRAW), _) => format!("You drew with {opponent}."),
            (Some(_), true) => format!("You forfeited against {opponent}."),
            (Some(_), false) => format!("You lost to {opponent}."),
        }
    }

    /// Whether the reader organises it.
    fn is_organiser(&self) -> bool {
        self.player.as_ref() == Some(&self.tournament.summary.organiser)
    }

    /// The reader's own part, if the tournament that is held may leave that out.
    fn entrant_if_cut(&self) -> Option<&EntrantStatus> {
        self.entrant.as_ref().filter(|_| self.omitted() > 0)
    }
}

/// A list's lines, with the reader's own at the end if it is not among them.
fn with_own<'a, T: PartialEq>(mut lines: Vec<&'a T>, own: Option<&'a T>) -> Vec<&'a T> {
    let missing = own.filter(|own| !lines.contains(own));
    lines.extend(missing);
    lines
}
