//! The seats that this user holds: one private file for each, so that two clients never write over each other.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{cmp, fmt};

use oddclusters_protocol::{ClientMessage, Create, RoomId, Seat, Token};
use serde::{Deserialize, Serialize};

use crate::listing::Summary;
use crate::session::Seen;
use crate::{Error, ServerUrl, disk, invitation};

/// Where a room lives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Place {
    /// In the data directory's database, served on loopback at whatever port is free.
    Private,
    /// In that database, served to other machines at this address.
    Hosted(SocketAddr),
    Remote(ServerUrl),
}

impl fmt::Display for Place {
    /// Completes "on …".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Private => f.write_str("this machine"),
            Self::Hosted(address) => write!(f, "this machine, port {}", address.port()),
            Self::Remote(server) => server.fmt(f),
        }
    }
}

/// One seat, or both at one keyboard. This is a file format: add optional fields, and change nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ticket {
    #[serde(skip)]
    file: PathBuf,
    pub(crate) token: Token,
    pub(crate) place: Place,
    /// Unknown until the first welcome of a room that this user creates.
    pub(crate) room: Option<RoomId>,
    /// Empty until the first welcome.
    pub(crate) seats: Vec<Seat>,
    /// A `create` that is not yet answered. Sending it again finds its room.
    pub(crate) request: Option<Box<Create>>,
    /// The `quick` or `redeem` that takes the seat, where no `create` or `join` does.
    pub(crate) entry: Option<ClientMessage>,
    /// The game as it was last seen.
    pub(crate) summary: Option<Summary>,
    /// How much of it the player has been shown.
    pub(crate) seen: Option<Seen>,
    #[serde(default)]
    pub(crate) is_muted: bool,
    /// Milliseconds since 1970.
    played_at: u64,
}

impl Ticket {
    /// The ticket for a rematch, new or as it was stored. Its name is fixed, so that two clients make the same file.
    pub(crate) fn for_rematch(&self, room: RoomId) -> Self {
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let file = self.file.with_file_name(format!("{}-{room}.json", stem.split('-').next().unwrap_or_default()));
        let stored = fs::read(&file).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let seats = self.seats.iter().rev().map(|seat| seat.other()).collect();
        let played_at = self.played_at + 1;
        let new = Self { room: Some(room), seats, entry: None, summary: None, seen: None, played_at, ..self.clone() };
        Self { file, ..stored.unwrap_or(new) }
    }

    /// Whether the token belongs at this place.
    pub(crate) fn is_at(&self, place: &Place) -> bool {
        match (&self.place, place) {
            (Place::Remote(known), Place::Remote(named)) => known.is_same(named),
            (Place::Hosted(listen), Place::Remote(named)) => invitation::is_own(*listen, named),
            (known, named) => !matches!((known, named), (Place::Remote(_), _) | (_, Place::Remote(_))),
        }
    }

    /// Marks the seat as the latest played, and puts it on disk.
    pub(crate) fn touch(&mut self) -> Result<(), Error> {
        self.played_at = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64);
        self.store()
    }

    /// Puts the ticket on disk, whole or not at all.
    pub(crate) fn store(&self) -> Result<(), Error> {
        let json = serde_json::to_vec_pretty(self).expect("a ticket is valid JSON");
        disk::replace(&self.file, &json, disk::Access::Private).map_err(|source| self.error(source))
    }

    /// Deletes the token for good.
    pub(crate) fn forget(&self) -> Result<(), Error> {
        _ = fs::remove_file(self.file.with_extension("lock"));
        fs::remove_file(&self.file).map_err(|source| self.error(source))
    }

    /// Marks the seat as in use for as long as the result is kept. `None` if another client has it.
    pub(crate) fn occupy(&self) -> Option<File> {
        File::create(self.file.with_extension("lock")).ok().filter(|lock| lock.try_lock().is_ok())
    }

    /// Blames the ticket's folder.
    fn error(&self, source: io::Error) -> Error {
        Error::Book { path: self.file.parent().unwrap_or(&self.file).to_owned(), source }
    }
}

/// The folder of tickets.
pub(crate) struct Book {
    folder: PathBuf,
}

/// What a book holds.
#[derive(Default)]
pub(crate) struct Contents {
    /// The latest played first.
    pub(crate) tickets: Vec<Ticket>,
    /// Files that cannot be read. They are never changed.
    pub(crate) damaged: Vec<PathBuf>,
}

impl Book {
    /// Touches nothing until a ticket is issued.
    pub(crate) fn new(data_dir: &Path) -> Self {
        Self { folder: data_dir.join("seats") }
    }

    /// A new token, which is on disk before anybody can send it. `fill` says what it is to open.
    pub(crate) fn issue(&self, place: Place, fill: impl FnOnce(&mut Ticket)) -> Result<Ticket, Error> {
        disk::make_private_folder(&self.folder).map_err(|source| self.error(source))?;
        let mut ticket = Ticket {
            file: self.folder.join(format!("{:016x}.json", rand::random::<u64>())),
            token: Token::generate(),
            place,
            room: None,
            seats: Vec::new(),
            request: None,
            entry: None,
            seen: None,
            is_muted: false,
            summary: None,
            played_at: 0,
        };
        fill(&mut ticket);
        ticket.touch()?;
        Ok(ticket)
    }

    /// Reads every ticket.
    pub(crate) fn contents(&self) -> Result<Contents, Error> {
        let mut contents = Contents::default();
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(contents),
            entries => entries.map_err(|source| self.error(source))?,
        };
        for file in entries.flatten().map(|entry| entry.path()).filter(|file| file.extension() == Some("json".as_ref()))
        {
            match fs::read(&file).map(|json| serde_json::from_slice(&json)) {
                Ok(Ok(ticket)) => contents.tickets.push(Ticket { file, ..ticket }),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                _ => contents.damaged.push(file),
            }
        }
        contents.tickets.sort_by_key(|ticket| cmp::Reverse(ticket.played_at));
        Ok(contents)
    }

    /// The tickets for one room, the latest played first.
    pub(crate) fn tickets_for(&self, room: RoomId) -> Result<Vec<Ticket>, Error> {
        Ok(self.contents()?.tickets.into_iter().filter(|ticket| ticket.room == Some(room)).collect())
    }

    /// Why there is no ticket for a room: it may be in a file that cannot be read.
    pub(crate) fn missing(&self, room: RoomId) -> Error {
        match self.contents().unwrap_or_default().damaged.first() {
            Some(file) => Error::Said(format!("{} {}", Error::NoSeat(room), Self::complaint(file))),
            None => Error::NoSeat(room),
        }
    }

    /// The sentence about a damaged file.
    pub(crate) fn complaint(file: &Path) -> String {
        format!("The seat in {} cannot be read. Restore that file from a backup, or delete it.", file.display())
    }

    /// Blames the folder.
    fn error(&self, source: io::Error) -> Error {
        Error::Book { path: self.folder.clone(), source }
    }
}
