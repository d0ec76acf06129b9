-- Nobody has judged these values. They are held back until their files are read again, which the
-- first command after an upgrade does. No layout has this mark.

ALTER TABLE attributes ADD held_by TEXT;
UPDATE attributes SET held_by = 'unread';
