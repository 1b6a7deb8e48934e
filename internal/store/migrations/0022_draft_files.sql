-- The large parts of a draft's task, which are read only to try that task or to publish it.
CREATE TABLE draft_files (
    draft_id TEXT NOT NULL REFERENCES contest_drafts (id) ON DELETE CASCADE,
    id       TEXT NOT NULL,
    answer   TEXT NOT NULL,
    input    BYTEA,
    picture  BYTEA,
    PRIMARY KEY (draft_id, id)
);

-- Release 1's drafts had no host, and have long expired.
DELETE FROM contest_drafts WHERE user_id = '';

-- A server's budget counts what is stored.
UPDATE contest_drafts SET problem_bytes = LENGTH(terms) + COALESCE(LENGTH(problems), 0);
UPDATE contest_problems SET problem_bytes = LENGTH(problems);
