//! A listener whose connections a test answers itself.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::{PATIENCE, Socket};

/// A server that says whatever the test says.
pub(crate) struct Mock {
    acceptor: Acceptor,
    connections: Receiver<TcpStream>,
}

impl Mock {
    /// Listens on a free loopback port.
    pub(crate) fn start() -> Self {
        let (sender, connections) = mpsc::channel();
        Self { acceptor: Acceptor::start(move |stream| _ = sender.send(stream)), connections }
    }

    /// What `--server` takes.
    pub(crate) fn url(&self) -> String {
        self.acceptor.url()
    }

    /// Waits for a client's WebSocket.
    pub(crate) fn accept(&self) -> Socket {
        Socket::accept(self.connections.recv_timeout(PATIENCE).expect("a client connects"))
    }
}

/// A thread that hands on each connection to a loopback port, until this is dropped.
pub(super) struct Acceptor {
    address: SocketAddr,
    stop: Sender<()>,
}

impl Acceptor {
    /// Listens on a free port.
    pub(super) fn start(take: impl FnMut(TcpStream) + Send + 'static) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let (address, (stop, stopped)) = (listener.local_addr().unwrap(), mpsc::channel());
        thread::spawn(move || listener.incoming().flatten().take_while(|_| stopped.try_recv().is_err()).for_each(take));
        Self { address, stop }
    }

    /// Its address as a server's URL.
    pub(super) fn url(&self) -> String {
        format!("http://{}", self.address)
    }
}

impl Drop for Acceptor {
    /// Wakes the thread with a last connection.
    fn drop(&mut self) {
        _ = self.stop.send(());
        _ = TcpStream::connect(self.address);
    }
}
