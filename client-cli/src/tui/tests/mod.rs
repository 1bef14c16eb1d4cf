//! The client is driven with messages and drawn into a buffer. Time is an argument, so nothing sleeps.

mod account;
mod analysis;
mod animation;
mod attention;
mod challenges;
mod clocks;
mod commands;
mod delivery;
mod driver;
mod fixtures;
mod gallery;
mod labels;
mod later_server;
mod menus;
mod move_list;
mod moving;
mod my_games;
mod picking;
mod player_screens;
mod prompts;
mod screens;
mod starting;
mod terminals;
mod tournament_screens;
mod tournaments;
mod turns;
