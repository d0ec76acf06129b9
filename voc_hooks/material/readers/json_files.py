"""JSON and JSONL, told apart by their content, since exports name either as the other."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TextIO

from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.cells import text_of
from voc_hooks.material.readers.grid import read_grid
from voc_hooks.material.readers.json_shapes import find_lists
from voc_hooks.material.readers.json_table import JsonTable
from voc_hooks.material.readers.lines import lines_of
from voc_hooks.material.readers.parts import Table

_DECODER = json.JSONDecoder(parse_int=str, strict=False)
_SURROGATE_HINT = re.compile(r"\\u[dD][89a-fA-F]")
_ESCAPES = re.compile(r"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)
_SPACE = re.compile(r"[\s\ufeff\x1a]*")
_SAMPLE_LINES = 5


def read_json(text: TextIO, size: int, is_named_lines: bool) -> Iterator[Table]:
    has_lines = _has_lines(text, is_named_lines)
    text.seek(0)
    if has_lines:
        return _read_lines(text)
    limits.check_size(size, limits.WHOLE_TEXT_BYTES)
    return _read_whole(text.read())


def _has_lines(text: TextIO, is_named_lines: bool) -> bool:
    pieces = iter(lambda: text.readline(limits.LINE_CHARACTERS), "")
    sample = list(islice(filter(None, map(str.strip, pieces)), _SAMPLE_LINES))
    if len(sample) < 2:
        return is_named_lines and bool(sample) and sample[0].startswith("{")
    if sample[0] in ("[", "{") or (sample[0].startswith("[") and not sample[0].endswith("]")):
        return False
    return is_named_lines or sum(
        line.startswith("{") and line.endswith("}") for line in sample
    ) * 2 >= len(sample)


def _read_lines(text: TextIO) -> Iterator[Table]:
    records, broken = JsonTable(None), []
    for number, line in enumerate(lines_of(text), 1):
        line = line.strip().strip("\ufeff\x1a, \t")
        if not line:
            continue
        try:
            record, end = _DECODER.raw_decode(line := _without_half_characters(line))
        except (ValueError, RecursionError):
            record, end = None, 0
        if end < len(line):
            broken.append(number)
            limits.check_rows(len(broken))
        else:
            records.add(number, record)
    tables = list(records.tables())
    if tables:
        tables[0].broken_rows = broken
    elif broken:
        raise VocError("unreadable.bad_json", line=broken[0])
    return iter(tables)


def _read_whole(content: str) -> Iterator[Table]:
    values = list(_values(_without_half_characters(content)))
    del content
    if len(values) > 1 and all(isinstance(value, list) for value in values):
        values = [[item for value in values for item in value]]
    for found in find_lists(values[0] if len(values) == 1 else values):
        numbered = enumerate(found.items, 1)
        if all(_is_row(item) for item in found.items):
            yield from read_grid(
                found.name, ((number, list(map(text_of, item))) for number, item in numbered)
            )
            continue
        records = JsonTable(found.name, title=found.title)
        for number, item in numbered:
            records.add(number, item)
        yield from records.tables()


def _values(content: str) -> Iterator[Any]:
    """A script that appends to its file leaves several values, one after another."""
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
    """Text that was cut in the middle of an emoji holds half a surrogate pair, which cannot be written as UTF-8."""
    if "\\" in source and _SURROGATE_HINT.search(source):
        return _ESCAPES.sub(lambda found: found[1] or "\ufffd", source)
    return source
