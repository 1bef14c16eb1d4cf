//! The right to this machine's files, which a visitor's client is never given, and all that can be done with it.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, is_separator};

use super::saves::{self, Format};
use crate::backend::Backend;
use crate::error::Error;
use crate::text::typed_path;

/// The right to use a file or a program that the player names. Whatever writes or lists one is a method of this.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Files(());

/// What the start of a path can be completed to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Completion {
    /// The text that was completed.
    pub(crate) typed: String,
    /// That text with whatever all of the matching names have in common.
    pub(crate) completed: String,
    /// The matching names in order. A folder's ends with a separator.
    pub(crate) names: Vec<String>,
}

impl Files {
    /// Grants the right. Only the surroundings of this machine's own user do so.
    pub(crate) fn of_this_machine() -> Self {
        Self(())
    }

    /// Writes a game, unless the path holds something other than one game in the same format.
    pub(crate) fn write_game(
        self,
        backend: &dyn Backend,
        path: &Path,
        text: &str,
        format: Format,
    ) -> Result<(), Error> {
        saves::write_game(backend, path, text, format)
    }

    /// Fails if something is at a path already, unless that is an empty file.
    pub(crate) fn check_unused(self, path: &Path) -> Result<(), Error> {
        saves::check_unused(path)
    }

    /// Writes a file of many games, at a path that is unused.
    pub(crate) fn write_games(self, path: &Path, text: &str) -> Result<(), Error> {
        saves::write_games(path, text)
    }

    /// Completes the last name in a typed path, from its folder. Hidden names match only a typed dot.
    pub(crate) fn complete(self, typed: String) -> Completion {
        let (folder, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
        let entries = fs::read_dir(typed_path(if folder.is_empty() { "." } else { folder })).into_iter().flatten();
        let name_of = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let is_match = name.starts_with(start) && (!name.starts_with('.') || !start.is_empty());
            is_match.then(|| if entry.path().is_dir() { format!("{name}{MAIN_SEPARATOR}") } else { name })
        };
        let mut names: Vec<_> = entries.flatten().filter_map(name_of).collect();
        names.sort();
        let shared: String = match (names.first(), names.last()) {
            (Some(first), Some(last)) => {
                first.chars().zip(last.chars()).take_while(|(one, other)| one == other).map(|(one, _)| one).collect()
            }
            _ => start.to_owned(),
        };
        let completed = format!("{folder}{shared}");
        Completion { typed, completed, names }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_completed_as_far_as_the_matching_names_agree() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("old games")).unwrap();
        for name in ["final-é1.pgn", "final-è2.pgn", ".hidden"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let path = |tail: &str| format!("{}{MAIN_SEPARATOR}{tail}", folder.path().display());
        let subfolder = format!("old games{MAIN_SEPARATOR}");
        for (start, end, count) in
            [("f", "final-", 2), ("o", &subfolder, 1), ("", "", 3), (".", ".hidden", 1), ("x", "x", 0)]
        {
            let completion = Files::of_this_machine().complete(path(start));
            assert_eq!((completion.completed, completion.names.len()), (path(end), count));
        }
    }
}
