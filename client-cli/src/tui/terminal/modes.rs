//! The terminal's modes, which are switched off again however the client ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::{panic, thread};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture};
use crossterm::execute;
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{self, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen};

/// Raw input, the alternate screen, the mouse, bracketed paste and the saved title.
pub(super) struct Modes {
    /// Shared with the panic hook.
    are_on: Arc<AtomicBool>,
    /// The panics of other threads, which are held back until they can be read.
    panics: mpsc::Receiver<String>,
}

impl Modes {
    /// Switches the modes on, until this is dropped or this thread panics.
    pub(super) fn take() -> io::Result<Self> {
        let (held, panics) = mpsc::channel();
        let modes = Self { are_on: Arc::default(), panics };
        let are_on = modes.are_on.clone();
        let owner = thread::current().id();
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if thread::current().id() == owner {
                switch_off(&are_on);
            }
            if are_on.load(Ordering::SeqCst) {
                _ = held.send(format!("A background task {panic}"));
            } else {
                report(panic);
            }
        }));
        modes.switch_on().map(|()| modes)
    }

    /// Whether the modes are on, so that the client may draw.
    pub(super) fn are_on(&self) -> bool {
        self.are_on.load(Ordering::SeqCst)
    }

    /// Switches the modes on, and hides the cursor.
    pub(super) fn switch_on(&self) -> io::Result<()> {
        const SAVE_TITLE: &str = "\x1b[22;0t";
        terminal::enable_raw_mode()?;
        self.are_on.store(true, Ordering::SeqCst);
        execute!(io::stdout(), Print(SAVE_TITLE), EnterAlternateScreen, Hide, EnableMouseCapture)?;
        // An old Windows console has no such mode.
        _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(())
    }

    /// Gives the screen back.
    pub(super) fn switch_off(&self) {
        switch_off(&self.are_on);
    }
}

impl Drop for Modes {
    /// Restores the terminal, and then prints the panics of other threads.
    fn drop(&mut self) {
        self.switch_off();
        for panic in self.panics.try_iter() {
            _ = writeln!(io::stderr(), "{panic}");
        }
    }
}

/// Undoes each mode once, whether or not the others can be undone.
fn switch_off(are_on: &AtomicBool) {
    // The title is emptied first, for a terminal that saved none.
    const RESTORE_TITLE: &str = "\x1b]0;\x1b\\\x1b[23;0t";
    if are_on.swap(false, Ordering::SeqCst) {
        _ = execute!(io::stdout(), DisableBracketedPaste);
        _ = execute!(io::stdout(), DisableMouseCapture);
        _ = execute!(io::stdout(), EndSynchronizedUpdate, ResetColor, LeaveAlternateScreen, Show, Print(RESTORE_TITLE));
        _ = terminal::disable_raw_mode();
    }
}
