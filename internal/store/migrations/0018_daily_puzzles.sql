-- The key of the hashes below. Its one row is made on first use, so that a new database is empty.
CREATE TABLE forgetting_key (
    secret TEXT NOT NULL
);

-- The members who were forgotten in the last two days, each as a keyed hash of their ID.
CREATE TABLE forgotten (
    hash       TEXT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

-- While that hash is kept, it is also on the member's duellists, old and new, which then share their limits.
ALTER TABLE duellists ADD COLUMN forgotten_hash TEXT;

CREATE INDEX duellists_by_hash ON duellists (forgotten_hash);
