//! The limits that an operator can set. Each field is a flag of `serve`, and its comment is the flag's help.

use std::net::IpAddr;

use clap::builder::RangedI64ValueParser;
use clap::{Args, Command, FromArgMatches};
use ipnet::IpNet;
use oddclusters_protocol::{ClientMessage, Create};

/// How much a server's clients may ask. A classroom of 60 behind one address meets none of the defaults.
#[derive(Clone, Debug, Args)]
#[command(about = None, long_about = None, next_help_heading = "Limits")]
pub struct Limits {
    /// The most connections in all; fewer if the system allows too few open files
    #[arg(long, env = "ODDCLUSTERS_MAX_CONNECTIONS", value_name = "N", default_value_t = 50_000)]
    #[arg(value_parser = up_to(u32::MAX))]
    pub max_connections: u32,
    /// The most connections from one address
    #[arg(long, env = "ODDCLUSTERS_MAX_ADDRESS_CONNECTIONS", value_name = "N", default_value_t = 1_000)]
    #[arg(value_parser = up_to(u32::MAX))]
    pub(crate) max_address_connections: u32,
    /// The most requests for values and reviews that one address may have unanswered
    #[arg(long, env = "ODDCLUSTERS_MAX_ADDRESS_SEARCHES", value_name = "N", default_value_t = 300)]
    #[arg(value_parser = up_to(u32::MAX))]
    pub(crate) max_address_searches: u32,
    /// The most watchers in one room
    #[arg(long, env = "ODDCLUSTERS_MAX_WATCHERS", value_name = "N", default_value_t = 1_000)]
    pub(crate) max_watchers: u32,
    /// The size of the largest message, frame or uploaded file; it can only be lowered, to 4096 at least
    #[arg(long, env = "ODDCLUSTERS_MAX_MESSAGE_BYTES", value_name = "N", default_value_t = ClientMessage::MAX_BYTES as u32)]
    #[arg(value_parser = RangedI64ValueParser::<u32>::from(4096..=ClientMessage::MAX_BYTES as i64))]
    pub(crate) max_message_bytes: u32,
    /// The size of the largest saved game that a room may start from; it can only be lowered
    #[arg(long, env = "ODDCLUSTERS_MAX_RECORD_BYTES", value_name = "N", default_value_t = Create::MAX_RECORD_BYTES as u32)]
    #[arg(value_parser = up_to(Create::MAX_RECORD_BYTES as u32))]
    pub(crate) max_record_bytes: u32,
    /// The messages that one socket may send in a second; ten seconds' worth may come at once
    #[arg(long, env = "ODDCLUSTERS_MESSAGES_PER_SECOND", value_name = "N", default_value_t = 100)]
    #[arg(value_parser = up_to(1_000_000))]
    pub(crate) messages_per_second: u32,
    /// The rooms that one address may create in an hour; each 64 KiB of a saved game counts as one more
    #[arg(long, env = "ODDCLUSTERS_ROOMS_PER_HOUR", value_name = "N", default_value_t = 2_000)]
    #[arg(value_parser = up_to(u32::MAX))]
    pub(crate) rooms_per_hour: u32,
    /// The wrong room IDs, codes, tokens and keys that one address may try in an hour
    #[arg(long, env = "ODDCLUSTERS_GUESSES_PER_HOUR", value_name = "N", default_value_t = 300)]
    #[arg(value_parser = up_to(u32::MAX))]
    pub(crate) guesses_per_hour: u32,
    /// The accounts that one address may make in an hour
    #[arg(long, env = "ODDCLUSTERS_SIGN_UPS_PER_HOUR", value_name = "N", default_value_t = 200)]
    #[arg(value_parser = up_to(u32::MAX))]
    pub(crate) sign_ups_per_hour: u32,
    /// The wrong passwords that one address may try in an hour, for all names together
    #[arg(long, env = "ODDCLUSTERS_WRONG_PASSWORDS_PER_HOUR", value_name = "N", default_value_t = 300)]
    #[arg(value_parser = up_to(u32::MAX))]
    pub(crate) wrong_passwords_per_hour: u32,
    /// How long a request's headers may take to arrive
    #[arg(long, env = "ODDCLUSTERS_HEADER_SECONDS", value_name = "N", default_value_t = 10, value_parser = up_to(60))]
    pub(crate) header_seconds: u32,
    /// How long a socket may stay without entering a room or subscribing
    #[arg(long, env = "ODDCLUSTERS_ENTRY_SECONDS", value_name = "N", default_value_t = 60)]
    #[arg(value_parser = up_to(86_400))]
    pub(crate) entry_seconds: u32,
    /// How long a room that nobody joined, and that has no move in it, is kept
    #[arg(long, env = "ODDCLUSTERS_UNJOINED_DAYS", value_name = "N", default_value_t = 30)]
    #[arg(value_parser = up_to(36_500))]
    pub(crate) unjoined_days: u32,
    /// The most ssh sessions in all
    #[arg(long, env = "ODDCLUSTERS_MAX_SSH_SESSIONS", value_name = "N", default_value_t = 1_000)]
    #[arg(value_parser = up_to(u32::MAX))]
    pub(crate) max_ssh_sessions: u32,
    /// The most ssh sessions from one address
    #[arg(long, env = "ODDCLUSTERS_MAX_ADDRESS_SSH_SESSIONS", value_name = "N", default_value_t = 100)]
    #[arg(value_parser = up_to(u32::MAX))]
    pub(crate) max_address_ssh_sessions: u32,
    /// The ssh sessions that one address may open in an hour
    #[arg(long, env = "ODDCLUSTERS_SSH_SESSIONS_PER_HOUR", value_name = "N", default_value_t = 1_000)]
    #[arg(value_parser = up_to(u32::MAX))]
    pub(crate) ssh_sessions_per_hour: u32,
    /// How long an ssh visitor may take to log in and start a command
    #[arg(long, env = "ODDCLUSTERS_SSH_LOGIN_SECONDS", value_name = "N", default_value_t = 120)]
    #[arg(value_parser = up_to(3_600))]
    pub ssh_login_seconds: u32,
    /// How long an ssh visitor may stay without typing
    #[arg(long, env = "ODDCLUSTERS_SSH_IDLE_SECONDS", value_name = "N", default_value_t = 3_600)]
    #[arg(value_parser = up_to(2_592_000))]
    pub ssh_idle_seconds: u32,
    /// Believe X-Forwarded-For from this address or network, as in 10.0.0.0/8; it may be repeated
    #[arg(long = "trusted-proxy", env = "ODDCLUSTERS_TRUSTED_PROXY", value_name = "CIDR")]
    #[arg(value_delimiter = ',', value_parser = network)]
    pub(crate) trusted_proxies: Vec<IpNet>,
}

impl Default for Limits {
    /// What the flags give when none is used, whatever the environment says.
    fn default() -> Self {
        let flags = Self::augment_args(Command::new("serve")).mut_args(|flag| flag.env(None));
        Self::from_arg_matches(&flags.get_matches_from(["serve"])).expect("every limit has a default")
    }
}

/// Parses a number from 1 to `most`.
fn up_to(most: u32) -> RangedI64ValueParser<u32> {
    (1..=i64::from(most)).into()
}

/// Parses a network, or a single address.
fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let network = text.parse().or_else(|_| text.parse().map(|ip: IpAddr| ip.to_canonical().into()));
    network.map_err(|_| "Give an address or a network, as in 127.0.0.1 or 10.0.0.0/8.")
}
