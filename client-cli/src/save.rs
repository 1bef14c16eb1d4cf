//! Writes files so that an interruption leaves the old one whole, and a save destroys nothing else.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::{Backend, Error};

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// Its owner alone.
    Private,
    /// Whoever the umask allows.
    Usual,
}

/// Writes a saved game, unless the path holds something other than one saved game.
pub(crate) fn save_game(backend: &dyn Backend, path: &Path, record: &str) -> Result<(), Error> {
    let refuse = |why: &str| Error::Said(format!("Not saved: {} {why}. Choose another name.", path.display()));
    let target = match fs::metadata(path) {
        Ok(found) if !found.is_file() => return Err(refuse("is not a file")),
        Ok(found) if found.permissions().readonly() => return Err(refuse("is read-only")),
        Ok(found) if found.len() > 0 && !holds_one_game(backend, path, record) => {
            return Err(refuse("exists, and is not a single saved game"));
        }
        // Through a link, the file is replaced and the link stays.
        Ok(_) => fs::canonicalize(path),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(path.to_owned()),
        Err(error) => Err(error),
    };
    let written = target.and_then(|target| replace(&target, record.as_bytes(), Access::Usual));
    written.map_err(|error| match error.kind() {
        ErrorKind::NotFound => refuse("is in a folder that does not exist"),
        kind => refuse(&format!("cannot be written ({kind})")),
    })
}

/// Whether a file is one game and nothing else. Notes with a game below them are more than that.
fn holds_one_game(backend: &dyn Backend, path: &Path, record: &str) -> bool {
    let starts_alike = || {
        let start = io::Read::bytes(io::BufReader::new(File::open(path).ok()?)).map_while(Result::ok);
        start.take(64).find(u8::is_ascii_graphic).filter(|&first| Some(first) == record.bytes().next())
    };
    starts_alike().is_some() && matches!(backend.read(path, None).as_deref(), Ok([Ok(_)]))
}

/// Puts new contents in place atomically and durably.
pub(crate) fn replace(path: &Path, contents: &[u8], access: Access) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    if access == Access::Usual {
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    let mut draft = builder.tempfile_in(folder)?;
    if let (Access::Usual, Ok(old)) = (access, fs::metadata(path)) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    // Not every system can sync a folder.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// A path as it is typed at a prompt, where no shell removes quotes or expands `~`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let text = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(text);
    text.strip_prefix("~/").zip(std::env::home_dir()).map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}
