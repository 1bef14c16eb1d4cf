//! A game's events, results and clocks as sentences, for one reader.

use std::time::Duration;

use oddclusters_protocol::{Description, Event, Offer, Outcome, Proposal, RatingChange, Reason, Seat, Square, State};
use tokio::time::Instant;

use super::wording::{moves, offer, time, wait_in_words};
use super::{Label, players};
use crate::session::{Attendance, Room, Wait};

/// A state, its game, and who is reading.
#[derive(Clone, Copy)]
pub(crate) struct Narrator<'a> {
    pub(crate) state: &'a State,
    pub(crate) game: &'a Description,
    /// The seats that the reader plays.
    pub(crate) own: &'a [Seat],
    /// Whether a reader with one seat and no name is called "you", rather than by that seat.
    pub(crate) is_personal: bool,
    /// Whether the server has players who sign in, so that anybody else is a guest.
    pub(crate) has_players: bool,
}

impl<'a> Narrator<'a> {
    /// Tells of a room to whoever is in it.
    pub(crate) fn of(room: &'a Room) -> Self {
        let Room { state, description: game, seats: own, has_players, .. } = room;
        Self { state, game, own, is_personal: true, has_players: *has_players }
    }

    /// Tells of a game to somebody who has no part in it.
    pub(crate) fn neutral(state: &'a State, game: &'a Description) -> Self {
        Self { state, game, own: &[], is_personal: false, has_players: false }
    }

    /// What a seat's player is called.
    pub(crate) fn label(self, seat: Seat) -> Label {
        Label::of(seat, self.state, self.reader())
    }

