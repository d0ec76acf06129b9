"""What the user has decided about reading and grouping.

It is kept with the task, so it survives every rescan.
"""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, Self

from voc_hooks.material.digests import digest
from voc_hooks.material.reading.dates import default_zone
from voc_hooks.material.reading.readings import Readings
from voc_hooks.store.material import MaterialStore
from voc_hooks.to_json import to_json

SheetAndNumber = tuple[str | None, int]


@dataclass
class Corrections:
    """Paths are relative to the task's folder. A unit of None means no unit at all."""

    # Stray files, keys with no folder, and hidden sheets, that are to be material.
    included: set[str] = field(default_factory=set)
    # The files that were named as a report's template, and so are no material.
    templates: set[str] = field(default_factory=set)
    # The unit of each file that was moved.
    files: dict[str, str | None] = field(default_factory=dict)
    # The unit of each row that was moved, by its file and then by its mark from `row_marks`.
    rows: dict[str, dict[str, str | None]] = field(default_factory=dict)
    # The new id of each unit that was merged or renamed. What comes for the old goes to the new.
    merged: dict[str, str] = field(default_factory=dict)
    # The entries of the readings, as `reading.readings` takes them.
    readings: list[dict[str, Any]] = field(default_factory=list)
    # The layouts whose readings someone has checked, each with the roles that it had then.
    confirmed: dict[str, dict[str, str]] = field(default_factory=dict)

    @classmethod
    def from_json(cls, text: str) -> Self:
        corrections = cls()
        for entry in json.loads(text):
            if "include" in entry:
                corrections.included.add(entry["include"])
            elif "template" in entry:
                corrections.templates.add(entry["template"])
            elif "read" in entry:
                corrections.readings.append(entry["read"])
            elif "confirm" in entry:
                corrections.confirmed[entry["confirm"]] = entry.get("roles", {})
            elif "merge" in entry:
                corrections.merged[entry["merge"]] = entry["unitId"]
            elif "rows" in entry:
                moved = corrections.rows.setdefault(entry["file"], {})
                moved.update(dict.fromkeys(entry["rows"], entry["unitId"]))
            else:
                corrections.files[entry["file"]] = entry["unitId"]
        return corrections

    def to_json(self) -> str:
        confirmations = [
            {"confirm": layout, "roles": roles} for layout, roles in sorted(self.confirmed.items())
        ]
        return to_json([*self.changes(), *confirmations])

    def changes(self) -> list[dict[str, object]]:
        """The entries that change a record or a unit, which a confirmation does not."""
        entries: list[dict[str, object]] = [{"include": name} for name in sorted(self.included)]
        entries += [{"template": name} for name in sorted(self.templates)]
        entries += [{"merge": old, "unitId": new} for old, new in self.merged.items()]
        entries += [{"file": path, "unitId": unit} for path, unit in self.files.items()]
        entries += [{"read": reading} for reading in self.readings]
        for path, moved in self.rows.items():
            marks_by_unit = defaultdict(list)
            for mark, unit in moved.items():
                marks_by_unit[unit].append(mark)
            for unit, marks in marks_by_unit.items():
                entries.append({"file": path, "rows": marks, "unitId": unit})
        return entries

    def all_readings(self, language: str) -> Readings:
        return Readings(default_zone(language), self.readings, self.confirmed)

    def merge(self, old: str, new: str) -> None:
        """Note a merge. Whatever was merged into the old unit goes on to the new one."""
        for earlier, target in self.merged.items():
            if target == old:
                self.merged[earlier] = new
        self.merged[old] = new
        # A unit that is back under its first name needs no entry.
        if self.merged.get(new) == new:
            del self.merged[new]

    def moved_rows(
        self, store: MaterialStore, path: str, source: int
    ) -> dict[SheetAndNumber, str | None]:
        """The unit of each row that was moved, by where the row stands in the file now."""
        moved = self.rows.get(path)
        if not moved:
            return {}
        return {row: moved[mark] for row, mark in row_marks(store, source).items() if mark in moved}

    def names(self, path: str) -> bool:
        """Whether the user has decided anything about this whole file."""
        return path in self.files or path in self.included


def sheet_address(path: str, sheet: str) -> str:
    """How `--include` names a hidden sheet."""
    return f"{path}#{sheet}"


def row_marks(store: MaterialStore, source: int) -> dict[SheetAndNumber, str]:
    """A mark for each row or paragraph, which stays with it when others are put above it."""
    items = [item for item, *_ in store.outlines(source)]
    digests: dict[SheetAndNumber, str] = {}
    for record in store.items(items):
        content = f"{record.sheet} {record.key} {record.export_id} {record.text}"
        digests[record.sheet, record.number] = digest(content)[:10]
    seen: Counter[str] = Counter()
    marks = {}
    for row, mark in digests.items():
        seen[mark] += 1
        marks[row] = f"{mark}.{seen[mark]}"
    return marks
