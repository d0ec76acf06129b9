"""Account for every file and row: the manifest, what is in no unit, and the totals."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from voc_hooks.material.grouping.remarks import Remarks
from voc_hooks.material.layout import Layout, PlacedFile
from voc_hooks.material.readers import type_of
from voc_hooks.material.scan import Scan, ScannedFile
from voc_hooks.spans import spans
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import timestamp

Json = dict[str, Any]

_LARGE_BYTES = 256 * 1024  # The host's cap on one Read.
_OWN_FACTS = ("matches", "said", "shownColumns", "tallies")
_DISPOSITIONS = ("unit", "shared", "duplicate", "skipped", "unreadable", "unassigned")


class Accounts:
    def __init__(self, task: ActiveTask, found: Scan, layout: Layout) -> None:
        self._task = task
        self._found = found
        self._layout = layout
        self._skipped = [file for file in found.files if file.skipped]

    def manifest_entry(self, file: PlacedFile, role: str) -> Json:
        """A file's entry in file-manifest.json."""
        source = file.source
        found = ScannedFile(file.path, source.size, source.modified)
        entry = self._entry(found, file.type, file.disposition, role)
        entry["unitId"] = file.unit
        if file.type in ("table", "document", "archive") or role == "original":
            entry["needsPreprocessing"] = True
        if file.reason:
            entry["reason"] = self._reason(file)
        if source.container != file.path:
            entry["container"] = self._task.raw_path(source.container)
        if file.tables:
            entry["tables"] = [_public_facts(table) for table in file.tables]
        if file.is_read and "leftOut" in file.facts:
            entry["leftOut"] = file.facts["leftOut"]
        if file.facts.get("notices"):
            entry["notices"] = file.facts["notices"]
        if "image" in file.facts:
            entry |= file.facts["image"]
            entry["views"] = [self._task.raw_path(view) for view in entry["views"]]
        return entry

    def skipped_entries(self) -> Iterator[Json]:
        """The entries of the files that were never opened."""
        for file in self._skipped:
            entry = self._entry(file, type_of(file.path), "skipped", "open")
            entry["reason"] = self._task.say(f"accounts.{file.skipped}")
            yield entry

    @cached_property
    def unassigned(self) -> list[Json]:
        """The files, rows and paragraphs that are in no unit, as sample-units.json lists them."""
        task = self._task
        entries: list[Json] = []
        for file in self._layout.files:
            if file.disposition == "unassigned":
                entries.append({"file": task.raw_path(file.path), "reason": self._reason(file)})
        for (reason, key), slices in self._layout.left_over.items():
            for (file, sheet), part in slices.items():
                entry = self._numbers_entry(file, sheet, part.numbers)
                entry["reason"] = task.say(f"accounts.{reason}", key=key)
                if key:
                    entry["key"] = key
                entries.append(entry)
        for file, table in self._layout.tables():
            if table["brokenRows"]:
                entry = self._numbers_entry(file, table["sheet"], table["brokenRows"])
                entry["reason"] = task.say("accounts.broken_rows")
                entries.append(entry)
        return entries

    def overview(self, notes_repeated: int) -> Json:
        """What `prepare` and `status` tell."""
        files = Counter(file.disposition for file in self._layout.files)
        files["skipped"] += len(self._skipped)
        remarks = Remarks(self._task, self._found, self._layout)
        return {
            "files": {name: files[name] for name in _DISPOSITIONS},
            "rows": self._row_totals(notes_repeated),
            "inferred": remarks.inferences(),
            "problems": remarks.problems(),
            "questions": remarks.questions(),
        }

    def repeats(self) -> list[Json]:
        """How many records of each table or conversation only repeat others."""
        return self._by_table(self._layout.repeats.rows - self._layout.wordless)

    def wordless_repeats(self) -> list[Json]:
        """How many rows of each table have no words, and repeat others too."""
        return self._by_table(self._layout.repeats.rows & self._layout.wordless)

    @cached_property
    def repeated_rows(self) -> list[Json]:
        """How many rows of each table are repeats. One with an answer and a reply counts once."""
        layout = self._layout
        repeated = layout.repeats.rows
        if not repeated:
            return []
        numbers: dict[tuple[str, str | None], set[int]] = {}
        in_units = [unit.slices for unit in layout.units.values()]
        for slices in (*in_units, *layout.left_over.values()):
            for (file, sheet), part in slices.items():
                pairs = zip(part.items, part.numbers, strict=True)
                own = numbers.setdefault((file.path, sheet), set())
                own.update(number for item, number in pairs if item in repeated)
        return [
            {"path": path, "sheet": sheet, "count": len(own)}
            for (path, sheet), own in numbers.items()
            if own
        ]

    def _by_table(self, repeated: set[int]) -> list[Json]:
        layout = self._layout
        if not repeated:
            return []
        counts: Counter[tuple[str, str | None]] = Counter()
        for slices in (
            *(unit.slices for unit in layout.units.values()),
            *layout.left_over.values(),
        ):
            for (file, sheet), part in slices.items():
                counts[file.path, sheet] += len(repeated.intersection(part.items))
        return [
            {"path": path, "sheet": sheet, "count": count}
            for (path, sheet), count in counts.items()
            if count
        ]

    def _row_totals(self, notes_repeated: int) -> Json:
        layout = self._layout
        read = sum(table["rowCount"] for _, table in layout.tables())
        broken = sum(len(table["brokenRows"]) for _, table in layout.tables())
        # A dropped row is stored as one with no words.
        wordless = len(layout.wordless - layout.repeats.rows)
        dropped = sum(table["droppedRows"] for _, table in layout.tables())
        reference = 0
        unassigned = 0
        for (reason, _), slices in layout.left_over.items():
            rows = sum(len(set(part.numbers)) for (file, _), part in slices.items() if file.tables)
            if reason == "reference":
                reference += rows
            elif reason != "nothing_new":
                # Rows with nothing new are counted below, as repeated or wordless.
                unassigned += rows
        return {
            "total": read + broken,
            "inUnits": read - reference - unassigned,
            "repeated": notes_repeated + sum(each["count"] for each in self.repeated_rows),
            "wordless": wordless - dropped,
            "dropped": dropped,
            "reference": reference,
            "unassigned": unassigned,
            "unreadable": broken,
        }

    def _numbers_entry(self, file: PlacedFile, sheet: str | None, numbers: list[int]) -> Json:
        path = self._task.raw_path(file.path)
        if file.tables:
            return {"file": path, "sheet": sheet, "rows": spans(numbers)}
        return {"file": path, "paragraphs": spans(numbers)}

    def _entry(self, file: ScannedFile, kind: str, disposition: str, role: str) -> Json:
        return {
            "path": self._task.raw_path(file.path),
            "type": kind,
            "size": file.size,
            "modifiedAt": timestamp(file.modified / 1e9) if file.modified > 0 else None,
            "unitId": None,
            "isLarge": file.size > _LARGE_BYTES,
            "needsPreprocessing": False,
            "disposition": disposition,
            "role": role,
        }

    def _reason(self, file: PlacedFile) -> str:
        return self._task.say(str(file.reason), **file.details)


def _public_facts(table: Json) -> Json:
    return {name: value for name, value in table.items() if name not in _OWN_FACTS}
