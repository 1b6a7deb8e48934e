CREATE TABLE cups (
    id             BIGINT PRIMARY KEY,
    server_id      TEXT NOT NULL,
    channel_id     TEXT NOT NULL,
    former_readers TEXT NOT NULL DEFAULT '', -- as for a contest
    title          TEXT NOT NULL,
    season         TEXT NOT NULL, -- its name, or empty
    start_at       BIGINT NOT NULL,
    round_ns       BIGINT NOT NULL,
    phase          TEXT NOT NULL,
    bracket        BYTEA, -- JSON, which knows players only by their seeds
    due_at         BIGINT,
    ended_at       BIGINT,

    -- The post is drawn outside any transaction, and stored only if the revision is still the same.
    revision       BIGINT NOT NULL DEFAULT 0,
    post_due       BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE INDEX cups_by_server ON cups (server_id);

CREATE INDEX cups_by_due ON cups (due_at) WHERE due_at IS NOT NULL;

CREATE INDEX cups_with_post_due ON cups (id) WHERE post_due;

CREATE TABLE cup_players (
    cup_id   BIGINT NOT NULL REFERENCES cups (id) ON DELETE CASCADE,
    seed     BIGINT NOT NULL, -- until the start, the order of joining
    duellist BIGINT NOT NULL,
    PRIMARY KEY (cup_id, seed)
);

CREATE INDEX cup_players_by_duellist ON cup_players (duellist);

-- What hosts did. Forgetting one empties user_id, name and reason. Forgetting the winner or loser empties reason.
CREATE TABLE cup_acts (
    cup_id      BIGINT NOT NULL REFERENCES cups (id) ON DELETE CASCADE,
    seq         BIGINT NOT NULL,
    kind        TEXT NOT NULL,
    happened_at BIGINT NOT NULL,
    user_id     TEXT NOT NULL,
    name        TEXT NOT NULL,
    reason      TEXT NOT NULL,
    winner      BIGINT NOT NULL, -- the seeds of an awarded match, or 0
    loser       BIGINT NOT NULL,
    PRIMARY KEY (cup_id, seq)
);

CREATE INDEX cup_acts_by_user ON cup_acts (user_id);

-- A pair's time to get ready counts from the arrival of their match's message.
ALTER TABLE named_posts ADD COLUMN arrived_at BIGINT;
