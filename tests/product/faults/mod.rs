//! Faults under load, on SQLite. In each, no seen move is lost or played twice, and all end on the server's position.

mod clients;
#[cfg(target_os = "linux")]
mod disk;
mod files;
mod processes;
