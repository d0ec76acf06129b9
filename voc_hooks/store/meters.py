"""The database in the data folder: each context's meter, and what was learned about gateways."""

from __future__ import annotations

import os
import time

from voc_hooks import fastjson
from voc_hooks.locations import data_dir
from voc_hooks.store.database import Database, Row
from voc_hooks.store.gauges import Gauge

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3

# How a lesson or a cap is known.
STATED = "stated"  # An error said so.
GUESSED = "guessed"  # An error gave no number, or no reason.
HIDDEN = "hidden"  # The host hid the error, and compacted.
PASSED = "passed"  # It is no limit, but a request that went through and so disproved one.
MEASURED = "measured"  # The usage disagreed with our estimate.


class MeterEntry(Row):
    """One tool call: reserved when it is admitted, and settled when its result is known."""

    TABLE = "entries"

    context: str
    id: str
    kind: str = "tool"  # Or "text", or "image".
    label: str = ""
    signature: str | None = None  # The same for identical Reads of an unchanged file.
    tokens: int = 0
    images: int = 0
    bytes: int = 0
    at: float = 0
    settled: bool = False

    def is_pdf(self) -> bool:
        return self.label.lower().endswith(".pdf")


class EntryTotals(Row):
    """What a context's entries add up to."""

    tokens: int
    images: int
    bytes: int


class Lesson(Row):
    """A limit learned from an overflow."""

    TABLE = "lessons"

    gateway: str
    model: str
    tokens: int
    source: str  # STATED, GUESSED, HIDDEN or PASSED.
    at: float
    refused: int = 0  # The size of the request that a guess was made from.
    confirmations: int = 0  # How often a trial has found the limit still there.
    sessions_held: int = 0  # How many sessions it has held back since it was last stated.


class Cap(Row):
    """Something besides tokens that a gateway was seen to refuse, or to misreport."""

    TABLE = "caps"

    gateway: str
    model: str
    kind: str  # One of `budget.causes` (bytes, a picture or a PDF), or a fault of the usage.
    size: int = 0  # The most bytes that a request may have.
    source: str  # STATED or GUESSED; or MEASURED, for usage.
    at: float


class Notice(Row):
    """A message for the user, from a hook whose output they do not see."""

    TABLE = "notices"

    project: str  # Or a gateway's audience, for news that concerns every project.
    key: str
    details: str  # JSON: the message's values.
    at: float


class Call(Row):
    """A context that is about to run one of our commands or tools."""

    TABLE = "calls"

    id: str
    session: str | None  # Set for a shell command, which knows only that.
    context: str
    pid: int | None
    at: float


class _FlatGauge(Row):
    TABLE = Gauge.TABLE


