//! Reports on standard error, and the failure of standard output.

use std::io::{self, Write};

use anyhow::anyhow;
use oddclusters_protocol::printable;

/// Writes a line to standard error, if anybody still reads it.
pub(crate) fn print_error(sentence: &str) {
    _ = writeln!(io::stderr(), "{}", printable(sentence));
}

/// Turns a failed write to standard output into an error for the user.
pub(crate) fn stdout_error(error: io::Error) -> anyhow::Error {
    anyhow!("The output cannot be written ({error}). Send it to a file, or to a program that reads it all.")
}
