-- A game is any board in play: what it is about, and the steps taken on it. Only Mastermind has a secret.
ALTER TABLE games ADD COLUMN subject TEXT NOT NULL DEFAULT 'mastermind';
ALTER TABLE games ADD COLUMN moved_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games RENAME COLUMN guesses TO steps;

-- A space used to follow each guess that was played.
UPDATE games SET moved_at = started_at, steps = REPLACE(steps, ' ', ' guess ');
