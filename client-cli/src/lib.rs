//! Internals of the `oddclusters` binary: the terminal client.
