"""Find what the user changed in sample-units.json, by comparing it with the revision it names."""

import json
from collections import defaultdict
from typing import NamedTuple

from pydantic import ValidationError

from voc_hooks.errors import VocError
from voc_hooks.material.corrections import Corrections, row_marks
from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.readers.decoding import decode
from voc_hooks.schema.faults import placed
from voc_hooks.schema.units_file import ListedUnit, UnitsFile
from voc_hooks.spans import numbers_in
from voc_hooks.store.unit_layouts import UnitLayouts
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.project import FORMAT_VERSION, SAMPLE_UNITS


class _Movable(NamedTuple):
    """A whole file, or with a number one row or paragraph of it."""

    path: str
    sheet: str | None = None
    number: int | None = None


Owners = dict[_Movable, list[str]]  # The units that list each.
Moves = dict[_Movable, str | None]  # The new unit of each. None takes it out of every unit.


def take_edits(task: ActiveTask, data: bytes, corrections: Corrections) -> None:
    """Add the edits to the corrections. Raises VocError, with the line, for one that is broken."""
    text = decode(data) or ""
    edited = _parse(text)
    base = UnitLayouts(task.material).at(edited.revision)
    if base is None:
        return
    files = {task.raw_path(source.path): PlacedFile(source) for source in task.material.sources()}
    before = _owners(UnitsFile.model_validate_json(base), files)
    after = _owners(edited, files)
    moves: Moves = {}
    for part in before | after:
        gained = [unit for unit in after.get(part, []) if unit not in before.get(part, [])]
        if gained:
            _check(text, part, gained, files)
            moves[part] = gained[0]
        elif part not in after and part.path in files:
            _check(text, part, gained, files)
            moves[part] = None
    _undo_merges(after, moves, corrections)
    _take_merges(before, {unit.unit_id for unit in edited.units}, moves, corrections)
    _take_moves(task, moves, files, corrections)


def _take_moves(
    task: ActiveTask, moves: Moves, files: dict[str, PlacedFile], corrections: Corrections
) -> None:
    marks = {}
    for part, unit in moves.items():
        file = files.get(part.path)
        if file is None:
            continue
        if part.number is None:
            corrections.files[file.path] = unit
            continue
        if file not in marks:
            marks[file] = row_marks(task.material, file.source.id)
        mark = marks[file].get((part.sheet, part.number))
        if mark:
            corrections.rows.setdefault(file.path, {})[mark] = unit


def _take_merges(before: Owners, listed: set[str], moves: Moves, corrections: Corrections) -> None:
    """A unit that is gone, with all its material in one other, was renamed or merged.

    The merge takes the place of its moves, so that late material follows too.
    """
    parts_of = defaultdict(list)
    for part, units in before.items():
        parts_of[units[0]].append(part)
    for old in sorted(parts_of.keys() - listed):
        new, *others = {moves.get(part) for part in parts_of[old]}
        if new and not others:
            corrections.merge(old, new)
            for part in parts_of[old]:
                del moves[part]


def _undo_merges(after: Owners, moves: Moves, corrections: Corrections) -> None:
    """End a merge whose old name is used again. What is not moved back stays where it is listed."""
    hosts = set()
    for unit in set(moves.values()):
        if unit in corrections.merged:
            hosts.add(corrections.merged.pop(unit))
    for part, units in after.items():
        if units[0] in hosts:
            moves.setdefault(part, units[0])


def _parse(text: str) -> UnitsFile:
    try:
        edited = UnitsFile.model_validate(json.loads(text))
    except json.JSONDecodeError as error:
        cause = VocError("faults.json_at", line=error.lineno, column=error.colno)
        raise _refusal("broken_edit", error.lineno, cause=cause) from error
    except ValidationError as error:
        fault = error.errors()[0]
        line = _line_of(text, fault["input"], _start_of_unit(text, fault["loc"]))
        raise _refusal("broken_edit", line, cause=placed(fault)) from error
    if edited.format_version > FORMAT_VERSION:
        raise VocError("workflow.newer_format", path=SAMPLE_UNITS)
    return edited


def _owners(layout: UnitsFile, files: dict[str, PlacedFile]) -> Owners:
    owners: Owners = defaultdict(list)
    for unit in layout.units:
        for part in dict.fromkeys(_parts_of(unit, files)):
            owners[part].append(unit.unit_id)
    return owners


def _parts_of(unit: ListedUnit, files: dict[str, PlacedFile]) -> list[_Movable]:
    parts = [_Movable(path) for path in unit.files]
    for rows in unit.rows:
        sheet = rows.sheet
        sheets = _sheets(files[rows.file]) if rows.file in files else []
        # A workbook's only sheet need not be named.
        if not sheet and len(sheets) == 1:
            sheet = sheets[0]
        parts += [_Movable(rows.file, sheet, number) for number in numbers_in(rows.rows)]
    for section in unit.sections:
        parts += [_Movable(section.file, None, number) for number in numbers_in(section.paragraphs)]
    return parts


def _check(text: str, part: _Movable, gained: list[str], files: dict[str, PlacedFile]) -> None:
    """Refuse a move of something that does not exist, or a move into two units."""
    path, sheet, number = part
    if path not in files:
        raise _refusal("edit_unknown_file", _line_of(text, path), name=path)
    if number is not None and sheet not in _sheets(files[path]):
        raise _refusal("edit_unknown_sheet", _line_of(text, sheet or path), name=path)
    if len(gained) > 1:
        name = path if number is None else f"{path}:{number}"
        raise _refusal("edit_twice", _line_of(text, gained[1]), name=name)


def _refusal(message: str, line: int, **details: object) -> VocError:
    return VocError(f"prepare.{message}", path=SAMPLE_UNITS, line=line, **details)


def _sheets(file: PlacedFile) -> list[str | None]:
    return [table["sheet"] for table in file.tables] or [None]


def _line_of(text: str, value: object, start: int = 0) -> int:
    """The line on which a value first stands after `start`, or else the line of `start`."""
    plain = text.find(json.dumps(value, ensure_ascii=False), start)
    escaped = text.find(json.dumps(value), start)
    return text.count("\n", 0, max(start, plain, escaped)) + 1


def _start_of_unit(text: str, location: tuple[int | str, ...]) -> int:
    """Where the unit starts that a fault at `("units", 3, ...)` lies in."""
    if len(location) < 2 or not isinstance(location[1], int):
        return 0
    start = 0
    for _ in range(location[1] + 1):
        start = max(start, text.find('"unitId"', start + 1))
    return start
