//! The lists to which one socket has subscribed. A slow socket skips to the latest message of each.

use std::future::poll_fn;
use std::task::Poll;

use futures_util::stream::{self, BoxStream, StreamExt};
use oddclusters_protocol::{Code, Refusal, ServerMessage, Topic};
use tungstenite::Utf8Bytes;

use crate::feeds::{Latest, Published};
use crate::room::PlayerId;

/// A socket's subscriptions. With none, it takes no memory and no time.
#[derive(Default)]
pub(super) struct Subscriptions(Vec<(Topic, BoxStream<'static, Utf8Bytes>)>);

impl Subscriptions {
    /// Whether there are none.
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Refuses a subscription that would be one too many.
    pub(super) fn allow(&self, topic: Topic) -> Result<(), Refusal> {
        const MOST: usize = 16;
        if self.0.iter().filter(|(subscribed, _)| *subscribed != topic).count() >= MOST {
            return Err(Refusal::new(
                Code::NotAllowed,
                format!("A socket may have {MOST} subscriptions. End one first."),
            ));
        }
        Ok(())
    }

    /// Adds a subscription, in place of an earlier one to the same topic. If it is to a tournament, a `player` also gets
    /// their own part of that whenever it changes.
    pub(super) fn add(&mut self, topic: Topic, latest: Latest, player: Option<PlayerId>) {
        let published = stream::unfold(latest, async |mut latest| {
            loop {
                latest.changed().await.ok()?;
                let message = latest.borrow_and_update().clone();
                if let Some(message) = message {
                    return Some((message, latest));
                }
            }
        });
        let mut last_status = None;
        let messages = published.flat_map(move |Published { frame, tournament }| {
            let status = tournament.zip(player).map(|(tournament, player)| Box::new(tournament.status_of(player)));
            let is_changed = std::mem::replace(&mut last_status, status.clone()) != status;
            let own = status.filter(|_| is_changed).map(|status| ServerMessage::Entrant(status).encode().into());
            stream::iter([frame].into_iter().chain(own))
        });
        self.remove(topic);
        self.0.push((topic, messages.fuse().boxed()));
    }

    /// Ends a subscription, if there is one.
    pub(super) fn remove(&mut self, topic: Topic) {
        self.0.retain(|(subscribed, _)| *subscribed != topic);
    }

    /// The next message of any subscription. Cancelling it loses nothing.
    pub(super) async fn next(&mut self) -> Utf8Bytes {
        poll_fn(|context| {
            for (_, messages) in &mut self.0 {
                if let Poll::Ready(Some(message)) = messages.poll_next_unpin(context) {
                    return Poll::Ready(message);
                }
            }
            Poll::Pending
        })
        .await
    }
}
