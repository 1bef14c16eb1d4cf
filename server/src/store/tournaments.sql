-- The tables of tournaments, the same in both stores. Times are milliseconds since 1970, and a truth value is 0 or 1.

-- All but `id` follows from the log, and is written with each of its rows.
CREATE TABLE tournaments (
    id         bigint PRIMARY KEY,
    seq        bigint NOT NULL,  -- the log's last row. The next row must follow it
    organiser  bigint NOT NULL,
    is_public  bigint NOT NULL,
    is_over    bigint NOT NULL,
    created_at bigint NOT NULL,
    changed_at bigint NOT NULL,
    due_at     bigint,           -- when some node must act on it unasked, as to start a round
    summary    text NOT NULL     -- a `TournamentSummary` as JSON
);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser, is_over);
CREATE INDEX open_tournaments ON tournaments (is_public, created_at) WHERE is_over = 0;
CREATE INDEX changed_tournaments ON tournaments (changed_at);
CREATE INDEX due_tournaments ON tournaments (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE tournament_log (
    tournament bigint NOT NULL,
    seq        bigint NOT NULL,
    at         bigint NOT NULL,
    entries    text NOT NULL,  -- one decision's, as JSON
    PRIMARY KEY (tournament, seq)
);

-- Those who are in each tournament's standings, for their own lists.
CREATE TABLE tournament_entrants (
    player     bigint NOT NULL,
    tournament bigint NOT NULL,
    PRIMARY KEY (player, tournament)
);

-- Each pairing's room. The row is made with the room, and gets its result in the transaction that ends the game.
CREATE TABLE tournament_games (
    room       bigint PRIMARY KEY,
    tournament bigint NOT NULL,
    round      bigint NOT NULL,
    board      bigint NOT NULL,
    result     text,                     -- a `PlayedResult` as JSON
    is_counted bigint NOT NULL DEFAULT 0  -- set in the transaction that adds the result to the tournament's log
);
CREATE INDEX games_by_tournament ON tournament_games (tournament);
CREATE INDEX uncounted_games ON tournament_games (tournament) WHERE result IS NOT NULL AND is_counted = 0;
