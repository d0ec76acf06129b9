"""Account for every file and row: the manifest, what is in no unit, what was inferred, and what to ask the user."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from voc_hooks.material.doubts import doubts, left_out
from voc_hooks.material.layout import File, Layout
from voc_hooks.material.readers import type_of
from voc_hooks.material.scan import DENIED, Found, Scan
from voc_hooks.spans import spans
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing, quoted, timestamp

Json = dict[str, Any]

_LARGE_BYTES = 256 * 1024  # The host's cap on one Read.
_MAX_SENTENCES = 4


class Accounts:
    def __init__(self, task: ActiveTask, found: Scan, layout: Layout) -> None:
        self._task = task
        self._layout = layout
        self._skipped = [file for file in found.files if file.skipped]
        self._denied = found.denied + [file.path for file in layout.files if file.reason == DENIED]

    def manifest_entry(self, file: File, role: str) -> Json:
        source, facts = file.source, file.facts
        entry = self._entry(
            Found(file.path, source.size, source.modified), file.type, file.disposition, role
        )
        entry["unitId"] = file.unit
        entry["needsPreprocessing"] = (
            file.type in ("table", "document", "archive") or role == "original"
        )
        if file.reason:
            entry["reason"] = self._reason(file)
        if source.container != file.path:
            entry["container"] = self._task.raw_path(source.container)
        if "tables" in facts:
            entry["tables"] = [
                {name: table[name] for name in table if name != "shownColumns"}
                for table in facts["tables"]
            ]
        if facts.get("notices"):
            entry["notices"] = facts["notices"]
        if "image" in facts:
            entry |= facts["image"] | {
                "views": list(map(self._task.raw_path, facts["image"]["views"]))
            }
        return entry

    def skipped_entries(self) -> Iterator[Json]:
        for file in self._skipped:
            yield self._entry(file, type_of(file.path), "skipped", "open") | {
                "reason": self._say(str(file.skipped))
            }

    @cached_property
    def unassigned(self) -> list[Json]:
        entries: list[Json] = [
            {"file": self._task.raw_path(file.path), "reason": self._reason(file)}
            for file in self._layout.files
            if file.disposition == "unassigned"
        ]
        for (reason, key), slices in self._layout.left_over.items():
            for (file, sheet), items in slices.items():
                numbers = spans(items.numbers)
                part = (
                    {"sheet": sheet, "rows": numbers}
                    if "tables" in file.facts
                    else {"paragraphs": numbers}
                )
                entry: Json = {
                    "file": self._task.raw_path(file.path),
                    **part,
                    "reason": self._say(reason, key=key),
                }
                entries.append(entry | ({"key": key} if key else {}))
        for file, table in self._tables():
            if table["brokenRows"]:
                part = {
                    "sheet": table["sheet"],
                    "rows": spans(table["brokenRows"]),
                    "reason": self._say("broken_rows"),
                }
                entries.append({"file": self._task.raw_path(file.path), **part})
        return entries

    def overview(self, notes_repeated: int) -> Json:
        """What `prepare` and `status` tell."""
        files = Counter(file.disposition for file in self._layout.files) + Counter(
            skipped=len(self._skipped)
        )
        tables = [table for _, table in self._tables()]
        broken = sum(len(table["brokenRows"]) for table in tables)
        left_over = self._rows_left_over()
        reference = left_over.pop("reference", 0)
        left_over.pop("nothing_new", 0)
        repeats, wordless = self._layout.repeats.rows, self._layout.wordless
        named = [(_label(file, table["sheet"]), table) for file, table in self._tables()]
        talks = (
            (_label(file), file.facts)
            for file in self._layout.files
            if file.is_read and "speakers" in file.facts
        )
        total = sum(table["rowCount"] for table in tables)
        return {
            "files": {
                name: files[name]
                for name in ("unit", "shared", "duplicate", "skipped", "unreadable", "unassigned")
            },
            "rows": {
                "total": total + broken,
                "inUnits": total - reference - sum(left_over.values()),
                "repeated": notes_repeated + len(repeats),
                "wordless": len(wordless - repeats),
                "reference": reference,
                "unassigned": sum(left_over.values()),
                "unreadable": broken,
            },
            "inferred": [*self._bounded(self._inferences()), *left_out(self._task, named)],
            "problems": [*self._bounded(self._problems()), *doubts(self._task, named, talks)],
            "questions": list(self._questions()),
        }

    def _entry(self, file: Found, kind: str, disposition: str, role: str) -> Json:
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

    def _tables(self) -> Iterator[tuple[File, Json]]:
        return (
            (file, table)
            for file in self._layout.files
            if file.is_read
            for table in file.facts.get("tables", [])
        )

    def _rows_left_over(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for (reason, _), slices in self._layout.left_over.items():
            counts[reason] += sum(
                len(set(each.numbers))
                for (file, _), each in slices.items()
                if "tables" in file.facts
            )
        return counts

    def _inferences(self) -> Iterator[str]:
        if small := [file for file in self._layout.files if file.reason == "accounts.small"]:
            first = quoted(self._task.raw_path(small[0].path))
            yield self._say(
                "are_small", files=listing(list(map(_label, small)), room=120), first=first
            )
        for file, table in self._tables():
            name = _label(file, table["sheet"])
            if file.disposition != "shared":
                continue
            if table["kind"] == "reference":
                yield self._say("is_reference", name=name)
            elif table["questions"]:
                yield self._say(
                    "is_survey", name=name, rows=table["rowCount"], count=table["questions"]
                )
            else:
                how = (
                    "is_batched" if (file, table["sheet"]) in self._layout.batched else "is_joined"
                )
                key, text = clip(table["keyColumn"] or "", 30), clip(table["textColumn"] or "?", 30)
                how = "is_matched" if how == "is_joined" and not key else how
                yield self._say(how, name=name, rows=table["rowCount"], key=key, text=text)
        if talks := [
            file for file in self._layout.files if file.is_read and "isTalk" in file.facts
        ]:
            notices = sum(file.facts["notices"] for file in talks)
            yield self._say(
                "are_talks", files=listing(list(map(_label, talks)), room=80), count=notices
            )
        for file in self._layout.files:
            if "tables" not in file.facts and file.reason == "accounts.shared":
                yield self._say(
                    "is_split" if (file, None) in self._layout.batched else "has_sections",
                    name=_label(file),
                )

    def _problems(self) -> Iterator[str]:
        if self._denied:
            yield self._say("are_denied", files=listing(self._denied, room=300))
        for file in self._layout.files:
            if file.disposition == "unreadable" and file.reason != DENIED:
                yield self._say("is_unreadable", name=_label(file), cause=self._reason(file))
        for file, table in self._tables():
            if table["brokenRows"]:
                yield self._say(
                    "has_broken_rows", name=_label(file), rows=clip(spans(table["brokenRows"]), 40)
                )
            for cell in table.get("unclearCells", []) if table["kind"] != "reference" else ():
                yield self._say("has_unclear", name=_label(file, table["sheet"]), **cell)
            if columns := table["roundedColumns"]:
                yield self._say(
                    "has_rounded",
                    name=_label(file, table["sheet"]),
                    columns=listing(columns, room=120),
                )
        for skipped in self._skipped:
            if skipped.skipped not in ("junk", "denied"):
                yield self._say(
                    "is_unreadable",
                    name=clip(skipped.path, 80),
                    cause=self._say(str(skipped.skipped)),
                )

    def _questions(self) -> Iterator[str]:
        layout = self._layout
        if layout.assumed:
            yield self._say(
                "ask_numbers",
                pairs=listing(
                    [f"{name} = {unit}" for name, unit in layout.assumed.items()], room=150
                ),
            )
        orphans = [
            (str(key), slices)
            for (reason, key), slices in layout.left_over.items()
            if reason == "no_folder"
        ]
        if orphans:
            places = [
                f"{key} ({_label(file, sheet)} {clip(spans(items.numbers), 30)})"
                for key, slices in orphans
                for (file, sheet), items in slices.items()
            ]
            yield self._say(
                "ask_orphans", places=listing(places, room=200), first=quoted(orphans[0][0])
            )
        strays = [(file, None) for file in layout.files if file.reason == "accounts.no_key"]
        if parts := [*strays, *layout.left_over.get(("no_key", None), ())]:
            names = listing(
                [file.path + (f" [{sheet}]" if sheet else "") for file, sheet in parts], room=200
            )
            first = self._task.raw_path(parts[0][0].path)
            yield self._say("ask_strays", files=names, first=quoted(first))

    def _bounded(self, sentences: Iterator[str]) -> list[str]:
        every = list(sentences)
        more = len(every) - _MAX_SENTENCES
        return every[:_MAX_SENTENCES] + ([self._say("more", count=more)] if more > 0 else [])

    def _reason(self, file: File) -> str:
        return self._task.say(str(file.reason), **file.details)

    def _say(self, message: str, /, **values: object) -> str:
        return self._task.say(f"accounts.{message}", **values)


def _label(file: File, sheet: str | None = None) -> str:
    path = file.path if len(file.path) <= 60 else file.path.rpartition("/")[2]
    return clip(path, 80) + (f" [{clip(sheet, 30)}]" if sheet else "")
