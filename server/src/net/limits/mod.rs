//! Limits on clients: how many connections an address may have, and how fast it may ask for things.

mod address;
mod connections;
mod password_guesses;
mod rate_limiter;
mod ssh_sessions;
mod token_bucket;

pub(crate) use self::address::{Address, client_ip};
pub(crate) use self::connections::{AddressSlot, ConnectionSlot, Limiter};
pub(crate) use self::password_guesses::PasswordAttempt;
pub(crate) use self::rate_limiter::Resource;
pub(crate) use self::ssh_sessions::{SshLimiter, SshSlot};
pub(crate) use self::token_bucket::{Rate, TokenBucket};
