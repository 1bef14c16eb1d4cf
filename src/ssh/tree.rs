//! A tree of small text files as one value, and the changes that can be made to it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// Each file's text by its path, and each folder's path with none. It is stored as JSON, so change nothing in its form.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tree(BTreeMap<PathBuf, Option<String>>);

/// One change to a tree.
pub(super) enum Change {
    Write(PathBuf, String),
    /// Makes a folder, and any above it.
    MakeFolder(PathBuf),
    /// Deletes a file, or a folder with all that it holds.
    Remove(PathBuf),
}

impl Tree {
    /// A file's text.
    pub(super) fn read(&self, file: &Path) -> Option<&str> {
        self.0.get(file)?.as_deref()
    }

    /// The paths of the files and folders that are directly in a folder.
    pub(super) fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }

    /// Makes a change, and says whether it could. A file cannot be written into a folder that has gone, and what is not
    /// there cannot be deleted.
    pub(super) fn apply(&mut self, change: &Change) -> bool {
        let is_below_top = |folder: &&Path| !folder.as_os_str().is_empty();
        match change {
            Change::Write(file, _) if file.parent().filter(is_below_top).is_some_and(|it| !self.0.contains_key(it)) => {
                return false;
            }
            Change::Write(file, text) => _ = self.0.insert(file.clone(), Some(text.clone())),
            Change::MakeFolder(folder) => {
                self.0.extend(folder.ancestors().filter(is_below_top).map(|folder| (folder.to_owned(), None)));
            }
            Change::Remove(path) if !self.0.contains_key(path) => return false,
            Change::Remove(path) => self.0.retain(|other, _| !other.starts_with(path)),
        }
        true
    }

    /// The tree after those of some changes that can be made.
    pub(super) fn with<'a>(mut self, changes: impl Iterator<Item = &'a Change>) -> Self {
        for change in changes {
            self.apply(change);
        }
        self
    }
}

impl Change {
    /// Whether this change leaves nothing of an earlier one.
    pub(super) fn replaces(&self, earlier: &Self) -> bool {
        matches!((self, earlier), (Self::Write(file, _) | Self::Remove(file), Self::Write(same, _)) if file == same)
    }
}
