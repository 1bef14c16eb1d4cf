//! Reads files of saved games, and prints them as JSON.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use oddclusters_engine::{Kind, Record};
use oddclusters_protocol::Grid;
use serde::Serialize;

use crate::dispatch::{closed_output, complain};

/// A file's name and text.
pub(crate) struct SavedFile {
    name: String,
    text: String,
}

impl SavedFile {
    const MAX_MIB: u64 = 64;

    /// Reads a file of bounded size.
    pub(crate) fn read(path: &Path) -> anyhow::Result<Self> {
        let (name, limit) = (path.display().to_string(), Self::MAX_MIB << 20);
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
        let length = read.map_err(|error| anyhow!("{name} cannot be read ({}). Check its name.", error.kind()))?;
        ensure!(length as u64 <= limit, "{name} is over {} MiB, the limit for saved games. Split it.", Self::MAX_MIB);
        Ok(Self { name, text: Record::decode(&bytes).into_owned() })
    }

    /// At least one game, or sentence on why one cannot be read. A fault is numbered if there are several games.
    pub(crate) fn games(&self, fallback: Option<Kind>) -> impl Iterator<Item = Result<Record, String>> {
        let mut games = (1..).zip(Record::read(&self.text, fallback)).peekable();
        let empty =
            games.peek().is_none().then(|| Err(format!("{} holds no saved game. Choose another file.", self.name)));
        empty.into_iter().chain(std::iter::from_fn(move || {
            let (number, game) = games.next()?;
            let which = if number > 1 || games.peek().is_some() { format!(" game {number},") } else { String::new() };
            Some(game.map_err(|error| format!("{},{which} {error}", self.name)))
        }))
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
    let file = SavedFile::read(path)?;
    let mut output = BufWriter::new(io::stdout().lock());
    let (mut chosen, mut last_fault) = (0, None);
    for game in
        file.games(fallback).skip(only.map_or(0, |number| number.get() - 1)).take(only.map_or(usize::MAX, |_| 1))
    {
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
