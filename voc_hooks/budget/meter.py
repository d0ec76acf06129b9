"""How full a context is: the last usage that the API reported, plus an estimate of all that came since.

The transcript lags a request behind, so hooks also keep an entry for each tool call. Both carry the call's id,
so a result that is known from both is counted once.
"""

from __future__ import annotations

import os
import time

from voc_hooks import fastjson
from voc_hooks.budget import cost, transcript, usage
from voc_hooks.budget.levels import OK, Use
from voc_hooks.budget.limits import is_current
from voc_hooks.store.meters import Entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.fastjson import Json
    from voc_hooks.store.meters import Cap, Gauge, Lesson, MeterStore

# What a context holds before any work, until the API says. 2.1.150 holds twice as much.
_FIXED_PROMPT = 17_000
_FIXED_AGENT_PROMPT = 10_000
# No real request is smaller, so a figure below this is a gateway's placeholder.
_LEAST_USAGE = 2_000
_LEAST_AGENT_USAGE = 200
_MOST_OUTPUT = 200_000
_BATCH_SECONDS = 60
_MAX_LAG_SECONDS = 3600
_TOOL_SEARCH_TOKENS = 2_500  # The definitions that it loads are not in the transcript.
_USER_ATTACHMENTS = (
    "file",
    "directory",
    "nested_memory",
    "edited_text_file",
    "hook_additional_context",
)


