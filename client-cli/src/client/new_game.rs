//! The options of a new game, and the rules that tie them together. Both terminal interfaces fill in this one model.

use std::net::Ipv4Addr;
use std::num::NonZeroU32;

use oddclusters_protocol::{Create, Description, First, Level, Opponent, Presets, Seat, TimeControl};

use super::Client;
use super::request::RoomRequest;
use crate::error::Error;
use crate::net::ServerUrl;
use crate::session::Room;
use crate::storage::Preferences;
use crate::text::wording;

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
    /// A player of the server, who is challenged by name.
    Player,
}

/// A time control: a clock, or the days for each move, or neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pace {
    clock: Option<TimeControl>,
    days: Option<u32>,
}

/// A new game while its options are being chosen. Setting one option adjusts those that depend on it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NewGame {
    options: Create,
    /// The turn limit that the chosen game suggests. Only a game that need not end by itself has one.
    suggested_turns: Option<NonZeroU32>,
    /// Whether the player has chosen a server. Without one there is no lobby, and this machine hosts.
    has_server: bool,
    /// Whether the player is signed in, and so may challenge and play for ratings.
    is_signed_in: bool,
    /// Whether the chosen game can start from a random opening.
    has_openings: bool,
}

impl NewGame {
    /// A game against the computer, with its suggested turn limit. Every other option is left to the server's default.
    pub(crate) fn new(game: &Description, preferences: &Preferences) -> Self {
        let mut new = Self {
            options: Create::default(),
            suggested_turns: None,
            has_server: preferences.server.is_some(),
            is_signed_in: false,
            has_openings: false,
        };
        new.set_game(game);
        new.set_opponent(OpponentChoice::Computer);
        new
    }

    /// The player's last choice if its game is among `games`, and otherwise the first game. Gaps get their defaults.
    pub(crate) fn from_last_choice(games: &[Description], preferences: &Preferences, is_signed_in: bool) -> Self {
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
        options.public &= has_server || is_signed_in;
        options.rated &= is_signed_in;
        options.days = options.days.filter(|_| has_server || is_signed_in);
        options.invite = options.invite.filter(|_| is_signed_in);
        let has_openings = game.is_some_and(|game| game.random_opening);
        options.random_opening &= has_openings;
        Self { options, suggested_turns: game.and_then(suggested_turns), has_server, is_signed_in, has_openings }
    }

    /// A game against the computer that goes on from a saved game's position, after `at` of its moves or after all. The
    /// player takes `side`. The level is the one that they chose last, unless that plays at random.
    pub(crate) fn from_position(
        game: &Description,
        preferences: &Preferences,
        record: String,
        at: Option<u32>,
        side: Seat,
    ) -> Self {
        let mut new = Self::new(game, preferences);
        new.options.record = Some(record);
        new.options.at = at;
        new.set_turns(None);
        new.set_side(side);
        let last_level = preferences.last_game.as_ref().and_then(|last| last.level);
        new.set_level(last_level.filter(|&level| level != Level::Random).unwrap_or(Level::Medium));
        new
    }

    /// Whether the game goes on from a position, which settles the game and its length.
    pub(crate) fn is_from_position(&self) -> bool {
        self.options.record.is_some()
    }

    /// The same game, for a player who is signed in or not.
    pub(crate) fn signed_in(self, is_signed_in: bool) -> Self {
        Self { is_signed_in, ..self }
    }

