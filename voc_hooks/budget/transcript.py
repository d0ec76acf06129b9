"""Read the host's transcript: only its new rows, and only back to a believable usage figure."""

from __future__ import annotations

import os

from voc_hooks import fastjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from voc_hooks.fastjson import Json

SYNTHETIC = "<synthetic>"  # The model named on rows that the host makes up, such as API errors.
INTERRUPTED = "[Request interrupted"

_BLOCK_BYTES = 1 << 16
_TAIL_BYTES = 64
_MAX_SCAN_BYTES = 1 << 26  # Twice the largest request, since images are stored twice.
_MAX_COUNT = 1 << 60  # What SQLite can hold, with room to add.
_LARGEST_WINDOW = 4_000_000
_LARGEST_FIXED_PROMPT = 500_000
_DAYS_BEFORE_MONTH = (0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334)
_LEAP_DAYS_BEFORE_1970 = 477
_MODEL_COMMAND = "<command-name>/model</command-name>"
_INPUT_FIELDS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class News:
    """What a transcript gained since `position`."""

    def __init__(self, position: int, tail: bytes) -> None:
        self.rows: list[Json] = []
        self.position = position
        self.tail = tail
        self.replaced = False  # It is another file now, which was read from its start.
        self.has_gap = False  # Rows before these were skipped.


def read_news(
    path: str, position: int, tail: bytes, *, sidechain: bool, least_usage: float
) -> News:
    """The rows after `position`, but for those that a later usage figure includes.

    `tail` is what stood before that position. `sidechain` says to take a subagent's rows too.
    """
    news = News(position, tail)
    if not _is_readable(path):
        return news
    with open(path, "rb") as file:
        if _bytes_before(file, position, len(tail)) != tail:
            news.replaced = True
            position = 0
        news.position = file.seek(0, os.SEEK_END)
        most_usage = most_input(news.position)
        rows = _whole_rows_backwards(file, position, news)
        if not sidechain:
            rows = (row for row in rows if not row.get("isSidechain"))
        _take_needed_rows(news, rows, least_usage, most_usage)
        news.tail = _bytes_before(file, news.position, _TAIL_BYTES)
    news.rows.reverse()
    return news


def _whole_rows_backwards(file: BinaryIO, start: int, news: News) -> Iterator[Json]:
    """The rows from the end of the file back to `start`.

    A last row that the host is still writing is left for the next reading.
    """
    for index, line in enumerate(_lines_backwards(file, start, news.position)):
        row = parse_row(line)
        if row is not None:
            yield row
        elif index == 0:
            news.position -= len(line)


def _take_needed_rows(
    news: News, rows: Iterator[Json], least_usage: float, most_usage: int
) -> None:
    """Go back to a compaction, or until two messages have different and believable usage.

    One figure is not enough, since it may be a gateway's constant.
    """
    latest_id = None
    latest_usage = 0
    for row in rows:
        news.rows.append(row)
        if row.get("subtype") == "compact_boundary":
            return
        if row.get("type") != "assistant":
            continue
        usage = input_tokens(message_of(row))
        if not least_usage <= usage <= most_usage:
            continue
        if latest_id is None:
            latest_id = message_id(row)
            latest_usage = usage
        elif message_id(row) != latest_id and usage != latest_usage:
            news.has_gap = True
            return


def rows_backwards(path: str) -> Iterator[Json]:
    """A transcript's rows, the latest first. One that cannot be read has none."""
    if _is_readable(path):
        with open(path, "rb") as file:
            end = file.seek(0, os.SEEK_END)
            yield from filter(None, map(parse_row, _lines_backwards(file, 0, end)))


def message_of(row: Json) -> Json:
    message = row.get("message")
    return message if isinstance(message, dict) else {}


def message_id(row: Json) -> str:
    """What the rows of one message share. Some gateways give all their messages the same id."""
    message = message_of(row)
    request = row.get("requestId") or row.get("requestRef") or input_tokens(message)
    return f"{message.get('id')} {request}"


def blocks_of(content: object) -> list[Json]:
    """A message's content as a list of blocks, in whatever form it came."""
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    if isinstance(content, list):
        return [block for block in content if isinstance(block, dict)]
    return []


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
    """When a row was made, in seconds since 1970, or 0 where it has no date in UTC."""
    stamp = row.get("timestamp")
    if not isinstance(stamp, str) or not stamp.endswith(("Z", "+00:00")):
        return 0
    date, _, clock = stamp.removesuffix("Z").removesuffix("+00:00").partition("T")
    try:
        year, month, day = map(int, date.split("-"))
        hours, minutes, seconds = clock.split(":")
        days = _days_since_1970(year, month, day)
        return ((days * 24 + int(hours)) * 60 + int(minutes)) * 60 + float(seconds)
    except (ValueError, IndexError, OverflowError):
        return 0


def _days_since_1970(year: int, month: int, day: int) -> int:
    """Count them here, since loading `datetime` would add 1% to every hook."""
    last_february = year if month > 2 else year - 1
    leap_days = last_february // 4 - last_february // 100 + last_february // 400
    days = 365 * (year - 1970) + leap_days - _LEAP_DAYS_BEFORE_1970
    return days + _DAYS_BEFORE_MONTH[month - 1] + day - 1


def _usage(message: Json) -> Json:
    """The usage of the message's last request. With server-side tools, the top level is a sum."""
    usage = message.get("usage")
    if not isinstance(usage, dict):
        return {}
    for step in reversed(blocks_of(usage.get("iterations"))):
        if step.get("type") == "message":
            return step
    return usage


def _bytes_before(file: BinaryIO, position: int, count: int) -> bytes:
    count = min(count, position)
    file.seek(position - count)
    return file.read(count)


def _is_readable(path: str) -> bool:
    return os.path.isfile(path) and os.access(path, os.R_OK)


def parse_row(line: bytes) -> Json | None:
    """The object on a line, or None where the line is cut short or holds something else."""
    if not line.rstrip().endswith(b"}"):
        return None
    try:
        row = fastjson.loads(line)
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) else None


def _lines_backwards(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    """The lines between two positions. The first is what follows the last newline, if anything."""
    start = max(start, end - _MAX_SCAN_BYTES)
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
