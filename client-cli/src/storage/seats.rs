//! The seats that this user holds: one private file for each, so that two clients never write over each other.

use std::cmp;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use oddclusters_protocol::{ClientMessage, Create, RoomId, Seat, Token};
use serde::{Deserialize, Serialize};

use super::accounts::{Account, AccountStore};
use super::data_dir::{DataDir, Lock};
use super::pending::Pending;
use super::place::Place;
use super::seen::Seen;
use super::summary::Summary;
use crate::error::Error;

/// A seat's token, with where its room is. Two seats at one keyboard share one. This is a file format: add optional
/// fields, and change nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedSeat {
    /// Where its file is. Only a seat that did not come from a [`SeatStore`] has none.
    #[serde(skip)]
    dir: Option<Arc<dyn DataDir>>,
    #[serde(skip)]
    file: PathBuf,
    /// Whether the seat belongs to a player's account, so that its token opens nothing without the session.
    #[serde(skip)]
    pub(crate) is_players: bool,
    pub(crate) token: Token,
    pub(crate) place: Place,
    /// Unknown until the first welcome of a room that this user creates.
    pub(crate) room: Option<RoomId>,
    /// Empty until the first welcome.
    pub(crate) seats: Vec<Seat>,
    /// A `create` that is not yet answered. Sending it again finds its room.
    pub(crate) request: Option<Box<Create>>,
    /// The `quick`, `seek`, `redeem` or `resume` that takes the seat, where no `create` or `join` does.
    pub(crate) entry: Option<ClientMessage>,
    /// The game as it was last seen.
    pub(crate) summary: Option<Summary>,
    /// How much of the game the player has been shown.
    pub(crate) seen: Option<Seen>,
    #[serde(default)]
    pub(crate) is_muted: bool,
    /// Milliseconds since 1970.
    pub(crate) played_at: u64,
}

impl SavedSeat {
    /// The saved seat for a rematch of this game: the stored one, or else a new one with the seats swapped. Its file
    /// name depends only on this seat and the room, so that two clients make the same file.
    pub(crate) fn for_rematch(&self, room: RoomId) -> Self {
        let file = self.series_file(&format!("-{room}.json"));
        let stored =
            self.dir().and_then(|dir| dir.read(&file)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let seats = self.seats.iter().rev().map(|seat| seat.other()).collect();
        let played_at = self.played_at + 1;
        let new = Self { room: Some(room), seats, entry: None, summary: None, seen: None, played_at, ..self.clone() };
        Self { dir: self.dir.clone(), file, is_players: self.is_players, ..stored.unwrap_or(new) }
    }

    /// Whether this seat's room is at `place`, so that its token may be sent there.
    pub(crate) fn is_at(&self, place: &Place) -> bool {
        match (&self.place, place) {
            (Place::Remote(known), Place::Remote(named)) => known.is_same(named),
            (Place::Hosted(listen), Place::Remote(named)) => {
                let mut own = self.place.servers();
                own.push((*listen).into());
                own.iter().any(|server| server.is_same(named))
            }
            (Place::Remote(_), _) | (_, Place::Remote(_)) => false,
            // Private and hosted rooms share one database.
            _ => true,
        }
    }

    /// Marks the seat as the latest played, and puts it on disk.
    pub(crate) fn mark_played(&mut self) -> Result<(), Error> {
        self.played_at = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64);
        self.store()
    }

    /// Puts the saved seat on disk, whole or not at all.
    pub(crate) fn store(&self) -> Result<(), Error> {
        let json = serde_json::to_vec_pretty(self).expect("a saved seat is valid JSON");
        match self.dir().and_then(|dir| dir.write(&self.file, &json)) {
            // The player has signed out, and their seats are to leave no file.
            Err(error) if self.is_players && error.kind() == ErrorKind::NotFound => Ok(()),
            stored => stored.map_err(|source| self.error(source)),
        }
    }

    /// The actions that were left unanswered in this game, or in an earlier one of its series.
    pub(crate) fn pending(&self) -> Option<Pending> {
        Pending::read(self.dir().ok()?, &self.series_file(".pending"))
    }

    /// Replaces the series' unanswered actions. `None` says that there are none.
    pub(crate) fn store_pending(&self, pending: Option<&Pending>) -> Result<(), Error> {
        let file = self.series_file(".pending");
        let stored = self.dir().and_then(|dir| match pending {
            Some(pending) => pending.write(dir, &file),
            None if dir.read(&file).is_ok() => dir.remove(&file),
            None => Ok(()),
        });
        stored.map_err(|source| self.error(source))
    }

    /// Deletes the token for good, and any actions that are pending in its room.
    pub(crate) fn delete(&self) -> Result<(), Error> {
        if self.pending().is_some_and(|pending| Some(pending.room) == self.room) {
            self.store_pending(None)?;
        }
        _ = self.dir().and_then(|dir| dir.remove(&self.file.with_extension("lock")));
        self.dir().and_then(|dir| dir.remove(&self.file)).map_err(|source| self.error(source))
    }

    /// Locks the seat against other terminals until the lock is dropped. `None` if it cannot be locked, as
    /// when another has it.
    pub(crate) fn lock(&self) -> Option<Lock> {
        self.dir().ok()?.lock(&self.file.with_extension("lock"))
    }

    /// The data directory that holds the seat's file.
    fn dir(&self) -> io::Result<&dyn DataDir> {
        self.dir.as_deref().ok_or_else(|| ErrorKind::Unsupported.into())
    }

