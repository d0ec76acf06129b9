"""Guess whether a document is really a table: one saved as text, or a form of `name: value`."""

import csv
import re

from voc_hooks.material.readers.header import find_header
from voc_hooks.material.readers.parts import Document, Paragraph, Table
from voc_hooks.material.reading.guess.roles import understand
from voc_hooks.material.reading.names import meaning_of, suggests
from voc_hooks.material.reading.readings import TableReading
from voc_hooks.material.reading.shapes import mostly

_FIELD = re.compile(r"([^\s:：]{1,16})[:：][ \t]*(?!//)(.*)", re.DOTALL)
_LEAST_FIELDS = 5
_ROWS_LOOKED_AT = 20
_LONGEST_ROW = 5_000
_MAX_FORM_PARAGRAPHS = 300


def opens_with_header(document: Document) -> bool:
    """Whether its first line has known names, or its lines are cut alike under a row of names."""
    lines = [paragraph.text[:_LONGEST_ROW] for paragraph in document.paragraphs[:_ROWS_LOOKED_AT]]
    if len(lines) < 2 or not re.search("[\t,]", lines[0]):
        return False
    meanings = {meaning_of(name) for name in re.split("[\t,]", lines[0])} - {None}
    if meanings & {"text", "body"} and len(meanings) > 1:
        return True
    if "\t" in lines[0]:
        rows = [row for row in csv.reader(lines, delimiter="\t") if row]
        # A line has lost the tabs of its last cells, where they were empty.
        are_alike = mostly(lines, lambda line: "\t" in line)
    else:
        rows = list(csv.reader(lines))
        are_alike = len(rows) > 3 and ", " not in lines[0] and len(set(map(len, rows))) == 1
    names_words = any(suggests(name, "words") and len(name) < 20 for name in rows[0])
    is_wide = len(rows[0]) > 2
    return are_alike and (is_wide or names_words) and _has_names(rows)


def as_form(document: Document) -> Table | None:
    """The table of one row that a note is, where an exporter saved it as `name: value` lines."""
    paragraphs = document.paragraphs
    if not _LEAST_FIELDS <= len(paragraphs) <= _MAX_FORM_PARAGRAPHS:
        return None
    fields = _fields(paragraphs)
    if fields is None:
        return None
    cells = list(fields.values())
    table = Table(None, list(fields), [(paragraphs[0].number, cells)])
    columns = understand(table, [cells], None, TableReading())
    if len(columns.at) < _LEAST_FIELDS or columns.kind != "notes":
        return None
    return table


def _has_names(rows: list[list[str]]) -> bool:
    """Whether the first row is a header. A transcript cut by tabs starts with a turn."""
    width = max(map(len, rows))
    padded = [row + [""] * (width - len(row)) for row in rows]
    return find_header(list(enumerate(padded))).end > 0


def _fields(paragraphs: list[Paragraph]) -> dict[str, str] | None:
    """The value of each field, or None for prose, a dialogue or several notes."""
    fields: dict[str, str] = {}
    name = ""
    for paragraph in paragraphs:
        match = _FIELD.match(paragraph.text)
        if match and match[1] in fields:
            return None
        in_body = meaning_of(name) == "body"
        # A body goes on until a line starts with a known name.
        if match and (not in_body or meaning_of(match[1])):
            name = match[1]
            fields[name] = "" if match[2] == "None" else match[2]
        elif in_body:
            fields[name] += f"\n{paragraph.text}"
        else:
            return None
    return fields
