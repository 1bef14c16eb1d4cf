-- Version 3 of the store, with the portable tables of `store/*.sql`. An earlier program would not keep those up, so it is refused.

UPDATE format SET version = 3, oldest_reader = 3;

-- While a signed-in player's game is being played: its position, so that a list of games replays no log.
ALTER TABLE rooms ADD COLUMN snapshot text;
