-- The size of the member's rows in contest_contents, which budgets limit.
ALTER TABLE contest_members ADD COLUMN content_bytes BIGINT NOT NULL DEFAULT 0;

UPDATE contest_members SET content_bytes = (
    SELECT COALESCE(SUM(COALESCE(LENGTH(body), 0) + COALESCE(LENGTH(source), 0)), 0) FROM contest_contents
    WHERE contest_id = contest_members.contest_id AND owner = contest_members.player
);

-- The member's result as of the event result_seq, kept so that statistics need not read the events again.
ALTER TABLE contest_members ADD COLUMN result_seq BIGINT NOT NULL DEFAULT 0;
ALTER TABLE contest_members ADD COLUMN played BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE contest_members ADD COLUMN solved BIGINT NOT NULL DEFAULT 0;
ALTER TABLE contest_members ADD COLUMN place BIGINT NOT NULL DEFAULT 0;
ALTER TABLE contest_members ADD COLUMN players BIGINT NOT NULL DEFAULT 0;
ALTER TABLE contest_members ADD COLUMN won BOOLEAN NOT NULL DEFAULT FALSE;

-- A source that is kept to the jury withdraws consent from its author's earlier ones at the task.
UPDATE contest_contents SET consent = FALSE WHERE consent AND EXISTS (
    SELECT 1 FROM contest_contents later
    JOIN contest_events later_event ON later_event.contest_id = later.contest_id AND later_event.seq = later.seq
    JOIN contest_events own_event ON own_event.contest_id = later.contest_id AND own_event.seq = contest_contents.seq
    WHERE later.contest_id = contest_contents.contest_id AND later.owner = contest_contents.owner
        AND later.seq > contest_contents.seq AND NOT later.consent
        AND later_event.source_hash IS NOT NULL AND later_event.task = own_event.task
);
