-- A member as one server's duels know them. Forgetting empties user_id and name, so that others' ratings stand.
CREATE TABLE duellists (
    id        BIGINT PRIMARY KEY,
    server_id TEXT NOT NULL,
    user_id   TEXT NOT NULL,
    name      TEXT NOT NULL,
    rating    BYTEA -- follows from the duels, and is kept so that the table of ratings need not read them
);

CREATE INDEX duellists_by_server ON duellists (server_id);

CREATE INDEX duellists_by_user ON duellists (user_id, server_id);

-- A duel is a row of contests whose number counts down from -1. This is what limits and ratings need of it.
CREATE TABLE duels (
    contest_id        BIGINT PRIMARY KEY REFERENCES contests (id) ON DELETE CASCADE,
    challenger        BIGINT NOT NULL,
    opponent          BIGINT NOT NULL, -- 0 until the challenge is accepted
    turn              BIGINT NOT NULL, -- the order of acceptance, or 0
    began_at          BIGINT NOT NULL, -- the time of the challenge, and then of its acceptance
    rated             BOOLEAN NOT NULL,
    outcome           TEXT NOT NULL,   -- the challenger's, or empty

    -- The ratings before the duel, from which a correction rates it and the later ones again.
    challenger_rating BYTEA,
    opponent_rating   BYTEA
);

CREATE INDEX duels_by_challenger ON duels (challenger, began_at);

CREATE INDEX duels_by_opponent ON duels (opponent);

CREATE INDEX duels_by_turn ON duels (turn);
