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

-- A day's puzzle in one server, or in DMs, stored when it is first shown.
-- The puzzles of releases 1 and 2 were the same everywhere. They have the id 0 and no server.
CREATE TABLE daily_puzzles (
    server_id TEXT NOT NULL,   -- empty for DMs
    day       BIGINT NOT NULL, -- counted from 1 January 1970
    id        BIGINT NOT NULL,
    puzzle    TEXT NOT NULL,
    kind      TEXT NOT NULL,
    level     TEXT NOT NULL,
    salt      TEXT NOT NULL,   -- the task's seed is the date and then this
    shown_at  BIGINT NOT NULL,
    PRIMARY KEY (server_id, day)
);

CREATE INDEX daily_puzzles_by_id ON daily_puzzles (id);

-- A member now has a play for each puzzle. It names no server, so that a streak outlives a server's data.
ALTER TABLE dailies RENAME TO earlier_dailies;

CREATE TABLE dailies (
    user_id       TEXT NOT NULL,
    day           TEXT NOT NULL, -- as 2026-03-29
    puzzle_id     BIGINT NOT NULL,
    tries         BIGINT NOT NULL,
    solved        BOOLEAN NOT NULL,
    opened_at     BIGINT,
    ended_at      BIGINT,
    picture       TEXT NOT NULL,
    wrong_answers TEXT NOT NULL, -- short hashes, until the play ends
    shared_by     TEXT NOT NULL, -- an interaction
    PRIMARY KEY (user_id, day, puzzle_id)
);

INSERT INTO dailies SELECT user_id, day, 0, tries, solved, opened_at, ended_at, picture, '', shared_by FROM earlier_dailies;

DROP TABLE earlier_dailies;

-- A member may now have a result in several servers on one day, and it outlives their being forgotten.
ALTER TABLE daily_results RENAME TO earlier_daily_results;

CREATE TABLE daily_results (
    user_id   TEXT NOT NULL, -- empty once the member is forgotten
    day       BIGINT NOT NULL,
    server_id TEXT NOT NULL,
    tries     BIGINT NOT NULL,
    millis    BIGINT NOT NULL
);

INSERT INTO daily_results SELECT user_id, day, server_id, tries, millis FROM earlier_daily_results;

DROP TABLE earlier_daily_results;

CREATE INDEX daily_results_by_day ON daily_results (server_id, day, millis, tries, user_id);

CREATE INDEX daily_results_by_user ON daily_results (user_id, server_id, day);

-- Each server with puzzles or results has a row in servers, by which its data is found.
INSERT INTO servers (server_id)
SELECT DISTINCT server_id FROM daily_members WHERE server_id NOT IN (SELECT server_id FROM servers);
