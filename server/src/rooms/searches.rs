//! The searches that one room has under way: for the computer's move, and for a hint.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use oddclusters_protocol::{Level, Square, Status, Step};

use super::sockets::SocketId;
use crate::computer::{Computer, Priority, SearchResult};
use crate::room::{Room, SearchRequest};

/// A search, and the step that it is about. Dropping it stops it. It ends with `None` if the search panicked.
type Search = (Step, BoxFuture<'static, Option<SearchResult>>);

/// The result of a search, with the step that it is for.
pub(super) enum FinishedSearch {
    Move(Step, SearchResult),
    /// With the sockets that asked for it.
    Hint(Step, Square, Vec<SocketId>),
}

/// A room's searches. There is at most one for the computer's move, and one for a hint.
#[derive(Default)]
pub(super) struct Searches {
    computer_move: Option<Search>,
    hint: Option<Search>,
    /// The sockets that wait for the hint.
    hint_for: Vec<SocketId>,
}

impl Searches {
    /// How long another process is given to make the computer's move. It promises one within 3 s.
    const STANDBY_DELAY: Duration = Duration::from_secs(4);

    /// Stops the searches that are about an earlier position, or a game that has ended.
    pub(super) fn cancel_outdated(&mut self, room: &Room) {
        self.computer_move.take_if(|(step, _)| *step != room.step() || room.computers_turn().is_none());
        self.hint.take_if(|(step, _)| *step != room.step() || room.status() != Status::Playing);
    }

    /// Whether a search for the computer's move is under way.
    pub(super) fn is_seeking_move(&self) -> bool {
        self.computer_move.is_some()
    }

    /// Starts the search for the computer's move, if it is to move. A node on standby first gives the node that made
    /// the last step time to do so.
    pub(super) fn seek_move(&mut self, computer: &Arc<Computer>, room: &Room, is_standby: bool) {
        let Some(request) = room.search_request() else { return };
        let search = if is_standby {
            let computer = Arc::clone(computer);
            tokio::time::sleep(Self::STANDBY_DELAY).then(move |()| search(&computer, request, Priority::Move)).boxed()
        } else {
            search(computer, request, Priority::Move)
        };
        self.computer_move = Some((room.step(), search));
    }

    /// Starts the search for a hint for a socket. However many sockets ask at one step, there is one search.
    pub(super) fn seek_hint(&mut self, computer: &Computer, room: &Room, level: Level, socket: SocketId) {
        if self.hint.as_ref().is_none_or(|(step, _)| *step != room.step()) {
            self.hint = Some((room.step(), search(computer, room.hint_request(level), Priority::Hint)));
            self.hint_for.clear();
        }
        if !self.hint_for.contains(&socket) {
            self.hint_for.push(socket);
        }
    }

    /// Waits for a search to end, which may be for ever. `None` if it panicked. Cancelling it loses nothing.
    pub(super) async fn next(&mut self) -> Option<FinishedSearch> {
        tokio::select! {
            biased;
            (step, result) = finish(&mut self.computer_move) => Some(FinishedSearch::Move(step, result?)),
            (step, result) = finish(&mut self.hint) => {
                Some(FinishedSearch::Hint(step, result?.square, std::mem::take(&mut self.hint_for)))
            }
        }
    }
}

/// Queues a search in the pool at once, without waiting to be polled.
fn search(computer: &Computer, request: SearchRequest, priority: Priority) -> BoxFuture<'static, Option<SearchResult>> {
    computer.search(request, priority).map(Result::ok).boxed()
}

/// Takes a search's outcome once it has one. With no search under way, this never completes.
async fn finish(search: &mut Option<Search>) -> (Step, Option<SearchResult>) {
    let Some((step, result)) = search else { return pending().await };
    let ended = (*step, result.await);
    *search = None;
    ended
}
