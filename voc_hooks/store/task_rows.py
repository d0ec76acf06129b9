"""The tables of a task's database, and their rows."""

from voc_hooks.store.database import Row

PENDING = "pending"
IN_PROGRESS = "in_progress"
COMPLETED = "completed"
SKIPPED = "skipped"
STALE = "stale"
DEFERRED = "deferred"  # It waits while only a sample is coded.
FINISHED = (COMPLETED, SKIPPED)

# The kinds of extract: a unit that holds copies of other units' records, read for one purpose.
DRAFT = "codebook"
MERGE = "merge"
SECOND_LOOK = "second-look"
SAMPLE = "sample"
RECODE = "recode"

NOISE = "noise"
OTHER = "other"
RESERVED = (NOISE, OTHER)

MODEL = "model"
PERSON = "person"

# Where a theme comes from. One that the model has drafted or accepted has neither.
USER = "user"
PROPOSED = "proposed"

UNSAVED = "unsaved"  # The cause of a failure that came with no error.

_IDLE_COMPACTIONS = 3

MIGRATIONS = (
    """
    CREATE TABLE task (
        one INTEGER PRIMARY KEY DEFAULT 1, name, root, question, language, platform, group_by,
        paused DEFAULT 0, revision DEFAULT 0, progress DEFAULT 0, budget_checkpoints DEFAULT 0,
        checkpoint_reason, checkpoint_unit, checkpoint_tokens, checkpoint_at, survey, units_checksum,
        driver, driven_since DEFAULT 0, activity DEFAULT 0, failures_in_a_row DEFAULT 0,
        is_concluded DEFAULT 0
    );
    CREATE TABLE units (
        id TEXT PRIMARY KEY, position, status, summary_name, folder, tokens, pages, needs_pack, fingerprint, layout
    );
    CREATE INDEX units_by_status ON units (status, position, id);
    CREATE TABLE tallies (status TEXT PRIMARY KEY, count, ids);
    CREATE TABLE files (path TEXT PRIMARY KEY, folded, unit_id, role, origin) WITHOUT ROWID;
    CREATE INDEX files_by_folded ON files (folded);
    CREATE INDEX files_by_unit ON files (unit_id, role);
    CREATE TABLE summaries (id INTEGER PRIMARY KEY, unit_id, text, at);
    CREATE INDEX summaries_by_unit ON summaries (unit_id);
    CREATE TABLE codings (
        unit_id TEXT PRIMARY KEY, sequence DEFAULT 0, is_final DEFAULT 0, sent_back DEFAULT 0, unread,
        marks DEFAULT '{}'
    );
    CREATE INDEX codings_in_order ON codings (sequence);
    CREATE TABLE findings (unit_id, theme COLLATE NOCASE, stance, refs DEFAULT '', is_rest DEFAULT 0, quote, picture);
    CREATE INDEX findings_by_unit ON findings (unit_id);
    CREATE INDEX findings_by_theme ON findings (theme, unit_id);
    CREATE TABLE themes (name TEXT PRIMARY KEY, definition, merged_into, since);
    CREATE TABLE notes (id INTEGER PRIMARY KEY, kind, text, UNIQUE (kind, text));
    CREATE TABLE members (
        context TEXT PRIMARY KEY, pid, seen_at, unit_id UNIQUE, units_done DEFAULT 0, done_this_turn DEFAULT 0,
        asked_for, progress_seen DEFAULT 0, idle_prompts DEFAULT 0, progress_at_compaction DEFAULT -1,
        idle_compactions DEFAULT 0, idle_stops DEFAULT 0, activity_at_stop DEFAULT -1, saved_progress DEFAULT 0,
        has_background DEFAULT 0, themes_seen DEFAULT 0, left_uncoded DEFAULT 0
    );
    CREATE TABLE queued (unit_id TEXT PRIMARY KEY, context);
    CREATE TABLE reads (unit_id, item, lines DEFAULT 0, whole DEFAULT 0, saved DEFAULT 0, PRIMARY KEY (unit_id, item));
    CREATE TABLE failures (unit_id TEXT PRIMARY KEY, count);
    CREATE TABLE allowed (context, path, PRIMARY KEY (context, path));
    CREATE TABLE listings (name TEXT PRIMARY KEY, json);
    CREATE TABLE outdated (name TEXT PRIMARY KEY)
    """,
    """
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
        save INTEGER, record INTEGER, theme TEXT, stance TEXT, maker TEXT, PRIMARY KEY (save, record, theme, stance)
    ) WITHOUT ROWID;
    CREATE INDEX labels_by_record ON labels (record, maker, save);
    CREATE TABLE covered (
        unit_id TEXT, record INTEGER, ref INTEGER, mark TEXT, path TEXT, PRIMARY KEY (unit_id, record)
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
        ))
    """,
)


class Task(Row):
    TABLE = "task"

    name: str
    root: str  # Relative to the project.
    question: str = ""
    language: str
    platform: str = ""  # "xiaohongshu", or "" for material that gets neutral headings.
    group_by: str | None = None
    paused: bool = False
    revision: int = 0
    progress: int = (
        0  # Goes up with each summary and each new read, so that going round in circles shows.
    )
    budget_checkpoints: int = 0
    checkpoint_reason: str | None = None
    checkpoint_unit: str | None = None
    checkpoint_tokens: int | None = None
    checkpoint_at: str | None = None
    survey: str | None = None  # The signature of the last look at the folder.
    units_checksum: int | None = (
        None  # Of a hand edit that has been taken in, until the file is written again.
    )
    driver: str | None = None  # The session that runs auto mode.
    driven_since: float = 0
    activity: int = (
        0  # Workers' failed attempts, which are no progress and yet bring the run nearer its end.
    )
    failures_in_a_row: int = 0  # Units set aside since one was last completed.
    outage: str | None = None  # The error that has paused the run.
    blameless_failures: int = (
        0  # Workers that failed through no fault of their unit's, since the last save.
    )
    is_concluded: bool = False  # The report's conclusions are newer than every summary.
    lineage: str = ""  # New whenever the public files are read back, which outdates all that was derived before.


