//! The options of a new game, and the rules that tie them together. Both terminal interfaces fill in this one model.

use std::net::Ipv4Addr;
use std::num::NonZeroU32;
use std::time::Duration;

use oddclusters_protocol::{Create, Description, First, Games, Level, Opponent, Presets, Seat, TimeControl};

use super::Client;
use super::request::RoomRequest;
use crate::error::Error;
use crate::net::{self, ServerUrl};
use crate::session::Room;
use crate::storage::Preferences;

/// Whom to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpponentChoice {
    Computer,
    /// A second person at this keyboard.
    Local,
    /// A person elsewhere, who is given the room's link.
    Invited,
    /// Anybody who finds the room in the server's lobby.
    Public,
}

/// A new game while its options are being chosen. Setting one option adjusts those that depend on it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NewGame {
    options: Create,
    /// The turn limit that the chosen game suggests. Only a game that need not end by itself has one.
    suggested_turns: Option<NonZeroU32>,
    /// Whether the player has chosen a server. Without one there is no lobby, and this machine hosts.
    has_server: bool,
}

impl NewGame {
    /// A game against the computer, with its suggested turn limit. Every other option is left to the server's default.
    pub(crate) fn new(game: &Description, preferences: &Preferences) -> Self {
        let mut new =
            Self { options: Create::default(), suggested_turns: None, has_server: preferences.server.is_some() };
        new.set_game(game);
        new.set_opponent(OpponentChoice::Computer);
        new
    }

    /// The player's last choice if its game is among `games`, and otherwise the first game. Gaps get their defaults.
    pub(crate) fn from_last_choice(games: &[Description], preferences: &Preferences) -> Self {
        let has_server = preferences.server.is_some();
        let game_of = |options: &Create| games.iter().find(|game| options.game.as_ref() == Some(&game.game));
        let mut options = preferences.last_game.clone().filter(|last| game_of(last).is_some()).unwrap_or_default();
        let game = game_of(&options).or(games.first());
        if options.game.is_none() {
            options.turns = game.and_then(suggested_turns);
        }
        options.game = game.map(|game| game.game.clone());
        options.opponent.get_or_insert(Opponent::Computer);
        options.first.get_or_insert(First::Me);
        options.level.get_or_insert_default();
        options.public &= has_server;
        Self { options, suggested_turns: game.and_then(suggested_turns), has_server }
    }

    /// A room's game again, one level higher. `None` unless the player has beaten the computer there, and `presets` has
    /// a higher level.
    pub(crate) fn at_next_level(room: &Room, presets: &Presets, preferences: &Preferences) -> Option<Self> {
        let beaten = room.beaten_level()?;
        let mut higher = Level::ALL.iter().skip_while(|&&level| level != beaten).skip(1);
        let mut new = Self::new(&room.description, preferences);
        new.set_level(*higher.find(|level| presets.levels.contains(level))?);
        new.set_first(if room.seats == [Seat::First] { First::Me } else { First::Opponent });
        new.set_turns(room.state.turns.and_then(NonZeroU32::new));
        new.set_clock(room.state.clock.map(|clocks| clocks.control));
        Some(new)
    }

    /// The options as they stand, including those that do not apply to the chosen opponent.
    pub(crate) fn options(&self) -> &Create {
        &self.options
    }

    /// Chooses the game. Another game than before starts from its own suggested turn limit, so that it is sure to end.
    pub(crate) fn set_game(&mut self, game: &Description) {
        if self.options.game.as_ref() != Some(&game.game) {
            self.options.game = Some(game.game.clone());
            self.suggested_turns = suggested_turns(game);
            self.options.turns = self.suggested_turns;
        }
    }

    /// Whether this kind of opponent can be chosen. A lobby needs a server.
    pub(crate) fn allows_opponent(&self, choice: OpponentChoice) -> bool {
        choice != OpponentChoice::Public || self.has_server
    }

    /// Chooses the opponent. A public game that would have no end gets its suggested turn limit.
    pub(crate) fn set_opponent(&mut self, choice: OpponentChoice) {
        self.options.opponent = Some(match choice {
            OpponentChoice::Computer => Opponent::Computer,
            OpponentChoice::Local => Opponent::Local,
            OpponentChoice::Invited | OpponentChoice::Public => Opponent::Human,
        });
        self.options.public = choice == OpponentChoice::Public;
        if self.needs_turn_limit() {
            self.options.turns = self.options.turns.or(self.suggested_turns);
        }
    }

    /// Whether it matters who opens. At one keyboard, the player holds both seats.
    pub(crate) fn asks_who_opens(&self) -> bool {
        self.options.opponent != Some(Opponent::Local)
    }

    /// Chooses who opens.
    pub(crate) fn set_first(&mut self, first: First) {
        self.options.first = Some(first);
    }

    /// Whether there is a level to choose, which only the computer has.
    pub(crate) fn asks_level(&self) -> bool {
        self.options.opponent == Some(Opponent::Computer)
    }

    /// Chooses the computer's level.
    pub(crate) fn set_level(&mut self, level: Level) {
        self.options.level = Some(level);
    }

