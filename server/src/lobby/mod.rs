//! The lobby: the list of public rooms, and the pairing of strangers who want a quick game.

mod listings;
mod pairing;

pub(crate) use self::listings::Listings;
pub(crate) use self::pairing::Pairing;
