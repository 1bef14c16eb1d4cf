//! Events and results as sentences.

use std::time::Duration;

use oddclusters_protocol::{Description, Event, First, Level, Outcome, Proposal, Reason, Seat, Square, State};
use tokio::time::Instant;

use crate::backend::SavedGame;
use crate::session::{Attendance, Wait};

/// The sentence for an event, given the state that came with it. The game's end is worded by [`ending`] instead.
pub(crate) fn event(event: &Event, state: &State, game: &Description) -> Option<String> {
    Some(match event {
        Event::Joined { seat } => format!("{} has joined.", state.name(*seat)),
        Event::Placed { seat, square } => format!("{} plays {}.", state.name(*seat), game.name(*square)?),
        Event::EvenCluster { seat, squares } => {
            let name = state.name(*seat);
            let size = squares.len();
            format!("{name} made an even cluster of {size}, which is cleared: {}.", list(squares, game))
        }
        Event::Flipped { squares, .. } => format!("That flips {}.", list(squares, game)),
        Event::Offered { seat, what: Proposal::Takeback } => format!("{} asks for a takeback.", state.name(*seat)),
        Event::Offered { seat, what } => format!("{} offers {}.", state.name(*seat), proposal(*what)?),
        Event::Declined { seat, why, .. } => {
            format!("{} declines. {}", state.name(*seat), why.as_deref().unwrap_or_default()).trim_end().to_owned()
        }
        Event::Passed { seat } => format!("{} has no legal move, and passes.", state.name(*seat)),
        Event::TakenBack { moves: count } => format!("Taken back: {}.", moves(*count)),
        Event::Chat { seat, text } => format!("{} says: {text}", state.name(*seat)),
        Event::Paused => "The clocks are paused until both players are here.".to_owned(),
        Event::Resumed if state.result.is_some() => return None,
        Event::Resumed => match state.clock.map_or(0, |clocks| clocks.hold_ms.div_ceil(1000)) {
            0 => "The clocks go on. The break cost nobody any time.".to_owned(),
            hold => format!("The clocks go on in {hold} s. The break cost nobody any time."),
        },
        Event::Rematch { .. } => "A rematch begins, with the seats swapped.".to_owned(),
        _ => return None,
    })
}

/// A shorter form of [`event`], for the line under a board that already shows the squares.
pub(crate) fn brief(told: &Event, state: &State, game: &Description) -> Option<String> {
    match told {
        Event::EvenCluster { squares, .. } => {
            Some(format!("An even cluster of {} is cleared: {}.", squares.len(), list(squares, game)))
        }
        Event::Flipped { squares, .. } if squares.len() > 3 => Some(format!("That flips {}.", squares.len())),
        _ => event(told, state, game),
    }
}

/// The words for a proposal that follow "offers".
fn proposal(what: Proposal) -> Option<&'static str> {
    match what {
        Proposal::End => Some("to end the game and count"),
        Proposal::Rematch => Some("a rematch"),
        _ => None,
    }
}

/// An offer as a noun that can follow "your" or "the".
pub(crate) fn offer(what: Proposal) -> &'static str {
    match what {
        Proposal::End => "offer to end",
        Proposal::Takeback => "request for a takeback",
        Proposal::Rematch => "offer of a rematch",
        _ => "offer",
    }
}

/// Why the game ended, and then who won.
pub(crate) fn ending(result: Outcome, state: &State) -> [String; 2] {
    let loser = state.name(result.winner.map_or(Seat::First, Seat::other));
    let why = match result.reason {
        Reason::BoardFull => "The board is full.".to_owned(),
        Reason::NoMoves => "Neither player can move.".to_owned(),
        Reason::Agreed => "The players agreed to end and count.".to_owned(),
        Reason::TurnLimit => "That was the last turn.".to_owned(),
        Reason::Resigned => format!("{loser} resigned."),
        Reason::Timeout => format!("{loser} ran out of time."),
        Reason::Abandoned => format!("{loser} left the game."),
        Reason::Aborted => "The game was aborted before both players had moved.".to_owned(),
        _ => "The game is over.".to_owned(),
    };
    let is_counted = result.reason.is_counted();
    let verdict = match result.winner {
        Some(winner) if is_counted => {
            let [own, other] = [winner, winner.other()].map(|seat| state.score[seat]);
            format!("Congratulations to {}, who wins {own} to {other}!", state.name(winner))
        }
        Some(winner) => format!("Congratulations to {}, who wins!", state.name(winner)),
        None if is_counted => format!("It is a draw, {} each.", state.score[0]),
        None => "Nobody wins.".to_owned(),
    };
    [why, verdict]
}

/// The running score of a rematch.
pub(crate) fn series(state: &State) -> Option<String> {
    let series = state.series?;
    let [first, second] = Seat::BOTH.map(|seat| format!("{} {}", state.name(seat), series.wins[seat]));
    let draws = if series.draws > 0 { format!(", drawn {}", series.draws) } else { String::new() };
    Some(format!("Series: {first}, {second}{draws}."))
}

