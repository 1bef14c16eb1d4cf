//! The `oddclusters` command.

/// Does nothing until the client exists.
fn main() {}