class Unit(Row):
    TABLE = "units"

    id: str
    position: int
    status: str
    summary_name: str  # The id, made fit to be a file's name.
    folder: str | None  # The folder that holds this unit alone, relative to the task's folder.
    tokens: int
    pages: int
    needs_pack: bool = (
        True  # Some of its words are in shared files, or in files that Read cannot show.
    )
    fingerprint: str  # Changes when its material does.
    focus: str | None = (
        None  # The refs that are left to code, where the others need not be read again.
    )
    kind: str = ""  # Of an extract.
    layout: str  # Its entry in sample-units.json, less id and status, ready to be written.


class File(Row):
    TABLE = "files"

    path: str  # Relative to the task's folder.
    folded: str
    unit_id: str | None
    # "shared" is closed to all, and "open" to none. A unit's file is "text" or "image" where Read can show it,
    # "original" where Read is pointed to its views, and else "unit". A "copy" of a picture, made lighter for a
    # gateway's cap on bytes, counts as that picture.
    role: str
    origin: str | None = None  # The original of a view or a copy.


class Summary(Row):
    """A unit's newest summary is its current one."""

    TABLE = "summaries"

    id: int
    unit_id: str
    text: str
    at: str


class Coding(Row):
    """What is known about a unit's findings as a whole."""

    TABLE = "codings"

    unit_id: str
    sequence: int = 0  # The number of its latest save with findings, among all of the task's.
    is_final: bool = False  # The next findings replace these, and do not add to them.
    sent_back: bool = False  # For what it had left unread.
    is_doubted: bool = False  # It was sent back for calling too much noise.
    unread: str | None = (
        None  # JSON: the pages, images and files that no context had read when it was completed.
    )
    marks: str = "{}"  # JSON, of a format-1 unit until it is upgraded: a mark of each ref's text.
    pictures: str = ""  # A mark of the pictures that it had.


class Covered(Row):
    """A record that a unit had when it was saved. By these it gets its refs back, and tells what is late or gone."""

    TABLE = "covered"
    unit_id: str
    record: int
    ref: int
    mark: str  # Of its text.
    path: str


class Save(Row):
    """It gives all of its maker's labels for each record that it names. Earlier ones stay, as history.

    A label with no stance takes its theme away, and one with no theme says that the record has none.
    """

    TABLE = "saves"
    id: int  # The time in microseconds, so that the saves of two clones have an order.
    unit_id: str
    maker: str


class Finding(Row):
    """As the model gave it. Its labels are counted, and it is kept for its quote and its picture."""

    TABLE = "findings"

    unit_id: str
    theme: str
    stance: str
    refs: str = ""  # `3,7,12-40`
    is_rest: bool = False
    quote: str | None = None
    picture: int | None = None
    is_replaced: bool = False
    record: int | None = None  # That the quote is from, by which it follows into another unit.


class Theme(Row):
    TABLE = "themes"

    name: str
    definition: str
    merged_into: str | None = None
    since: int  # The number of the save that brought it.
    code: str = ""
    group_name: str = ""
    origin: str = ""
    defined_at: int = 0  # The time in microseconds when it came, or last changed.
    is_retired: bool = False  # It was split, and is offered no more.


class Note(Row):
    TABLE = "notes"

    kind: str
    text: str


class Member(Row):
    """A context that has joined the task."""

    TABLE = "members"

    context: str
    pid: int | None  # Of the host, where it tells us.
    seen_at: float
    unit_id: str | None  # Its claim.
    units_done: int
    done_this_turn: bool
    asked_for: str | None  # The unit whose summary Stop has asked for.
    progress_seen: int  # The task's progress at the last prompt.
    idle_prompts: int
    progress_at_compaction: int
    idle_compactions: int
    idle_stops: int
    activity_at_stop: int
    saved_progress: bool  # It has saved newly read material of the unit that it holds.
    has_background: bool  # It has started an agent in the background.
    themes_seen: int  # The time in microseconds when it was last given the codebook.
    codes: str  # JSON: the codes that it has coined, which another worker may have given to other themes.
    left_uncoded: bool  # It has completed a unit with findings that do not cover every ref.

    def is_thrashing(self, task: Task) -> bool:
        return (
            self.idle_compactions >= _IDLE_COMPACTIONS
            and self.progress_at_compaction == task.progress
        )


class Failure(Row):
    """The workers that ended on a unit and saved nothing of it."""

    TABLE = "failures"

    unit_id: str
    count: int = 0
    cause: str = UNSAVED  # Of the latest that had a known one, as `budget.causes` names it,
    words: str = ""  # and its error.


class Read(Row):
    """How far one of a unit's files or pages has been read, by any context."""

    TABLE = "reads"

    unit_id: str
    item: str
    lines: int = 0  # From the top, with no gap.
    whole: bool = False
    saved: bool = False  # Whether a summary has been saved since.
