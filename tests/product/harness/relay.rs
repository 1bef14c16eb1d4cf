//! A TCP relay that can fall silent, as a network does when a cable is pulled.

use std::io::{self, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;

use super::mock::Acceptor;

/// A second address for a server.
pub(crate) struct Relay {
    acceptor: Acceptor,
    is_cut: Arc<(Mutex<bool>, Condvar)>,
}

impl Relay {
    /// Passes everything on.
    pub(crate) fn to(server: SocketAddr) -> Self {
        let is_cut = Arc::<(Mutex<bool>, Condvar)>::default();
        let shared = Arc::clone(&is_cut);
        let acceptor = Acceptor::start(move |client| {
            let Ok(server) = TcpStream::connect(server) else { return };
            for (from, to) in [(&client, &server), (&server, &client)] {
                let (from, to, is_cut) = (from.try_clone().unwrap(), to.try_clone().unwrap(), Arc::clone(&shared));
                thread::spawn(move || (copy(&from, &to, &is_cut), to.shutdown(Shutdown::Both)));
            }
        });
        Self { acceptor, is_cut }
    }

    /// Its host and port.
    pub(crate) fn address(&self) -> String {
        self.acceptor.url().replace("http://", "")
    }

    /// While it is cut, nothing passes, not even a close. What was held up arrives late, once it is healed.
    pub(crate) fn set_cut(&self, is_cut: bool) {
        *self.is_cut.0.lock().unwrap() = is_cut;
        self.is_cut.1.notify_all();
    }
}

/// Copies one direction of a connection until it ends.
fn copy(mut from: &TcpStream, mut to: &TcpStream, (is_cut, changed): &(Mutex<bool>, Condvar)) -> io::Result<()> {
    let mut buffer = [0; 16 << 10];
    to.set_nodelay(true)?;
    loop {
        let read = from.read(&mut buffer);
        drop(changed.wait_while(is_cut.lock().unwrap(), |is_cut| *is_cut));
        match read? {
            0 => return Ok(()),
            length => to.write_all(&buffer[..length])?,
        }
    }
}
