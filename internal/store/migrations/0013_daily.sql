-- Its one row is made on first use, so that a new database is empty and can be copied into.
-- A database from release 1 gets a row without a secret as it is migrated.
CREATE TABLE daily_calendar (
    secret    TEXT NOT NULL,
    first_day BIGINT NOT NULL -- counted from 1 January 1970; earlier days have release 1's puzzles
);

-- A play from release 1 has no times, and is never ranked.
ALTER TABLE dailies ADD COLUMN opened_at BIGINT;
ALTER TABLE dailies ADD COLUMN ended_at BIGINT;
ALTER TABLE dailies ADD COLUMN picture TEXT NOT NULL DEFAULT '';
ALTER TABLE dailies ADD COLUMN shared_by TEXT NOT NULL DEFAULT ''; -- an interaction

-- The sums of each member's results, so that a leaderboard reads a row for each member and not for each day.
CREATE TABLE daily_members (
    server_id TEXT NOT NULL,
    user_id   TEXT NOT NULL,
    name      TEXT NOT NULL,
    points    BIGINT NOT NULL,
    solved    BIGINT NOT NULL,
    millis    BIGINT NOT NULL,
    PRIMARY KEY (server_id, user_id)
);

CREATE INDEX daily_members_by_user ON daily_members (user_id);

-- A solve that is ranked, in the server where it was made.
CREATE TABLE daily_results (
    user_id   TEXT NOT NULL,
    day       BIGINT NOT NULL, -- counted from 1 January 1970
    server_id TEXT NOT NULL,
    tries     BIGINT NOT NULL,
    millis    BIGINT NOT NULL,
    PRIMARY KEY (user_id, day),
    FOREIGN KEY (server_id, user_id) REFERENCES daily_members ON DELETE CASCADE
);

-- It has every column, so that a day's median and best are read from it alone.
CREATE INDEX daily_results_by_day ON daily_results (server_id, day, millis, tries, user_id);

CREATE TABLE daily_hidden (
    user_id TEXT PRIMARY KEY
);
