"""What is known about one context, as far as its transcript has been read.

A gauge is one row of the table `gauges`. Its columns are grouped into parts by what they are for,
and each has the value that it has in a new context.
"""

from __future__ import annotations

import time

from voc_hooks.store.database import Row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self

# What a gateway's usage figures can be.
TRUE = "true"
DOUBLED = "usage_doubled"
ABSURD = "usage_absurd"
FLAT = "usage_flat"  # They do not grow, as when the server cuts the conversation to fit.


class GaugePart:
    @classmethod
    def taken_from(cls, columns: dict[str, object]) -> Self:
        """Make the part from its own columns, which are removed from those given."""
        part = cls()
        for name in cls.__annotations__:
            if name in columns:
                setattr(part, name, columns.pop(name))
        return part


class TranscriptMark(GaugePart):
    """How far the transcript has been read, and the model's latest message in it."""

    position: int = 0
    tail: bytes = b""  # The bytes before `position`. They tell when the file has been replaced.
    message_id: str | None = None
    message_at: float = 0
    message_calls: str = ""  # The ids of its tool calls, between spaces.


class ContextSize(GaugePart):
    """The context's tokens, but for tool results, which are entries.

    The anchor is the latest message whose usage can be believed. What came later is estimated.
    """

    anchor_id: str | None = None
    anchor_at: float = 0
    anchor: int = 0  # Its input.
    written: int = 0  # Its output.
    loose: int = 0  # Prompts, attachments and the model's words since then.
    loose_before: int = 0  # `loose` when the latest message began.
    estimated: bool = False  # The latest message's usage could not be believed.
    scale: float = 1  # Real tokens for each one estimated, in the last large step.
    fixed: int = 0  # What the context held before any work, or 0 where that was not seen.
    watched: bool = False  # It was seen before the model spoke, so the next usage shows `fixed`.

    def set_anchor(self, tokens: int, at: float) -> None:
        """Count on from a request of this size, which includes all that came before it."""
        self.anchor = tokens
        self.anchor_at = at
        self.written = 0
        self.loose = 0


class UsageCheck(GaugePart):
    """The comparison of the usage that the API reports with our own estimate."""

    usage: str | None = None  # What the gateway's figures are taken to be, such as TRUE.
    reported: int = 0  # The latest message's input, as the API reported it.
    uncached: int = 0  # Its `input_tokens` alone.
    counted: int = 0  # Its input by our own estimate, since usage last agreed with that.
    sample_counted: int = 0  # The growth that is yet to be compared, by our estimate.
    sample_reported: int = 0  # The same growth, as the API reported it.
    sample_written: int = 0  # The part of that which the model wrote.
    last_sample: str | None = None  # What the last comparison showed.

    def begin_sample(self) -> None:
        self.sample_counted = 0
        self.sample_reported = 0
        self.sample_written = 0

    def corrected(self) -> int:
        """The reported input, halved where the gateway doubles it."""
        return self.reported // 2 if self.usage == DOUBLED else self.reported


class RequestFailure(GaugePart):
    """Why the latest request failed, if it did."""

    error: str | None = None  # An API error that nothing has been learned from yet.
    error_status: int = 0
    words: str = ""  # What the error said.
    cause: str | None = None  # One of `budget.causes`.
    suspect: str | None = None  # The likely cause of an error in unknown words.
    suspect_turn: int = 0  # The turn in which that error first came.
    refused_at: float = 0  # The first refusal. From then on the host may leave pictures out.

    def clear(self) -> None:
        self.error = None
        self.cause = None
        self.suspect = None


class LimitTrial(GaugePart):
    """Whether the context is let past a known limit, to show if the limit still holds."""

    is_on_trial: bool = False
    held_reads: str = ""  # A line for each read that the limit kept out.


class TurnCalls(GaugePart):
    """The calls of this turn that may show a runaway. Each has a mark, and spaces part them."""

    failed_calls: str = ""
    own_calls: str = ""  # Calls of our own tools that did not fail.
    calls_past_budget: int = 0
    ended_for: str | None = None  # Why we ended the context, as one of `budget.causes`.


class Gauge(Row):
    TABLE = "gauges"

    context: str
    project: str
    transcript: str
    seen_at: float = 0

    gateway: str = ""  # Empty when the host talks to Anthropic directly.
    model: str = ""
    host_window: int = 0  # What the host believes that the model holds. 2.1.150 does not tell.
    chosen_model: str = ""  # The user's choice at the last prompt. Requests may name it otherwise.
    switched_at: float = 0  # When the gateway or the model last changed.

    level: int = 0  # The highest level acted on.
    turn: int = 0  # Prompts so far.
    interrupted_at: float = 0  # When the user last pressed Esc.
    has_ended: bool = False  # It is a worker whose end has been dealt with.
    suggested: bool = False  # `prepare` has been suggested.
    folder_seen: str | None = None  # The last folder that was found too small for that.

    def __init__(self, **columns: object) -> None:
        self.mark = TranscriptMark.taken_from(columns)
        self.size = ContextSize.taken_from(columns)
        self.check = UsageCheck.taken_from(columns)
        self.failure = RequestFailure.taken_from(columns)
        self.trial = LimitTrial.taken_from(columns)
        self.calls = TurnCalls.taken_from(columns)
        super().__init__(**columns)

    def columns(self) -> dict[str, object]:
        """Its own columns, and those of its parts."""
        columns: dict[str, object] = {}
        for name, value in vars(self).items():
            if isinstance(value, GaugePart):
                columns.update(vars(value))
            else:
                columns[name] = value
        return columns

    def note_switch(self) -> None:
        """Forget what the last gateway or model accepted, refused or reported."""
        self.switched_at = time.time()
        self.failure.cause = None
        self.failure.suspect = None
        self.check.usage = None
        self.check.last_sample = None
        self.check.reported = 0
        self.check.uncached = 0
        self.trial = LimitTrial()

    def begin_turn(self) -> None:
        self.turn += 1
        self.calls = TurnCalls()
