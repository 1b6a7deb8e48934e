-- A server's own problem for its daily. The long texts come last, so that a list need not read them.
CREATE TABLE daily_problems (
    id         BIGINT PRIMARY KEY,
    server_id  TEXT NOT NULL,
    status     TEXT NOT NULL,    -- proposed, declined, waiting or shown
    day        BIGINT NOT NULL,  -- counted from 1 January 1970; 0 for any free day
    place      BIGINT NOT NULL,
    author_id  TEXT NOT NULL,    -- empty unless a member proposed it
    credit     TEXT NOT NULL,
    untold     BOOLEAN NOT NULL, -- the author is yet to learn what the hosts decided
    channel_id TEXT NOT NULL,    -- where it was posted
    text_bytes BIGINT NOT NULL,
    title      TEXT NOT NULL,
    matching   TEXT NOT NULL,
    source     TEXT NOT NULL,
    answers    TEXT NOT NULL,
    statement  TEXT NOT NULL,
    solution   TEXT NOT NULL
);

CREATE INDEX daily_problems_in_order ON daily_problems (server_id, status, place, id, day);

CREATE INDEX daily_problems_by_author ON daily_problems (author_id, untold);

CREATE TABLE daily_problem_files (
    problem_id BIGINT NOT NULL REFERENCES daily_problems (id) ON DELETE CASCADE,
    kind       TEXT NOT NULL, -- picture or file
    name       TEXT NOT NULL,
    data       BYTEA NOT NULL,
    PRIMARY KEY (problem_id, kind)
);

-- Those who have seen a problem's answer, and so are not ranked on it.
CREATE TABLE daily_setters (
    problem_id BIGINT NOT NULL REFERENCES daily_problems (id) ON DELETE CASCADE,
    user_id    TEXT NOT NULL,
    forgotten  BOOLEAN NOT NULL DEFAULT FALSE, -- if so, user_id is a keyed hash, kept while the problem can rank
    PRIMARY KEY (problem_id, user_id)
);

CREATE INDEX daily_setters_by_user ON daily_setters (user_id);

CREATE INDEX forgotten_daily_setters ON daily_setters (problem_id) WHERE forgotten;

-- The answers to a problem, which a correction judges again.
CREATE TABLE daily_tries (
    id         BIGINT NOT NULL,
    problem_id BIGINT NOT NULL REFERENCES daily_problems (id) ON DELETE CASCADE,
    user_id    TEXT NOT NULL,
    number     BIGINT NOT NULL,
    name       TEXT NOT NULL,
    sent_at    BIGINT NOT NULL,
    ranked     BOOLEAN NOT NULL,
    hash       TEXT NOT NULL, -- of the answer as it was read
    answer     TEXT NOT NULL,
    PRIMARY KEY (problem_id, user_id, number)
);

CREATE INDEX daily_first_tries ON daily_tries (problem_id, id) WHERE number = 1;

CREATE INDEX daily_tries_by_user ON daily_tries (user_id);

CREATE INDEX daily_tries_by_age ON daily_tries (sent_at);

-- A corrected problem whose tries are still being judged again.
CREATE TABLE daily_corrections (
    problem_id   BIGINT PRIMARY KEY REFERENCES daily_problems (id) ON DELETE CASCADE,
    step         BIGINT NOT NULL,
    stepped_at   BIGINT NOT NULL,
    judged       BIGINT NOT NULL, -- the ID of the first try of the last player who is done
    gained       BIGINT NOT NULL,
    lost         BIGINT NOT NULL,
    reworded     BOOLEAN NOT NULL,
    drops_answer BOOLEAN NOT NULL
);

ALTER TABLE daily_puzzles ADD COLUMN problem_id BIGINT NOT NULL DEFAULT 0; -- 0 for a generated puzzle
ALTER TABLE daily_puzzles ADD COLUMN opened BOOLEAN NOT NULL DEFAULT FALSE; -- by a member; kept only for a problem

-- A setter's play is marked, so that their streak outlives the server's data.
ALTER TABLE dailies ADD COLUMN setter BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE servers ADD COLUMN daily_ping TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN queue_warned BIGINT NOT NULL DEFAULT 0; -- the day on which the queue was said to be short
ALTER TABLE servers ADD COLUMN no_proposals BOOLEAN NOT NULL DEFAULT FALSE;
