//! A visitor's data directory. Its files are in memory, and one row of the server's store holds them between visits.
//!
//! A key may be in several sessions, on several nodes. So a session stores its changes and not its files: it applies
//! them to the row as that then stands, and writes on condition that nobody else has written meanwhile.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::convert::Infallible;
use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use oddclusters_client_cli::{DataDir, Lock};
use oddclusters_server::{SshVisitor, VisitorData};
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::tree::{Change, Tree};

/// One session's view of a visitor's files.
pub(super) struct StoredDir {
    visitor: Arc<SshVisitor>,
    locks: SeatLocks,
    state: Mutex<State>,
    /// Held while the row is read and written.
    syncing: tokio::sync::Mutex<()>,
    changed: Notify,
}

/// The files, and how they differ from the row.
#[derive(Default)]
struct State {
    tree: Tree,
    /// The changes that are in the tree and not yet in the row, each under its number.
    unstored: BTreeMap<u64, Change>,
    /// The number of the latest change.
    changes: u64,
    /// The files that are stored only at the session's end, so that a move costs the store no second write.
    unsynced: HashMap<PathBuf, Vec<u8>>,
}

/// The names that visitors' sessions on this node have locked, each after its visitor's ID. Clones share them.
#[derive(Clone, Default)]
pub(super) struct SeatLocks(Arc<Mutex<HashSet<PathBuf>>>);

/// One of those names, which is locked until this is dropped.
struct SeatLock(SeatLocks, PathBuf);

impl StoredDir {
    /// A directory that is empty until its first [`DataDir::sync`].
    pub(super) fn new(visitor: Arc<SshVisitor>, locks: SeatLocks) -> Self {
        Self { visitor, locks, state: Mutex::default(), syncing: Default::default(), changed: Notify::new() }
    }

    /// Stores each change soon after it is made, for as long as this is polled. A failure waits for the next.
    pub(super) async fn keep_stored(&self) -> Infallible {
        /// So that a visitor who changes a setting with every key cannot keep the store busy.
        const PAUSE: Duration = Duration::from_secs(1);
        loop {
            self.changed.notified().await;
            _ = self.flush().await;
            tokio::time::sleep(PAUSE).await;
        }
    }

    /// Stores all that is left at a session's end, even the files that were kept in memory. The error is a sentence.
    pub(super) async fn close(&self) -> Result<(), String> {
        let unsynced = std::mem::take(&mut self.state.lock().unsynced);
        for (file, contents) in unsynced {
            // It fails only for a folder that has gone.
            _ = self.write(&file, &contents);
        }
        self.flush().await
    }

    /// Stores the changes that wait, if there are any.
    async fn flush(&self) -> Result<(), String> {
        if self.state.lock().unstored.is_empty() { Ok(()) } else { self.sync().await }
    }

    /// Applies the waiting changes to the row, and takes the result as the files. Returns whether it did, which it does
    /// not if another session wrote in between.
    async fn try_to_sync(&self) -> Result<bool, String> {
        let _turn = self.syncing.lock().await;
        let VisitorData { revision, text } = self.visitor.load().await.map_err(|why| why.message)?;
        let before: Tree = serde_json::from_str(&text).unwrap_or_default();
        let (after, stored_up_to) = {
            let state = self.state.lock();
            (before.clone().with(state.unstored.values()), state.changes)
        };
        if after != before {
            let text = serde_json::to_string(&after).expect("a tree is valid JSON");
            if !self.visitor.store(VisitorData { revision, text }).await.map_err(|why| why.message)? {
                return Ok(false);
            }
        }
        let mut state = self.state.lock();
        state.unstored.retain(|&number, _| number > stored_up_to);
        state.tree = after.with(state.unstored.values());
        Ok(true)
    }

    /// Makes a change in memory, and leaves it to be stored. It replaces any earlier write of the same file.
    fn change(&self, change: Change) -> io::Result<()> {
        let mut state = self.state.lock();
        if !state.tree.apply(&change) {
            return Err(ErrorKind::NotFound.into());
        }
        state.unstored.retain(|_, earlier| !change.replaces(earlier));
        state.changes += 1;
        let number = state.changes;
        state.unstored.insert(number, change);
        self.changed.notify_one();
        Ok(())
    }
}

impl DataDir for StoredDir {
    /// Reads the file from memory.
    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        let state = self.state.lock();
        let contents = state.unsynced.get(file).cloned().or_else(|| state.tree.read(file).map(Vec::from));
        contents.ok_or_else(|| ErrorKind::NotFound.into())
    }

    /// Writes the file in memory. It must be text.
    fn write(&self, file: &Path, contents: &[u8]) -> io::Result<()> {
        self.change(Change::Write(file.to_owned(), str::from_utf8(contents).map_err(io::Error::other)?.to_owned()))
    }

    /// Keeps the file in memory until the session ends.
    fn write_unsynced(&self, file: &Path, contents: &[u8]) -> io::Result<()> {
        self.state.lock().unsynced.insert(file.to_owned(), contents.to_owned());
        Ok(())
    }

    /// Deletes the file, of either kind.
    fn remove(&self, file: &Path) -> io::Result<()> {
        let was_unsynced = self.state.lock().unsynced.remove(file).is_some();
        self.change(Change::Remove(file.to_owned())).or_else(|error| if was_unsynced { Ok(()) } else { Err(error) })
    }

    /// Makes the folders in memory.
    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        self.change(Change::MakeFolder(folder.to_owned()))
    }

    /// Deletes the folder in memory.
    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        self.change(Change::Remove(folder.to_owned()))
    }

    /// Lists what is to be stored in the folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.state.lock().tree.list(folder))
    }

    /// Locks the name against the visitor's other sessions on this node.
    fn lock(&self, file: &Path) -> Option<Lock> {
        let name = Path::new(self.visitor.id()).join(file);
        let was_free = self.locks.0.lock().insert(name.clone());
        was_free.then(|| Box::new(SeatLock(self.locks.clone(), name)) as Lock)
    }

    /// Tries several times, since the visitor's other sessions may be writing too.
    fn sync(&self) -> BoxFuture<'_, Result<(), String>> {
        const ATTEMPTS: usize = 20;
        Box::pin(async move {
            for _ in 0..ATTEMPTS {
                if self.try_to_sync().await? {
                    return Ok(());
                }
            }
            Err("Your seats cannot be stored, because your other sessions keep changing them. Try again.".to_owned())
        })
    }

    /// A key costs nothing to make, so what it may store is small.
    fn max_seats(&self) -> Option<usize> {
        Some(50)
    }

    /// The path as it is, which names nothing on this machine.
    fn full_name(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

impl fmt::Debug for StoredDir {
    /// Writes nothing of the files, which hold tokens.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StoredDir").finish_non_exhaustive()
    }
}

impl Drop for SeatLock {
    /// Frees the name.
    fn drop(&mut self) {
        self.0.0.lock().remove(&self.1);
    }
}
