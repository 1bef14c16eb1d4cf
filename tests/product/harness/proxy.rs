//! A TCP proxy that can swallow one chosen WebSocket message and cut or silence the link there.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::Value;

use super::PATIENCE;
use super::mock::Acceptor;

/// Which way a message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    ToServer,
    ToClient,
}

/// The message to cut at, and where to report it.
struct Trap {
    direction: Direction,
    kind: String,
    /// Whether the link then stays open and carries nothing, as behind a router that has died.
    is_silent: bool,
    caught: Sender<(Value, TcpStream)>,
}

/// A second address for a server.
pub(crate) struct Proxy {
    acceptor: Acceptor,
    trap: Arc<Mutex<Option<Trap>>>,
    is_barred: Arc<AtomicBool>,
}

/// A cut that has been ordered.
pub(crate) struct Cut(Receiver<(Value, TcpStream)>);

impl Cut {
    /// Waits for the cut, and returns the message that never arrived.
    pub(crate) fn lost_message(&self) -> Value {
        self.0.recv_timeout(PATIENCE).expect("the message is sent").0
    }

    /// Closes the server's end of a silenced link at last, and waits until the server has let go of it.
    pub(crate) fn close_late(self) {
        let (_, mut server) = self.0.recv_timeout(PATIENCE).expect("the message is sent");
        server.set_read_timeout(Some(PATIENCE)).unwrap();
        server.shutdown(Shutdown::Write).unwrap();
        _ = io::copy(&mut server, &mut io::sink());
    }
}

impl Proxy {
    /// Passes everything on until it is told otherwise.
    pub(crate) fn to(server: SocketAddr) -> Self {
        let trap = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&trap);
        let is_barred = Arc::new(AtomicBool::new(false));
        let refuses = Arc::clone(&is_barred);
        let acceptor = Acceptor::start(move |client| {
            if refuses.load(Ordering::SeqCst) {
                return;
            }
            let Ok(server) = TcpStream::connect(server) else { return };
            let is_silent = Arc::new(AtomicBool::new(false));
            for (from, to, direction) in
                [(&client, &server, Direction::ToServer), (&server, &client, Direction::ToClient)]
            {
                let (from, to, trap) = (from.try_clone().unwrap(), to.try_clone().unwrap(), Arc::clone(&shared));
                let is_silent = Arc::clone(&is_silent);
                thread::spawn(move || {
                    _ = relay(&from, &to, direction, &trap, &is_silent);
                    if !is_silent.load(Ordering::SeqCst) {
                        _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
                    }
                });
            }
        });
        Self { acceptor, trap, is_barred }
    }

    /// While it is barred, each new connection is closed at once. Those that are open go on.
    pub(crate) fn set_barred(&self, is_barred: bool) {
        self.is_barred.store(is_barred, Ordering::SeqCst);
    }

    /// What `--server` takes.
    pub(crate) fn url(&self) -> String {
        self.acceptor.url()
    }

    /// Cuts once, in place of the next message of this `type` that goes this way. Later connections pass.
    pub(crate) fn cut_at(&self, direction: Direction, kind: &str) -> Cut {
        self.set_trap(direction, kind, false)
    }

    /// Like [`cut_at`](Self::cut_at), but neither end is told, not even when the other closes.
    pub(crate) fn silence_at(&self, direction: Direction, kind: &str) -> Cut {
        self.set_trap(direction, kind, true)
    }

    /// Replaces any earlier trap.
    fn set_trap(&self, direction: Direction, kind: &str, is_silent: bool) -> Cut {
        let (caught, cut) = mpsc::channel();
        *self.trap.lock().unwrap() = Some(Trap { direction, kind: kind.to_owned(), is_silent, caught });
        Cut(cut)
    }
}

/// Copies one direction of a connection, until it ends or springs the trap.
fn relay(
    from: &TcpStream,
    mut to: &TcpStream,
    direction: Direction,
    trap: &Mutex<Option<Trap>>,
    is_silent: &AtomicBool,
) -> io::Result<()> {
    to.set_nodelay(true)?;
    let server = if direction == Direction::ToServer { to } else { from };
    let (mut from, mut head) = (BufReader::new(from), String::new());
    while !head.ends_with("\r\n\r\n") && from.read_line(&mut head)? > 0 {}
    to.write_all(head.as_bytes())?;
    if !head.to_lowercase().contains("upgrade: websocket") {
        return io::copy(&mut from, &mut to).map(drop);
    }
    loop {
        let (frame, payload) = read_frame(&mut from)?;
        let message: Value = serde_json::from_slice(&payload).unwrap_or_default();
        let is_sprung = |trap: &mut Trap| trap.direction == direction && message["type"] == trap.kind;
        if let Some(trap) = trap.lock().unwrap().take_if(is_sprung) {
            is_silent.store(trap.is_silent, Ordering::SeqCst);
            _ = trap.caught.send((message, server.try_clone()?));
            if !trap.is_silent {
                return Ok(());
            }
        }
        if !is_silent.load(Ordering::SeqCst) {
            to.write_all(&frame)?;
        }
    }
}

/// One frame as it came, and its payload unmasked (RFC 6455, section 5.2).
fn read_frame(from: &mut impl Read) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let mut frame = Vec::new();
    let mut take = |count: usize| {
        let mut bytes = vec![0; count];
        from.read_exact(&mut bytes)?;
        frame.extend(&bytes);
        io::Result::Ok(bytes)
    };
    let big_endian = |bytes: Vec<u8>| bytes.into_iter().fold(0, |number, byte| number << 8 | usize::from(byte));
    let second = take(2)?[1];
    let length = match second & 0x7f {
        126 => big_endian(take(2)?),
        127 => big_endian(take(8)?),
        short => short.into(),
    };
    let mask = if second & 0x80 == 0 { vec![0] } else { take(4)? };
    let payload = take(length)?.iter().zip(mask.iter().cycle()).map(|(byte, mask)| byte ^ mask).collect();
    Ok((frame, payload))
}
