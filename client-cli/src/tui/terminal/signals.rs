//! Signals and job control, which raw mode leaves to the program.

pub(super) use self::system::{Signals, has_job_control, is_in_foreground, stop_job};

/// What a signal asks for.
pub(super) enum Request {
    Leave,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix stops jobs"))]
    Suspend,
}

#[cfg(unix)]
mod system {
    use std::io;

    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use tokio::signal::unix::{self, SignalKind};

    use super::Request;

    /// The signals that would otherwise end or stop the process with the terminal still raw.
    pub(crate) struct Signals {
        interrupt: unix::Signal,
        terminate: unix::Signal,
        hang_up: unix::Signal,
        stop: unix::Signal,
    }

    impl Signals {
        /// Catches them from now on.
        pub(crate) fn catch() -> io::Result<Self> {
            let catch = |signal: Signal| unix::signal(SignalKind::from_raw(signal.as_raw()));
            Ok(Self {
                interrupt: catch(Signal::INT)?,
                terminate: catch(Signal::TERM)?,
                hang_up: catch(Signal::HUP)?,
                stop: catch(Signal::TSTP)?,
            })
        }

        /// Waits for one. It is safe to cancel.
        pub(crate) async fn next(&mut self) -> Request {
            tokio::select! {
                _ = self.interrupt.recv() => Request::Leave,
                _ = self.terminate.recv() => Request::Leave,
                _ = self.hang_up.recv() => Request::Leave,
                _ = self.stop.recv() => Request::Suspend,
            }
        }
    }

    /// Whether a shell runs this as a job. Straight under `ssh -t` or `xterm -e`, nobody could continue it.
    pub(crate) fn has_job_control() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }

    /// Whether the terminal is this job's to use.
    pub(crate) fn is_in_foreground() -> bool {
        rustix::termios::tcgetpgrp(io::stdout()).is_ok_and(|group| group == getpgrp())
    }

    /// Stops this process with any script that started it, and returns when they are continued.
    pub(crate) fn stop_job() {
        _ = kill_current_process_group(Signal::STOP);
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;

    use super::Request;

    /// The closing of the console.
    pub(crate) struct Signals(tokio::signal::windows::CtrlClose);

    impl Signals {
        /// Catches it from now on.
        pub(crate) fn catch() -> io::Result<Self> {
            tokio::signal::windows::ctrl_close().map(Self)
        }

        /// Waits for it. It is safe to cancel.
        pub(crate) async fn next(&mut self) -> Request {
            self.0.recv().await;
            Request::Leave
        }
    }

    /// There are no jobs here.
    pub(crate) fn has_job_control() -> bool {
        false
    }

    /// The console is always this program's.
    pub(crate) fn is_in_foreground() -> bool {
        true
    }

    /// There is nothing to stop.
    pub(crate) fn stop_job() {}
}
