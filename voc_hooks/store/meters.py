"""The database in the data folder: each context's meter, and what was learned about gateways."""

from __future__ import annotations

import os
import time

from voc_hooks import fastjson
from voc_hooks.locations import data_dir
from voc_hooks.store.database import Database, Row

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
_OTHERS = "gateway = ? AND model = ? AND context != ?"


class Gauge(Row):
    """What is known about one context, as far as its transcript has been read."""

    TABLE = "gauges"

    context: str
    project: str
    transcript: str
    gateway: str  # Empty when the host talks to Anthropic directly.
    model: str
    host_window: int
    chosen_model: str  # The user's choice at the last prompt. Requests may give it another name.
    switched_at: float  # When the gateway or the model last changed.
    seen_at: float
    position: int  # How much of the transcript has been read,
    tail: bytes  # and the bytes before that point, which tell when the file has been replaced.
    message_id: str | None  # The model's latest message,
    message_at: float  # when it began,
    message_calls: str  # the ids of its tool calls,
    reported: int  # and the input that the API reported for it.
    anchor_id: str | None  # The latest message whose usage can be believed,
    anchor: int  # its input,
    anchor_at: float  # when it began,
    written: int  # and its output.
    loose: int  # Prompts, attachments and the model's words since then. Tool results are entries.
    estimated: bool  # The gateway's usage figures are useless.
    scale: float  # Real tokens for each one estimated, in the last large step.
    uncached: int  # The latest message's `input_tokens` alone.
    loose_before: int  # `loose` when the latest message began.
    counted: int  # That message's input by our own estimate, since usage last agreed with it.
    sample_counted: int  # Growth that is yet to be compared: as we estimate it,
    sample_reported: int  # as the API reports it,
    sample_written: int  # and the part of that which the model wrote.
    last_sample: str | None  # What the last comparison showed, as a kind in `budget.usage`,
    usage: str | None  # and what the gateway's figures are taken to be.
    held_reads: str  # A line for each read that a known limit kept out.
    is_on_trial: bool  # It is let past that limit, to show whether the limit still holds.
    fixed: int  # What the context held before any work, or 0 where that was not seen.
    watched: bool  # It was first seen before the model had spoken.
    level: int  # The highest level acted on.
    error: str | None  # An API error that nothing has been learned from yet,
    error_status: int  # and the HTTP status of the latest error.
    cause: str | None  # Why the latest request failed, as one of `budget.causes`,
    words: str  # and what the error said.
    refused_at: float  # `message_at` at the first refused request. From then on the host may leave pictures out.
    turn: int  # Prompts so far.
    suspect: str | None  # The likely cause of an error in unknown words,
    suspect_turn: int  # and the turn in which it first came.
    has_ended: bool  # A worker whose failure has been counted.
    failed_calls: str  # A mark for each call that has failed in this turn,
    own_calls: str  # and for each call of our tools that has not.
    calls_past_budget: int
    ended_for: str | None  # Why we ended it, as one of `budget.causes`.
    interrupted_at: float  # When the user last pressed Esc.
    suggested: bool  # `prepare` has been suggested.
    folder_seen: str | None  # The last folder that was found too small for that.

    def note_switch(self) -> None:
        """What the last gateway or model took, refused or reported says nothing about the next."""
        self.switched_at = time.time()
        self.cause = self.suspect = self.usage = self.last_sample = None
        self.reported = self.uncached = 0
        self.held_reads = ""
        self.is_on_trial = False

    def begin_turn(self) -> None:
        self.turn += 1
        self.failed_calls, self.own_calls, self.calls_past_budget, self.ended_for = "", "", 0, None


class Entry(Row):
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


class Lesson(Row):
    """A limit learned from an overflow."""

    TABLE = "lessons"

    gateway: str
    model: str
    tokens: int
    # "stated" in an error; "guessed" from an error with no number; "hidden" by the host; or
    # "passed", which is no limit, but a request that went through and so disproved one.
    source: str
    at: float
    refused: int = 0  # The size of the request that a guess was made from.
    confirmations: int = 0  # How often a trial has found the limit still there.
    sessions_held: int = 0  # How many sessions it has held back since it was last stated.


class Cap(Row):
    """Something besides tokens that a gateway was seen to refuse, or to misreport."""

    TABLE = "caps"

    gateway: str
    model: str
    kind: str  # One of `budget.causes` (bytes, a picture or a PDF), or a kind in `budget.usage`.
    size: int = 0  # The most bytes that a request may have.
    source: str  # "stated" or "guessed"; or "measured", for usage.
    at: float


class Notice(Row):
    """A message for the user, from a hook whose output they do not see."""

    TABLE = "notices"

    project: str  # Or the `audience_of` a gateway, for news that concerns every project.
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


def audience_of(gateway: str) -> str:
    return f"gateway:{gateway}"