class MeterStore(Database):
    SCHEMA = "meters"
    VERSION = 4

    def __init__(self) -> None:
        super().__init__(os.path.join(data_dir(), "meters.db"))
        # Parallel hooks queue for this file's lock, so none waits for the disk.
        self._run("PRAGMA synchronous = OFF")

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        """Replace any half of an emoji, which the host leaves in cut texts and SQLite refuses."""
        whole_values = []
        for value in values:
            if isinstance(value, str) and not value.isascii():
                value = value.encode("utf-8", "replace").decode()
            whole_values.append(value)
        return super()._run(sql, *whole_values)

    # Gauges.

    def gauge(self, context: str) -> Gauge | None:
        return self._first(Gauge, "context = ?", context)

    def gauge_of(self, transcript: str) -> Gauge | None:
        return self._first(Gauge, "transcript = ?", transcript)

    def latest_gauge(self, project: str) -> Gauge | None:
        """The gauge of the project's main context that was seen last."""
        condition = "project = ? AND instr(context, '/') = 0 ORDER BY seen_at DESC"
        return self._first(Gauge, condition, project)

    def put_gauge(self, gauge: Gauge) -> None:
        self.put(_FlatGauge(**gauge.columns()))

    # Entries.

    def entry(self, context: str, entry_id: str) -> MeterEntry | None:
        return self._first(MeterEntry, "context = ? AND id = ?", context, entry_id)

    def entries(self, context: str, since: float = 0) -> list[MeterEntry]:
        return self._all(MeterEntry, "context = ? AND at >= ?", context, since)

    def totals(self, context: str, since: float) -> EntryTotals:
        """The tokens since that time, and all images and bytes."""
        query = """
            SELECT total(tokens * (at >= ?)), total(images), total(bytes)
            FROM entries WHERE context = ?
        """
        tokens, images, size = self._run(query, since, context).fetchone()
        return EntryTotals(tokens=int(tokens), images=int(images), bytes=int(size))

    def results_between(self, context: str, start: float, end: float) -> tuple[int, bool]:
        """The tokens of the results between two times, and whether some are only roughly known.

        A result that the transcript has shown to be sent is dated with its message, at `start`.
        """
        query = """
            SELECT total(tokens), total(images OR label = 'ToolSearch' OR at > ?2)
            FROM entries WHERE context = ?1 AND at >= ?2 AND at < ?3
        """
        tokens, rough = self._run(query, context, start, end).fetchone()
        return int(tokens), bool(rough)

    def count_reads(self, context: str, signature: str) -> int:
        query = "SELECT count(*) FROM entries WHERE context = ? AND signature = ?"
        return int(self._value(query, context, signature))

    def drop_entries(self, context: str, before: float) -> None:
        self._run("DELETE FROM entries WHERE context = ? AND at < ?", context, before)

    def drop_reservations(self, context: str) -> None:
        self._run("DELETE FROM entries WHERE context = ? AND NOT settled", context)

    # What was learned. Until a model has spoken, 2.1.150 does not tell its name, and so an empty
    # name stands for any model of the gateway.

    def lesson(self, gateway: str, model: str) -> Lesson | None:
        condition = "gateway = ? AND ? IN (model, '') ORDER BY at DESC"
        return self._first(Lesson, condition, gateway, model)

    def caps(self, gateway: str, model: str) -> list[Cap]:
        return self._all(Cap, "gateway = ? AND ? IN (model, '') ORDER BY at", gateway, model)

    def lessons(self) -> list[Lesson | Cap]:
        return [*self._all(Lesson, "TRUE"), *self._all(Cap, "TRUE")]

    def forget(self, lesson: Lesson | Cap) -> None:
        statement = f"DELETE FROM {lesson.TABLE} WHERE gateway = ? AND model = ? AND at = ?"
        self._run(statement, lesson.gateway, lesson.model, lesson.at)

    # Notices.

    def post(self, project: str, key: str, **details: object) -> None:
        self.put(Notice(project=project, key=key, details=fastjson.dumps(details), at=time.time()))

    def post_for_gateway(self, gateway: str, key: str, **details: object) -> None:
        """Tell the next session behind this gateway. It replaces older news of the same kind."""
        self.withdraw_for_gateway(gateway, key)
        self.post(_audience_of(gateway), key, **details)

    def notices(self, project: str, gateway: str) -> list[Notice]:
        return self._all(Notice, "project IN (?, ?) ORDER BY at", project, _audience_of(gateway))

    def withdraw(self, project: str, key: str) -> None:
        self._run("DELETE FROM notices WHERE project = ? AND key = ?", project, key)

    def withdraw_for_gateway(self, gateway: str, key: str) -> None:
        self.withdraw(_audience_of(gateway), key)

    # Announced calls.

    def calls(self, session: str, since: float) -> list[Call]:
        return self._all(Call, "session = ? AND at >= ? ORDER BY at DESC", session, since)

    def call(self, call_id: str) -> Call | None:
        return self._first(Call, "id = ?", call_id)

    def end_call(self, call_id: str) -> None:
        self._run("DELETE FROM calls WHERE id = ?", call_id)

    def end_calls(self, context: str) -> None:
        self._run("DELETE FROM calls WHERE context = ?", context)

    def prune(self, before: float) -> None:
        """Forget the contexts, calls and notices that were last seen before this time."""
        old_contexts = "SELECT context FROM gauges WHERE seen_at < ?"
        self._run(f"DELETE FROM entries WHERE context IN ({old_contexts})", before)
        self._run("DELETE FROM gauges WHERE seen_at < ?", before)
        self._run("DELETE FROM calls WHERE at < ?", before)
        self._run("DELETE FROM notices WHERE at < ?", before)


def _audience_of(gateway: str) -> str:
    return f"gateway:{gateway}"
