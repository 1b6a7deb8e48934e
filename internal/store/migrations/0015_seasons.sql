-- The timetable of a contest in a series, as JSON. Only the series' latest contest repeats, until a host stops that.
ALTER TABLE contests ADD COLUMN series BYTEA;
ALTER TABLE contests ADD COLUMN repeats BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE contests ADD COLUMN season_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE contest_drafts ADD COLUMN season TEXT NOT NULL DEFAULT '';

CREATE TABLE seasons (
    id        BIGINT PRIMARY KEY,
    server_id TEXT NOT NULL,
    name      TEXT NOT NULL,
    closed    BOOLEAN NOT NULL DEFAULT FALSE,
    latest    BIGINT NOT NULL DEFAULT 0 -- the highest number of a contest that it has counted
);

CREATE INDEX seasons_by_server ON seasons (server_id);

-- The next two tables follow from the contests' results, and are kept so that a season reads no events.
CREATE TABLE season_members (
    season_id BIGINT NOT NULL REFERENCES seasons (id) ON DELETE CASCADE,
    user_id   TEXT NOT NULL,
    name      TEXT NOT NULL,
    member    BIGINT NOT NULL, -- counts from 0
    PRIMARY KEY (season_id, user_id)
);

CREATE INDEX season_members_by_user ON season_members (user_id);

CREATE TABLE season_places (
    season_id  BIGINT NOT NULL REFERENCES seasons (id) ON DELETE CASCADE,
    contest_id BIGINT NOT NULL,
    places     BYTEA NOT NULL, -- a byte for each member, 0 if they were absent
    PRIMARY KEY (season_id, contest_id)
);

ALTER TABLE servers ADD COLUMN champion_role TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN lists_events BOOLEAN NOT NULL DEFAULT FALSE;

-- A contest or a season that has results, in the order in which they first came out.
-- The winners of the last that was won are the server's champions.
CREATE TABLE outcomes (
    id        BIGINT PRIMARY KEY,
    server_id TEXT NOT NULL,
    name      TEXT NOT NULL,
    won       BOOLEAN NOT NULL,
    UNIQUE (server_id, name)
);

CREATE TABLE winners (
    outcome_id BIGINT NOT NULL REFERENCES outcomes (id) ON DELETE CASCADE,
    user_id    TEXT NOT NULL,
    PRIMARY KEY (outcome_id, user_id)
);

CREATE INDEX winners_by_user ON winners (user_id);

-- Saved results counted unranked players among the field, so they are worked out again.
UPDATE contest_members SET result_seq = 0 WHERE players > 0;