class Meter:
    """Use it inside one transaction of the store, and `save` it."""

    def __init__(self, store: MeterStore, gauge: Gauge) -> None:
        self.store = store
        self.gauge = gauge
        self.is_agent = "/" in gauge.context
        self.least_usage = _LEAST_AGENT_USAGE if self.is_agent else _LEAST_USAGE
        self.typed_model = ""  # What /model has named since the model last spoke.
        self._has_gap = False
        self._calls: dict[str, Json] = {}

    @property
    def family(self) -> str:
        from voc_hooks.budget.estimate import family_of

        return family_of(self.gauge.model)

    def use(self) -> Use:
        gauge = self.gauge
        results, images, size = self.store.totals(gauge.context, gauge.anchor_at)
        fixed = self.fixed_prompt()
        guessed = gauge.loose + results + (0 if gauge.anchor else fixed)
        tokens = gauge.anchor + gauge.written + guessed
        return Use(tokens, guessed=guessed, fixed=min(fixed, tokens), images=images, size=size)

    def fixed_prompt(self) -> int:
        return self.gauge.fixed or self._usual_fixed_prompt()

    def is_anchor_sure(self) -> bool:
        """Whether the last request was really as large as we take it to be."""
        gauge = self.gauge
        is_in_doubt = gauge.last_sample not in (None, usage.TRUE, gauge.usage)
        return not (gauge.estimated or is_in_doubt)

    def lesson(self) -> Lesson | None:
        lesson = self.store.lesson(self.gauge.gateway, self.gauge.model)
        return lesson if lesson and is_current(lesson) else None

    def caps(self) -> dict[str, Cap]:
        return {
            cap.kind: cap
            for cap in self.store.caps(self.gauge.gateway, self.gauge.model)
            if is_current(cap)
        }

    def batch_tokens(self, call_id: str) -> int:
        """What was admitted for the other calls of the message that made this one."""
        gauge = self.gauge
        known = gauge.message_calls.split()
        entries = self.store.entries(
            gauge.context, max(gauge.message_at, time.time() - _BATCH_SECONDS)
        )
        return sum(entry.tokens for entry in entries if (entry.id in known) == (call_id in known))

    def reserve(
        self, call_id: str, price: cost.Cost, label: str, signature: str | None = None
    ) -> None:
        kind = "text" if price.kind == "text" else "image"
        entry = Entry(
            context=self.gauge.context, id=call_id, kind=kind, label=label, signature=signature
        )
        entry.at = max(time.time(), self.gauge.message_at)
        if earlier := self.store.entry(
            self.gauge.context, call_id
        ):  # One command may read several pages.
            price.tokens += earlier.tokens
        self._put(entry, price)

    def is_reserved(self, call_id: str) -> bool:
        entry = self.store.entry(self.gauge.context, call_id)
        return entry is not None and not entry.settled

    def settle(
        self,
        call_id: str,
        price: cost.Cost | None,
        tool: str,
        label: str = "",
        *,
        failed: bool = False,
    ) -> None:
        """Record what a call really cost. With no price, its reservation stands."""
        entry = self.store.entry(self.gauge.context, call_id) or self._new_entry(
            call_id, tool, label, price
        )
        entry.settled = True
        if failed:
            entry.signature = None
        if price and tool == "ToolSearch":
            price.tokens += _TOOL_SEARCH_TOKENS
        self._put(entry, price)

    def reset(self, at: float) -> None:
        """Start again, as the context does when it is compacted."""
        gauge = self.gauge
        self.store.drop_entries(gauge.context, before=at)
        gauge.anchor = gauge.written = gauge.loose = gauge.reported = 0
        gauge.anchor_at = gauge.loose_before = gauge.uncached = 0
        gauge.anchor_id = gauge.error = gauge.cause = gauge.suspect = None
        gauge.level = OK
        gauge.watched = False

    def catch_up(self, *, from_start: bool = False) -> None:
        gauge = self.gauge
        gauge.watched = gauge.watched or from_start
        # The fixed prompt shows only in the first message, and a forked session's transcript arrives with many.
        least_usage = float("inf") if gauge.watched else self.least_usage
        news = transcript.read_news(
            gauge.transcript,
            gauge.position,
            gauge.tail,
            sidechain=self.is_agent,
            least_usage=least_usage,
        )
        if news.replaced:
            level = gauge.level
            self.reset(time.time())
            gauge.level, gauge.message_id = level, None
        self._has_gap = news.has_gap
        gauge.position, gauge.tail = news.position, news.tail
        for row in news.rows:
            self._take(row)
        gauge.watched = gauge.watched or (gauge.message_id is None and not gauge.seen_at)

    def save(self) -> None:
        self.gauge.seen_at = time.time()
        self.store.put(self.gauge)

    def _take(self, row: Json) -> None:
        kind = row.get("type")
        if kind == "assistant":
            self._take_answer(row)
        elif kind == "user":
            self._take_input(row)
        elif kind == "attachment":
            self._take_attachment(row)
        elif row.get("subtype") == "compact_boundary":
            self.reset(self._time_of(row))
            details = row.get("compactMetadata")
            if isinstance(details, dict):
                kept = transcript.count_of(details.get("postTokens"))
                self.gauge.loose = kept if kept <= transcript.most_input(self.gauge.position) else 0

    def _take_answer(self, row: Json) -> None:
        gauge, message = self.gauge, transcript.message_of(row)
        self.typed_model = ""
        if message.get("model") == transcript.SYNTHETIC or row.get("isApiErrorMessage"):
            if row.get("isApiErrorMessage"):
                gauge.error = (
                    f"{row.get('errorDetails') or ''}\n{transcript.text_of(message.get('content'))}"
                )
                gauge.error_status = transcript.count_of(row.get("apiErrorStatus"))
            return
        if transcript.message_id(row) != gauge.message_id:
            self._begin_message(row, message)
        for block in transcript.blocks_of(message.get("content")):
            if block.get("type") == "tool_use":
                self._calls[str(block.get("id"))] = block
                gauge.message_calls += f" {block.get('id')}"
        output = transcript.output_tokens(message)
        is_placeholder = message.get("stop_reason", "unknown") is None
        if gauge.message_id != gauge.anchor_id:
            gauge.loose += cost.of_content(message.get("content"), self.family).tokens
        elif is_placeholder or output > _MOST_OUTPUT:
            gauge.written += cost.of_content(message.get("content"), self.family).tokens
        else:
            gauge.written = max(gauge.written, output)

    def _begin_message(self, row: Json, message: Json) -> None:
        gauge = self.gauge
        last_began = gauge.message_at
        gauge.message_id = transcript.message_id(row)
        gauge.message_at = self._time_of(row)
        gauge.message_calls = ""
        gauge.error = gauge.cause = gauge.suspect = None
        if not gauge.host_window:  # 2.1.150 names the model nowhere else.
            gauge.model = str(message.get("model") or gauge.model)
        size = self._input_of(message, last_began)
        gauge.estimated = size is None
        if size is None:
            gauge.anchor = gauge.anchor and max(gauge.anchor, self._usual_fixed_prompt())
        else:
            if gauge.watched:
                gauge.fixed = max(size - gauge.loose, self.least_usage)
            gauge.anchor_id = gauge.message_id
            gauge.anchor = size
            gauge.anchor_at = gauge.message_at
            gauge.written = gauge.loose = 0
        gauge.loose_before = gauge.loose
        gauge.watched = False

    def _input_of(self, message: Json, last_began: float) -> int | None:
        """The size of the request that this message answers, or None where it is not known."""
        gauge = self.gauge
        results, is_rough = self.store.step(gauge.context, last_began, gauge.message_at)
        step = usage.Step(
            added=results + gauge.loose - gauge.loose_before,
            written=0 if gauge.estimated else gauge.written,
            is_known=not (is_rough or self._has_gap),
        )
        self._has_gap = False
        size = usage.believed_input(self, message, step)
        if size and gauge.anchor and not gauge.estimated and step.added > usage.TELLING_STEP:
            growth = size - gauge.anchor - gauge.written
            gauge.scale = min(2.0, max(0.5, growth / step.added))
        return size

    def _take_input(self, row: Json) -> None:
        for block in transcript.blocks_of(transcript.message_of(row).get("content")):
            text = str(block.get("text", ""))
            self.typed_model = transcript.typed_model(text) or self.typed_model
            if text.startswith(transcript.INTERRUPTED):
                self.gauge.interrupted_at = transcript.time_of(row) or time.time()
            elif block.get("type") == "tool_result":
                self._take_result(block)
            elif (price := cost.of_content([block], self.family)).images:
                self._put(
                    self._new_entry(os.urandom(8).hex(), "Read", "", price, self.gauge.message_at),
                    price,
                )
            else:
                self.gauge.loose += price.tokens

    def _take_result(self, block: Json) -> None:
        call_id = str(block.get("tool_use_id"))
        entry = self.store.entry(self.gauge.context, call_id)
        price = (
            None if entry and entry.settled else cost.of_content(block.get("content"), self.family)
        )
        if entry is None:
            call = self._calls.get(call_id, {})
            tool = str(call.get("name", ""))
            entry = self._new_entry(call_id, tool, label_of(tool, call.get("input")), price)
            if price and tool == "ToolSearch":
                price.tokens += _TOOL_SEARCH_TOKENS
        elif price and price.images:
            price = None  # The reservation knew the image's size.
        if block.get("is_error"):
            entry.signature = None
        entry.at, entry.settled = self.gauge.message_at, True
        self._put(entry, price)

    def _take_attachment(self, row: Json) -> None:
        attachment = row.get("attachment")
        is_users = isinstance(attachment, dict) and attachment.get("type") in _USER_ATTACHMENTS
        if self.gauge.message_id is None and not is_users:
            return  # Part of the fixed prompt.
        for part in transcript.blocks_of(row.get("rendered")):
            self.gauge.loose += cost.of_content(part.get("content"), self.family).tokens
        if is_users and "rendered" not in row:  # 2.1.150
            self.gauge.loose += cost.of_content(fastjson.dumps(attachment), self.family).tokens

    def _time_of(self, row: Json) -> float:
        """When a row was made, by the clock that dates the entries. With no believable date, it is now."""
        gauge, made = self.gauge, transcript.time_of(row)
        is_believable = made > max(gauge.message_at, gauge.seen_at - _MAX_LAG_SECONDS)
        return made if is_believable else max(time.time(), gauge.message_at + 0.001)

    def _new_entry(
        self, call_id: str, tool: str, label: str, price: cost.Cost | None, at: float | None = None
    ) -> Entry:
        kind = "image" if price and price.images else "text" if tool == "Read" else "tool"
        at = max(time.time(), self.gauge.message_at) if at is None else at
        return Entry(context=self.gauge.context, id=call_id, kind=kind, label=label or tool, at=at)

    def _put(self, entry: Entry, price: cost.Cost | None) -> None:
        if price:
            entry.tokens, entry.images, entry.bytes = (
                price.tokens + cost.CALL_TOKENS,
                price.images,
                price.bytes,
            )
        self.store.put(entry)

    def _usual_fixed_prompt(self) -> int:
        is_old_host = not self.gauge.host_window and "CLAUDE_PID" not in os.environ
        return (_FIXED_AGENT_PROMPT if self.is_agent else _FIXED_PROMPT) * (2 if is_old_host else 1)


def label_of(tool: str, arguments: object) -> str:
    """What to call a result in the breakdown. Never a command, which may hold a credential."""
    return str(arguments.get("file_path") or tool) if isinstance(arguments, dict) else tool
