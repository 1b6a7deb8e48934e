-- A draft belongs to its host, and holds its tasks with their files. Sizes come first, so that sums read no files.
ALTER TABLE contest_drafts ADD COLUMN user_id TEXT NOT NULL DEFAULT '';
ALTER TABLE contest_drafts ADD COLUMN revision TEXT NOT NULL DEFAULT '';
ALTER TABLE contest_drafts ADD COLUMN problem_bytes BIGINT NOT NULL DEFAULT 0;
ALTER TABLE contest_drafts ADD COLUMN problems BYTEA; -- JSON

CREATE INDEX contest_drafts_by_user ON contest_drafts (user_id);

ALTER TABLE contests ADD COLUMN problems_hash BYTEA;
ALTER TABLE contests ADD COLUMN author BIGINT NOT NULL DEFAULT 0;

-- Only a contest whose tasks are not its preset's has a row here.
CREATE TABLE contest_problems (
    contest_id    BIGINT PRIMARY KEY REFERENCES contests (id) ON DELETE CASCADE,
    problem_bytes BIGINT NOT NULL,
    problems      BYTEA NOT NULL -- JSON
);

ALTER TABLE contest_events ADD COLUMN guess BIGINT NOT NULL DEFAULT 0;
ALTER TABLE contest_events ADD COLUMN answers TEXT NOT NULL DEFAULT '';
