-- What a release stored is all one wave.
ALTER TABLE records ADD COLUMN wave TEXT DEFAULT '1';
