//! Reads a file of saved games from disk, and words its errors.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use oddclusters_engine::{GameFile, Kind, Record};

/// A file in which at least one game can be read.
pub(crate) struct SavedFile {
    name: String,
    game_file: GameFile,
    /// The kind of game to assume where the text names none.
    fallback: Option<Kind>,
}

impl SavedFile {
    const MAX_MIB: u64 = 64;

    /// Reads a file of bounded size, or standard input for `-`. One with no readable game is a single error, however many
    /// faults it has.
    pub(crate) fn read(path: &Path, fallback: Option<Kind>) -> anyhow::Result<Self> {
        let is_piped = path == Path::new("-");
        let name = if is_piped { "The input".to_owned() } else { path.display().to_string() };
        let limit = Self::MAX_MIB << 20;
        let mut bytes = Vec::new();
        let read = if is_piped {
            io::stdin().take(limit + 1).read_to_end(&mut bytes)
        } else {
            File::open(path).and_then(|file| {
                bytes.reserve_exact(file.metadata()?.len().min(limit) as usize + 1);
                file.take(limit + 1).read_to_end(&mut bytes)
            })
        };
        let length = read.map_err(|error| match error.kind() {
            ErrorKind::NotFound => anyhow!("{name} does not exist. Check its name."),
            ErrorKind::IsADirectory => anyhow!("{name} is a folder. Name a file in it."),
            kind => anyhow!("{name} cannot be read ({kind}). Check its name and permissions."),
        })?;
        ensure!(length as u64 <= limit, "{name} is over {} MiB, the limit for saved games. Split it.", Self::MAX_MIB);
        let file = Self { name, game_file: GameFile::new(bytes), fallback };
        if let Some(sentence) = file.why_unreadable() {
            bail!(sentence);
        }
        Ok(file)
    }

    /// Each game, or a sentence on why it cannot be read. A fault is numbered if there are several games.
    pub(crate) fn games(&self) -> impl Iterator<Item = Result<Record, String>> {
        let mut games = (1..).zip(self.game_file.games(self.fallback)).peekable();
        std::iter::from_fn(move || {
            let (number, game) = games.next()?;
            Some(game.map_err(|error| {
                let which =
                    if number > 1 || games.peek().is_some() { format!(" game {number},") } else { String::new() };
                format!("{},{which} {error}", self.name)
            }))
        })
    }

    /// The game with this number, or else the file's only one.
    pub(crate) fn one_game(&self, number: Option<NonZeroUsize>) -> anyhow::Result<Record> {
        let mut games = self.games();
        match games.nth(number.map_or(0, |number| number.get() - 1)) {
            Some(_) if number.is_none() && games.next().is_some() => {
                bail!("{} holds several games. Choose one with --number.", self.name)
            }
            Some(game) => game.map_err(anyhow::Error::msg),
            None => bail!("{} has no such game. It holds {}.", self.name, self.games().count()),
        }
    }

    /// If no game in the file can be read, a sentence that says why. It stops at the first game that can.
    fn why_unreadable(&self) -> Option<String> {
        let name = &self.name;
        let mut games = self.game_file.games(self.fallback);
        let Some(first) = games.next() else {
            return Some(format!("{name} holds no saved game. Choose another file."));
        };
        let Err(first) = first else { return None };
        let mut others = 0;
        for game in games {
            if game.is_ok() {
                return None;
            }
            others += 1;
        }
        Some(match others {
            _ if first.is_not_a_game() => {
                format!(
                    "{name} is not a saved game: choose one from `save`, or an Othello transcript, PGN, GGF, SGF or .wtb."
                )
            }
            0 => format!("{name}, {first}"),
            _ => format!("{name}, game 1, {first} No other game in the file can be read either."),
        })
    }
}
