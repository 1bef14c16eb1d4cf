//! What the commands need of the operating system.

pub(crate) mod folders;
pub(crate) mod output;
pub(crate) mod process;
pub(crate) mod shell;
