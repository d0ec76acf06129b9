"""A cell that holds a list or an object, as JSON or Python writes it."""

import ast
import json
from contextlib import suppress
from typing import Any

from voc_hooks.material.readers.cells import text_of
from voc_hooks.material.reading.names import meaning_of
from voc_hooks.material.reading.shapes import has_words


def listed_comments(cell: str) -> list[dict[str, str]]:
    """The comments in a cell, each as its parts by meaning. Plain text has one to a line."""
    entries = _parsed(cell)
    if isinstance(entries, list):
        comments = [_comment(entry) for entry in entries]
        if all("text" in comment for comment in comments):
            return comments
    return [{"text": line.strip()} for line in cell.split("\n")]


def words_in(cell: str) -> str:
    """The words of the object or objects in a cell. Any other cell stays as it is."""
    value = _parsed(cell)
    objects = value if isinstance(value, list) else [value]
    if not all(isinstance(each, dict) for each in objects):
        return cell
    return "\n".join(words for words in map(_words_of, objects) if words)


def _comment(entry: object) -> dict[str, str]:
    if isinstance(entry, dict):
        return _by_meaning(entry)
    return {"text": text_of(entry)}


def _words_of(fields: dict[object, object]) -> str:
    """The field that is named for words, or else the longest that has any."""
    known = _by_meaning(fields)
    named = known.get("text") or known.get("body")
    if named:
        return named
    texts = [text_of(value) for value in fields.values()]
    return max(filter(has_words, texts), key=len, default="")


def _by_meaning(fields: dict[object, object]) -> dict[str, str]:
    return {meaning_of(str(name)) or "": text_of(value) for name, value in fields.items()}


def _parsed(cell: str) -> Any:
    if not cell.startswith(("[", "{")):
        return None
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return parse(cell)
    return None
