-- Kept with each event, like ends_at and cancelled, so that a list of contests reads no events.
ALTER TABLE contests ADD COLUMN awaits_jury BOOLEAN NOT NULL DEFAULT FALSE;

UPDATE contests SET awaits_jury = TRUE WHERE preset = 'wundernut'
    AND NOT EXISTS (SELECT 1 FROM contest_events WHERE contest_id = contests.id AND kind = 'finalized');
