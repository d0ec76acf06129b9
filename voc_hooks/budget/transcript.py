"""Read the host's transcript: only its new rows, and only as far back as a usage figure that can be believed."""

from __future__ import annotations

import os

from voc_hooks import fastjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from datetime import datetime
    from typing import BinaryIO

    from voc_hooks.fastjson import Json
else:
    from _datetime import (
        datetime,
    )  # On 3.11, `datetime` first loads the pure-Python twin of this module.

SYNTHETIC = "<synthetic>"  # The model named on rows that the host makes up, such as API errors.
INTERRUPTED = "[Request interrupted"

_BLOCK_BYTES = 1 << 16
_TAIL_BYTES = 64
_MAX_SCAN_BYTES = 1 << 26  # Twice the largest request, since images are stored twice.
_MAX_COUNT = 1 << 60  # What SQLite can hold, with room to add.
_LARGEST_WINDOW = 4_000_000
_LARGEST_FIXED_PROMPT = 500_000
_MODEL_COMMAND = "<command-name>/model</command-name>"
_INPUT_FIELDS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class News:
    """What a transcript gained since `position`."""

    __slots__ = ("has_gap", "position", "replaced", "rows", "tail")

    def __init__(self, position: int, tail: bytes) -> None:
        self.rows: list[Json] = []
        self.position = position
        self.tail = tail
        self.replaced = False
        self.has_gap = False  # Rows before these were skipped.


def read_news(
    path: str, position: int, tail: bytes, *, sidechain: bool, least_usage: float
) -> News:
    """Rows before the last believable usage are skipped: that figure includes them."""
    news = News(position, tail)
    if not _is_readable(path):
        return news
    with open(path, "rb") as file:
        file.seek(max(0, position - len(tail)))
        if file.read(len(tail)) != tail:
            news.replaced, news.position = True, 0
        start, end = news.position, file.seek(0, os.SEEK_END)
        news.position = end
        most_usage = most_input(end)
        latest: tuple[object, int] | None = None
        for index, line in enumerate(
            _lines_backwards(file, max(start, end - _MAX_SCAN_BYTES), end)
        ):
            row = _parse(line)
            if row is None and index == 0:  # The host is still writing it.
                news.position -= len(line)
            if row is None or (row.get("isSidechain") and not sidechain):
                continue
            news.rows.append(row)
            if row.get("subtype") == "compact_boundary":
                break
            usage = input_tokens(message_of(row)) if row.get("type") == "assistant" else 0
            if least_usage <= usage <= most_usage:
                latest = latest or (message_id(row), usage)
                if message_id(row) != latest[0] and usage != latest[1]:
                    news.has_gap = True
                    break
        file.seek(max(0, news.position - _TAIL_BYTES))
        news.tail = file.read(min(news.position, _TAIL_BYTES))
    news.rows.reverse()
    return news


def rows_backwards(path: str) -> Iterator[Json]:
    if _is_readable(path):
        with open(path, "rb") as file:
            end = file.seek(0, os.SEEK_END)
            yield from filter(
                None, map(_parse, _lines_backwards(file, max(0, end - _MAX_SCAN_BYTES), end))
            )


def agent_transcript(session_transcript: str, agent: str) -> str:
    usual = os.path.join(_agents_folder(session_transcript), f"agent-{agent}.jsonl")
    if os.path.exists(usual):
        return usual
    return workflow_transcript(session_transcript, agent) or usual


def workflow_transcript(session_transcript: str, agent: str) -> str | None:
    """Find an agent that the Workflow tool started. No payload names the run that it belongs to."""
    runs = os.path.join(_agents_folder(session_transcript), "workflows")
    if not os.path.isdir(runs):
        return None
    for run in os.listdir(runs):
        path = os.path.join(runs, run, f"agent-{agent}.jsonl")
        if os.path.exists(path):
            return path
    return None


def _agents_folder(session_transcript: str) -> str:
    return os.path.join(session_transcript.removesuffix(".jsonl"), "subagents")


def message_of(row: Json) -> Json:
    message = row.get("message")
    return message if isinstance(message, dict) else {}


def message_id(row: Json) -> str:
    """Rows of one message share an id. Where a gateway gives all its messages the same one, their usage differs."""
    message = message_of(row)
    return f"{message.get('id')} {row.get('requestId') or row.get('requestRef') or input_tokens(message)}"


def blocks_of(content: object) -> list[Json]:
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return (
        [block for block in content if isinstance(block, dict)] if isinstance(content, list) else []
    )


def text_of(content: object) -> str:
    return "\n".join(str(block["text"]) for block in blocks_of(content) if "text" in block)


def input_tokens(message: Json) -> int:
    usage = _usage(message)
    return sum(count_of(usage.get(name)) for name in _INPUT_FIELDS)


def most_input(transcript_bytes: int) -> int:
    """The largest usage that can be true, since each token takes up a byte or more."""
    return min(_LARGEST_FIXED_PROMPT + transcript_bytes, _LARGEST_WINDOW)


def uncached_tokens(message: Json) -> int:
    return count_of(_usage(message).get("input_tokens"))


def cached_tokens(message: Json) -> int:
    return count_of(_usage(message).get("cache_read_input_tokens"))


def typed_model(text: str) -> str:
    """The name that the user gave to /model, where this text is the record of that command."""
    if not text.startswith(_MODEL_COMMAND):
        return ""
    return text.partition("<command-args>")[2].partition("<")[0].strip()


def output_tokens(message: Json) -> int:
    return count_of(_usage(message).get("output_tokens"))


def count_of(value: object) -> int:
    """A number of tokens, or 0 for what cannot be one."""
    return value if isinstance(value, int) and 0 < value < _MAX_COUNT else 0


def time_of(row: Json) -> float:
    try:
        return datetime.fromisoformat(row["timestamp"]).timestamp()
    except (KeyError, TypeError, ValueError, OverflowError, OSError):
        return 0


def _usage(message: Json) -> Json:
    """With server-side tools the top level is a sum over several requests, and the last of them is the context."""
    usage = message.get("usage")
    if not isinstance(usage, dict):
        return {}
    steps = [step for step in blocks_of(usage.get("iterations")) if step.get("type") == "message"]
    return steps[-1] if steps else usage


def _is_readable(path: str) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)


def _parse(line: bytes) -> Json | None:
    if not line.rstrip().endswith(b"}"):
        return None
    try:
        row = fastjson.loads(line)
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) else None


def _lines_backwards(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    """The first is whatever follows the last newline, and may be empty."""
    pieces: list[bytes] = []  # Of the line being put together, last piece first.
    while end > start:
        size = min(_BLOCK_BYTES, end - start)
        end = file.seek(end - size)
        first, *others = file.read(size).split(b"\n")
        for piece in reversed(others):
            yield piece + b"".join(reversed(pieces))
            pieces.clear()
        pieces.append(first)
    yield b"".join(reversed(pieces))
