//! A visitor's preferences, which are a config file in their data directory. It names no server, since they have only
//! one, and holds no club's key, since a server stores no secret that opens anything by itself.

use std::path::Path;

use super::config_file;
use super::values::Preferences;
use crate::error::Error;
use crate::storage::data_dir::DataDir;

/// The preferences that are kept, or else the defaults.
pub(super) fn read(dir: &dyn DataDir) -> Preferences {
    config_file::parse(file(), &text_in(dir)).map(|(preferences, _)| preferences).unwrap_or_default()
}

/// Writes the values that differ.
pub(super) fn write_changes(dir: &dyn DataDir, old: &Preferences, new: &Preferences) -> Result<(), Error> {
    let mut changes = config_file::changes(old, new);
    changes.retain(|(key, _)| !["server", "key"].contains(key));
    if changes.is_empty() {
        return Ok(());
    }
    let text = config_file::edited(file(), &text_in(dir), changes)?.to_string();
    dir.write(file(), text.as_bytes()).map_err(|source| Error::Storage { path: dir.full_name(file()), source })
}

/// The file's text, which is empty if there is no file.
fn text_in(dir: &dyn DataDir) -> String {
    String::from_utf8(dir.read(file()).unwrap_or_default()).unwrap_or_default()
}

/// The file's name in the data directory.
fn file() -> &'static Path {
    Path::new("config.toml")
}
