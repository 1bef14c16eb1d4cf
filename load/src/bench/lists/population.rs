//! Made-up players and games, and the SQL that stores them in either store.
//!
//! Player N is called `pN`. In round R, from 0, they have the first seat against player N + R + 1, and win. The last
//! round is still being played. IDs are scattered, and so are one player's games, as on a server that has run for long.

use oddclusters_engine::Game;
use oddclusters_protocol::{GameSummary, Outcome, Player, PlayerKind, Reason, RoomId, Seat, Secret, Status};
use serde_json::json;
use sha2::{Digest, Sha256};

/// A number of players, who all have the same number of games.
#[derive(Clone, Debug)]
pub(super) struct Population {
    pub(super) players: usize,
}

impl Population {
    /// What they all play.
    pub(super) const GAME: &str = "othello-8";
    /// Each player has two games in a round, one in each seat.
    pub(super) const ROUNDS: usize = 10;
    /// How many of a player's games have ended.
    pub(super) const RESULTS: usize = 2 * (Self::ROUNDS - 1);
    /// The tables that are filled.
    const TABLES: [&str; 7] = ["rooms", "players", "sessions", "player_games", "results", "ratings", "rating_history"];
    /// The time of the first game. Each later one comes a second after the last.
    const START_MS: i64 = 1_700_000_000_000;

