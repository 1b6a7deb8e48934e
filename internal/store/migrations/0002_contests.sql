-- A contest that a host has previewed and may yet publish.
CREATE TABLE contest_drafts (
    id         TEXT PRIMARY KEY,
    server_id  TEXT NOT NULL,
    terms      BYTEA NOT NULL, -- JSON
    expires_at BIGINT NOT NULL
);

CREATE TABLE contests (
    id           BIGINT PRIMARY KEY,
    server_id    TEXT NOT NULL,
    number       BIGINT NOT NULL,
    channel_id   TEXT NOT NULL,
    title        TEXT NOT NULL,
    preset       TEXT NOT NULL,
    puzzles      TEXT NOT NULL, -- separated by commas
    level        TEXT NOT NULL,
    published_at BIGINT NOT NULL,
    start_at     BIGINT NOT NULL,
    end_at       BIGINT NOT NULL,
    secret       TEXT NOT NULL,

    -- These follow from the events, and are kept so that lists and the timer need not read them.
    seq          BIGINT NOT NULL DEFAULT 0,
    ends_at      BIGINT NOT NULL,
    cancelled    BOOLEAN NOT NULL DEFAULT FALSE,
    due_at       BIGINT,

    UNIQUE (server_id, number)
);

CREATE INDEX contests_by_due ON contests (due_at);

-- Rows are only ever added. Members appear under their pseudonyms.
CREATE TABLE contest_events (
    contest_id  BIGINT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    seq         BIGINT NOT NULL,
    interaction TEXT NOT NULL,
    kind        TEXT NOT NULL,
    happened_at BIGINT NOT NULL,
    actor       BIGINT NOT NULL,
    task        BIGINT NOT NULL,
    input       BIGINT NOT NULL,
    is_right    BOOLEAN NOT NULL,
    score       BIGINT NOT NULL,
    text_hash   BYTEA,
    source_hash BYTEA,
    until_at    BIGINT,
    player      BIGINT NOT NULL,
    entry       BIGINT NOT NULL,
    elegance    BIGINT NOT NULL,
    performance BIGINT NOT NULL,
    PRIMARY KEY (contest_id, seq)
);

CREATE INDEX contest_events_by_interaction ON contest_events (contest_id, interaction, seq);

-- Forgetting a member deletes their rows from the two tables below.
CREATE TABLE contest_members (
    contest_id BIGINT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    player     BIGINT NOT NULL,
    user_id    TEXT NOT NULL,
    name       TEXT NOT NULL,
    PRIMARY KEY (contest_id, player)
);

CREATE INDEX contest_members_by_user ON contest_members (user_id);

CREATE TABLE contest_contents (
    contest_id  BIGINT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    seq         BIGINT NOT NULL,
    owner       BIGINT NOT NULL, -- the player who wrote it, or about whom it is
    consent     BOOLEAN NOT NULL,
    source_type TEXT NOT NULL,
    body        BYTEA,
    source      BYTEA,
    PRIMARY KEY (contest_id, seq)
);

CREATE INDEX contest_contents_by_owner ON contest_contents (contest_id, owner, seq);
