-- Version 4 of the store, with the portable tables of `store/*.sql`. An earlier program would not keep those up, so it is refused.

UPDATE format SET version = 4, oldest_reader = 4;

-- While a signed-in player's game is being played: its position, so that a list of games replays no log.
ALTER TABLE rooms ADD COLUMN snapshot TEXT;
