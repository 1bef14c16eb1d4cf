//! Terminals of every size and ability.

use vt100::Color;

use super::see_board;
use crate::harness::{Home, Screen};

/// Each game after a move, at a terminal with one variable set.
fn games_under(home: &Home, name: &str, value: &str) -> [Screen; 3] {
    [("odd-clusters", "c2", "plays c2"), ("othello-8", "d3", "plays d3"), ("othello-15", "6,7", "plays ")].map(
        |(game, square, news)| {
            let mut screen = Screen::start(home.command(&format!("play --vs local --game {game}")).env(name, value));
            screen.see("Player 2").press(square).press("\r").see(news);
            screen
        },
    )
}

/// The foreground and background of every cell in view.
fn colours(screen: &Screen) -> Vec<Color> {
    let cells = (0..24).flat_map(|row| (0..80).filter_map(move |column| screen.cells().cell(row, column)));
    cells.flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]).collect()
}

#[test]
fn a_game_survives_a_window_of_any_size() {
    let home = Home::new();
    let mut screen = home.screen("play --vs local");
    see_board(&mut screen).resize(8, 30).see("Needs");
    for (rows, columns) in [(1, 1), (200, 500), (1, 80), (24, 1), (24, 80)] {
        screen.resize(rows, columns);
    }
    see_board(&mut screen).press("c2\r").see("plays c2").press("q").success();
}

#[test]
fn a_dumb_terminal_gets_plain_mode() {
    let home = Home::new();
    let mut screen = Screen::start(home.command("play").env("TERM", "dumb"));
    assert!(!screen.see("Square:").output().contains(&0x1b));
}

#[test]
fn a_locale_that_is_not_utf8_gets_only_ascii() {
    let home = Home::new();
    home.write(".config/oddclusters/config.toml", "name = 'Zoë 王'");
    for mut screen in games_under(&home, "LC_ALL", "C") {
        screen.press("r").see("Resign").press("y").see("Congratulations").press("\x1b").see("How to play");
        assert!(screen.output().is_ascii(), "{}", String::from_utf8_lossy(screen.output()));
    }
}

#[test]
fn no_color_gets_no_colour() {
    for screen in games_under(&Home::new(), "NO_COLOR", "1") {
        assert!(colours(&screen).iter().all(|colour| *colour == Color::Default), "{}", screen.text());
    }
}

#[test]
fn a_terminal_gets_no_colour_that_it_lacks() {
    for (term, count) in [("linux", 16), ("xterm", 16), ("xterm-256color", 256)] {
        for screen in games_under(&Home::new(), "TERM", term) {
            let is_known = |colour: &Color| match *colour {
                Color::Default => true,
                Color::Idx(index) => u16::from(index) < count,
                Color::Rgb(..) => false,
            };
            assert!(colours(&screen).iter().all(is_known), "{term}");
        }
    }
}

#[test]
fn the_theme_comes_from_a_flag_the_environment_the_file_or_the_terminal_in_that_order() {
    let painted = |flags: &str, variable: &str, file: &str, background: &str| {
        let home = Home::new();
        home.write(".config/oddclusters/config.toml", format!("theme = '{file}'"));
        let mut screen = Screen::start(home.command(flags).env("ODDCLUSTERS_THEME", variable));
        // The terminal answers late, after the first frame, and a key follows.
        screen.see("How to play").press(&format!("\x1b]11;rgb:{background}\x1b\\\r")).see("Opponent");
        colours(&screen)
    };
    let (black, white) = ("00/00/00", "ff/ff/ff");
    let light = painted("--theme light", "dark", "dark", black);
    assert!(painted("", "light", "dark", black) == light);
    assert!(painted("", "", "light", black) == light);
    assert!(painted("", "", "auto", white) == light);
    assert!(painted("", "", "auto", black) != light);
}
