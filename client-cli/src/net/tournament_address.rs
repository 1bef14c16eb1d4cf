//! Tournaments, as people type and paste them.

use std::str::FromStr;

use oddclusters_protocol::TournamentId;

use super::address::{RoomAddress, ServerUrl, unwrapped, without_query};

/// A tournament's ID, and its server if it came as a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TournamentAddress {
    pub(crate) id: TournamentId,
    pub(crate) server: Option<ServerUrl>,
}

impl FromStr for TournamentAddress {
    type Err = String;

    /// Reads an ID, or the link of a tournament or of its wall.
    fn from_str(text: &str) -> Result<Self, String> {
        let (server, id) = match split_link(text) {
            Some((server, id)) => (Some(server.parse()?), id),
            None => (None, unwrapped(text)),
        };
        let id = id.parse().map_err(|refusal| format!("{refusal} Give the ID, or the tournament's whole link."))?;
        Ok(Self { id, server })
    }
}

/// What `join` and `watch` are given. A bare ID reads as a room's, since the two kinds look alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A room's link, or a bare ID.
    Room(RoomAddress),
    /// A tournament's link.
    Tournament(TournamentAddress),
}

impl FromStr for Destination {
    type Err = String;

    /// Tells a tournament's link by its path.
    fn from_str(text: &str) -> Result<Self, String> {
        if split_link(text).is_some() { text.parse().map(Self::Tournament) } else { text.parse().map(Self::Room) }
    }
}

/// The parts of a tournament's link before and after `/t/`. `None` if the text is no such link.
fn split_link(text: &str) -> Option<(&str, &str)> {
    let link = without_query(unwrapped(text));
    let (rest, id) = link.strip_suffix("/wall").unwrap_or(link).rsplit_once('/')?;
    Some((rest.strip_suffix("/t").or_else(|| rest.strip_suffix("/T"))?, id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tournaments_link_is_read_as_people_paste_it() {
        let meant = TournamentAddress { id: "K7QM-2XPD".parse().unwrap(), server: "host:7878".parse().ok() };
        for typed in ["<http://host:7878/t/k7qm2xpd>.", "host/t/K7QM-2XPD/wall/", "HTTP://HOST:7878/T/K7QM-2XPD?x=/t/1"]
        {
            assert_eq!(typed.parse(), Ok(Destination::Tournament(meant.clone())), "{typed}");
        }
        assert_eq!("k7qm 2xpd".parse(), Ok(TournamentAddress { server: None, ..meant }));
        assert!("host/t/nonsense!".parse::<Destination>().unwrap_err().contains("a tournament's ID"));
    }

    #[test]
    fn a_room_is_no_tournament_even_on_a_server_under_the_path_t() {
        for typed in ["https://host/t/r/K7QM-2XPD", "K7QM-2XPD"] {
            assert!(matches!(typed.parse(), Ok(Destination::Room(_))), "{typed}");
        }
        assert!("https://host/r/K7QM-2XPD".parse::<TournamentAddress>().is_err());
    }
}
