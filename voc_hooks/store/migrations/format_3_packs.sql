-- Format 2 stored the pages of every pack. They go on serving until the pack is next rebuilt.

CREATE TABLE captions (unit, place, text, images);
CREATE INDEX captions_by_unit ON captions (unit);

ALTER TABLE packs ADD text_tokens;
UPDATE packs SET text_tokens = (SELECT total(tokens) FROM pages WHERE pages.unit = packs.unit);