    /// Replaces a level that a server does not offer by the highest that it does.
    pub(crate) fn keep_within(&mut self, presets: &Presets) {
        if self.options.level.is_some_and(|level| !presets.levels.contains(&level)) {
            self.options.level = presets.levels.last().copied();
        }
    }

    /// The turn limit that the chosen game suggests. `None` for a game that always ends by itself.
    pub(crate) fn suggested_turns(&self) -> Option<NonZeroU32> {
        self.suggested_turns
    }

    /// Whether a turn limit is compulsory: a server lists only games that are sure to end.
    pub(crate) fn needs_turn_limit(&self) -> bool {
        self.options.public && self.suggested_turns.is_some()
    }

    /// Chooses the turn limit, or none.
    pub(crate) fn set_turns(&mut self, turns: Option<NonZeroU32>) {
        self.options.turns = turns;
    }

    /// Chooses the time control, or none.
    pub(crate) fn set_clock(&mut self, clock: Option<TimeControl>) {
        self.options.clock = clock;
    }

    /// Whether this machine will serve the game to the network: the opponent is elsewhere, and no server is chosen.
    pub(crate) fn is_hosted_here(&self) -> bool {
        self.options.opponent == Some(Opponent::Human) && !self.has_server
    }

    /// The request that creates the room.
    pub(crate) fn request(&self) -> RoomRequest {
        let mut create = self.options.clone();
        if !self.asks_who_opens() {
            create.first = Some(First::Me);
        }
        let host = self.is_hosted_here().then(|| (Ipv4Addr::UNSPECIFIED, ServerUrl::DEFAULT_PORT).into());
        RoomRequest::Create(create.into(), host)
    }
}

impl Client {
    /// Keeps a new game's options as the player's last choice, from which the next starts.
    pub(crate) fn remember(&mut self, new: &NewGame) -> Result<(), Error> {
        self.set_preferences(Preferences { last_game: Some(new.options.clone()), ..self.settings.preferences.clone() })
    }

    /// The match lengths, clocks and levels that the player's server offers. The private server offers the defaults,
    /// and they also stand in for a server that does not answer promptly.
    pub(crate) async fn presets(&self) -> Presets {
        const TIMEOUT: Duration = Duration::from_secs(2);
        let Some(server) = &self.settings.preferences.server else { return Presets::default() };
        match tokio::time::timeout(TIMEOUT, net::get_json::<Games>(server, "/api/v1/games")).await {
            Ok(Ok(games)) => usable(games.presets),
            _ => Presets::default(),
        }
    }
}

/// A game's suggested turn limit, in the form that `create` takes.
fn suggested_turns(game: &Description) -> Option<NonZeroU32> {
    game.match_turns.and_then(NonZeroU32::new)
}

/// A server's presets without the levels that this version cannot name. A list that a form cannot do without is
/// replaced by the default one if it is empty.
fn usable(mut presets: Presets) -> Presets {
    presets.levels.to_mut().retain(|&level| level != Level::Unknown);
    if presets.levels.is_empty() {
        presets.levels = Presets::default().levels;
    }
    if presets.turns.is_empty() {
        presets.turns = Presets::default().turns;
    }
    presets
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn game(id: &str, match_turns: Option<u32>) -> Description {
        let mut game = Description::default();
        game.game = id.into();
        game.match_turns = match_turns;
        game
    }

    #[test]
    fn a_public_game_always_has_an_end() {
        let preferences = Preferences { server: "games.example".parse().ok(), ..Preferences::default() };
        let mut new = NewGame::new(&game("endless", Some(32)), &preferences);
        new.set_turns(None);
        new.set_opponent(OpponentChoice::Public);
        assert_eq!((new.options().turns, new.needs_turn_limit()), (NonZeroU32::new(32), true));
        new.set_game(&game("finite", None));
        assert_eq!((new.options().turns, new.needs_turn_limit()), (None, false));
    }

    #[test]
    fn the_turn_limit_follows_the_game_and_never_the_level() {
        let mut new = NewGame::new(&game("endless", Some(32)), &Preferences::default());
        assert_eq!(new.options().turns, NonZeroU32::new(32));
        new.set_turns(None);
        new.set_level(Level::Easy);
        assert_eq!(new.options().turns, None);
        new.set_game(&game("finite", None));
        assert_eq!(new.options().turns, None);
    }

    #[test]
    fn with_no_server_there_is_no_lobby_and_an_invitation_is_hosted_here() {
        let mut new = NewGame::new(&game("finite", None), &Preferences::default());
        assert!(!new.allows_opponent(OpponentChoice::Public));
        assert!(matches!(new.request(), RoomRequest::Create(_, None)));
        new.set_opponent(OpponentChoice::Invited);
        assert!(matches!(new.request(), RoomRequest::Create(_, Some(_))));
    }

    #[test]
    fn a_later_servers_presets_leave_something_to_choose() {
        let read = |presets| usable(serde_json::from_value(presets).unwrap());
        assert_eq!(read(json!({"levels": ["easy", "perfect"]})).levels[..], [Level::Easy]);
        assert_eq!(read(json!({"levels": ["perfect"], "turns": []})), Presets::default());
    }
}