class MeterStore(Database):
    SCHEMA = "meters"
    VERSION = 4

    def __init__(self) -> None:
        super().__init__(os.path.join(data_dir(), "meters.db"))
        self._run(
            "PRAGMA synchronous = OFF"
        )  # Parallel hooks queue for this lock, so none waits for the disk.

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        """The host cuts a text in the middle of an emoji now and then, and SQLite takes no half of one."""
        whole = (
            value.encode("utf-8", "replace").decode() if isinstance(value, str) else value
            for value in values
        )
        return super()._run(sql, *whole)

    def gauge(self, context: str) -> Gauge | None:
        return self._first(Gauge, "context = ?", context)

    def gauge_of(self, transcript: str) -> Gauge | None:
        return self._first(Gauge, "transcript = ?", transcript)

    def latest_gauge(self, project: str) -> Gauge | None:
        return self._first(
            Gauge, "project = ? AND instr(context, '/') = 0 ORDER BY seen_at DESC", project
        )

    def entry(self, context: str, entry_id: str) -> Entry | None:
        return self._first(Entry, "context = ? AND id = ?", context, entry_id)

    def entries(self, context: str, since: float = 0) -> list[Entry]:
        return self._all(Entry, "context = ? AND at >= ?", context, since)

    def totals(self, context: str, since: float) -> tuple[int, int, int]:
        """The tokens since that time, and all images and bytes."""
        query = "SELECT total(tokens * (at >= ?)), total(images), total(bytes) FROM entries WHERE context = ?"
        tokens, images, size = self._run(query, since, context).fetchone()
        return int(tokens), int(images), int(size)

    def step(self, context: str, start: float, end: float) -> tuple[int, bool]:
        """The tokens of the results between two times, and whether some are only roughly known.

        A result that the transcript has shown to be sent is dated with its message, at `start`.
        """
        query = """
            SELECT total(tokens), total(images OR label = 'ToolSearch' OR at > ?2) FROM entries
            WHERE context = ?1 AND at >= ?2 AND at < ?3
        """
        tokens, rough = self._run(query, context, start, end).fetchone()
        return int(tokens), bool(rough)

    def count_reads(self, context: str, signature: str) -> int:
        return int(
            self._value(
                "SELECT count(*) FROM entries WHERE context = ? AND signature = ?",
                context,
                signature,
            )
        )

    def drop_entries(self, context: str, before: float) -> None:
        self._run("DELETE FROM entries WHERE context = ? AND at < ?", context, before)

    def drop_reservations(self, context: str) -> None:
        self._run("DELETE FROM entries WHERE context = ? AND NOT settled", context)

    def lesson(self, gateway: str, model: str) -> Lesson | None:
        """Before a model has spoken, 2.1.150 does not tell its name: then it is the gateway's latest lesson."""
        return self._first(
            Lesson, "gateway = ? AND ? IN (model, '') ORDER BY at DESC", gateway, model
        )

    def caps(self, gateway: str, model: str) -> list[Cap]:
        return self._all(Cap, "gateway = ? AND ? IN (model, '') ORDER BY at", gateway, model)

    def forget(self, lesson: Lesson | Cap) -> None:
        condition = "gateway = ? AND model = ? AND at = ?"
        self._run(
            f"DELETE FROM {lesson.TABLE} WHERE {condition}", lesson.gateway, lesson.model, lesson.at
        )

    def lessons(self) -> list[Lesson | Cap]:
        return [*self._all(Lesson, "1"), *self._all(Cap, "1")]

    def most_tokens_passed(self, gauge: Gauge, since: float) -> int:
        """The largest request that another context has got through this gateway to this model."""
        is_recent = "anchor_at > max(?, switched_at)"
        query = f"SELECT max(anchor) FROM gauges WHERE {_OTHERS} AND {is_recent} AND NOT estimated"
        return int(self._value(query, gauge.gateway, gauge.model, gauge.context, since) or 0)

    def most_bytes_passed(self, gauge: Gauge) -> int:
        """The most attachments that any context has. An entry was sent once a later message had begun."""
        sent = "SELECT total(bytes) FROM entries WHERE settled AND entries.context = {} AND at < {}"
        own = self._value(
            sent.format("?", "?"), gauge.context, gauge.refused_at or gauge.message_at
        )
        each = sent.format("gauges.context", "coalesce(nullif(refused_at, 0), message_at)")
        query = f"SELECT max(({each})) FROM gauges WHERE {_OTHERS}"
        return int(max(own, self._value(query, gauge.gateway, gauge.model, gauge.context) or 0))

    def shares_suspect(self, gauge: Gauge, since: float) -> bool:
        query = f"SELECT 1 FROM gauges WHERE {_OTHERS} AND transcript != ? AND suspect = ? AND seen_at > ?"
        return bool(
            self._value(
                query,
                gauge.gateway,
                gauge.model,
                gauge.context,
                gauge.transcript,
                gauge.suspect,
                since,
            )
        )

    def post(self, project: str, key: str, **details: object) -> None:
        self.put(Notice(project=project, key=key, details=fastjson.dumps(details), at=time.time()))

    def post_for_gateway(self, gateway: str, key: str, **details: object) -> None:
        """Tell the next session behind this gateway. It replaces older news of the same kind."""
        self.withdraw(audience_of(gateway), key)
        self.post(audience_of(gateway), key, **details)

    def notices(self, project: str, gateway: str) -> list[Notice]:
        return self._all(Notice, "project IN (?, ?) ORDER BY at", project, audience_of(gateway))

    def withdraw(self, project: str, key: str) -> None:
        self._run("DELETE FROM notices WHERE project = ? AND key = ?", project, key)

    def calls(self, session: str, since: float) -> list[Call]:
        return self._all(Call, "session = ? AND at >= ? ORDER BY at DESC", session, since)

    def call(self, call_id: str) -> Call | None:
        return self._first(Call, "id = ?", call_id)

    def end_call(self, call_id: str) -> None:
        self._run("DELETE FROM calls WHERE id = ?", call_id)

    def end_calls(self, context: str) -> None:
        self._run("DELETE FROM calls WHERE context = ?", context)

    def prune(self, before: float) -> None:
        self._run(
            "DELETE FROM entries WHERE context IN (SELECT context FROM gauges WHERE seen_at < ?)",
            before,
        )
        self._run("DELETE FROM gauges WHERE seen_at < ?", before)
        self._run("DELETE FROM calls WHERE at < ?", before)
        self._run("DELETE FROM notices WHERE at < ?", before)
