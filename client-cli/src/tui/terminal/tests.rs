//! Panics at a real pseudo-terminal. Each test runs itself again there, as the program that panics.

use std::io::Read;
use std::{env, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::Terminal;
use crate::streams::Streams;

/// What is written before and after the alternate screen is left, if a panic happens with the terminal open.
/// `None` in the child.
fn around_leaving(panic: impl FnOnce(&mut Terminal)) -> Option<(String, String)> {
    const MARK: &str = "IS_PANICKING_CHILD";
    if env::var_os(MARK).is_some() {
        panic(&mut Terminal::open(&Streams::Standard).unwrap());
        return None;
    }
    let mut child = CommandBuilder::new(env::current_exe().unwrap());
    child.args(["--exact", thread::current().name().unwrap(), "--no-capture"]);
    child.env(MARK, "1");
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let (modes, mut output) = (pty.master.get_termios(), String::new());
    let mut child = pty.slave.spawn_command(child).unwrap();
    drop(pty.slave);
    pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
    child.wait().unwrap();
    assert_eq!(pty.master.get_termios(), modes);
    let (before, after) = output.split_once("\x1b[?1049l").expect(&output);
    Some((before.to_owned(), after.to_owned()))
}

#[tokio::test]
async fn a_panic_restores_the_terminal_before_its_message() {
    if let Some((before, after)) = around_leaving(|terminal| _ = terminal.draw(|_| panic!("a faulty view"))) {
        assert!(before.contains("\x1b[?1000l") && !before.contains("a faulty view"), "{before:?}");
        assert!(after.contains("\x1b[?25h") && after.contains("a faulty view\r\n"), "{after:?}");
    }
}

#[tokio::test]
async fn another_threads_panic_leaves_the_screen_alone_and_is_told_afterwards() {
    let shown = around_leaving(|terminal| {
        thread::spawn(|| panic!("a faulty task")).join().unwrap_err();
        terminal.set_title("still\x1b here");
    });
    if let Some((before, after)) = shown {
        assert!(before.contains("still") && !before.contains("\x1b here"), "{before:?}");
        assert!(!before.contains("a faulty task") && after.contains("a faulty task\r\n"), "{before:?} {after:?}");
    }
}
