//! `manual`: the manual pages and the shell completions, made from the definition of the command line.

use std::path::Path;
use std::{fs, io};

use anyhow::anyhow;
use clap::{CommandFactory, ValueEnum};
use clap_complete::{Generator, Shell};

use crate::cli::Args;

/// Fills `man/man1` and `completions` in a folder, which is made if there is none.
pub(super) fn run(folder: &Path) -> anyhow::Result<()> {
    let unwritable = |error: io::Error| {
        anyhow!("The manual cannot be written in {} ({error}). Choose another folder.", folder.display())
    };
    write_pages(&folder.join("man").join("man1")).map_err(unwritable)?;
    write_completions(&folder.join("completions")).map_err(unwritable)
}

/// Writes a page for the program, and one for each command.
fn write_pages(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    clap_mangen::generate_to(Args::command(), folder)
}

/// Writes a script for each shell, under the name by which that shell finds it.
fn write_completions(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for &shell in Shell::value_variants() {
        // Made in memory, since the library panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Args::command(), "oddclusters", &mut script);
        fs::write(folder.join(shell.file_name("oddclusters")), script)?;
    }
    Ok(())
}
