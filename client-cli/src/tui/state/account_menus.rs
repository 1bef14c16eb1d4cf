//! The menus of the player's account.

use oddclusters_protocol::{Me, SignUp};

use super::{Choice, Field, Item, Menu, MenuKind, Purpose};
use crate::net::ServerUrl;
use crate::storage::Account;
use crate::text::{players, table};
use crate::tui::message::PlayersEffect;

impl Menu {
    /// What a guest can do about an account on a server.
    pub(crate) fn signing_in(server: &ServerUrl, rule: SignUp) -> Self {
        let form = |purpose| Choice::Form(purpose, server.clone());
        let sign_up = match rule {
            SignUp::Closed => {
                Choice::Explain("This server takes no new players. Ask its operator for an account.".into())
            }
            _ => form(Purpose::SignUp),
        };
        let items = vec![Item::keyed('i', "Sign in", form(Purpose::SignIn)), Item::keyed('u', "Sign up", sign_up)];
        Self { kind: MenuKind::Account, items, selected: 0 }
    }

    /// What a player can do with their account.
    pub(crate) fn account(account: &Account) -> Self {
        let form = |purpose| Choice::Form(purpose, account.server.clone());
        let items = vec![
            Item::keyed('p', "My profile", Choice::wait_for(PlayersEffect::FetchProfile(account.player.clone()))),
            Item::keyed('s', "Sessions", Choice::AccountList(MenuKind::Sessions)),
            Item::keyed('b', "Blocked players", Choice::AccountList(MenuKind::Blocks)),
            Item::keyed('w', "Change the password", form(Purpose::ChangePassword)),
            Item::keyed('d', "Download all games", Choice::Type(Field::Export)),
            Item::keyed('o', "Sign out", Choice::players(PlayersEffect::SignOut(account.clone()))),
            Item::keyed('x', "Delete the account", form(Purpose::Delete)),
        ];
        Self { kind: MenuKind::Account, items, selected: 0 }
    }

    /// The account's sessions. Choosing one of another device ends it.
    pub(crate) fn sessions(me: &Me) -> Self {
        let end = |id| Choice::players(PlayersEffect::EndSession(id));
        let labels = table(&me.sessions.iter().map(players::session_cells).collect::<Vec<_>>());
        let sessions = me.sessions.iter().zip(labels).map(|(session, label)| Item {
            key: None,
            label,
            group: Some("Enter ends a session"),
            choice: if session.current {
                Choice::Explain("That is this device. To end its session, sign out.".into())
            } else {
                end(Some(session.id.clone()))
            },
        });
        let all = (me.sessions.len() > 1).then(|| Item::keyed('e', "End all but this one", end(None)));
        Self { kind: MenuKind::Sessions, items: sessions.chain(all).collect(), selected: 0 }
    }

    /// The players whom the account has blocked. Choosing one lifts the block.
    pub(crate) fn blocks(me: &Me) -> Self {
        let blocked = me.blocked.iter().map(|name| Item {
            key: None,
            label: name.clone(),
            group: Some("Enter unblocks"),
            choice: Choice::players(PlayersEffect::SetBlocked(name.clone(), false)),
        });
        let another = Item::keyed('b', "Block a player", Choice::Type(Field::Blocked));
        Self { kind: MenuKind::Blocks, items: blocked.chain([another]).collect(), selected: 0 }
    }
}
