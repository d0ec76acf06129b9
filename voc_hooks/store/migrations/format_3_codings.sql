-- The marks of format 1 have become rows of `covered`. SQLite 3.26 cannot drop a column.
CREATE TEMP TABLE old_codings AS SELECT * FROM codings;
DROP TABLE codings;
CREATE TABLE codings (
    unit_id TEXT PRIMARY KEY,
    sequence DEFAULT 0,
    is_final DEFAULT 0,
    sent_back DEFAULT 0,
    unread,
    is_doubted DEFAULT 0,
    pictures DEFAULT ''
);
CREATE INDEX codings_in_order ON codings (sequence);
INSERT INTO codings
    SELECT unit_id, sequence, is_final, sent_back, unread, is_doubted, pictures FROM old_codings;
DROP TABLE old_codings;
