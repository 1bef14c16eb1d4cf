-- Version 1 of the store.

CREATE TABLE format (
    version       INTEGER NOT NULL,
    oldest_reader INTEGER NOT NULL  -- a program whose own version is lower must refuse the file
) STRICT;
INSERT INTO format VALUES (1, 1);

-- Every decision of every room, in order of arrival, so that a batch fills one or two pages at the end.
-- There is no index: each row points to its room's previous one.
CREATE TABLE log (
    id       INTEGER PRIMARY KEY,
    room     INTEGER NOT NULL,  -- the 40 bits of the room's ID
    seq      INTEGER NOT NULL,
    previous INTEGER,           -- the id of the room's row seq - 1
    at       INTEGER NOT NULL,  -- milliseconds since 1970
    entries  TEXT NOT NULL      -- a JSON array
) STRICT;

-- A copy of each run of 256 rows of one room, written with the run's last row. It only makes reading faster.
CREATE TABLE packs (
    id       INTEGER PRIMARY KEY,  -- the id, room and seq of the run's last row
    room     INTEGER NOT NULL,
    seq      INTEGER NOT NULL,
    previous INTEGER,              -- the id of the row before the run
    run      BLOB NOT NULL         -- latest first: at (8 bytes), length (4), both little-endian, then entries
) STRICT;

-- A summary of each log, written in the same transaction. Rooms of one age share pages.
CREATE TABLE rooms (
    number    INTEGER PRIMARY KEY,
    id        INTEGER NOT NULL UNIQUE,
    seq       INTEGER NOT NULL,  -- an append must follow this, which keeps (room, seq) unique
    head      INTEGER NOT NULL,  -- the id of the room's last row
    status    INTEGER NOT NULL,  -- 0 waiting, 1 playing, 2 over
    deadline  INTEGER,           -- when the awaited move is late
    active_at INTEGER NOT NULL
) STRICT;
CREATE INDEX deadlines ON rooms (deadline) WHERE deadline IS NOT NULL;

-- The room that each token got by `create` or `quick`, so that a repeated request finds it.
CREATE TABLE claimants (
    key  TEXT PRIMARY KEY,  -- the token's SHA-256
    room INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- One row. A running clock remembers `downtime`, and is refunded whatever has been added since.
CREATE TABLE uptime (
    alive_at INTEGER NOT NULL,  -- when any process last said that it was alive
    downtime INTEGER NOT NULL,  -- the total length of all outages
    back_at  INTEGER NOT NULL   -- when the last one ended
) STRICT;
INSERT INTO uptime VALUES (0, 0, 0);

-- Each process's sockets in each room. A row counts only while its process is alive.
CREATE TABLE presence (
    room     INTEGER NOT NULL,
    node     INTEGER NOT NULL,
    first    INTEGER NOT NULL,  -- whether each seat is open
    second   INTEGER NOT NULL,
    watchers INTEGER NOT NULL,
    shelf    TEXT,              -- where the lobby lists the room
    listing  TEXT,              -- and as what
    UNIQUE (room, node)
) STRICT;
CREATE INDEX shelves ON presence (shelf) WHERE shelf IS NOT NULL;
