-- Version 2 of the store. A program that knows only version 1 can still read and write it.

UPDATE format SET version = 2;

-- Set once a room is known never to expire, so that it is looked at only once.
ALTER TABLE rooms ADD COLUMN aside INTEGER;
-- The rooms that nobody may have joined: those that wait, and those that ended with their second row.
CREATE INDEX unjoined ON rooms (active_at) WHERE aside IS NULL AND (status = 0 OR status = 2 AND seq = 2);

CREATE INDEX claims ON claimants (room);

-- Each process's last pulse. Its players are refunded from then if it dies.
CREATE TABLE nodes (
    id       INTEGER PRIMARY KEY,
    alive_at INTEGER NOT NULL
) STRICT;

-- From this version on, a row of `log` whose seq is 0 belongs to no log. It says that its room was deleted.