    /// What marks a seat's holder as a bot or a guest, if either. A reader is not told that of themselves.
    pub(crate) fn tag(self, seat: Seat) -> Option<&'static str> {
        players::tag(self.state.players[seat].as_ref().filter(|_| !self.own.contains(&seat))?, self.has_players)
    }

    /// The sentence that gives both ratings after a rated game.
    pub(crate) fn ratings(self, changes: [RatingChange; 2]) -> String {
        let [first, second] =
            Seat::BOTH.map(|seat| format!("{} {}", self.label(seat), players::rating_change(changes[seat])));
        format!("Ratings: {first}, {second}.")
    }

    /// The sentence for an event that came with the state. The game's end is worded by [`Self::ending`] instead.
    pub(crate) fn event(self, event: &Event) -> Option<String> {
        let does = |seat: &Seat, third_person, second_person| self.label(*seat).does(third_person, second_person);
        let tag = |seat: &Seat| self.tag(*seat).map(|tag| format!(" They are a {tag}.")).unwrap_or_default();
        Some(match event {
            Event::Joined { seat } => format!("{} joined.{}", does(seat, "has", "have"), tag(seat)),
            Event::Adopted { seat } => format!("{seat} has signed in, as {}.", self.state.name(*seat)),
            Event::Placed { seat, square } => format!("{} {}.", does(seat, "plays", "play"), self.game.name(*square)?),
            Event::EvenCluster { seat, squares } => {
                let size = squares.len();
                format!(
                    "{} an even cluster of {size}, which is cleared: {}.",
                    does(seat, "made", "made"),
                    self.list(squares)
                )
            }
            Event::Flipped { squares, .. } => format!("That flips {}.", self.list(squares)),
            Event::Offered { seat, what: Proposal::Takeback } => {
                format!("{} for a takeback.", does(seat, "asks", "ask"))
            }
            Event::Offered { seat, what: Proposal::Rematch } => format!("{} a rematch.", does(seat, "offers", "offer")),
            Event::Offered { seat, what: Proposal::End } => {
                format!("{} to end the game and count.", does(seat, "offers", "offer"))
            }
            Event::Declined { seat, what, why } => {
                let why = why.as_ref().map(|why| format!(" {why}")).unwrap_or_default();
                format!("{} the {}.{why}", does(seat, "declines", "decline"), offer(*what))
            }
            Event::Withdrawn { seat, what } => format!("{} the {}.", does(seat, "withdraws", "withdraw"), offer(*what)),
            Event::Named { seat } => {
                let before = Label::unnamed(*seat, self.state, self.reader());
                format!("{} now called {}.{}", before.does("is", "are"), self.state.name(*seat), tag(seat))
            }
            Event::Redeemed { seat } if self.own.first() == Some(seat) => {
                "The other device has your seat now. You can play there, or go on here.".to_owned()
            }
            Event::Passed { seat } if self.label(*seat) == Label::You => "You have no legal move, and pass.".to_owned(),
            Event::Passed { seat } => format!("{} no legal move, and passes.", does(seat, "has", "have")),
            Event::TakenBack { moves: count } => format!("Taken back: {}.", moves(*count)),
            Event::Chat { seat, text } => format!("{}: {text}", does(seat, "says", "say")),
            Event::Paused => "The clocks are paused until both players are here.".to_owned(),
            Event::Resumed if self.state.result.is_none() => {
                match self.state.clock.map_or(0, |clocks| clocks.hold_ms.div_ceil(1000)) {
                    0 => "The clocks go on. The break cost nobody any time.".to_owned(),
                    hold => format!("The clocks go on in {hold} s. The break cost nobody any time."),
                }
            }
            Event::Rematch { .. } => "A rematch begins, with the seats swapped.".to_owned(),
            _ => return None,
        })
    }

    /// A shorter form of [`Self::event`], for the line under a board that already shows the squares.
    pub(crate) fn brief(self, event: &Event) -> Option<String> {
        match event {
            Event::EvenCluster { squares, .. } => {
                Some(format!("An even cluster of {} is cleared: {}.", squares.len(), self.list(squares)))
            }
            Event::Flipped { squares, .. } if squares.len() > 3 => Some(format!("That flips {}.", squares.len())),
            _ => self.event(event),
        }
    }

    /// The sentence for an offer that has gone without an answer.
    pub(crate) fn lapse(self, Offer { seat, what, .. }: Offer) -> String {
        let whose = match self.label(seat) {
            _ if self.reader() == Some(seat) => "Your".to_owned(),
            Label::Opponent => "Your opponent's".to_owned(),
            label => format!("{label}'s"),
        };
        format!("{whose} {} has lapsed.", offer(what))
    }

    /// Why the game ended, and then who won.
    pub(crate) fn ending(self, result: Outcome) -> [String; 2] {
        let loser = self.label(result.winner.map_or(Seat::First, Seat::other));
        let loser_did = |what| format!("{}.", loser.does(what, what));
        let is_tournaments = self.state.tournament.is_some();
        let is_forfeit = is_tournaments && result.reason == Reason::Timeout && self.state.moves < 2;
        let why = match result.reason {
            Reason::BoardFull => "The board is full.".to_owned(),
            Reason::NoMoves => "Neither player can move.".to_owned(),
            Reason::Agreed => "The players agreed to end and count.".to_owned(),
            Reason::TurnLimit => "That was the last turn.".to_owned(),
            Reason::Resigned => loser_did("resigned"),
            Reason::Timeout if is_forfeit => loser_did("made no first move in time"),
            Reason::Timeout => loser_did("ran out of time"),
            Reason::Abandoned => loser_did("left the game"),
            Reason::Aborted if let Some(invited) = self.state.invitation.as_ref().filter(|it| it.declined) => {
                format!("{} declined the challenge.", invited.player)
            }
            Reason::Aborted if is_tournaments => "The organiser has stopped the game.".to_owned(),
            Reason::Aborted => "The game was aborted before both players had moved.".to_owned(),
            _ => "The game is over.".to_owned(),
        };
        let is_counted = result.reason.is_counted();
        let verdict = match result.winner {
            Some(winner) if is_forfeit => format!("{} by forfeit.", self.label(winner).does("wins", "win")),
            Some(winner) => {
                let [own, other] = [winner, winner.other()].map(|seat| self.state.score[seat]);
                let score = if is_counted { format!(" {own} to {other}") } else { String::new() };
                match self.label(winner) {
                    Label::You => format!("Congratulations, you win{score}!"),
                    label => format!("Congratulations to {}, who wins{score}!", label.object()),
                }
            }
            None if is_counted => format!("It is a draw, {} each.", self.state.score[0]),
            None if is_tournaments => "The standings have any result.".to_owned(),
            None => "Nobody wins.".to_owned(),
        };
        [why, verdict]
    }

    /// The running score of a rematch. The players keep their order from game to game.
    pub(crate) fn series(self) -> Option<String> {
        let series = self.state.series?;
        let order = if series.swapped { [Seat::Second, Seat::First] } else { Seat::BOTH };
        let [first, second] = order.map(|seat| {
            let label = self.label(seat).to_string();
            // "Player 1 2" would not be readable.
            let verb = if label.ends_with(|last: char| last.is_ascii_digit()) { " won" } else { "" };
            format!("{label}{verb} {}", series.wins[seat])
        });
        let draws = if series.draws > 0 { format!(", drawn {}", series.draws) } else { String::new() };
        Some(format!("Series: {first}, {second}{draws}."))
    }

    /// A line with both players' times. `age` is how long ago the state arrived.
    pub(crate) fn clocks(self, age: Duration) -> Option<String> {
        let clocks = self.state.clock?;
        let [first, second] = Seat::BOTH.map(|seat| {
            let mark = if clocks.running == Some(seat) { " (running)" } else { "" };
            format!("{} {}{mark}", self.label(seat), time(clocks.left_after(seat, age.as_millis() as u64)))
        });
        let is_paused = clocks.paused && self.state.result.is_none();
        Some(format!("Clocks: {first}, {second}{}", if is_paused { " (paused)" } else { "" }))
    }

    /// The warning that a first move has a deadline, if it has. `age` is how long ago the state arrived.
    pub(crate) fn first_move_limit(self, age: Duration) -> Option<String> {
        let left = Duration::from_millis(self.state.clock?.abort_in_ms?).saturating_sub(age);
        self.first_move_warning(&wait_in_words(left))
    }

    /// What follows unless the awaited first move comes within the time `left`.
    pub(crate) fn first_move_warning(self, left: &str) -> Option<String> {
        let mover = self.label(self.state.to_move?);
        let penalty = match mover {
            _ if self.state.tournament.is_none() => "the game is aborted",
            Label::You => "you forfeit",
            _ => "forfeits",
        };
        Some(format!("{} {left} to move, or {penalty}.", mover.does("has", "have")))
    }

    /// The sentences for a change in who is away, what may be done about that, and how many watch.
    pub(crate) fn attendance(self, before: Attendance, now: Attendance) -> Vec<String> {
        let changed = Seat::BOTH.into_iter().filter(|&seat| before.is_away[seat] != now.is_away[seat]);
        let word = |seat: Seat| if now.is_away[seat] { "away" } else { "back" };
        let mut lines: Vec<_> =
            changed.map(|seat| format!("{} {}.", self.label(seat).does("is", "are"), word(seat))).collect();
        let waits = [
            (before.claim, now.claim, "claim the win", "claim to take the win"),
            (before.start_clocks, now.start_clocks, "start the clocks", "start to start the clocks"),
        ];
        for (before, now, action, command) in waits.into_iter().filter(|_| self.state.result.is_none()) {
            match (before, now) {
                (Wait::None, Wait::Until(end)) => {
                    lines.push(format!(
                        "Unless they return, you may {action} in {}.",
                        wait_in_words(end - Instant::now())
                    ));
                }
                (Wait::None | Wait::Until(_), Wait::Over) => {
                    lines.push(format!("Your opponent has not returned. Type {command}, or wait on."));
                }
                _ => {}
            }
        }
        if before.watchers != now.watchers {
            lines.push(match now.watchers {
                0 => "Nobody is watching now.".to_owned(),
                1 => "1 person is watching.".to_owned(),
                many => format!("{many} people are watching."),
            });
        }
        lines
    }

    /// The question before a resignation. At one keyboard it names the seat to move, which is the one that resigns.
    pub(crate) fn resign_question(self) -> String {
        match self.state.to_move.filter(|_| self.own.len() > 1) {
            Some(seat) => format!("Resign for {}, so that {} wins?", self.label(seat), self.label(seat.other())),
            None => "Resign, and lose the game?".to_owned(),
        }
    }

    /// The reader's seat, if they have exactly one and are spoken to as "you".
    fn reader(self) -> Option<Seat> {
        if let ([seat], true) = (self.own, self.is_personal) { Some(*seat) } else { None }
    }

    /// Squares' names in a list. Names such as `6,7` hold commas, so those are separated by spaces.
    fn list(self, squares: &[Square]) -> String {
        let names: Vec<_> = squares.iter().filter_map(|&square| self.game.name(square)).collect();
        names.join(if self.game.is_lettered() { ", " } else { "  " })
    }
}

#[cfg(test)]
mod tests {
    use oddclusters_protocol::Clocks;

    use super::*;

    #[test]
    fn only_the_running_clock_counts_down_and_only_after_its_hold() {
        let (mut state, mut running) = (State::default(), Clocks::new("1+0".parse().unwrap()));
        (running.running, running.hold_ms, running.left_ms[1]) = (Some(Seat::First), 2_000, 3_725_000);
        state.clock = Some(running);
        for (age, face) in [(1_500, "1:00"), (2_001, "0:59"), (52_650, "0:09.3"), (99_000, "0:00.0")] {
            let line = Narrator::neutral(&state, &Description::default()).clocks(Duration::from_millis(age)).unwrap();
            assert_eq!(line, format!("Clocks: Player 1 {face} (running), Player 2 1:02:05"));
        }
    }
}
