//! Everything that can stop the client, each as a sentence that says what to do next.

use std::io;
use std::path::PathBuf;

use oddclusters_protocol::{Code, Refusal, RoomId, Secret};

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message is its variant's documentation")]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(
        "No server answers at {authority} ({cause}). Check the address, start one there with `oddclusters serve`, \
         or leave out --server (and any server in your config file) to play here."
    )]
    Unreachable { authority: String, cause: String },
    #[error(
        "Nobody answers at {authority}, where room {room} is ({cause}). Resume when its host or its server is back."
    )]
    ServerAway { room: RoomId, authority: String, cause: String },
    #[error("The server no longer has room {0}. It was deleted, or the server went back to a backup from before it.")]
    RoomGone(RoomId),
    #[error("The certificate of {authority} {fault}, so nothing was sent there. {advice}")]
    Untrusted { authority: String, fault: String, advice: &'static str },
    #[error("What answers at {server} is not an Odd Clusters server, or is not ready ({cause}). Check the address.")]
    WrongService { server: String, cause: String },
    #[error("The connection to {authority} was lost ({cause}). Try again later.")]
    Lost { authority: String, cause: String },
    #[error("Both seats in room {room} are taken. Follow the game with `oddclusters watch {address}`.")]
    RoomFull { room: RoomId, address: String },
    #[error("You have no seat in room {0} here. Take a free one with `join`, or follow it with `watch`.")]
    NoSeat(RoomId),
    #[error(
        "Your token opens no seat in room {room}. Follow the game with `oddclusters watch {address}`, or drop \
         it from your list with `oddclusters rooms --forget {room}`."
    )]
    TokenRefused { room: RoomId, address: String },
    #[error("Strangers meet on a lasting server. Name one with --server, or start one with `oddclusters serve`.")]
    NoLobby,
    #[error("Players sign in to a lasting server. Name one with --server, or start one with `oddclusters serve`.")]
    NoServer,
    #[error("{0} has no players who sign in, and so no ratings or challenges. Everybody plays there as a guest.")]
    NoPlayers(String),
    #[error("{why} To sign in: oddclusters login --server {server}")]
    SignInRequired { why: String, server: String },
    #[error("Your session on {server} has ended, so you are signed out. Sign in again, or go on as a guest.")]
    SignedOut { server: String, session: Secret },
    #[error("{0} Give the key with --key.")]
    KeyRequired(Refusal),
    #[error("Over ssh there are no files, and no programs to run.")]
    NoFiles,
    #[error("You have no unfinished game. Start one with `oddclusters play`.")]
    NothingToResume,
    #[error(
        "Room {room} was played on {old}, not on {new}. If its server has really moved, use `resume` with --moved, \
         which sends your seat's token there."
    )]
    NewAddress { room: RoomId, old: String, new: String },
    #[error("Your seats cannot be kept in {} ({source}). Make it writable, or choose another --data-dir.", path.display())]
    Storage { path: PathBuf, source: io::Error },
    #[error("The output cannot be written ({0}). No move is lost: `oddclusters rooms` lists your games.")]
    Output(io::Error),
    /// Any other failure, as a whole sentence.
    #[error("{0}")]
    Other(String),
}

impl Error {
    /// Whether trying again later may help. Only a refusal is final, unless it says that the server is busy.
    pub(crate) fn is_transient(&self) -> bool {
        match self {
            Self::Refused(refusal) => matches!(refusal.code, Code::Unavailable | Code::RateLimited),
            Self::SignInRequired { .. } | Self::SignedOut { .. } => false,
            _ => true,
        }
    }
}