    /// Reads a number of games from the command line. There must be players enough to fill a page of the ladder.
    pub(super) fn parse(games: &str) -> Result<Self, &'static str> {
        let games = super::count(games).ok().filter(|&games| games >= 500 && games.is_multiple_of(Self::ROUNDS));
        games.map(|games| Self { players: games / Self::ROUNDS }).ok_or("Write a multiple of 10, from 500 to 10000000.")
    }

    /// How many games they have in all.
    pub(super) fn games(&self) -> usize {
        self.players * Self::ROUNDS
    }

    /// The numbers of some players, evenly spread. If there are too few, they come again.
    pub(super) fn sample(&self, size: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.players).step_by(self.players.div_ceil(size)).cycle().take(size)
    }

    /// The session of a player of the sample.
    pub(super) fn session(player: usize) -> Secret {
        format!("oddc_load{player}").into()
    }

    /// The statements that replace all rooms and players with these, and sign a sample of them in. `room_defaults` are
    /// the columns of `rooms` that only one store has, each followed by a comma, and then their values likewise.
    pub(super) fn script(&self, sample: usize, room_defaults: [&str; 2]) -> anyhow::Result<String> {
        let mut script: String = Self::TABLES.iter().map(|table| format!("DELETE FROM {table};")).collect();
        script += &self.numbering();
        script += &Self::accounts();
        script += &Self::lists(room_defaults)?;
        for player in self.sample(sample).take(self.players.div_ceil(self.players.div_ceil(sample))) {
            let hash: String =
                Sha256::digest(Self::session(player).reveal()).iter().map(|it| format!("{it:02x}")).collect();
            // It seems to have been used in the far future, so no request has to store a use.
            script += &format!(
                "INSERT INTO sessions SELECT '{hash}', 'load', {}, '', 0, 0, {};",
                player_id(&player.to_string()),
                i64::MAX / 2
            );
        }
        Ok(script + "DROP TABLE numbered_players; DROP TABLE numbered_games; DROP TABLE seats;")
    }

    /// Makes temporary tables of the players' numbers, of the games, and of the two seats.
    fn numbering(&self) -> String {
        const ROOM_SCATTER: u64 = 0x9e_3779_b97f;
        let players = self.players;
        let last_game = self.games() - 1;
        let first = player_id(&format!("n % {players}"));
        let second = player_id(&format!("(n + n / {players} + 1) % {players}"));
        format!(
            "CREATE TEMP TABLE numbered_games AS
                 WITH RECURSIVE numbers (n) AS (SELECT CAST(0 AS bigint) UNION ALL SELECT n + 1 FROM numbers WHERE n < {last_game})
                 SELECT n, n / {players} AS round, (n * {ROOM_SCATTER}) & {mask} AS room, {start} + n * 1000 AS at,
                     {first} AS first, {second} AS second, n / {players} / {last_round} AS is_playing
                 FROM numbers;
             CREATE TEMP TABLE numbered_players AS SELECT n, first AS id FROM numbered_games WHERE round = 0;
             CREATE TEMP TABLE seats AS SELECT 0 AS seat UNION ALL SELECT 1;",
            mask = RoomId::from_bits(u64::MAX).bits(),
            start = Self::START_MS,
            last_round = Self::ROUNDS - 1,
        )
    }

    /// Stores the players, their results, and their ratings with a history.
    fn accounts() -> String {
        format!(
            "INSERT INTO players (id, name, folded, skeleton, cased_skeleton, password, is_bot, created_at)
                 SELECT id, 'p' || n, 'p' || n, 'p' || n, 'p' || n, '', 0, {start} FROM numbered_players;
             INSERT INTO ratings SELECT id, '{game}', 1000 + id % 1000000 / 1000.0, 80, 0.06, {results} FROM numbered_players;
             INSERT INTO results SELECT room, '{game}', first, second, 2, at, 1500, 1510, 1500, 1490
                 FROM numbered_games WHERE is_playing = 0;
             INSERT INTO rating_history SELECT CASE seat WHEN 0 THEN first ELSE second END, '{game}', 2 * round + seat + 1, at, 1500
                 FROM numbered_games CROSS JOIN seats WHERE is_playing = 0;",
            game = Self::GAME,
            start = Self::START_MS,
            results = Self::RESULTS,
        )
    }

    /// Stores the rooms, without logs, and the players' lists. All games show the same position and names.
    fn lists([room_columns, room_values]: [&str; 2]) -> anyhow::Result<String> {
        let playing = summary(None)?;
        let over = summary(Some(Outcome::new(Some(Seat::First), Reason::Resigned)))?;
        let snapshot = json!({"b": playing.board, "s": playing.score, "m": 0, "l": null, "t": Seat::First});
        Ok(format!(
            "INSERT INTO rooms ({room_columns} id, seq, status, active_at, snapshot)
                 SELECT {room_values} room, 1, 2 - is_playing, at, CASE is_playing WHEN 1 THEN '{snapshot}' END
                 FROM numbered_games;
             INSERT INTO player_games (room, player, stage, at, changed_at, game, opponent, points,
                     is_rated, is_slow, is_visible, is_challenger, has_computer, summary)
                 SELECT room, CASE seat WHEN 0 THEN first ELSE second END, 1 - is_playing, at, at, '{game}',
                     CASE seat WHEN 0 THEN second ELSE first END, CASE is_playing WHEN 0 THEN 2 - 2 * seat END,
                     1, 1, 1, 0, 0, CASE is_playing WHEN 1 THEN '{playing}' ELSE '{over}' END
                 FROM numbered_games CROSS JOIN seats;",
            game = Self::GAME,
            playing = json!(playing),
            over = json!(over),
        ))
    }
}

/// SQL for the ID of the player whose number this SQL gives. The factor is odd, so no two players get the same.
fn player_id(number: &str) -> String {
    format!("(1 + ((({number}) * 2654435761) & 4294967295))")
}

/// What a list stores of a slow rated game between two players, with this result or while it is played.
fn summary(result: Option<Outcome>) -> anyhow::Result<GameSummary> {
    let status = if result.is_some() { Status::Over } else { Status::Playing };
    let mut state = Game::new(Population::GAME.parse()?, None).state(status, result);
    state.rated = true;
    state.days = Some(3);
    state.players = ["Ada Lovelace", "Alan Turing"].map(|name| {
        let mut player = Player::new(name, PlayerKind::Human);
        player.player = Some(name.to_owned());
        Some(player)
    });
    let mut summary = GameSummary::new(RoomId::from_bits(0), state, Population::START_MS);
    summary.seats = vec![Seat::First];
    summary.ended_at = result.map(|_| Population::START_MS);
    Ok(summary)
}
