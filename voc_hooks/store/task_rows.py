"""The tables of a task's database, and their rows."""

from __future__ import annotations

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
FACET = "facet"

NOISE = "noise"
OTHER = "other"
RESERVED = (NOISE, OTHER)

MODEL = "model"
PERSON = "person"

# Where a theme comes from. One that the model has drafted or accepted has neither.
USER = "user"
PROPOSED = "proposed"

UNSAVED = "unsaved"  # The cause of a failure that came with no error.

# The task's `driver` is a session's id, None when auto mode is off, or one of these.
ANY_MEMBER = "*"  # It was turned on from a terminal.
SUSPENDED = ""  # Its session was interrupted, cleared or closed, and it waits for "continue".

_IDLE_COMPACTIONS = 3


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
    # Goes up with each summary and each new read, so that going round in circles shows.
    progress: int = 0
    budget_checkpoints: int = 0
    checkpoint_reason: str | None = None
    checkpoint_unit: str | None = None
    checkpoint_tokens: int | None = None
    checkpoint_at: str | None = None
    survey: str | None = None  # The signature of the last look at the folder.
    # Of a hand edit that has been taken in, until the file is written again.
    units_checksum: int | None = None
    driver: str | None = None  # The session that runs auto mode.
    driven_since: float = 0
    # Workers' failed attempts, which are no progress and yet bring the run nearer its end.
    activity: int = 0
    failures_in_a_row: int = 0  # Units set aside since one was last completed.
    outage: str | None = None  # The error that has paused the run.
    # Workers that failed through no fault of their unit's, since the last save.
    blameless_failures: int = 0
    is_concluded: bool = False  # The report's conclusions are newer than every summary.
    # It is new whenever the public files are read back, which outdates all that was derived.
    lineage: str = ""


class Unit(Row):
    TABLE = "units"

    id: str
    position: int
    status: str
    summary_name: str  # The id, made fit to be a file's name.
    folder: str | None  # The folder that holds this unit alone, relative to the task's folder.
    tokens: int
    pages: int
    # Some of its words are in shared files, or in files that Read cannot show.
    needs_pack: bool = True
    fingerprint: str  # Changes when its material does.
    # The refs that are left to code, where the others need not be read again.
    focus: str | None = None
    kind: str = ""  # Of an extract.
    layout: str  # Its entry in sample-units.json, less id and status, ready to be written.


class File(Row):
    TABLE = "files"

    path: str  # Relative to the task's folder.
    folded: str
    unit_id: str | None
    # "shared": it is closed to all. "open": it is closed to none.
    # "text" or "image": it is a unit's, and Read can show it.
    # "original": it is a unit's picture, and Read is pointed to its views.
    # "copy": it is a picture made lighter for a gateway's cap on bytes, and counts as that picture.
    # "unit": it is any other file of a unit.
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
    # JSON: the pages, images and files that no context had read when it was completed.
    unread: str | None = None
    pictures: str = ""  # A mark of the pictures that it had.


class Covered(Row):
    """A record that a unit had when it was saved.

    By these rows the unit gets its refs back, and tells which records are late or gone.
    """

    TABLE = "covered"
    unit_id: str
    record: int
    ref: int
    mark: str  # Of its text.
    path: str
    place: str = ""  # A mark of its file's bytes and of where it stands in them, if that is known.


class Save(Row):
    """One save of labels. For each record that it names, it gives all of its maker's labels.

    Earlier saves stay, as history. A label with no stance takes its theme away, and one with no
    theme says that the record has none.
    """

    TABLE = "saves"
    id: int  # The time in microseconds, so that the saves of two clones have an order.
    unit_id: str
    maker: str


class SavedFinding(Row):
    """A finding as the model gave it. It is kept for its quote and its picture."""

    TABLE = "findings"

    unit_id: str
    theme: str
    stance: str
    subject: str = ""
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
    parts: str = "[]"  # JSON: the names of the themes that it was split into.
    # The time in microseconds when it came or was reworded. Records that were coded before then
    # were not read for it as it is now. It is 0 once all are read again for it.
    asked_from: int = 0
    examples: str = "[]"  # JSON: passages of checked records that count, or do not.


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
    codes: str  # JSON: the codes that it has coined. Another worker may have coined the same.
    left_uncoded: bool  # It has completed a unit with findings that do not cover every ref.

    def is_thrashing(self, task: Task) -> bool:
        """Whether it has been compacted again and again, with nothing read or saved between."""
        has_progressed = self.progress_at_compaction != task.progress
        return self.idle_compactions >= _IDLE_COMPACTIONS and not has_progressed


class Failure(Row):
    """The workers that ended on a unit and saved nothing of it."""

    TABLE = "failures"

    unit_id: str
    count: int = 0
    cause: str = UNSAVED  # Of the latest that had a known one, as `budget.causes` names it.
    words: str = ""  # The error that came with that cause.


class Read(Row):
    """How far one of a unit's files or pages has been read, by any context."""

    TABLE = "reads"

    unit_id: str
    item: str
    lines: int = 0  # From the top, with no gap.
    whole: bool = False
    saved: bool = False  # Whether a summary has been saved since.
