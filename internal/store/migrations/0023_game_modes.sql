-- A game names its mode and its task in columns of their own. Its subject was a button's ID, as in contest:3:1.
ALTER TABLE games ADD COLUMN mode TEXT NOT NULL DEFAULT 'mastermind';
ALTER TABLE games RENAME COLUMN subject TO task;

UPDATE games SET mode = CASE
    WHEN task LIKE 'practice:%' THEN 'practice'
    WHEN task LIKE 'daily:%' THEN 'daily'
    WHEN task LIKE 'daily-past:%' THEN 'daily-past'
    WHEN task LIKE 'contest:%' THEN 'contest'
    WHEN task LIKE 'duel:%' THEN 'duel'
    WHEN task LIKE 'tinker:%' THEN 'tinker'
    ELSE 'mastermind'
END;

UPDATE games SET task = REPLACE(SUBSTR(task, LENGTH(mode) + 2), ':', ' ');
