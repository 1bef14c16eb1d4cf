//! The full-screen client.

#[allow(dead_code)]
mod terminal;
