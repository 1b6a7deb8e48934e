-- A post with a name can be edited. Its row here outlasts its stay in the outbox.
CREATE TABLE named_posts (
    server_id    TEXT NOT NULL,
    name         TEXT NOT NULL,
    channel_id   TEXT NOT NULL,
    message_id   TEXT NOT NULL DEFAULT '', -- empty until Discord has it
    routine      BOOLEAN NOT NULL,
    next_edit_at BIGINT NOT NULL,          -- no new edit is due before this
    PRIMARY KEY (server_id, name)
);

-- An edit waits behind the posts of its own name, and is no part of its channel's queue.
ALTER TABLE posts ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE posts ADD COLUMN edit BOOLEAN NOT NULL DEFAULT FALSE;

CREATE INDEX posts_by_name ON posts (server_id, name, id);
