-- The files are to be read again. Until they can be, the packs of format 1 serve.
DROP TABLE items;
CREATE TABLE items (
    id INTEGER PRIMARY KEY, source, sheet, number, kind, key, text, record, parent, person, likes,
    replies, date, extra, rating, question, profile, own_key, identity, certainty, formerly, time
);
CREATE INDEX items_by_source ON items (source);
UPDATE sources SET modified = -1, digest = '-';
CREATE TABLE names (id INTEGER PRIMARY KEY, text TEXT UNIQUE COLLATE NOCASE);
CREATE TABLE attributes (
    profile INTEGER, name INTEGER, value, shown_as INTEGER, PRIMARY KEY (profile, name, value)
) WITHOUT ROWID;
ALTER TABLE packs ADD keyword;
ALTER TABLE packs ADD is_labelled DEFAULT 0;
UPDATE packs SET keyword = json_extract(about, '$.keyword');
ALTER TABLE refs ADD variant DEFAULT '';
ALTER TABLE refs ADD marks;
ALTER TABLE refs ADD parent;
ALTER TABLE records ADD id INTEGER;
ALTER TABLE records ADD voice TEXT;
ALTER TABLE records ADD rating;
ALTER TABLE records ADD question INTEGER;
ALTER TABLE records ADD profile INTEGER;
ALTER TABLE records ADD labels INTEGER DEFAULT 0;
ALTER TABLE records ADD is_copied;
ALTER TABLE records ADD formerly;
ALTER TABLE records ADD time;
ALTER TABLE records ADD regular;
UPDATE records SET voice = CASE WHEN kind IN ('record', 'paragraph') THEN 'customer' ELSE 'author' END
    WHERE kind != 'heading';
CREATE TABLE label_sets (
    id INTEGER, theme TEXT, stance TEXT, maker TEXT, PRIMARY KEY (id, theme)
) WITHOUT ROWID;
UPDATE records
    SET kind = 'note', likes = (SELECT json_extract(about, '$.likes') FROM packs WHERE unit = records.unit)
    WHERE rowid IN (SELECT row FROM (
        SELECT records.rowid AS row, max(length(text)) FROM records JOIN refs USING (unit, ref)
        WHERE kind IN ('title', 'body') GROUP BY unit
    ));
