//! Saves a game to a file, and destroys nothing else.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::disk::{self, Access};
use crate::session::Past;
use crate::{Backend, Error};

/// How a game is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Our own saved game, with its tags.
    Record,
    /// The moves alone, as other Othello programs take them.
    Transcript,
}

/// Saves a room's game, or says why not.
pub(crate) async fn game(backend: &dyn Backend, past: &Past, path: &Path, format: Format) -> Result<(), Error> {
    let refuse = |why: &str| Error::Said(format!("Not saved: {why}"));
    let record = past.record().await.map_err(|error| match error {
        Error::Refused(_) => error,
        _ => refuse("the server, which holds the moves, does not answer. Try again later."),
    })?;
    let text = match (format == Format::Transcript).then(|| backend.parse(&record)?.transcript()) {
        None => record,
        Some(None) => return Err(refuse("this game has no transcript form. Type save FILE instead.")),
        Some(Some(moves)) if moves.trim().is_empty() => return Err(refuse("no move has been made yet.")),
        Some(Some(moves)) => format!("{}\n", moves.trim_end()),
    };
    write_game(backend, path, &text, format)
}

/// Writes a game, unless the path holds something other than one game in the same format.
fn write_game(backend: &dyn Backend, path: &Path, text: &str, format: Format) -> Result<(), Error> {
    let refuse = |why: &str| Error::Said(format!("Not saved: {} {why}. Choose another name.", path.display()));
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

/// Whether a file is one game and nothing else. Notes with a game below them are more than that.
fn holds_one_game(backend: &dyn Backend, path: &Path, format: Format) -> bool {
    const ENOUGH: u64 = 1024;
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(ENOUGH).read_to_end(&mut start));
    let looks_alike = match format {
        Format::Record => start.iter().take(64).find(|byte| byte.is_ascii_graphic()) == Some(&b'['),
        Format::Transcript => {
            let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9']);
            (start.len() as u64) < ENOUGH && start.trim_ascii().chunks(2).all(is_square)
        }
    };
    looks_alike && matches!(backend.read(path, None).as_deref(), Ok([Ok(_)]))
}

/// A path as it is typed at a prompt, where no shell removes quotes or expands `~`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let text = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text);
    text.strip_prefix("~/").zip(std::env::home_dir()).map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}
