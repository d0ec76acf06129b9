-- An update reads every file again, which fills these in.

ALTER TABLE records ADD export_id;
ALTER TABLE records ADD note_key;
CREATE TABLE links (
    key TEXT,
    source INTEGER,
    address TEXT,
    PRIMARY KEY (key, source)
) WITHOUT ROWID;
