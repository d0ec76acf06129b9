"""JSON and JSONL, told apart by their content, since exports name either as the other."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, TextIO

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.cells import text_of
from voc_hooks.material.readers.conversations.json_exports import chat_in
from voc_hooks.material.readers.grid import read_grid
from voc_hooks.material.readers.json_shapes import find_lists, items_under, named_lists
from voc_hooks.material.readers.json_table import JsonTable
from voc_hooks.material.readers.lines import lines_of
from voc_hooks.material.readers.parts import Conversation, Table

_DECODER = json.JSONDecoder(parse_int=str, strict=False)
_SURROGATE_HINT = re.compile(r"\\u[dD][89a-fA-F]")
_ESCAPES = re.compile(r"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)
_SPACE = re.compile(r"[\s\ufeff\x1a]*")
_SAMPLE_LINES = 5


def read_json(
    text: TextIO, lists: Sequence[str], *, is_named_lines: bool
) -> Iterator[Table | Conversation]:
    """The tables of a JSON or JSONL file. Its suffix decides which only in a doubtful case.

    If it has any of the `lists`, only they are read.
    """
    has_lines = _has_lines(text, is_named_lines)
    text.seek(0)
    if has_lines:
        return _read_lines(text, lists)
    limits.check_size(os.fstat(text.fileno()).st_size, limits.WHOLE_TEXT_BYTES)
    return _read_whole(text.read(), lists)


def _has_lines(text: TextIO, is_named_lines: bool) -> bool:
    """Whether each line is a record by itself."""
    pieces = iter(lambda: text.readline(limits.LINE_CHARACTERS), "")
    lines = filter(None, map(str.strip, pieces))
    sample = list(islice(lines, _SAMPLE_LINES))
    if not sample:
        return False
    first = sample[0]
    if len(sample) == 1:
        return is_named_lines and first.startswith("{")
    opens_a_list = first.startswith("[") and not first.endswith("]")
    if first == "{" or opens_a_list:
        return False
    objects = sum(line.startswith("{") and line.endswith("}") for line in sample)
    return is_named_lines or objects * 2 >= len(sample)


def _read_lines(text: TextIO, lists: Sequence[str]) -> Iterator[Table]:
    table = JsonTable(None)
    # Each line may be one page of a site's answers, with its part of a list.
    picked = {name: JsonTable(name) for name in lists}
    broken = []
    for number, line in enumerate(lines_of(text), 1):
        line = line.strip().strip("\ufeff\x1a, \t")
        if not line:
            continue
        try:
            record = _whole_value(_without_half_characters(line))
        except (ValueError, RecursionError):
            broken.append(number)
            limits.check_rows(len(broken))
        else:
            table.add(number, record)
            for name in lists:
                for item in items_under(record, name):
                    picked[name].add_next(item)
    tables = [each for named in picked.values() for each in named.tables()] or list(table.tables())
    if tables:
        tables[0].broken_rows = broken
    elif broken:
        raise VocError("unreadable.bad_json", line=broken[0])
    return iter(tables)


def _whole_value(line: str) -> Any:
    """Parse a stripped line. `decode` would look for spaces at both ends, which is slower."""
    value, end = _DECODER.raw_decode(line)
    if end < len(line):
        raise ValueError("more than one value")
    return value


def _read_whole(content: str, lists: Sequence[str]) -> Iterator[Table | Conversation]:
    """Find the lists of records in a JSON text, which may hold several documents in a row."""
    content = _without_half_characters(content)
    value = _merged(list(_values(content)))
    del content  # It may be hundreds of megabytes.
    picked = named_lists(value, lists)
    chat = None if picked else chat_in(value)
    if chat:
        yield chat
        return
    for found in picked or find_lists(value):
        if all(map(_is_row, found.items)):
            rows = (list(map(text_of, item)) for item in found.items)
            yield from read_grid(found.name, enumerate(rows, 1))
            continue
        table = JsonTable(found.name, title=found.title)
        for number, item in enumerate(found.items, 1):
            table.add(number, item)
        yield from table.tables()


def _merged(values: list[Any]) -> Any:
    if len(values) == 1:
        return values[0]
    if all(isinstance(value, list) for value in values):
        return [item for value in values for item in value]
    return values


def _values(content: str) -> Iterator[Any]:
    """Each JSON value in the text. A script that appends to its file leaves several."""
    position = 0
    while (space := _SPACE.match(content, position)) and space.end() < len(content):
        try:
            value, position = _DECODER.raw_decode(content, space.end())
        except json.JSONDecodeError as error:
            raise VocError("unreadable.bad_json", line=error.lineno) from error
        yield value


def _is_row(item: object) -> bool:
    return isinstance(item, list) and not any(isinstance(cell, dict | list) for cell in item)


def _without_half_characters(source: str) -> str:
    """Replace each lone half of a surrogate pair, as is left where a text was cut in an emoji."""
    if "\\" in source and _SURROGATE_HINT.search(source):
        return _ESCAPES.sub(lambda found: found[1] or "\ufffd", source)
    return source
