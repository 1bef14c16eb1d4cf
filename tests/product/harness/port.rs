//! Keeps a loopback port from the other tests while nothing listens on it.

use std::net::{Ipv4Addr, SocketAddr};

use tokio::net::TcpSocket;

/// A port that refuses connections until a server binds it by number.
pub(crate) struct Port {
    pub(crate) address: SocketAddr,
    /// Bound but not listening. Only Linux lets a server bind beside it, so elsewhere the port is merely free.
    _holder: Option<TcpSocket>,
}

impl Port {
    /// Any free port.
    pub(crate) fn reserve() -> Self {
        Self::hold((Ipv4Addr::LOCALHOST, 0).into())
    }

    /// A port that a server has just left.
    pub(crate) fn hold(address: SocketAddr) -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_reuseaddr(true).unwrap();
        socket.bind(address).unwrap();
        Self { address: socket.local_addr().unwrap(), _holder: cfg!(target_os = "linux").then_some(socket) }
    }
}
