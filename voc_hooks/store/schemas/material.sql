-- The material's database. store/material.py says what it holds.
-- A change here needs a step in store/migrations.

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    path,
    place,
    disk,
    container,
    size,
    modified,
    digest,
    facts
);
CREATE INDEX sources_by_container ON sources (container);

CREATE TABLE fragments (
    text,
    source,
    PRIMARY KEY (text, source)
) WITHOUT ROWID;

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value
);

CREATE TABLE batches (
    scope TEXT PRIMARY KEY,
    json
);

CREATE TABLE layouts (
    revision INTEGER PRIMARY KEY,
    json
);

CREATE TABLE recognised (
    digest TEXT PRIMARY KEY,
    text,
    is_in_pack
);

CREATE TABLE packs (
    unit TEXT PRIMARY KEY,
    signature,
    fingerprint,
    pages,
    tokens,
    repeats,
    about,
    keyword,
    is_labelled DEFAULT 0,
    text_tokens
);

CREATE TABLE captions (
    unit,
    place,
    text,
    images
);
CREATE INDEX captions_by_unit ON captions (unit);

CREATE TABLE pages (
    unit,
    number,
    text,
    tokens,
    images,
    first_place,
    last_place,
    PRIMARY KEY (unit, number)
);

CREATE TABLE refs (
    unit,
    ref,
    place,
    text,
    variant DEFAULT '',
    marks,
    parent,
    PRIMARY KEY (unit, ref)
);

CREATE TABLE records (
    unit,
    ref,
    kind,
    person,
    likes,
    date,
    path,
    sheet,
    number,
    id INTEGER,
    voice TEXT,
    rating,
    question INTEGER,
    profile INTEGER,
    labels INTEGER DEFAULT 0,
    is_copied,
    formerly,
    time,
    regular,
    wave TEXT DEFAULT '1',
    export_id,
    note_key
);
CREATE INDEX records_by_unit ON records (unit);
CREATE INDEX coded_records ON records (labels) WHERE labels > 0;

CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    source,
    sheet,
    number,
    kind,
    key,
    text,
    record,
    parent,
    person,
    likes,
    replies,
    date,
    extra,
    rating,
    question,
    profile,
    own_key,
    identity,
    certainty,
    formerly,
    time,
    sign,
    slot,
    writer
);
CREATE INDEX items_by_source ON items (source);

-- The address of each note that a table gives one for, by the note's key. None has a token.
CREATE TABLE links (
    key TEXT,
    source INTEGER,
    address TEXT,
    PRIMARY KEY (key, source)
) WITHOUT ROWID;

CREATE TABLE names (
    id INTEGER PRIMARY KEY,
    text TEXT UNIQUE COLLATE NOCASE
);

CREATE TABLE attributes (
    profile INTEGER,
    name INTEGER,
    value,
    shown_as INTEGER,
    spelled,
    held_by TEXT,  -- The layout that must be confirmed first: see store/records/gate.py.
    PRIMARY KEY (profile, name, value)
) WITHOUT ROWID;
CREATE INDEX subject_values ON attributes (value, name, shown_as) WHERE shown_as = -1;

CREATE TABLE label_sets (
    id INTEGER,
    theme TEXT,
    stance TEXT,
    maker TEXT,
    subject TEXT
);
CREATE INDEX label_sets_by_id ON label_sets (id, theme, stance, maker, subject);

-- The sets of attributes that hold answers to facets: see store/records/answered_sets.py.
CREATE TABLE answered_sets (
    id INTEGER PRIMARY KEY,
    own INTEGER
);
