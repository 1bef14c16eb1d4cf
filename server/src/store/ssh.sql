-- The tables for visitors who come over ssh, the same in both stores. Times are milliseconds since 1970.

-- At most one row, which is made when ssh is first switched on.
CREATE TABLE ssh_host_key (
    id   bigint PRIMARY KEY,  -- always 1
    seed text NOT NULL        -- the private Ed25519 key, in Base64
);

-- What each visitor's client keeps. The tokens and the session in it open nothing for anybody but that visitor.
CREATE TABLE ssh_visitors (
    id       text PRIMARY KEY,  -- the SHA-256 of their key's fingerprint, or of a guest's name
    revision bigint NOT NULL,   -- an update must follow this
    data     text NOT NULL,
    used_at  bigint NOT NULL
);
CREATE INDEX ssh_visitors_by_use ON ssh_visitors (used_at);
