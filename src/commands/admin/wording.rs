//! The words that `admin`'s commands share for numbers, times and people.

use jiff::Timestamp;
use oddclusters_protocol::Player;
use oddclusters_server::Totals;

/// A number with its noun in the singular or the plural: `1 room`, `2 rooms`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `3 rooms, 2 players and 1 tournament`, without the players or the tournaments if there are none.
pub(super) fn totals(Totals { rooms, players, tournaments }: Totals) -> String {
    let rooms = counted(rooms, "room");
    match (players, tournaments) {
        (0, _) => rooms,
        (_, 0) => format!("{rooms} and {}", counted(players, "player")),
        _ => format!("{rooms}, {} and {}", counted(players, "player"), counted(tournaments, "tournament")),
    }
}

/// The start of the sentence that reports a deletion, or a dry run of one.
pub(super) fn deleted(is_dry: bool) -> &'static str {
    if is_dry { "Would delete" } else { "Deleted" }
}

/// A time in milliseconds since 1970, as a date and a time of day in UTC.
pub(super) fn time(at: i64) -> String {
    Timestamp::from_millisecond(at).map_or_else(|_| at.to_string(), |at| at.strftime("%Y-%m-%d %H:%M:%S").to_string())
}

/// Whoever holds a seat. A guest's name is quoted, and a player's cannot hold a quote, so no guest passes for a player.
pub(super) fn person(holder: Option<&Player>) -> String {
    match holder {
        None => "nobody".to_owned(),
        Some(Player { level: Some(level), .. }) => format!("Computer ({level})"),
        Some(Player { player: Some(account), bot: true, .. }) => format!("{account} (bot)"),
        Some(Player { player: Some(account), .. }) => account.clone(),
        Some(Player { name, .. }) => format!("guest \"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")),
    }
}
