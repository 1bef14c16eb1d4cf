//! Where the user's data and preferences are kept.

use std::path::{Path, PathBuf};

use anyhow::Context;
use etcetera::BaseStrategy;

/// The data directory: the one that was chosen, or else the usual one for this user.
pub(crate) fn data_dir(chosen: Option<&Path>) -> anyhow::Result<PathBuf> {
    if let Some(chosen) = chosen {
        return Ok(chosen.to_owned());
    }
    let folders =
        etcetera::choose_base_strategy().context("You have no home folder. Choose a folder with --data-dir.")?;
    Ok(folders.data_dir().join("oddclusters"))
}

/// The usual config file for this user, or `None` if there is no home folder.
pub(crate) fn usual_config_file() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.config_dir().join("oddclusters").join("config.toml"))
}
