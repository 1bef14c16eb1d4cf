-- Version 2 of the store. Its logs hold entries that an earlier program would take for damage, so those are refused.
-- Their nodes may be running meanwhile, so `rooms` is locked before `nodes`, as in their own statements.

UPDATE format SET version = 2, oldest_reader = 2;

-- `active_at`, while the room has a free seat and no move. The room says so with each row, and expiry checks the log.
ALTER TABLE rooms DROP COLUMN unjoined_at;
ALTER TABLE rooms ADD COLUMN unjoined_at bigint;
UPDATE rooms SET unjoined_at = active_at
WHERE NOT aside AND status <> 1
    AND (SELECT seq FROM log WHERE room = rooms.id AND strpos(entries, '{"moved":') > 0 LIMIT 1) IS NULL;
ALTER TABLE rooms DROP COLUMN aside;
CREATE INDEX unjoined ON rooms (unjoined_at) WHERE unjoined_at IS NOT NULL;

-- The latest version that each node's program knows. A node of version 1 does not give it.
ALTER TABLE nodes ADD COLUMN format integer NOT NULL DEFAULT 1;

-- Under an earlier version, a clock that stepped back left times in the future: leases that never end, and an
-- `alive_at` later than any node's last renewal. `now_ms()` is the start of this script, so it will not do here.
DELETE FROM nodes WHERE to_timestamp(alive_at / 1000.0) > clock_timestamp();
UPDATE uptime SET alive_at = least(alive_at, (SELECT max(alive_at) FROM nodes));

-- A node that is too old can neither take a lease nor renew one, so it lets its players go even if it is running.
CREATE FUNCTION refuse_old_node() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.format < (SELECT oldest_reader FROM oddclusters.format) THEN
        RAISE 'a newer Odd Clusters has upgraded the database, so this node must be upgraded too';
    END IF;
    RETURN NEW;
END $$;
CREATE TRIGGER refuse_old_node BEFORE INSERT OR UPDATE OF alive_at ON nodes
    FOR EACH ROW EXECUTE FUNCTION refuse_old_node();

-- One row: how far the store's time is ahead of the machine's clock, because that clock has stepped back.
CREATE TABLE clock (skew bigint NOT NULL);
INSERT INTO clock VALUES (0);

CREATE OR REPLACE FUNCTION now_ms() RETURNS bigint STABLE LANGUAGE plpgsql AS $$
BEGIN
    RETURN floor(extract(epoch FROM statement_timestamp()) * 1000)::bigint + (SELECT skew FROM oddclusters.clock);
END $$;

-- The store's time. If it is well before a time that has passed already, the skew is first raised to make up for that.
CREATE FUNCTION advance_clock(passed bigint) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    tolerance CONSTANT bigint := 250;
    latest CONSTANT bigint :=
        greatest(passed, (SELECT alive_at FROM oddclusters.uptime), (SELECT max(alive_at) FROM oddclusters.nodes));
    machine CONSTANT bigint := floor(extract(epoch FROM clock_timestamp()) * 1000);
BEGIN
    UPDATE oddclusters.clock SET skew = latest - machine WHERE latest - machine > skew + tolerance;
    RETURN machine + (SELECT skew FROM oddclusters.clock);
END $$;
