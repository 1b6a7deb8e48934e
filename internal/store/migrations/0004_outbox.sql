-- A post stays here until Discord has it.
CREATE TABLE posts (
    id           BIGINT PRIMARY KEY,
    server_id    TEXT NOT NULL,
    channel_id   TEXT NOT NULL,
    body         BYTEA NOT NULL,
    expires_at   BIGINT NOT NULL,
    due_at       BIGINT NOT NULL,            -- the next try, or the end of a lease
    tries        BIGINT NOT NULL DEFAULT 0,  -- also tells whose lease it is
    unsure_since BIGINT,                     -- the first try that may have arrived
    refusal      TEXT NOT NULL DEFAULT ''
);

CREATE INDEX posts_by_channel ON posts (channel_id, id);
