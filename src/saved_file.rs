//! Reads a file of saved games from disk, and words its errors.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use oddclusters_client_cli::Source;
use oddclusters_engine::{GameFile, Kind, Record};

/// A file in which at least one game can be read.
pub(crate) struct SavedFile {
    name: String,
    game_file: GameFile,
    /// The kind of game to assume where the text names none.
    fallback: Option<Kind>,
    /// The only game that is wanted, from 1.
    number: Option<usize>,
}

impl SavedFile {
    /// Reads a source. It is a single error if no game can be read, however many faults there are, or if the one that is
    /// wanted cannot.
    pub(crate) fn read(source: &Source) -> anyhow::Result<Self> {
        let (name, game_file) = match &source.text {
            Some(text) => ("That game".to_owned(), GameFile::from_text(text.clone())),
            None => read_file(&source.file)?,
        };
        Self::of(name, game_file, source)
    }

    /// Takes the contents of a source, which errors call `name`, and checks them as [`Self::read`] does.
    pub(crate) fn of(name: String, game_file: GameFile, source: &Source) -> anyhow::Result<Self> {
        let fallback = source.game.as_deref().and_then(|game| game.parse().ok());
        let file = Self { name, game_file, fallback, number: source.number };
        if let Some(sentence) = file.why_unreadable() {
            bail!(sentence);
        }
        if file.number.is_some() {
            let missing = || anyhow!("{} has no such game. Choose from 1 to {}.", file.name, file.every_game().count());
            file.games().next().ok_or_else(missing)?.map_err(anyhow::Error::msg)?;
        }
        Ok(file)
    }

    /// Each game that is wanted, or a sentence on why it cannot be read.
    pub(crate) fn games(&self) -> impl Iterator<Item = Result<Record, String>> {
        let (skipped, wanted) = self.number.map_or((0, usize::MAX), |number| (number.saturating_sub(1), 1));
        self.every_game().skip(skipped).take(wanted)
    }

    /// The game that is wanted, or else the file's only one.
    pub(crate) fn one_game(&self) -> anyhow::Result<Record> {
        let mut games = self.games();
        match (games.next(), games.next()) {
            (Some(game), None) => game.map_err(anyhow::Error::msg),
            _ => bail!("{} holds several games. Choose one with --number.", self.name),
        }
    }

    /// Each of the file's games, or a sentence on why it cannot be read. A fault is numbered if there are several games.
    fn every_game(&self) -> impl Iterator<Item = Result<Record, String>> {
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

    /// If no game in the file can be read, a sentence that says why. It stops at the first game that can.
    fn why_unreadable(&self) -> Option<String> {
        let name = &self.name;
        let mut games = self.game_file.games(self.fallback);
        let Some(first) = games.next() else {
            return Some(format!("{name} holds no saved game. Give one that does."));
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

/// Reads a file of bounded size, or standard input for `-`. Returns what to call it in a sentence, and its contents.
fn read_file(path: &Path) -> anyhow::Result<(String, GameFile)> {
    const MAX_MIB: u64 = 64;
    let is_piped = path == Path::new("-");
    let name = if is_piped { "The input".to_owned() } else { path.display().to_string() };
    let limit = MAX_MIB << 20;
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
    ensure!(length as u64 <= limit, "{name} is over {MAX_MIB} MiB, the limit for saved games. Split it.");
    Ok((name, GameFile::new(bytes)))
}
