//! However the client is left, the terminal is as it was, and the way back is in view.

use std::process::Command;

use rustix::process::Signal;

use super::see_board;
use crate::harness::{Home, Screen};

/// An interactive shell with job control, in which a game has been started.
fn game_in_a_shell(home: &Home) -> Screen {
    let (game, mut shell) = (home.command(""), Command::new("/bin/sh"));
    shell.arg("-i").current_dir(home.path("")).env("PS1", "shell> ").env("GAME", game.get_program());
    shell.envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let mut screen = Screen::start(&shell);
    see_board(screen.see("shell>").press("\"$GAME\" play --vs local\r"));
    screen
}

#[test]
fn every_way_out_restores_the_terminal_and_prints_the_command_that_resumes() {
    let ways: [fn(&mut Screen) -> &mut Screen; 5] = [
        |screen| screen.press("q"),
        |screen| screen.press("\x03"),
        |screen| screen.signal(Signal::INT),
        |screen| screen.signal(Signal::TERM),
        |screen| screen.signal(Signal::HUP),
    ];
    for leave in ways {
        let home = Home::new();
        let mut screen = home.screen("play --vs local");
        see_board(&mut screen).press("c2\r").see("plays c2");
        assert!(!screen.is_restored() && !screen.has_line_input());
        let room = leave(&mut screen).success().after(" resume ");
        assert_eq!(screen.window().title, "");
        home.run(&format!("resume {room}"), &[]).success().shows(&["Player 1 = 1 Player 2 = 0"]);
    }
}

#[test]
fn a_stopped_game_gives_the_shell_its_terminal_and_is_redrawn_when_it_continues() {
    let stops: [fn(&mut Screen) -> &mut Screen; 2] = [|it| it.press("\x1a"), |it| it.signal(Signal::TSTP)];
    for stop in stops {
        let home = Home::new();
        let mut screen = game_in_a_shell(&home);
        assert!(stop(&mut screen).see("Stopped").is_restored());
        see_board(screen.press("fg\r")).press("c2\r").see("plays c2");
        assert!(!screen.is_restored() && !screen.window().title.is_empty());
        screen.press("q").see(" resume ").press("exit\r").success();
    }
}

#[test]
fn a_stopped_game_can_be_ended_from_the_shell() {
    let home = Home::new();
    let mut screen = game_in_a_shell(&home);
    assert!(screen.press("\x1a").see("Stopped").press("kill %1; bg\r").see(" resume ").is_restored());
}

#[test]
fn control_z_does_nothing_where_no_shell_could_continue_the_game() {
    let home = Home::new();
    see_board(&mut home.screen("play --vs local")).press("\x1ac2\r").see("plays c2");
}
