//! Hearing of a challenge and answering it, at any prompt. So is a tournament's game that has begun.

use super::console::Console;
use crate::client::{Client, MyGame, Rejection, RoomRequest};
use crate::error::Error;

/// What a player says to a challenge, or to a tournament's game that has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Accept,
    Reject(Rejection),
    /// Goes to the tournament's game that was announced.
    GoToPairing,
}

impl Answer {
    /// Reads a line such as `challenge accept`. `None` for any other line.
    pub(super) fn parse(line: &str) -> Option<Self> {
        if line.eq_ignore_ascii_case("tournament") {
            return Some(Self::GoToPairing);
        }
        match line.to_lowercase().strip_prefix("challenge ")?.trim() {
            "accept" => Some(Self::Accept),
            "decline" => Some(Self::Reject(Rejection::Decline)),
            "block" => Some(Self::Reject(Rejection::Block)),
            _ => None,
        }
    }
}

/// Has the console announce the player's challenges, unless it does already.
pub(super) fn listen(client: &Client, console: &mut Console) {
    if !console.is_announcing() {
        listen_afresh(client, console);
    }
}

/// Has the console announce the challenges to whoever is signed in now. A script is told of none, since its output must
/// not depend on timing.
pub(super) fn listen_afresh(client: &Client, console: &mut Console) {
    if console.is_interactive() {
        console.announce(client.challenges(), client.settings.preferences.bell);
    }
}

/// Answers the challenge or the pairing that was announced last. Returns the way into its room, if it is accepted.
pub(super) async fn answer_latest(
    client: &Client,
    console: &mut Console,
    given: Answer,
) -> Result<Option<RoomRequest>, Error> {
    let (latest, none) = match given {
        Answer::GoToPairing => (console.latest_pairing(), "No game of a tournament waits for you."),
        _ => (console.latest_challenge(), "No challenge is open."),
    };
    match latest {
        Some(challenge) => answer(client, console, &challenge, given).await,
        None => console.say(none).map(|()| None),
    }
}

/// Answers a challenge. Returns the way into its room, if it is accepted.
pub(super) async fn answer(
    client: &Client,
    console: &mut Console,
    challenge: &MyGame,
    given: Answer,
) -> Result<Option<RoomRequest>, Error> {
    let Answer::Reject(how) = given else { return Ok(Some(challenge.request())) };
    console.explain(&client.reject(challenge, how).await.unwrap_or_else(|error| error.to_string()))?;
    Ok(None)
}
