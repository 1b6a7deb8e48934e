-- Migrations run unchanged on SQLite and PostgreSQL, so they keep to four types:
-- TEXT, BIGINT, BOOLEAN and BYTEA. Times are Unix milliseconds.

CREATE TABLE gridbot_migrations (
    name TEXT PRIMARY KEY
);

CREATE TABLE counters (
    name  TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);

CREATE TABLE servers (
    server_id     TEXT PRIMARY KEY,
    time_zone     TEXT NOT NULL DEFAULT '',
    ping_role     TEXT NOT NULL DEFAULT '',
    jury_role     TEXT NOT NULL DEFAULT '',
    daily_channel TEXT NOT NULL DEFAULT '',
    daily_minute  BIGINT NOT NULL DEFAULT 0, -- after local midnight
    daily_posted  TEXT NOT NULL DEFAULT '',  -- the latest date posted
    removed_at    BIGINT
);
