//! How long a session lasts, on a clock that the test moves.

use oddclusters_protocol::Credentials;

use super::*;
use crate::room::SecretHash;

#[tokio::test]
async fn a_session_ends_when_it_has_gone_unused_and_a_shared_one_much_sooner() {
    const HOUR: i64 = 3_600_000;
    let node = Node::new();
    let players = &node.server.services.players;
    let ada = players.accounts.register(&"Ada".parse().unwrap(), "hash".into(), false).await.unwrap();
    for (shared, idle_ms) in [(true, 2 * HOUR), (false, 90 * 24 * HOUR)] {
        let mut credentials = Credentials::new("Ada", Default::default());
        credentials.shared = shared;
        let hash = SecretHash::of_phrase(players.sessions.start(&ada, &credentials, None).await.unwrap().reveal());
        let after = async |ms| {
            node.time.fetch_add(ms, Ordering::Relaxed);
            players.sessions.find(&hash).await.unwrap()
        };
        players.sessions.touch(&after(idle_ms).await.unwrap()).await;
        assert_eq!(after(idle_ms).await.map(|session| session.is_shared), Some(shared));
        assert!(after(1).await.is_none());
    }
}
