//! Words for players and their accounts: who is a guest or a bot, ratings, and sessions.

use oddclusters_protocol::{LadderEntry, Player, PlayerKind, Profile, Rating, RatingChange, SessionEntry, Tally};

use super::wording;
use crate::net::ServerUrl;

/// What marks a seat's holder as a bot or a guest, if either. Only a server that `has_players` has guests.
pub(crate) fn tag(player: &Player, has_players: bool) -> Option<&'static str> {
    let is_guest = has_players && player.kind == PlayerKind::Human && player.player.is_none();
    if player.bot { Some("bot") } else { is_guest.then_some("guest") }
}

/// A name with its tag, if it has one, in brackets.
pub(crate) fn tagged(name: &str, tag: Option<&str>) -> String {
    tag.map_or_else(|| name.to_owned(), |tag| format!("{name} ({tag})"))
}

/// A name and its tag for a list. A tagged name that is wider than 20 columns is cut, so that it cannot push its tag out
/// of view.
pub(crate) fn in_list(name: &str, tag: Option<&str>) -> String {
    const MAX_COLUMNS: usize = 20;
    if tag.is_none() { name.to_owned() } else { tagged(&wording::cut(name, MAX_COLUMNS), tag) }
}

/// A rating, with a question mark while it is provisional.
pub(crate) fn rating(rating: Rating) -> String {
    format!("{}{}", rating.rating, if rating.provisional { "?" } else { "" })
}

/// What a rating's question mark means.
pub(crate) fn provisional_note() -> &'static str {
    "A rating with ? is provisional: it rests on few games."
}

/// A rating after a game, and its change: `1662 (+162)`.
pub(crate) fn rating_change(RatingChange { before, after, .. }: RatingChange) -> String {
    format!("{after} ({:+})", i64::from(after) - i64::from(before))
}

/// A line of a ladder as a table's cells: rank, name, rating and games.
pub(crate) fn ladder_cells(entry: &LadderEntry) -> Vec<String> {
    let name = tagged(&entry.name, entry.bot.then_some("bot"));
    vec![format!("{:>4}", entry.rank), name, rating(entry.rating), entry.rating.games.to_string()]
}

/// The headings of [`ladder_cells`].
pub(crate) fn ladder_headings() -> Vec<String> {
    ["Rank", "Player", "Rating", "Games"].map(String::from).into()
}

/// A profile's rating at one game, and what that rests on.
pub(crate) fn standing_at(profile: &Profile, game: &str) -> String {
    match profile.ratings.get(game).filter(|rating| rating.games > 0) {
        Some(&it) => format!("{} after {}", rating(it), wording::count(it.games as usize, "rated game")),
        None => "no rated game yet".to_owned(),
    }
}

/// The sentences under a profile's name: since when they play, the reader's record against them, and any block.
pub(crate) fn about(profile: &Profile) -> Vec<String> {
    let record = profile.record.map(|Tally { wins, draws, losses, .. }| match (wins, draws, losses) {
        (0, 0, 0) => "You have not finished a game against them.".to_owned(),
        _ => format!("Against them you have won {wins}, drawn {draws} and lost {losses}."),
    });
    let blocked = profile.blocked.then(|| "You have blocked them.".to_owned());
    [format!("A player since {}.", wording::date(profile.created_at))]
        .into_iter()
        .chain(record)
        .chain(blocked)
        .collect()
}

/// A session as a table's cells: its device, when it began, and when it was last used.
pub(crate) fn session_cells(session: &SessionEntry) -> Vec<String> {
    let device = if session.device.is_empty() { "(unnamed device)" } else { &session.device };
    let used = if session.current { "this one".to_owned() } else { format!("used {}", wording::date(session.used_at)) };
    vec![device.to_owned(), format!("since {}", wording::date(session.created_at)), used]
}

/// The warning to give before a password is typed for this server, if it would travel unencrypted.
pub(crate) fn password_warning(server: &ServerUrl) -> Option<String> {
    server.is_exposed().then(|| {
        format!("{server} is not encrypted, so others on the network can read your password. Use it nowhere else.")
    })
}

/// What deleting an account does.
pub(crate) fn deletion_warning() -> &'static str {
    "This deletes your account for good, and its name stays taken. Your opponents keep their games against you."
}

/// What to say when a new password was not typed the same way twice.
pub(crate) fn passwords_differ() -> &'static str {
    "The two passwords differ. Type them again."
}

/// The offer to adopt so many of this device's guest seats.
pub(crate) fn adoption_question(games: usize, player: &str) -> String {
    let games = wording::count(games, "game");
    format!("This device has played {games} on this server as a guest. Add to the account of {player}?")
}

/// What to say once the password has been changed.
pub(crate) fn password_changed() -> &'static str {
    "The password is changed, and your other devices are signed out."
}
