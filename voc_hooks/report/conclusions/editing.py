"""Change parts of a text, and leave out each sentence that has a part which may not stand."""

import re
from dataclasses import dataclass

from voc_hooks.analysis.evidence.sentences import SENTENCE_END

_SEMICOLON = re.compile(r"[；;]")
_LAST_SEMICOLON = re.compile(r"([；;]) *$")
_FULL_STOPS = {"；": "。", ";": "."}


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    words: str | None  # What takes its place. None where it may not stand.


@dataclass(frozen=True)
class EditedText:
    text: str
    left_out: list[str]  # Sentences.


def edited(text: str, edits: list[Edit], start: int = 0, end: int | None = None) -> str:
    """Apply edits to a text, or to a part of it. What may not stand is taken out."""
    result = ""
    position = start
    for edit in sorted(edits, key=lambda edit: edit.start):
        result += text[position : edit.start] + (edit.words or "")
        position = max(position, edit.end)
    return result + text[position:end]


def edited_by_sentence(text: str, edits: list[Edit]) -> EditedText:
    """Apply edits to a text. What may not stand takes its whole sentence with it."""
    if all(edit.words is not None for edit in edits):
        return EditedText(edited(text, edits), [])
    kept = ""
    left_out = []
    start = 0
    for end in _sentence_ends(text, edits):
        own = [edit for edit in edits if start <= edit.start < end]
        sentence = text[start:end]
        if all(edit.words is not None for edit in own):
            kept += edited(text, own, start, end)
        else:
            left_out.append(sentence.strip())
            if not _LAST_SEMICOLON.search(sentence):
                # Its full stop has gone with it, so a semicolon before it must become one.
                kept = _LAST_SEMICOLON.sub(lambda mark: _FULL_STOPS[mark[1]], kept)
            if "\n" in sentence:
                kept += "\n"
        start = end
    return EditedText(kept.strip(), left_out)


def _sentence_ends(text: str, edits: list[Edit]) -> list[int]:
    """List where the text's sentences end.

    A semicolon or a line break ends one too. Nothing in a quote or a placeholder does.
    """
    ends = {len(text)}
    for boundary in (SENTENCE_END, _SEMICOLON, re.compile("\n")):
        for match in boundary.finditer(text):
            if not any(edit.start < match.end() < edit.end for edit in edits):
                ends.add(match.end())
    return sorted(ends)
