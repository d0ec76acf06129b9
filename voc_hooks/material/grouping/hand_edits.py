"""Find what the user changed in sample-units.json, by comparing it with the revision that it names."""

import json
from collections import defaultdict
from functools import cache

from pydantic import ValidationError

from voc_hooks.errors import VocError
from voc_hooks.material.corrections import Corrections, row_marks
from voc_hooks.material.layout import File
from voc_hooks.material.readers.decoding import decode
from voc_hooks.schema.units_file import UnitsFile
from voc_hooks.spans import numbers_in
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.project import FORMAT_VERSION, SAMPLE_UNITS

Part = tuple[
    str, str | None, int | None
]  # A file's path, with a sheet and a number where it is only a row of it.
Owners = dict[Part, list[str]]


def take_edits(task: ActiveTask, data: bytes, corrections: Corrections) -> None:
    """Add them to the corrections. Raises VocError, with the line, for an edit that is broken."""
    text = decode(data) or ""
    edited = _parse(text)
    if (base := task.material.layout(edited.revision)) is None:
        return
    files = {task.raw_path(source.path): File(source) for source in task.material.sources()}
    before, after = _owners(UnitsFile.model_validate_json(base), files), _owners(edited, files)
    moves: dict[Part, str | None] = {}
    for part in [*before, *after]:
        gained = [unit for unit in after.get(part, []) if unit not in before.get(part, [])]
        if gained or (part not in after and part[0] in files):
            _check(text, part, gained, files)
            moves[part] = gained[0] if gained else None
    _undo_merges(after, moves, corrections)
    _take_merges(before, {unit.unit_id for unit in edited.units}, moves, corrections)
    marks = cache(lambda path: row_marks(task.material, files[path].source.id))
    for (path, sheet, number), unit in moves.items():
        if number is None and path in files:
            corrections.files[files[path].path] = unit
        elif path in files and (mark := marks(path).get((sheet, number or 0))):
            corrections.rows.setdefault(files[path].path, {})[mark] = unit


def _take_merges(
    before: Owners, listed: set[str], moves: dict[Part, str | None], corrections: Corrections
) -> None:
    """A unit that is gone, with all its material in one other, was renamed or merged. That replaces its moves."""
    parts_of = defaultdict(list)
    for part, units in before.items():
        parts_of[units[0]].append(part)
    for old in sorted(parts_of.keys() - listed):
        new, *others = {moves.get(part) for part in parts_of[old]}
        if new and not others:
            corrections.merge(old, new)
            for part in parts_of[old]:
                del moves[part]


def _undo_merges(after: Owners, moves: dict[Part, str | None], corrections: Corrections) -> None:
    """Where a merged unit's name is used again, what is not moved back to it stays where the user sees it."""
    hosts = {
        corrections.merged.pop(unit)
        for unit in set(moves.values())
        if unit and unit in corrections.merged
    }
    for part, units in after.items():
        if units[0] in hosts:
            moves.setdefault(part, units[0])


def _parse(text: str) -> UnitsFile:
    try:
        document = json.loads(text)
        edited = UnitsFile.model_validate(document)
    except json.JSONDecodeError as error:
        raise VocError(
            "prepare.broken_edit", path=SAMPLE_UNITS, line=error.lineno, cause=error.msg
        ) from error
    except ValidationError as error:
        fault = error.errors()[0]
        line, field = (
            _line_of_field(text, fault["loc"], fault["input"]),
            ".".join(map(str, fault["loc"])),
        )
        raise VocError(
            "prepare.broken_edit", path=SAMPLE_UNITS, line=line, cause=f"{field}: {fault['msg']}"
        ) from error
    if edited.format_version > FORMAT_VERSION:
        raise VocError("workflow.newer_format", path=SAMPLE_UNITS)
    return edited


def _owners(layout: UnitsFile, files: dict[str, File]) -> Owners:
    owners: Owners = defaultdict(list)
    for unit in layout.units:
        parts: list[Part] = [(path, None, None) for path in unit.files]
        for rows in unit.rows:
            sheets = _sheets(files[rows.file]) if rows.file in files else []
            sheet = sheets[0] if len(sheets) == 1 and not rows.sheet else rows.sheet
            parts += [(rows.file, sheet, number) for number in numbers_in(rows.rows)]
        parts += [
            (each.file, None, number)
            for each in unit.sections
            for number in numbers_in(each.paragraphs)
        ]
        for part in dict.fromkeys(parts):
            owners[part].append(unit.unit_id)
    return owners


def _check(text: str, part: Part, gained: list[str], files: dict[str, File]) -> None:
    path, sheet, number = part
    if path not in files:
        raise VocError(
            "prepare.edit_unknown_file", path=SAMPLE_UNITS, line=_line_of(text, path), name=path
        )
    if number is not None and sheet not in _sheets(files[path]):
        raise VocError(
            "prepare.edit_unknown_sheet",
            path=SAMPLE_UNITS,
            line=_line_of(text, sheet or path),
            name=path,
        )
    if len(gained) > 1:
        name = path if number is None else f"{path}:{number}"
        raise VocError(
            "prepare.edit_twice", path=SAMPLE_UNITS, line=_line_of(text, gained[1]), name=name
        )


def _sheets(file: File) -> list[str | None]:
    return [table["sheet"] for table in file.facts.get("tables", [])] or [None]


def _line_of(text: str, value: object, start: int = 0) -> int:
    spellings = (json.dumps(value, ensure_ascii=escaped) for escaped in (False, True))
    position = max(start, *(text.find(spelling, start) for spelling in spellings))
    return text.count("\n", 0, position) + 1


def _line_of_field(text: str, location: tuple[int | str, ...], value: object) -> int:
    """Where the value stands within its unit; else where that unit starts."""
    start = 0
    for _ in range(location[1] + 1 if len(location) > 1 and isinstance(location[1], int) else 0):
        start = max(start, text.find('"unitId"', start + 1))
    return _line_of(text, value, start)
