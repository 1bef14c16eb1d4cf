//! Writes saved games to a file, and refuses to overwrite anything but one game.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::Path;

use super::Source;
use super::disk::{self, Access};
use crate::backend::Backend;
use crate::error::Error;

/// How a game is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Our own saved game, with its tags.
    Record,
    /// The moves alone, as other Othello programs take them.
    Transcript,
}

/// Writes a game, unless the path holds something other than one game in the same format.
pub(super) fn write_game(backend: &dyn Backend, path: &Path, text: &str, format: Format) -> Result<(), Error> {
    let refuse = |why: &str| Error::Other(format!("Not saved: {} {why}. Choose another name.", path.display()));
    let target = match fs::metadata(path) {
        Ok(found) if !found.is_file() => return Err(refuse("is not a file")),
        Ok(found) if found.permissions().readonly() => return Err(refuse("is read-only")),
        Ok(found) if found.len() > 0 && !holds_one_game(backend, path, format) => {
            return Err(refuse(match format {
                Format::Record => "exists, and is not a single saved game",
                Format::Transcript => "exists, and is not a single transcript",
            }));
        }
        // Through a link, the file is replaced and the link stays.
        Ok(_) => fs::canonicalize(path),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(path.to_owned()),
        Err(error) => Err(error),
    };
    let written = target.and_then(|target| disk::replace(&target, text.as_bytes(), Access::Usual));
    written.map_err(|error| match error.kind() {
        ErrorKind::NotFound => refuse("is in a folder that does not exist"),
        kind => refuse(&format!("cannot be written ({kind})")),
    })
}

/// Fails if something is at a path already, unless that is an empty file.
pub(super) fn check_unused(path: &Path) -> Result<(), Error> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() || found.len() > 0 => {
            Err(Error::Other(format!("Not saved: {} exists. Choose another name.", path.display())))
        }
        _ => Ok(()),
    }
}

/// Writes a file of many games, at a path that is unused.
pub(super) fn write_games(path: &Path, text: &str) -> Result<(), Error> {
    check_unused(path)?;
    disk::replace(path, text.as_bytes(), Access::Usual).map_err(|error| {
        Error::Other(format!(
            "Not saved: {} cannot be written ({}). Choose another name.",
            path.display(),
            error.kind()
        ))
    })
}

/// Whether a file holds exactly one game in this format and nothing else, so that it is safe to overwrite.
fn holds_one_game(backend: &dyn Backend, path: &Path, format: Format) -> bool {
    const PREFIX_BYTES: u64 = 1024;
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(PREFIX_BYTES).read_to_end(&mut start));
    let looks_alike = match format {
        Format::Record => start.iter().take(64).find(|byte| byte.is_ascii_graphic()) == Some(&b'['),
        Format::Transcript => {
            let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9']);
            (start.len() as u64) < PREFIX_BYTES && start.trim_ascii().chunks(2).all(is_square)
        }
    };
    looks_alike && matches!(backend.read(&Source { file: path.into(), ..Source::default() }).as_deref(), Ok([Ok(_)]))
}
