-- A body may have megabytes. In a table of its own, it is not rewritten with each try of its delivery.
CREATE TABLE post_bodies (
    post_id BIGINT PRIMARY KEY REFERENCES posts (id) ON DELETE CASCADE,
    body    BYTEA NOT NULL
);

INSERT INTO post_bodies (post_id, body) SELECT id, body FROM posts;

ALTER TABLE posts DROP COLUMN body;
