-- The tables of players, the same in both stores. Times are milliseconds since 1970, and a truth value is 0 or 1.

CREATE TABLE players (
    id             bigint PRIMARY KEY,    -- random
    name           text NOT NULL,
    folded         text NOT NULL UNIQUE,  -- the name with its case folded, by which it is looked up
    skeleton       text NOT NULL UNIQUE,  -- what the name looks like in capitals, by Unicode's table of confusables
    cased_skeleton text NOT NULL UNIQUE,  -- and what it looks like as it is written
    password       text NOT NULL,         -- an Argon2id hash as a PHC string, or empty once deleted
    is_bot         bigint NOT NULL,
    is_muted       bigint NOT NULL DEFAULT 0,
    standing       bigint NOT NULL DEFAULT 0,  -- 0 active, 1 banned, 2 deleted
    created_at     bigint NOT NULL,
    revision       bigint NOT NULL DEFAULT 0   -- `revisions.latest` when its open sockets last had to look again
);
CREATE INDEX revised_players ON players (revision) WHERE revision > 0;

-- One row. Raising it takes a lock, so revisions are committed in order.
CREATE TABLE revisions (latest bigint NOT NULL);
INSERT INTO revisions VALUES (0);

CREATE TABLE sessions (
    hash       text PRIMARY KEY,  -- the session's SHA-256
    id         text NOT NULL,     -- what its player names it by
    player     bigint NOT NULL,
    device     text NOT NULL,
    created_at bigint NOT NULL,
    idle_ms    bigint NOT NULL,   -- how long it lasts unused
    expires_at bigint NOT NULL
);
CREATE INDEX sessions_by_player ON sessions (player);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

CREATE TABLE blocks (
    player  bigint NOT NULL,
    blocked bigint NOT NULL,
    PRIMARY KEY (player, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- Each room of each player. It is written in the same transaction as the row of the log that it follows from.
CREATE TABLE player_games (
    room          bigint NOT NULL,
    player        bigint NOT NULL,
    stage         bigint NOT NULL,  -- 0 unfinished, 1 finished, 2 called off before it began, and so in no list
    at            bigint NOT NULL,  -- when the game ended, or else when its room was made
    changed_at    bigint NOT NULL,
    game          text NOT NULL,
    opponent      bigint,           -- the other player, seated or invited
    points        bigint,           -- 0 lost, 1 drawn, 2 won
    is_rated      bigint NOT NULL,
    is_slow       bigint NOT NULL,
    is_visible    bigint NOT NULL,  -- whether others may see it
    is_challenger bigint NOT NULL,  -- whether the player waits for `opponent` to accept
    has_computer  bigint NOT NULL,
    summary       text NOT NULL,    -- a `GameSummary` as JSON. `rooms.snapshot` has the moves since
    PRIMARY KEY (room, player)
);
-- It repeats the summary, so that a page of one player's games lies together however far apart they were played.
CREATE INDEX games_by_player ON player_games (player, stage, at, room, summary);
CREATE INDEX visible_games ON player_games (player, stage, at, room) WHERE is_visible = 1;
CREATE INDEX games_by_opponent ON player_games (player, opponent, points) WHERE opponent IS NOT NULL;

-- Each result that counts for ratings. It is written with the game's end, and outlives the room.
CREATE TABLE results (
    room          bigint PRIMARY KEY,
    game          text NOT NULL,
    first         bigint NOT NULL,  -- the player in each seat
    second        bigint NOT NULL,
    points        bigint NOT NULL,  -- the first seat's: 0 lost, 1 drawn, 2 won
    ended_at      bigint NOT NULL,
    first_before  bigint,           -- these four are null until the result has been rated
    first_after   bigint,
    second_before bigint,
    second_after  bigint
);
CREATE INDEX results_by_first ON results (first);
CREATE INDEX results_by_second ON results (second);
CREATE INDEX unrated_results ON results (ended_at, room) WHERE first_after IS NULL;

CREATE TABLE ratings (
    player     bigint NOT NULL,
    game       text NOT NULL,
    rating     double precision NOT NULL,
    deviation  double precision NOT NULL,
    volatility double precision NOT NULL,
    games      bigint NOT NULL,  -- an update must follow this
    PRIMARY KEY (player, game)
);
CREATE INDEX ladders ON ratings (game, rating, player);

CREATE TABLE rating_history (
    player bigint NOT NULL,
    game   text NOT NULL,
    games  bigint NOT NULL,  -- how many results had counted, this one included
    at     bigint NOT NULL,
    rating bigint NOT NULL,
    PRIMARY KEY (player, game, games)
);
-- It has every column, so that a graph is read from a page or two however long ago its games were.
CREATE INDEX rating_graphs ON rating_history (player, game, games, at, rating);
