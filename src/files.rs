//! Reads files of saved games, and prints them as JSON.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use oddclusters_engine::{GameFile, Kind, Record};
use oddclusters_protocol::Grid;
use serde::Serialize;

use crate::dispatch::{closed_output, complain};

/// A file in which at least one game can be read.
pub(crate) struct SavedFile {
    name: String,
    game_file: GameFile,
    /// The game of text that names none.
    fallback: Option<Kind>,
}

impl SavedFile {
    const MAX_MIB: u64 = 64;

    /// Reads a file of bounded size. One with no readable game is a single error, however many faults it has.
    pub(crate) fn read(path: &Path, fallback: Option<Kind>) -> anyhow::Result<Self> {
        let (name, limit) = (path.display().to_string(), Self::MAX_MIB << 20);
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| {
            bytes.reserve_exact(file.metadata()?.len().min(limit) as usize + 1);
            file.take(limit + 1).read_to_end(&mut bytes)
        });
        let length = read.map_err(|error| match error.kind() {
            ErrorKind::NotFound => anyhow!("{name} does not exist. Check its name."),
            ErrorKind::IsADirectory => anyhow!("{name} is a folder. Name a file in it."),
            kind => anyhow!("{name} cannot be read ({kind}). Check its name and permissions."),
        })?;
        ensure!(length as u64 <= limit, "{name} is over {} MiB, the limit for saved games. Split it.", Self::MAX_MIB);
        let file = Self { name, game_file: GameFile::new(bytes), fallback };
        file.objection().map_or(Ok(file), |sentence| Err(anyhow!(sentence)))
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

    /// What to say if no game can be read. It looks no further than the first that can.
    fn objection(&self) -> Option<String> {
        let (name, mut games) = (&self.name, self.game_file.games(self.fallback));
        let Some(first) = games.next() else {
            return Some(format!("{name} holds no saved game. Choose another file."));
        };
        let first = first.err()?;
        let others = games.try_fold(0, |count, game| game.is_err().then_some(count + 1))?;
        Some(match others {
            _ if first.is_not_a_game() => {
                format!(
                    "{name} is not a saved game: choose one from `save`, or an Othello transcript, PGN, GGF or .wtb."
                )
            }
            0 => format!("{name}, {first}"),
            _ => format!("{name}, game 1, {first} No other game in the file can be read either."),
        })
    }
}

/// A line of `replay --json`.
#[derive(Serialize)]
struct LastPosition {
    game: String,
    board: Grid,
    score: [u16; 2],
}

/// Prints the last position of each game, or of one. A bad game is reported, and hides no other.
pub(crate) fn print_json(path: &Path, fallback: Option<Kind>, only: Option<NonZeroUsize>) -> anyhow::Result<()> {
    let file = SavedFile::read(path, fallback)?;
    let mut output = BufWriter::new(io::stdout().lock());
    let (mut chosen, mut last_fault) = (0, None);
    for game in file.games().skip(only.map_or(0, |number| number.get() - 1)).take(only.map_or(usize::MAX, |_| 1)) {
        chosen += 1;
        match game.map(|record| record.last_state()) {
            Ok(state) => {
                let line =
                    serde_json::to_string(&LastPosition { game: state.game, board: state.board, score: state.score })?;
                writeln!(output, "{line}").map_err(closed_output)?;
            }
            Err(fault) => last_fault.replace(fault).into_iter().for_each(|earlier| complain(&earlier)),
        }
    }
    output.flush().map_err(closed_output)?;
    match last_fault {
        Some(fault) => bail!(fault),
        None if chosen == 0 => bail!("{} has no such game. Leave out --number to see them all.", file.name),
        None => Ok(()),
    }
}
