-- The server whose hosts run a contest. It is empty for a duel, which counts in none of their lists and limits.
ALTER TABLE contests ADD COLUMN hosted_in TEXT NOT NULL DEFAULT '';
UPDATE contests SET hosted_in = server_id WHERE id NOT IN (SELECT contest_id FROM duels);

CREATE INDEX contests_by_host ON contests (hosted_in, number);

-- A closed season's final post is drawn outside any transaction, and stored only if the revision is still the same.
ALTER TABLE seasons ADD COLUMN revision BIGINT NOT NULL DEFAULT 0;
ALTER TABLE seasons ADD COLUMN post_due BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE seasons ADD COLUMN post_channel TEXT NOT NULL DEFAULT ''; -- until the post is first made

CREATE INDEX seasons_with_post_due ON seasons (id) WHERE post_due;
