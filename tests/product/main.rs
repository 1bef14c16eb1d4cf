//! The built command, driven from outside as a player, a script or a bot would drive it.
//!
//! Every test has its own folder and its own loopback ports, and waits on events, never on the clock.

#![cfg(test)]
#![cfg(unix)]

mod admin;
mod answers;
mod bad_input;
mod benchmarks;
mod bots;
mod chat;
mod clocks;
mod club;
mod cluster;
mod computer;
mod cut_links;
mod devices;
mod faults;
mod full_screen;
mod harness;
mod history;
mod later_server;
mod limits;
mod lobby;
mod manual;
mod master;
mod observing;
mod offers;
mod page;
mod piped;
mod players;
mod positions;
mod preferences;
mod presence;
mod proxies;
mod review;
mod rooms;
mod saved_games;
mod server;
mod ssh;
mod study;
mod terminal;
mod terminal_delivery;
mod terminal_players;
mod terminal_tournaments;
mod tournaments;
mod transcripts;
mod typed_ahead;
