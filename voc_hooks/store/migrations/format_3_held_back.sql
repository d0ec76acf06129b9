-- The files are read again after an upgrade, which marks the values that are to be held back.

ALTER TABLE attributes ADD held_by TEXT;
