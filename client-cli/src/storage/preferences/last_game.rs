//! The last choice of a new game. It changes often, so it is kept with the data and not in the config file.

use std::path::Path;

use oddclusters_protocol::Create;

use crate::error::Error;
use crate::storage::data_dir::DataDir;

/// The choice, if one is kept and can be read.
pub(super) fn read(dir: &dyn DataDir) -> Option<Create> {
    serde_json::from_slice(&dir.read(file()).ok()?).ok().map(reusable_options)
}

/// Stores the options of the last new game, or that there are none.
pub(super) fn write(dir: &dyn DataDir, choice: Option<&Create>) -> Result<(), Error> {
    let json = serde_json::to_vec_pretty(&choice.cloned().map(reusable_options)).expect("a choice is valid JSON");
    let top = Path::new("");
    let written = dir.make_folder(top).and_then(|()| dir.write(file(), &json));
    written.map_err(|source| Error::Storage { path: dir.full_name(top), source })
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

/// The file's name in the data directory.
fn file() -> &'static Path {
    Path::new("last-game.json")
}
