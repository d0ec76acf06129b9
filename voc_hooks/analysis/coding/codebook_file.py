"""Read a client's codebook, from a table, JSON or lines."""

import re
from collections import Counter
from typing import NamedTuple

from pydantic import ValidationError

from voc_hooks.analysis.coding import notation
from voc_hooks.analysis.coding.codebook import LONGEST_DEFINITION
from voc_hooks.analysis.coding.tables import Sheet
from voc_hooks.errors import VocError
from voc_hooks.schema.faults import describe
from voc_hooks.schema.findings import ThemeEntry
from voc_hooks.wording import clip, listing

# The words that a column's name may hold. 主题定义 is a definition and 一级主题 a group, so the
# theme comes last.
_COLUMN_WORDS = {
    "definition": "defin descri meaning criteri 定义 定義 说明 描述 含义 释义 标准",
    "group": "group parent dimension 组 大类 一级 维度",
    "code": "code 代码 编码 代号 简称",
    "theme": "theme topic name label aspect categor 主题 主題 名称 标签 二级 类",
}
_BAR = re.compile("[|｜]")
_THEME_HEADERS = ("theme", "主题", "主題")


class _Candidate(NamedTuple):
    sheet: Sheet
    columns: dict[str, int]  # By the field of a theme that each holds.


def is_lines_or_json(text: str) -> bool:
    """Whether a file's text is for `from_text`. A table starts with the names of its columns."""
    first = text.strip().partition("\n")[0]
    if first.startswith(("[", "{", "```")):
        return True
    cells = [cell.strip().casefold() for cell in _BAR.split(first)]
    if len(cells) == 1 or not cells[0]:
        return False
    return not any(cell in _THEME_HEADERS for cell in cells)


def from_text(text: str, shown: str) -> list[ThemeEntry]:
    """The themes in lines or JSON. `shown` is how a refusal names the text."""
    entries = notation.json_entries(text)
    if entries is None:
        entries = _from_lines(text, shown)
    rows = {}
    for number, entry in enumerate(entries, 1):
        rows[number] = {"theme": entry} if isinstance(entry, str) else entry
    return _checked(rows, shown)


def from_sheets(sheets: list[Sheet], shown: str) -> list[ThemeEntry]:
    """The themes in a table. Of several sheets, it is the first that is most like a codebook."""
    candidates = [_Candidate(sheet, _columns(sheet.header)) for sheet in sheets]
    usable = [each for each in candidates if "theme" in each.columns]
    if not usable:
        names = listing([name for sheet in sheets for name in sheet.header if name], room=200)
        raise VocError("codebook.no_theme_column", path=shown, columns=names or "-")
    best = max(usable, key=lambda each: ("definition" in each.columns, len(each.columns)))
    rows: dict[int, object] = {}
    for number, cells in best.sheet.rows:
        row = {field: cells[index] for field, index in best.columns.items()}
        if row["theme"] or row.get("definition"):
            rows[number] = row
    return _checked(rows, shown)


def _from_lines(text: str, shown: str) -> list[object]:
    written = notation.read(text)
    if written.bad_lines:
        raise VocError("codebook.bad_line", path=shown, line=clip(written.bad_lines[0], 80))
    is_broken_json = text.lstrip().startswith(("[", "{"))
    if written.findings or is_broken_json:
        raise VocError("codebook.bad_line", path=shown, line=clip(text, 80))
    return [entry.model_dump() for entry in written.themes]


def _columns(header: list[str]) -> dict[str, int]:
    """Which column holds each field of a theme."""
    unassigned = {index: name.lower() for index, name in enumerate(header)}
    columns = {}
    for field, words in _COLUMN_WORDS.items():
        fits = [
            index for word in words.split() for index, name in unassigned.items() if word in name
        ]
        if fits:
            columns[field] = fits[0]
            del unassigned[fits[0]]
    for field in ("code", "group"):  # To many researchers, a theme is a code.
        if "theme" not in columns and field in columns:
            columns["theme"] = columns.pop(field)
    return columns


def _checked(rows: dict[int, object], shown: str) -> list[ThemeEntry]:
    """The themes of some numbered rows, each once and with a name of its own."""
    entries = []
    for number, row in rows.items():
        entry = _entry(number, row, shown)
        if entry not in entries:
            entries.append(entry)
    if not entries:
        raise VocError("codebook.empty", path=shown)
    shared = _shared_names(entries)
    for entry in entries:  # Each group may have its own "other".
        if entry.group and entry.theme.casefold() in shared:
            entry.theme = f"{entry.group}/{entry.theme}"
    twice = _shared_names(entries)
    if twice:
        raise VocError("codebook.twice", path=shown, themes=listing(twice, room=200))
    return entries


def _entry(number: int, row: object, shown: str) -> ThemeEntry:
    try:
        entry = ThemeEntry.model_validate(row)
    except ValidationError as error:
        raise VocError("codebook.bad_row", path=shown, row=number, cause=describe(error)) from error
    if len(entry.definition) > LONGEST_DEFINITION:
        raise VocError("codebook.long_definition", theme=entry.theme, most=LONGEST_DEFINITION)
    return entry


def _shared_names(entries: list[ThemeEntry]) -> list[str]:
    uses = Counter(entry.theme.casefold() for entry in entries)
    return [name for name, count in uses.items() if count > 1]
