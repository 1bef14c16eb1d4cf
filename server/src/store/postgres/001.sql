-- Version 1 of the store. All of it is in the schema `oddclusters`. Times are milliseconds since 1970.

CREATE TABLE format (
    version       integer NOT NULL,
    oldest_reader integer NOT NULL  -- a program whose own version is lower must refuse the database
);
INSERT INTO format VALUES (1, 1);

CREATE FUNCTION now_ms() RETURNS bigint STABLE LANGUAGE sql
    AS 'SELECT floor(extract(epoch FROM statement_timestamp()) * 1000)::bigint';

-- Every decision of every room.
CREATE TABLE log (
    room    bigint NOT NULL,  -- the 40 bits of the room's ID
    seq     bigint NOT NULL,
    at      bigint NOT NULL,
    entries text   NOT NULL,  -- a JSON array
    PRIMARY KEY (room, seq)
);

-- A summary of each log, written in the same transaction. A move with no clock changes no indexed column.
CREATE TABLE rooms (
    id          bigint   PRIMARY KEY,
    seq         bigint   NOT NULL,  -- an append must follow this
    status      smallint NOT NULL,  -- 0 waiting, 1 playing, 2 over
    deadline    bigint,             -- when the awaited move is late
    active_at   bigint   NOT NULL,
    aside       boolean  NOT NULL DEFAULT false,  -- whether it is known never to expire
    -- `active_at`, for a room that nobody may have joined: one that waits, or that ended with its second row
    unjoined_at bigint GENERATED ALWAYS AS
        (CASE WHEN NOT aside AND (status = 0 OR status = 2 AND seq = 2) THEN active_at END) STORED
) WITH (fillfactor = 70);
CREATE INDEX deadlines ON rooms (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX unjoined ON rooms (unjoined_at) WHERE unjoined_at IS NOT NULL;

-- The room that each token got by `create` or `quick`, so that a repeated request finds it.
CREATE TABLE claimants (
    key  text   PRIMARY KEY,  -- the token's SHA-256
    room bigint NOT NULL
);
CREATE INDEX claims ON claimants (room);

-- One row. A running clock remembers `downtime`, and is refunded whatever has been added since.
CREATE TABLE uptime (
    alive_at bigint NOT NULL,  -- when any node last said that it was alive
    downtime bigint NOT NULL,  -- the total length of all outages
    back_at  bigint NOT NULL   -- when the last one ended
);
INSERT INTO uptime VALUES (0, 0, 0);

-- Each node's lease. One that has expired is never renewed: its process takes a new one.
CREATE TABLE nodes (
    id         bigint PRIMARY KEY,
    alive_at   bigint NOT NULL,
    expires_at bigint NOT NULL
);

-- Each node's sockets in each room. Once the lease has expired, a row says who was cut off.
CREATE TABLE presence (
    room     bigint  NOT NULL,
    node     bigint  NOT NULL,
    first    boolean NOT NULL,  -- whether each seat is open
    second   boolean NOT NULL,
    watchers bigint  NOT NULL,
    since    bigint  NOT NULL DEFAULT now_ms(),
    shelf    text,              -- where the lobby lists the room
    listing  text,              -- and as what
    PRIMARY KEY (room, node)
);
CREATE INDEX shelves ON presence (shelf, since) WHERE shelf IS NOT NULL;