    /// The file whose name is that of the seat in the series' first game, with this ending in place of `.json`.
    fn series_file(&self, ending: &str) -> PathBuf {
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        self.file.with_file_name(format!("{}{ending}", stem.split('-').next().unwrap_or_default()))
    }

    /// A storage error that names the folder of this seat's file.
    fn error(&self, source: io::Error) -> Error {
        let folder = self.file.parent().unwrap_or(&self.file);
        Error::Storage { path: self.dir().map(|dir| dir.full_name(folder)).unwrap_or_default(), source }
    }
}

/// The saved seats: a guest's in one folder, and a player's in that of their account.
pub(crate) struct SeatStore {
    dir: Arc<dyn DataDir>,
    accounts: AccountStore,
}

/// Everything in a seat store.
#[derive(Default)]
pub(crate) struct Contents {
    /// The latest played first.
    pub(crate) saved_seats: Vec<SavedSeat>,
    /// Files that cannot be read. They are never changed.
    pub(crate) damaged: Vec<PathBuf>,
}

impl SeatStore {
    /// The name of a folder of seats.
    const FOLDER: &str = "seats";

    /// The store in the data directory of these accounts. Its folder is made only when the first seat is saved.
    pub(crate) fn new(accounts: AccountStore) -> Self {
        Self { dir: Arc::clone(&accounts.dir), accounts }
    }

    /// Generates a token, and writes it to disk before it can be sent. `fill` sets the room or the request that it is
    /// for. Where the user is signed in, the seat is their account's.
    pub(crate) fn create(&self, place: Place, fill: impl FnOnce(&mut SavedSeat)) -> Result<SavedSeat, Error> {
        let is_here = |account: &Account| matches!(&place, Place::Remote(server) if server.is_same(&account.server));
        let account = self.accounts.with_folders().into_iter().find(|(account, _)| is_here(account));
        let folder = account.as_ref().map_or_else(|| Self::FOLDER.into(), |(_, folder)| folder.join(Self::FOLDER));
        self.make_room()?;
        self.dir.make_folder(&folder).map_err(|source| self.error(source))?;
        let mut saved = SavedSeat {
            dir: Some(Arc::clone(&self.dir)),
            file: folder.join(format!("{:016x}.json", rand::random::<u64>())),
            is_players: account.is_some(),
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
        fill(&mut saved);
        saved.mark_played()?;
        Ok(saved)
    }

    /// Where only so many seats are kept, deletes enough for one more. Those that can be spared go first, which are an
    /// account's and those of finished games, and then the earliest played.
    fn make_room(&self) -> Result<(), Error> {
        let Some(most) = self.dir.max_seats() else { return Ok(()) };
        let mut saved_seats = self.contents()?.saved_seats;
        saved_seats.sort_by_key(|saved| saved.is_players || saved.summary.as_ref().is_some_and(|it| !it.may_change()));
        saved_seats.iter().skip(most.saturating_sub(1)).try_for_each(SavedSeat::delete)
    }

    /// Reads every saved seat.
    pub(crate) fn contents(&self) -> Result<Contents, Error> {
        let mut contents = Contents::default();
        self.read_folder(Path::new(Self::FOLDER), &mut contents)?;
        for (_, folder) in self.accounts.with_folders() {
            self.read_folder(&folder.join(Self::FOLDER), &mut contents)?;
        }
        contents.saved_seats.sort_by_key(|saved| cmp::Reverse(saved.played_at));
        Ok(contents)
    }

    /// Adds one folder's seats to `contents`.
    fn read_folder(&self, folder: &Path, contents: &mut Contents) -> Result<(), Error> {
        let is_players = folder != Path::new(Self::FOLDER);
        let entries = match self.dir.list(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            entries => entries.map_err(|source| self.error(source))?,
        };
        for file in entries.into_iter().filter(|file| file.extension() == Some("json".as_ref())) {
            let json = match self.dir.read(&file) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                read => read.ok(),
            };
            match json.and_then(|json| serde_json::from_slice::<SavedSeat>(&json).ok()) {
                Some(saved) => {
                    // A visitor's one server may go by another address on each visit.
                    let place = self.accounts.network.only_server().cloned().map_or(saved.place, Place::Remote);
                    let dir = Some(Arc::clone(&self.dir));
                    contents.saved_seats.push(SavedSeat { dir, file, is_players, place, ..saved });
                }
                None => contents.damaged.push(self.dir.full_name(&file)),
            }
        }
        Ok(())
    }

    /// The saved seats for one room, the latest played first.
    pub(crate) fn for_room(&self, room: RoomId) -> Result<Vec<SavedSeat>, Error> {
        Ok(self.contents()?.saved_seats.into_iter().filter(|saved| saved.room == Some(room)).collect())
    }

    /// The error for a room with no saved seat. It names any damaged file, since the seat may be in that.
    pub(crate) fn missing(&self, room: RoomId) -> Error {
        match self.contents().unwrap_or_default().damaged.first() {
            Some(file) => Error::Other(format!("{} {}", Error::NoSeat(room), Self::damage_message(file))),
            None => Error::NoSeat(room),
        }
    }

    /// The sentence that tells the player of a seat file that cannot be read.
    pub(crate) fn damage_message(file: &Path) -> String {
        format!("The seat in {} cannot be read. Restore that file from a backup, or delete it.", file.display())
    }

    /// A storage error that names the store's folder.
    fn error(&self, source: io::Error) -> Error {
        Error::Storage { path: self.dir.full_name(Path::new(Self::FOLDER)), source }
    }
}