/// A line with both players' times. `age` is how long ago the state arrived.
pub(crate) fn clocks(state: &State, age: Duration) -> Option<String> {
    let clocks = state.clock?;
    let [first, second] = Seat::BOTH.map(|seat| {
        let mark = if clocks.running == Some(seat) { " (running)" } else { "" };
        format!("{} {}{mark}", state.name(seat), time(clocks.left_after(seat, age.as_millis() as u64)))
    });
    Some(format!("Clocks: {first}, {second}{}", if clocks.paused { " (paused)" } else { "" }))
}

/// A time as a clock shows it, rounded down, with tenths in the last ten seconds.
pub(crate) fn time(ms: u64) -> String {
    match ms / 1000 {
        seconds @ ..10 => format!("0:{seconds:02}.{}", ms % 1000 / 100),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// The sentences for a change in who is away, who may claim the win, and how many watch.
pub(crate) fn attendance(before: Attendance, now: Attendance, state: &State) -> Vec<String> {
    let changed = Seat::BOTH.into_iter().filter(|&seat| before.is_away[seat] != now.is_away[seat]);
    let word = |seat: Seat| if now.is_away[seat] { "away" } else { "back" };
    let mut lines: Vec<_> = changed.map(|seat| format!("{} is {}.", state.name(seat), word(seat))).collect();
    if state.result.is_none() {
        let left = |end: Instant| time_in_words(end - Instant::now());
        lines.extend(match (before.claim, now.claim) {
            (Wait::None, Wait::Until(end)) => {
                Some(format!("Unless they return, you may claim the win in {}.", left(end)))
            }
            (Wait::None | Wait::Until(_), Wait::Over) => {
                Some("Your opponent has not returned. Type claim to take the win, or wait on.".to_owned())
            }
            _ => None,
        });
        lines.extend(match (before.start_clocks, now.start_clocks) {
            (Wait::None, Wait::Until(end)) => Some(format!(
                "The clocks wait for them. Unless they return, you may start the clocks in {}.",
                left(end)
            )),
            (Wait::None | Wait::Until(_), Wait::Over) => {
                Some("Your opponent has not returned. Type start to start the clocks, or wait on.".to_owned())
            }
            _ => None,
        });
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

/// A wait in seconds, or in minutes if it is long, rounded up.
fn time_in_words(wait: Duration) -> String {
    match wait.as_millis().div_ceil(1000) {
        seconds @ ..=120 => format!("{seconds} s"),
        seconds => format!("{} minutes", seconds.div_ceil(60)),
    }
}

/// What to say while the server of a game that is being resumed does not answer.
pub(crate) fn awaiting_server(authority: &str) -> String {
    format!("Nobody answers at {authority} yet. Waiting for the game's host or server to come back")
}

/// A saved game in one line.
pub(crate) fn one_line_summary(game: &dyn SavedGame) -> String {
    let state = game.update_at(u32::MAX).state;
    let [first, second] = Seat::BOTH.map(|seat| format!("{} {}", state.name(seat), state.score[seat]));
    format!("{}: {first}, {second}, after {} moves", game.description().title, state.moves)
}

/// The sentence that suggests a square.
pub(crate) fn hint(square: Square, game: &Description) -> String {
    format!("Hint: play {}.", game.name(square).unwrap_or_default())
}

/// A level as a menu shows it.
pub(crate) fn level(level: Level) -> String {
    let mut name = level.to_string();
    name[..1].make_ascii_uppercase();
    name
}

/// The answers to the question of who opens, each with its words.
pub(crate) fn first_choices() -> [(&'static str, First); 3] {
    [("Me", First::Me), ("My opponent", First::Opponent), ("Toss a coin", First::Random)]
}

/// A count with its noun: "1 move" or "2 moves".
pub(crate) fn moves(count: u32) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}

/// Which turn is being played, where there is a limit.
pub(crate) fn turn(state: &State) -> Option<String> {
    state.turns.filter(|_| state.result.is_none()).map(|turns| format!("Turn {} of {turns}", state.moves / 2 + 1))
}

/// Squares' names in a list. Names such as `6,7` hold commas, so those are separated by spaces.
fn list(squares: &[Square], game: &Description) -> String {
    let names: Vec<_> = squares.iter().filter_map(|&square| game.name(square)).collect();
    names.join(if game.is_lettered() { ", " } else { "  " })
}

/// What to say when the connection breaks.
pub(crate) fn lost(cause: &str) -> String {
    format!("The connection is lost ({cause}). Trying again...")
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
            let line = clocks(&state, Duration::from_millis(age)).unwrap();
            assert_eq!(line, format!("Clocks: Player 1 {face} (running), Player 2 1:02:05"));
        }
    }
}
