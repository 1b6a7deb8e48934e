-- A forgotten player whose contents, up to an event, are still being deleted.
CREATE TABLE contest_erasures (
    contest_id BIGINT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    player     BIGINT NOT NULL,
    last_seq   BIGINT NOT NULL,
    PRIMARY KEY (contest_id, player, last_seq)
);
