ALTER TABLE task ADD outage;
ALTER TABLE task ADD blameless_failures DEFAULT 0;
ALTER TABLE failures ADD cause DEFAULT 'unsaved';
ALTER TABLE failures ADD words DEFAULT '';
ALTER TABLE task ADD lineage DEFAULT '';
ALTER TABLE units ADD focus;
ALTER TABLE themes ADD code DEFAULT '';
ALTER TABLE themes ADD group_name DEFAULT '';
ALTER TABLE themes ADD origin DEFAULT 'proposed';
ALTER TABLE themes ADD defined_at DEFAULT 0;
ALTER TABLE themes ADD is_retired DEFAULT 0;
ALTER TABLE units ADD kind DEFAULT '';
CREATE INDEX units_by_kind ON units (kind) WHERE kind != '';
ALTER TABLE members ADD codes DEFAULT '{}';
ALTER TABLE codings ADD is_doubted DEFAULT 0;
ALTER TABLE codings ADD pictures DEFAULT '';
ALTER TABLE findings ADD is_replaced DEFAULT 0;
ALTER TABLE findings ADD record;
CREATE TABLE saves (id INTEGER PRIMARY KEY, unit_id, maker);
CREATE INDEX saves_by_unit ON saves (unit_id);
CREATE TABLE labels (
    save INTEGER, record INTEGER, theme TEXT, stance TEXT, maker TEXT,
    PRIMARY KEY (save, record, theme, stance)
) WITHOUT ROWID;
CREATE INDEX labels_by_record ON labels (record, maker, save);
CREATE TABLE covered (
    unit_id TEXT, record INTEGER, ref INTEGER, mark TEXT, path TEXT,
    PRIMARY KEY (unit_id, record)
) WITHOUT ROWID;
CREATE TABLE written (path TEXT PRIMARY KEY, stamp, checksum) WITHOUT ROWID;
CREATE VIEW latest_labels AS
    SELECT record, maker, stance, theme AS given, coalesce(
        (SELECT coalesce(merged_into, name) FROM themes
         WHERE name = theme COLLATE NOCASE AND theme NOT IN ('noise', 'other')),
        theme
    ) AS theme
    FROM labels AS l WHERE save = (SELECT max(save) FROM labels WHERE record = l.record AND maker = l.maker);
CREATE VIEW labels_in_force AS
    SELECT record, theme, stance, maker FROM latest_labels AS l
    WHERE stance != '' AND (maker = 'person' OR NOT EXISTS (
        SELECT 1 FROM latest_labels WHERE record = l.record AND maker = 'person'
        AND (theme = l.theme OR (theme = 'noise' AND stance != ''))
    ));
