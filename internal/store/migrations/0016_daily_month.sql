-- A member's sums are of one month, such as 2027-03, and start again with their first result in another.
ALTER TABLE daily_members ADD COLUMN month TEXT NOT NULL DEFAULT '';
