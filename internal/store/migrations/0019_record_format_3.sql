-- Contests that are published from now on have record format 3. Earlier ones keep 0, and have no key.
ALTER TABLE contests ADD COLUMN record_format BIGINT NOT NULL DEFAULT 0;
ALTER TABLE contests ADD COLUMN member_key TEXT NOT NULL DEFAULT ''; -- never exported
ALTER TABLE contests ADD COLUMN copy_of BIGINT NOT NULL DEFAULT 0;

ALTER TABLE contest_events ADD COLUMN actor_name BIGINT NOT NULL DEFAULT 0; -- fingerprints, not names
ALTER TABLE contest_events ADD COLUMN player_name BIGINT NOT NULL DEFAULT 0;
ALTER TABLE contest_events ADD COLUMN changed BYTEA; -- JSON

ALTER TABLE contest_contents ADD COLUMN salt TEXT NOT NULL DEFAULT '';
ALTER TABLE contest_contents ADD COLUMN reading TEXT NOT NULL DEFAULT '';
ALTER TABLE contest_contents ADD COLUMN likeness BIGINT NOT NULL DEFAULT 0;

-- Set once a season is known to have had two players, though one may since be disqualified or forgotten.
ALTER TABLE season_places ADD COLUMN contested BOOLEAN NOT NULL DEFAULT FALSE;

-- One whose only rival was disqualified has now won, so such results are worked out again.
UPDATE contest_members SET result_seq = 0 WHERE players = 1;
