//! Words and sentences that do not depend on who plays. Those that do are the [`Narrator`](super::Narrator)'s.

use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use oddclusters_protocol::{Description, First, Level, Proposal, Seat, Square, State, TimeControl};
use textwrap::core::display_width;

use crate::backend::SavedGame;
use crate::session::Absence;

/// An offer as a noun that can follow "your" or "the".
pub(crate) fn offer(what: Proposal) -> &'static str {
    match what {
        Proposal::End => "offer to end",
        Proposal::Takeback => "request for a takeback",
        Proposal::Rematch => "offer of a rematch",
        _ => "offer",
    }
}

/// A time as a clock shows it, rounded down, with tenths in the last ten seconds. More than a day is shown
/// in days and hours.
pub(crate) fn time(ms: u64) -> String {
    match ms / 1000 {
        seconds @ ..10 => format!("0:{seconds:02}.{}", ms % 1000 / 100),
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds @ ..=86_400 => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
        seconds => format!("{}d {}h", seconds / 86_400, seconds / 3600 % 24),
    }
}

/// A time as a list shows it, which has no tenths, and from an hour up no seconds.
pub(crate) fn time_in_list(ms: u64) -> String {
    match ms / 1000 {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds @ ..=86_400 => format!("{}h {}m", seconds / 3600, seconds / 60 % 60),
        _ => time(ms),
    }
}

/// What becomes of the clocks if the player leaves now.
pub(crate) fn absence(absence: Absence) -> &'static str {
    match absence {
        Absence::Pauses => "This game has a clock, which pauses until you are back.",
        Absence::StaysPaused => "The clocks are paused, and wait for you for a while.",
        Absence::MayAbort => "This game is aborted if a first move is late.",
        Absence::MayForfeit => "This is a tournament's game, which a late first move forfeits.",
        Absence::NotStarted => "This game has a clock, which starts once both players have moved.",
        Absence::Stopped => "The clocks have stopped with the server, and may go on once it is back.",
        Absence::Unknown => "The connection is down. If the server is up, your clock does not wait.",
        Absence::RunsOn => "Your clock does not wait while you are away, so you can lose on time.",
    }
}

/// What to say on the device that has just taken a seat with a code.
pub(crate) fn handed_over() -> &'static str {
    "Your seat is now on this device. The other one can still play it too."
}

/// A wait in seconds, or in minutes, hours or days if it is long, rounded up.
pub(crate) fn wait_in_words(wait: Duration) -> String {
    match wait.as_millis().div_ceil(1000) {
        seconds @ ..=120 => format!("{seconds} s"),
        seconds @ ..=7200 => format!("{} minutes", seconds.div_ceil(60)),
        seconds @ ..=172_800 => format!("{} hours", seconds.div_ceil(3600)),
        seconds => format!("{} days", seconds.div_ceil(86_400)),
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
    self::count(count as usize, "move")
}

/// A count with a noun whose plural ends in s.
pub(crate) fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A text that is no wider than so many columns. One that was wider ends in dots.
pub(crate) fn cut(text: &str, columns: usize) -> String {
    if display_width(text) <= columns {
        return text.to_owned();
    }
    let starts = text.char_indices().map(|(at, _)| &text[..at]);
    format!("{}...", starts.take_while(|start| display_width(start) + 3 <= columns).last().unwrap_or_default())
}

/// The time control of a slow game.
pub(crate) fn days(days: u32) -> String {
    format!("{} a move", count(days as usize, "day"))
}

/// A game's time control, whether slow or not. `None` if it has none.
pub(crate) fn pace(clock: Option<TimeControl>, days: Option<u32>) -> Option<String> {
    days.map(self::days).or(clock.map(|clock| clock.to_string()))
}

/// A game's terms in a few words each: its title, whether it is rated, its time control and its turn limit. A narrow
/// screen cuts the last ones off.
pub(crate) fn terms(title: &str, pace: Option<String>, turns: Option<u32>, is_rated: bool) -> String {
    let turns = turns.map(|turns| format!("{turns} turns each"));
    let terms = [Some(title.to_owned()), is_rated.then(|| "rated".to_owned()), pace, turns];
    terms.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The date of a time in milliseconds since 1970, in this machine's time zone.
pub(crate) fn date(ms: i64) -> String {
    let date = |time| TimeZone::system().to_datetime(time).date().to_string();
    Timestamp::from_millisecond(ms).map_or_else(|_| "-".to_owned(), date)
}

/// What to say to the player whose challenge waits for an answer.
pub(crate) fn awaiting_answer(player: &str) -> String {
    format!("Waiting for {player} to accept. The challenge stands if you leave.")
}

/// Which turn is being played, where there is a limit.
pub(crate) fn turn(state: &State) -> Option<String> {
    state.turns.filter(|_| state.result.is_none()).map(|turns| format!("Turn {} of {turns}", state.moves / 2 + 1))
}

/// What to say when the connection breaks.
pub(crate) fn lost(cause: &str) -> String {
    format!("The connection is lost ({cause}). Trying again...")
}
