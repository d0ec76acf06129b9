"""A cell that holds a list or a record, as JSON or Python writes it."""

import ast
import json
from contextlib import suppress
from typing import Any

from voc_hooks.material.ingest.names import meaning_of
from voc_hooks.material.ingest.shapes import has_words
from voc_hooks.material.readers.cells import text_of


def listed_comments(cell: str) -> list[dict[str, str]]:
    """The cells of each by their meanings. What is no such list has a comment to a line."""
    if isinstance(entries := _parsed(cell), list):
        comments = [
            _by_meaning(entry) if isinstance(entry, dict) else {"text": text_of(entry)}
            for entry in entries
        ]
        if all("text" in comment for comment in comments):
            return comments
    return [{"text": line.strip()} for line in cell.split("\n")]


def words_in(cell: str) -> str:
    """Of a record: the field that is named for words, or else its longest words."""
    value = _parsed(cell)
    records = value if isinstance(value, list) else [value]
    if not all(isinstance(record, dict) for record in records):
        return cell
    return "\n".join(filter(None, map(_words_of, records)))


def _words_of(record: dict[object, object]) -> str:
    known = _by_meaning(record)
    longest = max(filter(has_words, map(text_of, record.values())), key=len, default="")
    return next((known[meaning] for meaning in ("text", "body") if known.get(meaning)), longest)


def _by_meaning(record: dict[object, object]) -> dict[str, str]:
    return {meaning_of(str(name)) or "": text_of(value) for name, value in record.items()}


def _parsed(cell: str) -> Any:
    for parse in (json.loads, ast.literal_eval) if cell.startswith(("[", "{")) else ():
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(cell)
    return None