    /// A room's game again, one level higher. `None` unless the player has beaten the computer there, and `presets` has
    /// a higher level.
    pub(crate) fn at_next_level(room: &Room, presets: &Presets, preferences: &Preferences) -> Option<Self> {
        let beaten = room.beaten_level()?;
        let mut higher = Level::ALL.iter().skip_while(|&&level| level != beaten).skip(1);
        let mut new = Self::new(&room.description, preferences);
        new.set_level(*higher.find(|level| presets.levels.contains(level))?);
        new.set_side(*room.seats.first()?);
        new.set_turns(room.state.turns.and_then(NonZeroU32::new));
        new.options.clock = room.state.clock.map(|clocks| clocks.control);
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
            self.has_openings = game.random_opening;
            self.options.random_opening = false;
        }
    }

    /// Whether this kind of opponent can be chosen. A lobby needs a server, and a challenge an account.
    pub(crate) fn allows_opponent(&self, choice: OpponentChoice) -> bool {
        match choice {
            OpponentChoice::Public if self.is_from_position() => false,
            OpponentChoice::Public => self.has_server || self.is_signed_in,
            OpponentChoice::Player => self.is_signed_in,
            _ => true,
        }
    }

    /// Chooses the opponent. A public game that would have no end gets its suggested turn limit.
    pub(crate) fn set_opponent(&mut self, choice: OpponentChoice) {
        self.options.opponent = Some(match choice {
            OpponentChoice::Computer => Opponent::Computer,
            OpponentChoice::Local => Opponent::Local,
            OpponentChoice::Invited | OpponentChoice::Public | OpponentChoice::Player => Opponent::Human,
        });
        self.options.public = choice == OpponentChoice::Public;
        self.options.invite =
            (choice == OpponentChoice::Player).then(|| self.options.invite.take().unwrap_or_default());
        self.options.rated &= self.asks_rated();
        self.options.days = self.options.days.filter(|_| self.allows_days());
        self.ensure_end();
    }

    /// Names the player to challenge.
    pub(crate) fn set_invited(&mut self, player: String) {
        self.set_opponent(OpponentChoice::Player);
        self.options.invite = Some(player);
    }

    /// Whether the game can be rated: a player who is signed in plays a person elsewhere.
    pub(crate) fn asks_rated(&self) -> bool {
        self.is_signed_in && self.options.opponent == Some(Opponent::Human)
    }

    /// Chooses whether the game is rated. A rated one gets an end and a clock, if it has none.
    pub(crate) fn set_rated(&mut self, is_rated: bool) {
        self.options.rated = is_rated;
        self.options.random_opening &= !is_rated;
        if is_rated && self.options.days.is_none() {
            self.options.clock.get_or_insert(TimeControl::QUICK);
        }
        self.ensure_end();
    }

    /// Gives the game its suggested turn limit, if it must have one and has none.
    fn ensure_end(&mut self) {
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

    /// Chooses the player's seat, whoever is to move.
    pub(crate) fn set_side(&mut self, side: Seat) {
        self.set_first(if side == Seat::First { First::Me } else { First::Opponent });
    }

    /// Whether the game can start from a random opening. A rated one cannot.
    pub(crate) fn asks_opening(&self) -> bool {
        self.has_openings && !self.options.rated && !self.is_from_position()
    }

    /// Chooses between a random opening and the usual start.
    pub(crate) fn set_random_opening(&mut self, is_random: bool) {
        self.options.random_opening = is_random;
    }

    /// Whether there is a level to choose, which only the computer has.
    pub(crate) fn asks_level(&self) -> bool {
        self.options.opponent == Some(Opponent::Computer)
    }

    /// Chooses the computer's level.
    pub(crate) fn set_level(&mut self, level: Level) {
        self.options.level = Some(level);
    }

    /// Replaces a level that a server does not offer by the highest that it does, and drops days that it has not.
    pub(crate) fn keep_within(&mut self, presets: &Presets) {
        if presets.days.is_empty() && self.options.days.take().is_some() {
            self.set_rated(self.options.rated);
        }
        if self.options.level.is_some_and(|level| !presets.levels.contains(&level)) {
            self.options.level = presets.levels.last().copied();
        }
    }

    /// The turn limit that the chosen game suggests. `None` for a game that always ends by itself.
    pub(crate) fn suggested_turns(&self) -> Option<NonZeroU32> {
        self.suggested_turns
    }

    /// Whether a turn limit is compulsory: a server lists and rates only games that are sure to end.
    pub(crate) fn needs_turn_limit(&self) -> bool {
        (self.options.public || self.options.rated) && self.suggested_turns.is_some()
    }

    /// Chooses the turn limit, or none.
    pub(crate) fn set_turns(&mut self, turns: Option<NonZeroU32>) {
        self.options.turns = turns;
    }

    /// Whether the game can be a slow one, which is played against a person elsewhere.
    fn allows_days(&self) -> bool {
        self.options.opponent == Some(Opponent::Human)
    }

    /// The time controls to offer, each with its words. The chosen one is always among them.
    pub(crate) fn paces(&self, presets: &Presets) -> Vec<(String, Pace)> {
        let chosen = Pace { clock: self.options.clock, days: self.options.days };
        let mut paces = if self.options.rated { Vec::new() } else { vec![Pace::default()] };
        paces.extend(presets.clocks.iter().map(|&clock| Pace { clock: Some(clock), days: None }));
        if self.allows_days() {
            paces.extend(presets.days.iter().map(|&days| Pace { clock: None, days: Some(days) }));
        }
        if !paces.contains(&chosen) {
            paces.push(chosen);
        }
        let words = |pace: Pace| wording::pace(pace.clock, pace.days).unwrap_or_else(|| "None".to_owned());
        paces.into_iter().map(|pace| (words(pace), pace)).collect()
    }

    /// Chooses the time control, or none.
    pub(crate) fn set_pace(&mut self, pace: Pace) {
        self.options.clock = pace.clock;
        self.options.days = pace.days;
    }

    /// Whether this machine will serve the game to the network: the opponent is elsewhere, and no server is chosen.
    pub(crate) fn is_hosted_here(&self) -> bool {
        self.options.opponent == Some(Opponent::Human) && !self.has_server && !needs_lasting_server(&self.options)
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
}

/// Whether a room with these options belongs on a lasting server, even if the player's usual games do not.
pub(super) fn needs_lasting_server(options: &Create) -> bool {
    options.public || options.rated || options.invite.is_some() || options.days.is_some()
}

/// A game's suggested turn limit, in the form that `create` takes.
fn suggested_turns(game: &Description) -> Option<NonZeroU32> {
    game.match_turns.and_then(NonZeroU32::new)
}

#[cfg(test)]
mod tests {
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
    fn a_rated_game_has_an_end_and_a_time_control_and_is_never_against_the_computer() {
        let mut new = NewGame::new(&game("endless", Some(32)), &Preferences::default()).signed_in(true);
        new.set_turns(None);
        new.set_invited("Bo".into());
        new.set_rated(true);
        assert_eq!((new.options().turns, new.options().clock), (NonZeroU32::new(32), Some(TimeControl::QUICK)));
        assert!(!new.is_hosted_here() && new.paces(&Presets::default()).iter().all(|(_, pace)| pace.clock.is_some()));
        new.set_pace(Pace { clock: None, days: Some(3) });
        new.set_opponent(OpponentChoice::Computer);
        assert!(!needs_lasting_server(new.options()));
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
}
