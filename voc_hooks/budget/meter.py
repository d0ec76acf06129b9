"""How full a context is: the last usage that the API reported, and an estimate of what came since.

The transcript lags a request behind, so hooks also keep an entry for each tool call. Both carry the
call's id, so a result that is known from both is counted once.
"""

from __future__ import annotations

import os
import time

from voc_hooks.budget.levels import OK, Use
from voc_hooks.budget.limits import is_current
from voc_hooks.store.meters import MeterEntry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.cost import Cost
    from voc_hooks.store.gauges import Gauge
    from voc_hooks.store.meters import Cap, Lesson, MeterStore

# What a context holds before any work, until the API says. 2.1.150 holds twice as much.
_FIXED_PROMPT = 17_000
_FIXED_AGENT_PROMPT = 10_000
# No real request is smaller, so a figure below this is a gateway's placeholder.
_LEAST_USAGE = 2_000
_LEAST_AGENT_USAGE = 200
_BATCH_SECONDS = 60
_CALL_TOKENS = 60  # A call and the wrapping of its result.
_TOOL_SEARCH_TOKENS = 2_500  # The definitions that it loads are not in the transcript.


class Meter:
    """One context's gauge and entries. `Metering` makes it, inside a transaction of the store."""

    def __init__(self, store: MeterStore, gauge: Gauge) -> None:
        self.store = store
        self.gauge = gauge
        self.is_agent = "/" in gauge.context
        self.least_usage = _LEAST_AGENT_USAGE if self.is_agent else _LEAST_USAGE

    @property
    def family(self) -> str:
        """The family of the model's tokenizer."""
        from voc_hooks.budget.estimate import family_of

        return family_of(self.gauge.model)

    def use(self) -> Use:
        """What the context holds now, with the calls that have been admitted."""
        size = self.gauge.size
        results = self.store.totals(self.gauge.context, since=size.anchor_at)
        fixed = self.fixed_prompt()
        guessed = size.loose + results.tokens
        if not size.anchor:
            guessed += fixed
        tokens = size.anchor + size.written + guessed
        fixed = min(fixed, tokens)
        return Use(tokens, guessed=guessed, fixed=fixed, images=results.images, size=results.bytes)

    def fixed_prompt(self) -> int:
        """What the context held before any work."""
        return self.gauge.size.fixed or self.usual_fixed_prompt()

    def usual_fixed_prompt(self) -> int:
        """What a context of this kind usually holds before any work."""
        tokens = _FIXED_AGENT_PROMPT if self.is_agent else _FIXED_PROMPT
        is_old_host = not self.gauge.host_window and "CLAUDE_PID" not in os.environ
        return 2 * tokens if is_old_host else tokens

    def lesson(self) -> Lesson | None:
        """The limit that was learned for this gateway and model, unless it has expired."""
        lesson = self.store.lesson(self.gauge.gateway, self.gauge.model)
        if lesson and is_current(lesson):
            return lesson
        return None

    def caps(self) -> dict[str, Cap]:
        """The caps of this gateway and model that have not expired, by their kind."""
        caps = self.store.caps(self.gauge.gateway, self.gauge.model)
        return {cap.kind: cap for cap in caps if is_current(cap)}

    def batch_tokens(self, call_id: str) -> int:
        """What was admitted for the other calls of the message that made this one.

        That is the latest message that the transcript shows, or else one that it does not show yet.
        """
        mark = self.gauge.mark
        shown_calls = mark.message_calls.split()
        since = max(mark.message_at, time.time() - _BATCH_SECONDS)
        entries = self.store.entries(self.gauge.context, since)
        if call_id in shown_calls:
            return sum(entry.tokens for entry in entries if entry.id in shown_calls)
        return sum(entry.tokens for entry in entries if entry.id not in shown_calls)

    def reserve(self, call_id: str, price: Cost, label: str, signature: str | None = None) -> None:
        """Hold room for a read that has been admitted, and whose result is yet to come."""
        entry = self.new_entry(call_id, "Read", label, price)
        entry.signature = signature
        _set_price(entry, price)
        earlier = self.store.entry(self.gauge.context, call_id)
        if earlier:  # One command may read several pages.
            entry.tokens += earlier.tokens
        self.store.put(entry)

    def is_reserved(self, call_id: str) -> bool:
        entry = self.store.entry(self.gauge.context, call_id)
        return entry is not None and not entry.settled

    def settle(
        self, call_id: str, price: Cost | None, tool: str, label: str = "", *, failed: bool = False
    ) -> None:
        """Record what a call really cost. With no price, its reservation stands."""
        entry = self.store.entry(self.gauge.context, call_id)
        if entry is None:
            entry = self.new_entry(call_id, tool, label, price)
        self.settle_entry(entry, price, failed=failed)

    def settle_entry(self, entry: MeterEntry, price: Cost | None, *, failed: bool) -> None:
        """Store an entry as one whose result has come."""
        entry.settled = True
        if failed:  # Trying it again is no repeated read.
            entry.signature = None
        self.put_priced(entry, price)

    def put_priced(self, entry: MeterEntry, price: Cost | None) -> None:
        if price:
            _set_price(entry, price)
        self.store.put(entry)

    def new_entry(self, call_id: str, tool: str, label: str, price: Cost | None) -> MeterEntry:
        """An entry for a call that is made now. It is neither priced nor stored yet."""
        entry = MeterEntry(context=self.gauge.context, id=call_id, label=label or tool, kind="tool")
        entry.at = max(time.time(), self.gauge.mark.message_at)
        if price and price.images:
            entry.kind = "image"
        elif tool == "Read":
            entry.kind = "text"
        return entry

    def reset(self, at: float) -> None:
        """Start again, as the context does when it is compacted."""
        gauge = self.gauge
        self.store.drop_entries(gauge.context, before=at)
        gauge.size.set_anchor(0, at=0)
        gauge.size.anchor_id = None
        gauge.size.loose_before = 0
        gauge.size.watched = False
        gauge.check.reported = 0
        gauge.check.uncached = 0
        gauge.failure.clear()
        gauge.level = OK


def label_of(tool: str, arguments: object) -> str:
    """What to call a result in the breakdown. Never a command, which may hold a credential."""
    if isinstance(arguments, dict) and arguments.get("file_path"):
        return str(arguments["file_path"])
    return tool


def _set_price(entry: MeterEntry, price: Cost) -> None:
    entry.tokens = price.tokens + _CALL_TOKENS
    entry.images = price.images
    entry.bytes = price.bytes
    if entry.label == "ToolSearch":
        entry.tokens += _TOOL_SEARCH_TOKENS
