-- The most members of a team, or 0 where everyone plays alone.
ALTER TABLE contests ADD COLUMN team_size BIGINT NOT NULL DEFAULT 0;

ALTER TABLE contest_events ADD COLUMN team BIGINT NOT NULL DEFAULT 0;

ALTER TABLE servers ADD COLUMN staff_channel TEXT NOT NULL DEFAULT '';

-- What passes between players and hosts, outside the record.
CREATE TABLE contest_messages (
    id          BIGINT PRIMARY KEY,
    contest_id  BIGINT NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    interaction TEXT NOT NULL, -- which may arrive twice
    kind        TEXT NOT NULL,
    status      TEXT NOT NULL,
    sent_at     BIGINT NOT NULL,
    user_id     TEXT NOT NULL, -- of the player, so empty in an announcement
    name        TEXT NOT NULL,
    task        BIGINT NOT NULL,
    question    TEXT NOT NULL,
    reply       TEXT NOT NULL,
    to_all      BOOLEAN NOT NULL
);

CREATE INDEX contest_messages_by_contest ON contest_messages (contest_id, status);

CREATE INDEX contest_messages_by_user ON contest_messages (user_id, contest_id);
