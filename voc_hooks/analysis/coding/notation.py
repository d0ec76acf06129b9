"""The two ways to write a coding, lines and JSON, read as far as they make sense.

3 价-“太贵了” 服+        refs, then codes, each with its stance and perhaps a quote
rest noise
隐|隐私|definition       a theme, and after one more `|` its group
贵 价高 -> 价            a merge
3 续-@小米 *+@华为       a subject follows its stance, and `*` is the subject as a whole
@荣耀|Honor,耀子         a subject, with its aliases
"""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from pydantic import ValidationError

from voc_hooks.analysis.coding.label_lines import QUOTE, REFS, LabelLineReader
from voc_hooks.errors import VocError
from voc_hooks.schema.faults import describe
from voc_hooks.schema.findings import OWN_WORDS, Finding, SubjectEntry, ThemeEntry

_FENCE = re.compile(r"^\s*```\w*\s*$", re.MULTILINE)
_BULLET = re.compile(r"^[-*•]\s+|^[>#](?=\d)")
_ARROW = re.compile(r"\s*(?:->|→|=>)\s*")
_NEXT_SUBJECT = re.compile(r"[\s,，;；、]+(?=[@＠])")
_START_OF_JSON = re.compile(r'^\s*[\[{]|\[\s*\{|\{\s*"')


@dataclass
class Merge:
    names: str
    into: ThemeEntry


@dataclass
class Written:
    """What a text says. Themes are as their writer spelt them."""

    findings: list[Finding] = field(default_factory=list)
    themes: list[ThemeEntry] = field(default_factory=list)
    subjects: list[SubjectEntry] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    bad_lines: list[str] = field(default_factory=list)
    bad_findings: list[VocError] = field(default_factory=list)  # Each with what is wrong.
    is_lines: bool = False


def read(text: str, known: Collection[str] = (), subjects: Collection[str] = ()) -> Written:
    """Parse lines or JSON. The `known` codes and names may hold a space or a sign."""
    text = _FENCE.sub("", text).strip()
    entries = json_entries(text)
    if entries is None:
        return _read_lines(text, known, subjects)
    if entries and all(isinstance(entry, str) for entry in entries):  # Lines, in a JSON list.
        return _read_lines("\n".join(map(str, entries)), known, subjects)
    return _read_findings(entries)


def json_entries(text: str, own_field: str = "theme") -> list[object] | None:
    """The JSON list in a text: bare, between words of explanation, or wrapped in an object.

    An object that has `own_field` is an entry, and wraps nothing.
    """
    start = _START_OF_JSON.search(text)
    if start is None:
        return None
    text = text[start.start() :].strip()
    try:
        value, end = json.JSONDecoder().raw_decode(text)
    except ValueError:
        return None
    value = _unwrapped(value, own_field)
    if isinstance(value, list):
        return value
    following = json_entries(text[end:].lstrip(", \n"), own_field)  # One to a line.
    return [value, *(following or [])]


def subject_cells(line: str) -> dict[str, object]:
    """Parse `@name|aliases` or `@code|name|aliases`. A last cell `own` marks the client's."""
    cells = [cell.strip() for cell in line.replace("｜", "|").strip().lstrip("@＠").split("|")]
    found: dict[str, object] = {}
    if len(cells) > 1 and cells[-1].casefold() in OWN_WORDS:
        found["own"] = cells.pop()
    if len(cells) > 2 and cells[1]:
        found["code"] = cells.pop(0)
    return found | {"subject": cells[0], "aliases": ",".join(cells[1:])}


def _unwrapped(value: object, own_field: str) -> object:
    """What an object such as `{"findings": [...]}` holds, or else the value itself."""
    if not isinstance(value, dict) or own_field in value:
        return value
    for inner in value.values():
        is_all_it_holds = len(value) == 1 and isinstance(inner, dict | list)
        holds_objects = isinstance(inner, list) and inner and isinstance(inner[0], dict)
        if is_all_it_holds or holds_objects:
            return _unwrapped(inner, own_field)
    return value


def _read_findings(entries: list[object]) -> Written:
    written = Written()
    for number, entry in enumerate(entries):
        try:
            if _only_defines_a_theme(entry):
                written.themes.append(ThemeEntry.model_validate(entry))
            elif _only_defines_a_subject(entry):
                written.subjects.append(SubjectEntry.model_validate(entry))
            else:
                written.findings.append(Finding.model_validate(entry))
        except ValidationError as error:
            name = entry.get("theme", number) if isinstance(entry, dict) else number
            written.bad_findings.append(VocError("faults.at", place=name, fault=describe(error)))
    return written


def _only_defines_a_theme(entry: object) -> bool:
    if not isinstance(entry, dict) or "definition" not in entry:
        return False
    return entry.keys() <= ThemeEntry.model_fields.keys()


def _only_defines_a_subject(entry: object) -> bool:
    if not isinstance(entry, dict) or "subject" not in entry:
        return False
    return entry.keys() <= SubjectEntry.model_fields.keys()


def _read_lines(text: str, known: Collection[str], subjects: Collection[str]) -> Written:
    """Parse lines of themes, merges and labels.

    Themes and merges come first, since labels may use a code that a later line defines.
    """
    written = Written(is_lines=True)
    label_lines = []
    for raw in text.replace("｜", "|").splitlines():
        line = _BULLET.sub("", raw.strip())
        try:
            if _is_merge(line):
                written.merges.append(_merge(line))
            elif line.startswith(("@", "＠")):
                for own in _NEXT_SUBJECT.split(line):
                    written.subjects.append(SubjectEntry.model_validate(subject_cells(own)))
            elif _is_theme(line):
                written.themes.append(_theme(line))
            elif line:
                label_lines.append(line)
        except ValidationError:
            written.bad_lines.append(line)
    names = set(known)
    for theme in written.themes:
        names.update([theme.code, theme.theme])
    spellings = set(subjects)
    for subject in written.subjects:
        spellings.update([subject.code, subject.subject, *subject.aliases])
    reader = LabelLineReader(names - {""}, spellings - {""})
    for line in label_lines:
        reader.read(line)
    written.findings = reader.findings
    written.bad_lines += reader.bad_entries
    return written


def _is_merge(line: str) -> bool:
    first_cell = QUOTE.sub("", line).partition("|")[0]
    return _ARROW.search(first_cell) is not None


def _is_theme(line: str) -> bool:
    """Whether a line defines a theme.

    A line with one bar is of labels where only refs stand before it, as in `3|价-`.
    """
    bars = QUOTE.sub("", line).count("|")
    if bars == 1:
        return REFS.fullmatch(line.partition("|")[0]) is None
    return bars > 1


def _merge(line: str) -> Merge:
    names, into = _ARROW.split(line, maxsplit=1)
    if "|" in into:
        return Merge(names, _theme(into))
    return Merge(names, ThemeEntry(theme=into))


def _theme(line: str) -> ThemeEntry:
    """Parse `name|definition`, or `code|name|definition` with perhaps a group after it."""
    cells = [cell.strip() for cell in line.strip("|").split("|")]
    fields = ["theme", "definition"]
    if len(cells) > len(fields):
        fields = ["code", "theme", "definition", "group"]
    return ThemeEntry.model_validate(dict(zip(fields, cells, strict=False)))
