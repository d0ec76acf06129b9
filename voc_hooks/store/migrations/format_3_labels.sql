-- A label gets room for a subject, a saved record its place, and a split theme its parts.
-- Code now says which labels are in force, so the views go.

DROP VIEW labels_in_force;
DROP VIEW latest_labels;

ALTER TABLE labels RENAME TO labels_of_format_2;
CREATE TABLE labels (
    save INTEGER,
    record INTEGER,
    theme TEXT,
    subject TEXT,
    stance TEXT,
    maker TEXT,
    PRIMARY KEY (save, record, theme, subject, stance)
) WITHOUT ROWID;
INSERT INTO labels SELECT save, record, theme, '', stance, maker FROM labels_of_format_2;
DROP TABLE labels_of_format_2;
CREATE INDEX labels_by_record ON labels (record, maker, save);

ALTER TABLE covered ADD place TEXT DEFAULT '';
ALTER TABLE themes ADD parts DEFAULT '[]';
