//! The last choice of a new game. It changes often, so it is kept with the data and not in the config file.

use std::fs;
use std::path::{Path, PathBuf};

use oddclusters_protocol::Create;

use crate::error::Error;
use crate::storage::disk::{self, Access};

/// The choice, if one is kept and can be read.
pub(super) fn read(data_dir: &Path) -> Option<Create> {
    serde_json::from_slice(&fs::read(file_in(data_dir)).ok()?).ok().map(reusable_options)
}

/// Stores the options of the last new game, or that there are none.
pub(super) fn write(data_dir: &Path, choice: Option<&Create>) -> Result<(), Error> {
    let json = serde_json::to_vec_pretty(&choice.cloned().map(reusable_options)).expect("a choice is valid JSON");
    let written =
        disk::make_private_folder(data_dir).and_then(|()| disk::replace(&file_in(data_dir), &json, Access::Private));
    written.map_err(|source| Error::Storage { path: data_dir.to_owned(), source })
}

/// The options without those that belong to one room alone: the name, seed, token, record and challenge.
fn reusable_options(mut choice: Create) -> Create {
    choice.name = None;
    choice.seed = None;
    choice.token = None;
    choice.record = None;
    choice.invite = None;
    choice
}

/// The path of the file in a data directory.
fn file_in(data_dir: &Path) -> PathBuf {
    data_dir.join("last-game.json")
}
