-- A task's database. store/task_rows.py says what the columns hold.
-- A change here needs a step in store/migrations.

CREATE TABLE task (
    one INTEGER PRIMARY KEY DEFAULT 1,
    name,
    root,
    question,
    language,
    platform,
    group_by,
    paused DEFAULT 0,
    revision DEFAULT 0,
    progress DEFAULT 0,
    budget_checkpoints DEFAULT 0,
    checkpoint_reason,
    checkpoint_unit,
    checkpoint_tokens,
    checkpoint_at,
    survey,
    units_checksum,
    driver,
    driven_since DEFAULT 0,
    activity DEFAULT 0,
    failures_in_a_row DEFAULT 0,
    is_concluded DEFAULT 0,
    outage,
    blameless_failures DEFAULT 0,
    lineage DEFAULT ''
);

CREATE TABLE units (
    id TEXT PRIMARY KEY,
    position,
    status,
    summary_name,
    folder,
    tokens,
    pages,
    needs_pack,
    fingerprint,
    layout,
    focus,
    kind DEFAULT ''
);
CREATE INDEX units_by_status ON units (status, position, id);
CREATE INDEX units_by_kind ON units (kind) WHERE kind != '';

CREATE TABLE tallies (
    status TEXT PRIMARY KEY,
    count,
    ids
);

CREATE TABLE files (
    path TEXT PRIMARY KEY,
    folded,
    unit_id,
    role,
    origin
) WITHOUT ROWID;
CREATE INDEX files_by_folded ON files (folded);
CREATE INDEX files_by_unit ON files (unit_id, role);

CREATE TABLE summaries (
    id INTEGER PRIMARY KEY,
    unit_id,
    text,
    at
);
CREATE INDEX summaries_by_unit ON summaries (unit_id);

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

CREATE TABLE findings (
    unit_id,
    theme COLLATE NOCASE,
    stance,
    refs DEFAULT '',
    is_rest DEFAULT 0,
    quote,
    picture,
    is_replaced DEFAULT 0,
    record,
    subject DEFAULT ''
);
CREATE INDEX findings_by_unit ON findings (unit_id);
CREATE INDEX findings_by_theme ON findings (theme, unit_id);

CREATE TABLE themes (
    name TEXT PRIMARY KEY,
    definition,
    merged_into,
    since,
    code DEFAULT '',
    group_name DEFAULT '',
    origin DEFAULT 'proposed',
    defined_at DEFAULT 0,
    is_retired DEFAULT 0,
    parts DEFAULT '[]',
    asked_from DEFAULT 0,
    examples DEFAULT '[]'
);

CREATE TABLE notes (
    id INTEGER PRIMARY KEY,
    kind,
    text,
    UNIQUE (kind, text)
);

CREATE TABLE members (
    context TEXT PRIMARY KEY,
    pid,
    seen_at,
    unit_id UNIQUE,
    units_done DEFAULT 0,
    done_this_turn DEFAULT 0,
    asked_for,
    progress_seen DEFAULT 0,
    idle_prompts DEFAULT 0,
    progress_at_compaction DEFAULT -1,
    idle_compactions DEFAULT 0,
    idle_stops DEFAULT 0,
    activity_at_stop DEFAULT -1,
    saved_progress DEFAULT 0,
    has_background DEFAULT 0,
    themes_seen DEFAULT 0,
    left_uncoded DEFAULT 0,
    codes DEFAULT '{}'
);

CREATE TABLE queued (
    unit_id TEXT PRIMARY KEY,
    context
);

CREATE TABLE reads (
    unit_id,
    item,
    lines DEFAULT 0,
    whole DEFAULT 0,
    saved DEFAULT 0,
    PRIMARY KEY (unit_id, item)
);

CREATE TABLE failures (
    unit_id TEXT PRIMARY KEY,
    count,
    cause DEFAULT 'unsaved',
    words DEFAULT ''
);

CREATE TABLE allowed (
    context,
    path,
    PRIMARY KEY (context, path)
);

CREATE TABLE listings (
    name TEXT PRIMARY KEY,
    json
);

CREATE TABLE outdated (
    name TEXT PRIMARY KEY
);

CREATE TABLE saves (
    id INTEGER PRIMARY KEY,
    unit_id,
    maker
);
CREATE INDEX saves_by_unit ON saves (unit_id);

CREATE TABLE labels (
    save INTEGER,
    record INTEGER,
    theme TEXT,
    subject TEXT,
    stance TEXT,
    maker TEXT,
    PRIMARY KEY (save, record, theme, subject, stance)
) WITHOUT ROWID;
CREATE INDEX labels_by_record ON labels (record, maker, save);

CREATE TABLE covered (
    unit_id TEXT,
    record INTEGER,
    ref INTEGER,
    mark TEXT,
    path TEXT,
    place TEXT DEFAULT '',
    PRIMARY KEY (unit_id, record)
) WITHOUT ROWID;

CREATE TABLE written (
    path TEXT PRIMARY KEY,
    stamp,
    checksum
) WITHOUT ROWID;
