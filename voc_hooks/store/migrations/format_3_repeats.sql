-- An update reads every file again, which fills these in.

ALTER TABLE items ADD sign;
ALTER TABLE items ADD slot;
ALTER TABLE items ADD writer;
ALTER TABLE attributes ADD spelled;
