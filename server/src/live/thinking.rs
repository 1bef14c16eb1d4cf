//! The searches that one room has under way: for the computer's move, and for a hint.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use oddclusters_protocol::{Square, Status, Step};

use super::Hub;
use super::audience::MemberId;
use super::computer::Solution;
use super::pool::Urgency;
use crate::room::{Puzzle, Room};

/// A search, and the step that it is about. Dropping it stops it. It ends with `None` if the search panicked.
type Search = (Step, BoxFuture<'static, Option<Solution>>);

/// What a search has come to.
pub(super) enum Finding {
    Move(Step, Solution),
    /// With the sockets that asked for it.
    Hint(Step, Square, Vec<MemberId>),
}

/// At most one search of each kind.
#[derive(Default)]
pub(super) struct Thinking {
    reply: Option<Search>,
    hint: Option<Search>,
    hint_for: Vec<MemberId>,
}

impl Thinking {
    /// How long another process is given to make the computer's move. It promises one within 3 s.
    const DEFERRAL: Duration = Duration::from_secs(4);

    /// Stops whatever the room has moved on from.
    pub(super) fn follow(&mut self, room: &Room) {
        self.reply.take_if(|(step, _)| *step != room.step() || room.computers_turn().is_none());
        self.hint.take_if(|(step, _)| *step != room.step() || room.status() != Status::Playing);
    }

    /// Whether the computer's move is being sought.
    pub(super) fn has_reply(&self) -> bool {
        self.reply.is_some()
    }

    /// Has the computer's move found, if it is its turn. Where another process should be doing so, that goes first.
    pub(super) fn seek_reply(&mut self, hub: &Arc<Hub>, room: &Room, is_second: bool) {
        let Some(puzzle) = room.puzzle() else { return };
        let search = if is_second {
            let hub = Arc::clone(hub);
            tokio::time::sleep(Self::DEFERRAL).then(move |()| search(&hub, puzzle, Urgency::Move)).boxed()
        } else {
            search(hub, puzzle, Urgency::Move)
        };
        self.reply = Some((room.step(), search));
    }

    /// Has a hint found for a socket. However many ask at one step, there is one search.
    pub(super) fn seek_hint(&mut self, hub: &Hub, room: &Room, member: MemberId) {
        if self.hint.as_ref().is_none_or(|(step, _)| *step != room.step()) {
            self.hint = Some((room.step(), search(hub, room.hint(hub.settings().club.hint_level()), Urgency::Hint)));
            self.hint_for.clear();
        }
        if !self.hint_for.contains(&member) {
            self.hint_for.push(member);
        }
    }

    /// Waits for a search to end, which may be for ever. `None` if it panicked. Cancelling it loses nothing.
    pub(super) async fn next(&mut self) -> Option<Finding> {
        tokio::select! {
            biased;
            (step, solution) = end_of(&mut self.reply) => Some(Finding::Move(step, solution?)),
            (step, solution) = end_of(&mut self.hint) => {
                Some(Finding::Hint(step, solution?.square, std::mem::take(&mut self.hint_for)))
            }
        }
    }
}

/// Puts a puzzle in the pool's queue at once.
fn search(hub: &Hub, puzzle: Puzzle, urgency: Urgency) -> BoxFuture<'static, Option<Solution>> {
    hub.computer().ask(puzzle, urgency).map(Result::ok).boxed()
}

/// Takes a search's outcome once it has one. With no search under way, this never completes.
async fn end_of(search: &mut Option<Search>) -> (Step, Option<Solution>) {
    let Some((step, solution)) = search else { return pending().await };
    let ended = (*step, solution.await);
    *search = None;
    ended
}
