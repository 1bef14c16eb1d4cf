//! How the clocks of timed games are kept fair. This is the whole story, with the place of each part.
//!
//! 1. **A clock is data in the log.** Each timed move stores both players' remaining times, when the next turn began,
//!    and its deadline. Nothing ticks: the time left is worked out from those (`room::clock`). All these are in the
//!    store's time, which goes on steadily when a machine's clock is set back (each store's `clock`).
//! 2. **Something wakes the room at its deadline.** A room in memory sets a timer (`rooms::task`). For the others,
//!    `cluster::DeadlineWatcher` reads an index of deadlines once a second, and loads the rooms that are overdue.
//! 3. **Outages are measured.** While any clock runs, each node stores a heartbeat once a second ([`Uptime`]). The
//!    store adds every gap between heartbeats to one total, the downtime. A turn remembers that total, so any growth
//!    in it is an outage during that turn.
//! 4. **The death of one node among several** leaves no gap. It shows in the room's presence (`presence`), as a
//!    player who was connected through a node that is dead.
//! 5. **Shorter waits inside the server** are taken off too. A request is stamped when it reaches the server, and the
//!    clocks are read as of that stamp. What the mover waited for before it, such as the commit of the opponent's move
//!    or a slow welcome, is added up in a [`TurnDelay`].
//! 6. **Before every decision**, [`Timekeeper::check`] brings those facts up to date, and asks the room what is due:
//!    a refund, a pause or a timeout, in that order. What is due is stored like any move, and only then is the command
//!    decided. So no player runs out of time before the server's own trouble has been refunded.

mod timekeeper;
mod turn_delay;
mod uptime;

pub(crate) use self::timekeeper::{ClockCheck, ClockError, Timekeeper};
pub(crate) use self::turn_delay::TurnDelay;
pub(crate) use self::uptime::Uptime;
