-- A routine post, such as a daily puzzle, makes way for those of contests.
ALTER TABLE posts ADD COLUMN routine BOOLEAN NOT NULL DEFAULT FALSE;

-- Only the first post of a channel has a priority: 1 if any post there is not routine, otherwise 2.
ALTER TABLE posts ADD COLUMN priority BIGINT;

UPDATE posts SET priority = 1 WHERE id IN (SELECT MIN(id) FROM posts GROUP BY channel_id);

CREATE INDEX posts_by_priority ON posts (priority, due_at, id);
