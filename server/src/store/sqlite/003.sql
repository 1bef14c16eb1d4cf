-- Version 3 of the store. Its logs hold entries that an earlier program would take for damage, so those are refused.

UPDATE format SET version = 3, oldest_reader = 3;

-- `active_at`, while the room has a free seat and no move. The room says so with each row, and expiry checks the log.
DROP INDEX unjoined;
ALTER TABLE rooms ADD COLUMN unjoined_at INTEGER;
UPDATE rooms SET unjoined_at = active_at
WHERE aside IS NULL AND status <> 1 AND id NOT IN (SELECT DISTINCT room FROM log WHERE instr(entries, '{"moved":'));
ALTER TABLE rooms DROP COLUMN aside;
CREATE INDEX unjoined ON rooms (unjoined_at) WHERE unjoined_at IS NOT NULL;

-- How far the store's time is ahead of the machine's clock, because that clock has stepped back.
ALTER TABLE uptime ADD COLUMN skew INTEGER NOT NULL DEFAULT 0;
-- Under an earlier version, such a step left `alive_at` later than any process's last heartbeat.
UPDATE uptime SET alive_at = min(alive_at, coalesce((SELECT max(alive_at) FROM nodes), alive_at));
