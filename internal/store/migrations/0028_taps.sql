-- Unlike its steps, this counts the taps that were taken back too.
ALTER TABLE games ADD COLUMN taps BIGINT NOT NULL DEFAULT 0;
