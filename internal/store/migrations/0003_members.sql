CREATE TABLE games (
    id         TEXT PRIMARY KEY,
    server_id  TEXT NOT NULL, -- empty in a direct message
    user_id    TEXT NOT NULL,
    secret     TEXT NOT NULL,
    guesses    TEXT NOT NULL,
    started_at BIGINT NOT NULL
);

CREATE INDEX games_by_user ON games (user_id);

-- A streak is the member's own, wherever they play, so no server is recorded.
CREATE TABLE dailies (
    user_id     TEXT NOT NULL,
    day         TEXT NOT NULL, -- as 2026-03-29
    tries       BIGINT NOT NULL,
    solved      BOOLEAN NOT NULL,
    interaction TEXT NOT NULL, -- of the latest try, which may arrive twice
    PRIMARY KEY (user_id, day)
);
