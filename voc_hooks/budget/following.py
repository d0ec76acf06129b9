"""Bring a meter up to date with the rows that its transcript has gained."""

from __future__ import annotations

import os
import time

from voc_hooks import fastjson
from voc_hooks.budget import transcript, usage
from voc_hooks.budget.meter import label_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.cost import Cost
    from voc_hooks.budget.meter import Meter
    from voc_hooks.fastjson import Json

_MOST_OUTPUT = 200_000  # A larger figure for one message is false.
_MAX_LAG_SECONDS = 3600
_USER_ATTACHMENTS = (
    "file",
    "directory",
    "nested_memory",
    "edited_text_file",
    "hook_additional_context",
)


class TranscriptFollower:
    def __init__(self, meter: Meter) -> None:
        self.typed_model = ""  # What /model has named since the model last spoke.
        self._meter = meter
        self._gauge = meter.gauge
        self._mark = meter.gauge.mark
        self._size = meter.gauge.size
        self._has_gap = False  # Rows before the next message were skipped.
        self._calls: dict[str, Json] = {}  # The tool calls in the new rows, by their ids.

    def catch_up(self) -> None:
        """Read the transcript's new rows, and apply each to the meter."""
        news = self._read_news()
        if news.replaced:
            self._start_again()
        self._has_gap = news.has_gap
        self._mark.position = news.position
        self._mark.tail = news.tail
        for row in news.rows:
            self._take(row)
        is_first_look = not self._gauge.seen_at
        if is_first_look and self._mark.message_id is None:
            self._size.watched = True

    def _read_news(self) -> transcript.News:
        least_usage: float = self._meter.least_usage
        if self._size.watched:
            # No row may be skipped. The fixed prompt shows only in the first message, and a forked
            # session's transcript arrives with many.
            least_usage = float("inf")
        return transcript.read_news(
            self._gauge.transcript,
            self._mark.position,
            self._mark.tail,
            sidechain=self._meter.is_agent,
            least_usage=least_usage,
        )

    def _start_again(self) -> None:
        """Forget what was read of a file that has been replaced, but not the level acted on."""
        level = self._gauge.level
        self._meter.reset(time.time())
        self._gauge.level = level
        self._mark.message_id = None

    def _take(self, row: Json) -> None:
        kind = row.get("type")
        if kind == "assistant":
            self._take_answer(row)
        elif kind == "user":
            self._take_input(row)
        elif kind == "attachment":
            self._take_attachment(row)
        elif row.get("subtype") == "compact_boundary":
            self._take_compaction(row)

    # What the model said.

    def _take_answer(self, row: Json) -> None:
        message = transcript.message_of(row)
        self.typed_model = ""
        if row.get("isApiErrorMessage"):
            self._take_error(row, message)
            return
        if message.get("model") == transcript.SYNTHETIC:
            return
        if transcript.message_id(row) != self._mark.message_id:
            self._begin_message(row, message)
        for block in transcript.blocks_of(message.get("content")):
            if block.get("type") == "tool_use":
                self._calls[str(block.get("id"))] = block
                self._mark.message_calls += f" {block.get('id')}"
        self._count_output(message)

    def _take_error(self, row: Json, message: Json) -> None:
        details = row.get("errorDetails") or ""
        words = transcript.text_of(message.get("content"))
        self._gauge.failure.error = f"{details}\n{words}"
        self._gauge.failure.error_status = transcript.count_of(row.get("apiErrorStatus"))

    def _count_output(self, message: Json) -> None:
        """Count what the model wrote: as reported if that can be believed, or else by estimate."""
        size = self._size
        output = transcript.output_tokens(message)
        is_placeholder = "stop_reason" in message and message["stop_reason"] is None
        if self._mark.message_id != size.anchor_id:
            size.loose += self._price(message.get("content")).tokens
        elif is_placeholder or output > _MOST_OUTPUT:
            size.written += self._price(message.get("content")).tokens
        else:  # Each row of a message repeats the output so far.
            size.written = max(size.written, output)

    def _begin_message(self, row: Json, message: Json) -> None:
        """Start on a new message of the model, whose usage may give the context's real size."""
        gauge = self._gauge
        last_began = self._mark.message_at
        self._mark.message_id = transcript.message_id(row)
        self._mark.message_at = self._time_of(row)
        self._mark.message_calls = ""
        gauge.failure.clear()
        if not gauge.host_window and message.get("model"):  # 2.1.150 names it nowhere else.
            gauge.model = str(message["model"])
        step = self._step_since(last_began)
        request_tokens = usage.believed_input(self._meter, message, step)
        if request_tokens is None:
            self._go_on_estimating()
        else:
            self._anchor_on_request(request_tokens, step)
        self._size.loose_before = self._size.loose
        self._size.watched = False
        self._has_gap = False

    def _step_since(self, last_began: float) -> usage.Growth:
        """What the context has gained between the last request and this one."""
        size = self._size
        results, is_rough = self._meter.store.results_between(
            self._gauge.context, last_began, self._mark.message_at
        )
        return usage.Growth(
            added=results + size.loose - size.loose_before,
            written=0 if size.estimated else size.written,
            is_known=not (is_rough or self._has_gap),
        )

    def _go_on_estimating(self) -> None:
        """Keep the last anchor, since this message's usage cannot be believed."""
        size = self._size
        size.estimated = True
        if size.anchor:  # It may have been a gateway's constant, and smaller than any real request.
            size.anchor = max(size.anchor, self._meter.usual_fixed_prompt())

    def _anchor_on_request(self, request_tokens: int, step: usage.Growth) -> None:
        """Count on from this request's real size, and note how far off the estimate was."""
        size = self._size
        if size.anchor and not size.estimated and step.added > usage.SAMPLE_TOKENS:
            real_growth = request_tokens - size.anchor - size.written
            # It is bounded, so that one odd step cannot skew every later estimate by much.
            size.scale = min(2.0, max(0.5, real_growth / step.added))
        if size.watched:
            size.fixed = max(request_tokens - size.loose, self._meter.least_usage)
        size.estimated = False
        size.anchor_id = self._mark.message_id
        size.set_anchor(request_tokens, self._mark.message_at)

    # What was sent to it.

    def _take_input(self, row: Json) -> None:
        for block in transcript.blocks_of(transcript.message_of(row).get("content")):
            text = str(block.get("text", ""))
            self.typed_model = transcript.typed_model(text) or self.typed_model
            if text.startswith(transcript.INTERRUPTED):
                self._gauge.interrupted_at = transcript.time_of(row) or time.time()
            elif block.get("type") == "tool_result":
                self._take_result(block)
            else:
                self._take_prompt(block)

    def _take_prompt(self, block: Json) -> None:
        price = self._price([block])
        if not price.images:
            self._size.loose += price.tokens
            return
        # A pasted picture gets an entry, since only entries count images and bytes.
        entry = self._meter.new_entry(os.urandom(8).hex(), "Read", "", price)
        entry.at = self._mark.message_at
        self._meter.put_priced(entry, price)

    def _take_result(self, block: Json) -> None:
        """Settle a call's entry, and price the result unless a hook has done so."""
        call_id = str(block.get("tool_use_id"))
        entry = self._meter.store.entry(self._gauge.context, call_id)
        price: Cost | None = None
        if entry is None:
            price = self._price(block.get("content"))
            call = self._calls.get(call_id, {})
            tool = str(call.get("name", ""))
            entry = self._meter.new_entry(call_id, tool, label_of(tool, call.get("input")), price)
        elif not entry.settled:
            price = self._price(block.get("content"))
            if price.images:
                price = None  # The reservation knew the image's size.
        entry.at = self._mark.message_at
        self._meter.settle_entry(entry, price, failed=bool(block.get("is_error")))

    def _take_attachment(self, row: Json) -> None:
        """Count what the host attached to a request, such as a file or a hook's words."""
        attachment = row.get("attachment")
        is_from_user = isinstance(attachment, dict) and attachment.get("type") in _USER_ATTACHMENTS
        if self._mark.message_id is None and not is_from_user:
            return  # It is part of the fixed prompt.
        for part in transcript.blocks_of(row.get("rendered")):
            self._size.loose += self._price(part.get("content")).tokens
        if is_from_user and "rendered" not in row:  # 2.1.150 does not keep what it sent.
            self._size.loose += self._price(fastjson.dumps(attachment)).tokens

    def _take_compaction(self, row: Json) -> None:
        """Start the meter again from what the compaction kept."""
        self._meter.reset(self._time_of(row))
        details = row.get("compactMetadata")
        if isinstance(details, dict):
            kept = transcript.count_of(details.get("postTokens"))
            if kept <= transcript.most_input(self._mark.position):
                self._size.loose = kept

    def _price(self, content: object) -> Cost:
        from voc_hooks.budget.cost import of_content

        return of_content(content, self._meter.family)

    def _time_of(self, row: Json) -> float:
        """When a row was made. If its date cannot be true by our clock, it is now."""
        made = transcript.time_of(row)
        earliest = max(self._mark.message_at, self._gauge.seen_at - _MAX_LAG_SECONDS)
        if made > earliest:
            return made
        return max(time.time(), self._mark.message_at + 0.001)
