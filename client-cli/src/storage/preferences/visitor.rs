//! A visitor's preferences, in their data directory. Each is a config file of one line, so that two sessions of one key do
//! not undo each other's changes.

use std::path::{Path, PathBuf};

use super::config_file;
use super::values::Preferences;
use crate::error::Error;
use crate::storage::data_dir::DataDir;

/// The preferences that are kept, or else the defaults.
pub(super) fn read(dir: &dyn DataDir) -> Preferences {
    let lines = kept_keys().map(|key| dir.read(&file(key)).unwrap_or_default()).concat();
    let parsed = config_file::parse(Path::new("config"), &String::from_utf8_lossy(&lines));
    parsed.map(|(preferences, _)| preferences).unwrap_or_default()
}

/// Writes the values that differ.
pub(super) fn write_changes(dir: &dyn DataDir, old: &Preferences, new: &Preferences) -> Result<(), Error> {
    for change in config_file::changes(old, new).into_iter().filter(|(key, _)| kept_keys().contains(key)) {
        let path = file(change.0);
        let line = config_file::edited(&path, "", vec![change])?.to_string();
        dir.write(&path, line.as_bytes()).map_err(|source| Error::Storage { path: dir.full_name(&path), source })?;
    }
    Ok(())
}

/// What is kept. A visitor has only one server, and a server stores no secret, such as a club's key, that opens anything
/// by itself.
fn kept_keys() -> [&'static str; 4] {
    ["name", "theme", "bell", "animations"]
}

/// The name of a preference's file.
fn file(key: &str) -> PathBuf {
    format!("config-{key}.toml").into()
}
