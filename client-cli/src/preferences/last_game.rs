//! The last choice of a new game. It changes often, so it is kept with the data and not in the config file.

use std::fs;
use std::path::{Path, PathBuf};

use oddclusters_protocol::Create;

use crate::Error;
use crate::disk::{self, Access};

/// The choice, if one is kept and can be read.
pub(super) fn read(data_dir: &Path) -> Option<Create> {
    serde_json::from_slice(&fs::read(file_in(data_dir)).ok()?).ok().map(terms)
}

/// Keeps a choice, or that there is none.
pub(super) fn write(data_dir: &Path, choice: Option<&Create>) -> Result<(), Error> {
    let json = serde_json::to_vec_pretty(&choice.cloned().map(terms)).expect("a choice is valid JSON");
    let written =
        disk::make_private_folder(data_dir).and_then(|()| disk::replace(&file_in(data_dir), &json, Access::Private));
    written.map_err(|source| Error::Book { path: data_dir.to_owned(), source })
}

/// A choice without what belongs to one room alone.
fn terms(mut choice: Create) -> Create {
    (choice.name, choice.seed, choice.token, choice.record) = (None, None, None, None);
    choice
}

/// Where it is kept.
fn file_in(data_dir: &Path) -> PathBuf {
    data_dir.join("last-game.json")
}
