"""Turn a document into items: its paragraphs, each with the key of the section that it is in."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from voc_hooks.material.ingest import keys
from voc_hooks.material.ingest.names import meaning_of, suggests
from voc_hooks.material.ingest.readings import TableReading
from voc_hooks.material.ingest.roles import understand
from voc_hooks.material.ingest.shapes import mostly
from voc_hooks.material.items import NEVER, Item, former_marks, identity_of, nameless
from voc_hooks.material.kinds import HEADING, PARAGRAPH
from voc_hooks.material.readers.header import find_header
from voc_hooks.material.readers.parts import Document, Paragraph, Table

_FIELD = re.compile(r"([^\s:：]{1,16})[:：][ \t]*(?!//)(.*)", re.DOTALL)
_LEAST_FIELDS = 5
_ROWS_LOOKED_AT = 20
_LONGEST_ROW = 5_000
_MAX_FORM_PARAGRAPHS = 300


def document_items(document: Document) -> Iterator[Item]:
    seen: Counter[str] = Counter()
    for paragraph, key, is_heading in in_sections(document):
        seen[text := nameless(paragraph.text)] += 1
        kind, identity = HEADING if is_heading else PARAGRAPH, identity_of(f"{seen[text]} {text}")
        formerly = former_marks(text, paragraph.text)
        yield Item(
            None,
            paragraph.number,
            kind,
            key,
            text,
            identity=identity,
            certainty=NEVER,
            formerly=formerly,
        )


def in_sections(document: Document) -> Iterator[tuple[Paragraph, str | None, bool]]:
    """Each paragraph, the key of its section, and whether it is a heading."""
    key, key_level = None, 0
    for paragraph in document.paragraphs:
        if opened := keys.of_paragraph(paragraph.text, is_heading=paragraph.level > 0):
            key, key_level = opened, paragraph.level
        elif 0 < paragraph.level <= key_level:
            key = None
        is_label = opened and keys.is_sample_id(paragraph.text) and len(paragraph.text) < 16
        yield paragraph, key, bool(paragraph.level or is_label)


def opens_with_header(document: Document) -> bool:
    """As a table does that was saved as text: it has known names, or its lines are cut alike under a row of names."""
    lines = [paragraph.text[:_LONGEST_ROW] for paragraph in document.paragraphs[:_ROWS_LOOKED_AT]]
    if len(lines) < 2 or not re.search("[\t,]", lines[0]):
        return False
    meanings = {meaning_of(name) for name in re.split("[\t,]", lines[0])} - {None}
    if meanings & {"text", "body"} and len(meanings) > 1:
        return True
    if "\t" in lines[0]:  # A line has lost the tabs of its last cells, where they were empty.
        rows = [row for row in csv.reader(lines, delimiter="\t") if row]
        are_alike = mostly(lines, lambda line: "\t" in line)
    else:
        rows = list(csv.reader(lines))
        are_alike = len(rows) > 3 and ", " not in lines[0] and len(set(map(len, rows))) == 1
    is_wide = len(rows[0]) > 2 or any(
        suggests(name, "words") and len(name) < 20 for name in rows[0]
    )
    return are_alike and is_wide and _has_names(rows)


def _has_names(rows: list[list[str]]) -> bool:
    """A transcript may be cut by tabs too, but starts with a turn like any other."""
    width = max(map(len, rows))
    return (
        find_header(
            [(number, row + [""] * (width - len(row))) for number, row in enumerate(rows)]
        ).end
        > 0
    )


def as_form(document: Document) -> Table | None:
    """Some exporters save a note as lines of `name: value`. That is one row of a table."""
    paragraphs = document.paragraphs
    if not _LEAST_FIELDS <= len(paragraphs) <= _MAX_FORM_PARAGRAPHS or not _FIELD.match(
        paragraphs[0].text
    ):
        return None
    fields: dict[str, str] = {}
    name = ""
    for paragraph in paragraphs:
        match, in_body = _FIELD.match(paragraph.text), meaning_of(name) == "body"
        if match and match[1] not in fields and (not in_body or meaning_of(match[1])):
            name, fields[match[1]] = match[1], "" if match[2] == "None" else match[2]
        elif in_body and not (match and match[1] in fields):
            fields[name] += f"\n{paragraph.text}"
        else:
            return None  # Prose, a dialogue, or several notes.
    cells = list(fields.values())
    table = Table(None, list(fields), [(paragraphs[0].number, cells)])
    columns = understand(table, [cells], None, TableReading())
    return table if len(columns.at) >= _LEAST_FIELDS and columns.kind == "notes" else None
