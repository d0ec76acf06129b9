-- A set of labels may hold one theme several times, each with another subject.

ALTER TABLE label_sets RENAME TO label_sets_of_format_2;
CREATE TABLE label_sets (
    id INTEGER,
    theme TEXT,
    stance TEXT,
    maker TEXT,
    subject TEXT
);
INSERT INTO label_sets SELECT id, theme, stance, maker, NULL FROM label_sets_of_format_2;
DROP TABLE label_sets_of_format_2;
CREATE INDEX label_sets_by_id ON label_sets (id, theme, stance, maker, subject);

-- The values of a column that has the role `subject`.
CREATE INDEX subject_values ON attributes (value, name, shown_as) WHERE shown_as = -1;
