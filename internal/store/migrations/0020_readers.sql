-- Once a contest's channel is deleted: the IDs of the roles that could see it, parted by spaces.
ALTER TABLE contests ADD COLUMN former_readers TEXT NOT NULL DEFAULT '';

-- The entries that each juror was shown, and so may mark. They go when the juror is forgotten.
CREATE TABLE shown_entries (
    contest_id BIGINT NOT NULL,
    player     BIGINT NOT NULL,
    entry      BIGINT NOT NULL,
    PRIMARY KEY (contest_id, player, entry),
    FOREIGN KEY (contest_id, player) REFERENCES contest_members (contest_id, player) ON DELETE CASCADE
);
