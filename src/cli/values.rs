//! Parsers for the values of options.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use oddclusters_protocol::Level;

/// Parses `--heartbeat`: from a hundredth of a second to an hour.
pub(super) fn heartbeat(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("Give a number of seconds from 0.01 to 3600.")
}

/// Parses `--key`, refusing a blank one, which anybody could guess.
pub(super) fn key(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("A key cannot be blank.") } else { Ok(text.to_owned()) }
}

/// Parses the name of a level.
pub(super) fn level() -> impl TypedValueParser<Value = Level> {
    word(&["random", "easy", "medium", "hard", "expert", "master"])
}

/// Parses one of these words as the protocol's enum whose JSON form it is.
pub(super) fn word<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: serde::de::DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value(word.to_lowercase().into()))
}

/// Parses `--timeout`: from a hundredth of a second to a day.
pub(super) fn timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.01..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("Give a number of seconds from 0.01 to 86400.")
}
