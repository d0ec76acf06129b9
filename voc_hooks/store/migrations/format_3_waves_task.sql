-- A release's themes count as asked of all its records.
ALTER TABLE themes ADD COLUMN asked_from DEFAULT 0;
