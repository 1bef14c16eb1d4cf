//! The rooms that are in memory. Each is a task that owns its state, so one room's trouble harms no other.
//!
//! The [`Registry`] finds or starts a room's task. The task takes requests from its mailbox, has its `StoredRoom`
//! decide and commit them, and tells its sockets. A socket's end of this is a [`Membership`].

mod announcer;
pub(crate) mod append;
mod failure;
mod lobby_section;
mod mailbox;
mod membership;
mod registry;
mod searches;
mod services;
mod sockets;
mod stored_room;
mod task;
mod watchers;

pub(crate) use self::failure::{Failure, off_thread};
pub(crate) use self::lobby_section::{LobbySection, QuickTerms};
pub(crate) use self::mailbox::EntryRequest;
pub(crate) use self::membership::Membership;
pub(crate) use self::registry::Registry;
pub(crate) use self::services::RoomServices;
pub(crate) use self::sockets::Outgoing;
#[cfg(test)]
pub(crate) use self::{sockets::Sockets, stored_room::StoredRoom};
