CREATE TABLE sources (
    id INTEGER PRIMARY KEY, path, place, disk, container, size, modified, digest, facts
);
CREATE INDEX sources_by_container ON sources (container);
CREATE TABLE items (
    id INTEGER PRIMARY KEY, source, sheet, number, kind, key, text, record, parent, person, likes,
    replies, date, extra
);
CREATE INDEX items_by_source ON items (source);
CREATE TABLE fragments (text, source, PRIMARY KEY (text, source)) WITHOUT ROWID;
CREATE TABLE settings (name TEXT PRIMARY KEY, value);
CREATE TABLE batches (scope TEXT PRIMARY KEY, json);
CREATE TABLE layouts (revision INTEGER PRIMARY KEY, json);
CREATE TABLE recognised (digest TEXT PRIMARY KEY, text, is_in_pack);
CREATE TABLE packs (unit TEXT PRIMARY KEY, signature, fingerprint, pages, tokens, repeats, about);
CREATE TABLE pages (
    unit, number, text, tokens, images, first_place, last_place, PRIMARY KEY (unit, number)
);
CREATE TABLE refs (unit, ref, place, text, PRIMARY KEY (unit, ref));
CREATE TABLE records (unit, ref, kind, person, likes, date, path, sheet, number);
CREATE INDEX records_by_unit ON records (unit);
