//! Play over ssh, through OpenSSH's own client.

mod guards;
mod identity;
mod limits;
mod playing;

use crate::harness::{Port, Server, Visitor};

/// A server that takes visitors, on a port that it keeps when it is started again.
struct Host {
    server: Server,
    port: Port,
}

impl Host {
    /// Starts one with more options for `serve`.
    fn start(options: &str) -> Self {
        Self::start_by(|ssh| Server::start_with(&format!("{ssh} {options}")))
    }

    /// Has one started by a function, which is given the option for ssh.
    fn start_by(start: impl FnOnce(&str) -> Server) -> Self {
        let port = Port::reserve();
        Self { server: start(&format!("--ssh-listen {}", port.address)), port }
    }

    /// Somebody with a new key.
    fn visitor(&self) -> Visitor {
        Visitor::new(self.port.address)
    }
}
