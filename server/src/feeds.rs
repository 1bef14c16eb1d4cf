//! The lists to which sockets subscribe. Each is read and encoded once for all of its subscribers on this node.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use oddclusters_protocol::{Refusal, ServerMessage, TournamentBoards, TournamentId};
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tungstenite::Utf8Bytes;

use crate::changes::{Changes, Subject};
use crate::lobby::Listings;
use crate::players::{Audience, GameFilter, Players};
use crate::room::PlayerId;
use crate::tournament::View;
use crate::tournaments::Director;

/// A list that sockets can subscribe to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Feed {
    Lobby,
    /// A player's unfinished games, sent again when they come or go.
    Games(PlayerId),
    /// The same, sent again after every move.
    Boards(PlayerId),
    /// A tournament's latest round and its leaders.
    Tournament(TournamentId),
    /// The games of its latest round, sent again after their moves.
    TournamentBoards(TournamentId),
}

/// One message of a feed.
#[derive(Clone)]
pub(crate) struct Published {
    /// What every subscriber gets.
    pub(crate) frame: Utf8Bytes,
    /// The whole of a tournament that the frame has only a part of, in which a subscriber can find their own line.
    pub(crate) tournament: Option<Arc<View>>,
}

/// The latest message of a feed, or `None` until it has been read.
pub(crate) type Latest = watch::Receiver<Option<Published>>;

/// The feeds that have subscribers. Each has a task, which ends with its last subscriber.
pub(crate) struct Feeds {
    changes: Arc<Changes>,
    listings: Listings,
    players: Arc<Players>,
    tournaments: Arc<Director>,
    running: Mutex<HashMap<Feed, watch::Sender<Option<Published>>>>,
}

impl Feed {
    /// What makes it change.
    fn subject(self) -> Subject {
        match self {
            Self::Lobby => Subject::Lobby,
            Self::Games(player) => Subject::Games(player),
            Self::Boards(player) => Subject::Boards(player),
            Self::Tournament(id) => Subject::Tournament(id),
            Self::TournamentBoards(id) => Subject::TournamentBoards(id),
        }
    }

    /// The least time between two reads, in which changes gather. A tournament's messages are large, and go to many.
    fn pause(self) -> Duration {
        Duration::from_millis(if matches!(self, Self::Tournament(_) | Self::TournamentBoards(_)) { 500 } else { 200 })
    }
}

impl Feeds {
    /// A feed is read again after this long in any case, since news from another node may have been lost.
    const REFRESH: Duration = Duration::from_secs(30);

    /// Starts with no feed.
    pub(crate) fn new(
        changes: Arc<Changes>,
        listings: Listings,
        players: Arc<Players>,
        tournaments: Arc<Director>,
    ) -> Arc<Self> {
        Arc::new(Self { changes, listings, players, tournaments, running: Mutex::default() })
    }

    /// Subscribes to a feed. Its latest message counts as unseen, and a fresh one follows if that is out of date.
    pub(crate) fn subscribe(self: &Arc<Self>, feed: Feed) -> Latest {
        let mut running = self.running.lock();
        let sender = running.entry(feed).or_insert_with(|| {
            let sender = watch::Sender::default();
            tokio::spawn(Arc::clone(self).run(feed, sender.clone()));
            sender
        });
        let mut latest = sender.subscribe();
        latest.mark_changed();
        self.changes.announce(feed.subject());
        latest
    }

    /// Reads a feed after each change, and passes it on if it differs, until nobody subscribes.
    async fn run(self: Arc<Self>, feed: Feed, sender: watch::Sender<Option<Published>>) {
        const RETRY: Duration = Duration::from_secs(1);
        let mut follower = self.changes.follow(feed.subject());
        while self.retain(feed, &sender) {
            let Ok(published) = self.read(feed).await else {
                sleep(RETRY).await;
                continue;
            };
            if sender.borrow().as_ref().is_none_or(|last| last.frame != published.frame) {
                sender.send_replace(Some(published));
            }
            sleep(feed.pause()).await;
            tokio::select! {
                _ = timeout(Self::REFRESH, follower.changed()) => {}
                () = sender.closed() => {}
            }
        }
    }

    /// Whether a feed has a subscriber. If not, it is forgotten, so that the next one starts it again.
    fn retain(&self, feed: Feed, sender: &watch::Sender<Option<Published>>) -> bool {
        let mut running = self.running.lock();
        let is_wanted = !sender.is_closed();
        if !is_wanted {
            running.remove(&feed);
        }
        is_wanted
    }

    /// A feed as it is in the store.
    async fn read(&self, feed: Feed) -> Result<Published, Refusal> {
        let mut tournament = None;
        let message = match feed {
            Feed::Lobby => ServerMessage::Lobby(self.listings.lobby().await?),
            Feed::Games(player) | Feed::Boards(player) => {
                ServerMessage::Games(self.players.lists.page(player, Audience::Owner, &GameFilter::unfinished()).await?)
            }
            Feed::Tournament(id) => {
                let view = tournament.insert(self.tournaments.view(id).await?);
                ServerMessage::Tournament(self.tournaments.show(view, View::followed).into())
            }
            Feed::TournamentBoards(id) => {
                let rooms = self.tournaments.view(id).await?.rooms_on_show();
                ServerMessage::TournamentBoards(TournamentBoards::new(id, self.players.lists.of_rooms(&rooms).await?))
            }
        };
        Ok(Published { frame: message.encode().into(), tournament })
    }
}
