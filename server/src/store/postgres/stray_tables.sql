-- The first release sent its search_path with the login. Behind a pooler that ignored that, it made the schema oddclusters,
-- left it empty, and put its tables in the user's default schema. This moves them, with their games, into that schema.
DO $$
DECLARE
    stray regnamespace;
    name text;
BEGIN
    IF EXISTS (SELECT FROM pg_class WHERE relnamespace = 'oddclusters'::regnamespace) THEN
        RETURN;
    END IF;
    SELECT relnamespace INTO stray
    FROM pg_class
    JOIN pg_attribute ON attrelid = pg_class.oid AND attname = 'oldest_reader'
    JOIN pg_proc ON pronamespace = relnamespace AND proname = 'now_ms'
    JOIN pg_namespace ON pg_namespace.oid = relnamespace AND nspname IN ('public', current_user)
    WHERE relname = 'format';
    IF FOUND THEN
        FOREACH name IN ARRAY '{format, log, rooms, claimants, uptime, nodes, presence}'::text[] LOOP
            EXECUTE format('ALTER TABLE %s.%I SET SCHEMA oddclusters', stray, name);
        END LOOP;
        EXECUTE format('ALTER FUNCTION %s.now_ms() SET SCHEMA oddclusters', stray);
    END IF;
END $$
