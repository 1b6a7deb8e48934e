-- Where this database has registered an application's commands. It removes them nowhere else.
CREATE TABLE command_scopes (
    application_id TEXT NOT NULL,
    scope          TEXT NOT NULL, -- a server's ID, or empty for the global commands
    PRIMARY KEY (application_id, scope)
);

-- The outbox holds three kinds of delivery: a post for a channel, a change of one member's role,
-- and a scheduled event for a server. Those with the same kind, target and member are one queue.
ALTER TABLE posts RENAME COLUMN channel_id TO target_id;
ALTER TABLE posts ADD COLUMN kind TEXT NOT NULL DEFAULT 'post';
ALTER TABLE posts ADD COLUMN member_id TEXT NOT NULL DEFAULT '';

UPDATE posts SET kind = 'role',
    target_id = RTRIM(RTRIM(SUBSTR(target_id, 6), '0123456789'), '/'),
    member_id = LTRIM(LTRIM(SUBSTR(target_id, 6), '0123456789'), '/')
WHERE target_id LIKE 'role/%';
UPDATE posts SET kind = 'event', target_id = server_id WHERE target_id LIKE 'events/%';
UPDATE named_posts SET channel_id = server_id WHERE channel_id LIKE 'events/%';

-- Deliveries that were given up, or sent without their files, until a host has seen them.
CREATE TABLE lost_deliveries (
    server_id TEXT NOT NULL,
    kind      TEXT NOT NULL,
    target_id TEXT NOT NULL,
    reason    TEXT NOT NULL,
    count     BIGINT NOT NULL,
    latest_at BIGINT NOT NULL,
    PRIMARY KEY (server_id, kind, target_id, reason)
);
