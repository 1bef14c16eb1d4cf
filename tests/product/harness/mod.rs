//! What the tests drive the command with. Everything stops its processes and removes its files when it is dropped.

mod certificates;
mod front;
mod home;
pub(crate) mod http;
mod mock;
mod pair;
mod pooler;
mod port;
mod postgres;
mod process;
mod proxy;
mod relay;
mod screen;
mod server;
mod socket;
mod terminal;
mod transcript;
mod visitor;
mod workload;

use std::time::Duration;

pub(crate) use self::certificates::Certificates;
pub(crate) use self::front::Front;
pub(crate) use self::home::Home;
pub(crate) use self::mock::Mock;
pub(crate) use self::pair::Pair;
pub(crate) use self::pooler::Pooler;
pub(crate) use self::port::Port;
pub(crate) use self::postgres::Postgres;
pub(crate) use self::process::{Finished, Process};
pub(crate) use self::proxy::{Direction, Proxy};
pub(crate) use self::relay::Relay;
pub(crate) use self::screen::Screen;
pub(crate) use self::server::Server;
pub(crate) use self::socket::Socket;
pub(crate) use self::terminal::Terminal;
pub(crate) use self::transcript::Text;
pub(crate) use self::visitor::Visitor;
pub(crate) use self::workload::{plan, workload};

/// The built command.
pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_oddclusters");

/// How long any one event may take. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
