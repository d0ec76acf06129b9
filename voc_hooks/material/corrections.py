"""What the user has decided about reading and grouping. It is kept with the task, so it survives every rescan."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, Self

from voc_hooks.material.items import digest, stored_items
from voc_hooks.store.material import MaterialStore
from voc_hooks.to_json import to_json


@dataclass
class Corrections:
    """Paths are relative to the task's folder. A unit of None takes the material out of every unit."""

    included: set[str] = field(
        default_factory=set
    )  # Stray files, and keys with no folder, that are to be units.
    files: dict[str, str | None] = field(default_factory=dict)
    rows: dict[str, dict[str, str | None]] = field(
        default_factory=dict
    )  # By file, then by `row_marks`.
    merged: dict[str, str] = field(
        default_factory=dict
    )  # Or renamed. What comes for the old unit goes to the new.
    readings: list[dict[str, Any]] = field(
        default_factory=list
    )  # Roles and voices, as `Reading` takes them.

    @classmethod
    def from_json(cls, text: str) -> Self:
        corrections = cls()
        for entry in json.loads(text):
            if "include" in entry:
                corrections.included.add(entry["include"])
            elif "read" in entry:
                corrections.readings.append(entry["read"])
            elif "merge" in entry:
                corrections.merged[entry["merge"]] = entry["unitId"]
            elif "rows" in entry:
                corrections.rows.setdefault(entry["file"], {}).update(
                    dict.fromkeys(entry["rows"], entry["unitId"])
                )
            else:
                corrections.files[entry["file"]] = entry["unitId"]
        return corrections

    def to_json(self) -> str:
        entries: list[dict[str, object]] = [{"include": name} for name in sorted(self.included)]
        entries += [{"merge": old, "unitId": new} for old, new in self.merged.items()]
        entries += [{"file": path, "unitId": unit} for path, unit in self.files.items()]
        entries += [{"read": reading} for reading in self.readings]
        for path, moved in self.rows.items():
            by_unit = defaultdict(list)
            for mark, unit in moved.items():
                by_unit[unit].append(mark)
            entries += [
                {"file": path, "rows": marks, "unitId": unit} for unit, marks in by_unit.items()
            ]
        return to_json(entries)

    def merge(self, old: str, new: str) -> None:
        chained = {first: new if last == old else last for first, last in self.merged.items()} | {
            old: new
        }
        self.merged = {first: last for first, last in chained.items() if first != last}

    def moved_rows(
        self, store: MaterialStore, path: str, source: int
    ) -> dict[tuple[str | None, int], str | None]:
        """By sheet and number, as the file is now."""
        moved = self.rows.get(path)
        return (
            {row: moved[mark] for row, mark in row_marks(store, source).items() if mark in moved}
            if moved
            else {}
        )

    def names(self, path: str) -> bool:
        return path in self.files or path in self.included


def row_marks(store: MaterialStore, source: int) -> dict[tuple[str | None, int], str]:
    """By sheet and number. A mark stays with its row or paragraph when others are put above it."""
    words: dict[tuple[str | None, int], str] = {}
    for item in stored_items(store, [outline[0] for outline in store.outlines(source)]):
        words[item.sheet, item.number] = digest(
            f"{item.sheet} {item.key} {item.record} {item.text}"
        )[:10]
    seen: Counter[str] = Counter()
    marks = {}
    for place, mark in words.items():
        seen[mark] += 1
        marks[place] = f"{mark}.{seen[mark]}"
    return marks
