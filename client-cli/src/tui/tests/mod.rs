//! The client is driven with messages and drawn into a buffer. Time is an argument, so nothing sleeps.

mod analysis;
mod animation;
mod commands;
mod delivery;
mod driver;
mod fixtures;
mod gallery;
mod later_server;
mod menus;
mod move_list;
mod picking;
mod screens;
mod terminals;
mod turns;
