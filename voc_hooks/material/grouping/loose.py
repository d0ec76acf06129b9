"""Make units of what has neither a key nor a folder: tables in batches, documents one by one, images by the dozen."""

import os
from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from voc_hooks.material.grouping import batching
from voc_hooks.material.grouping.places import is_collection
from voc_hooks.material.grouping.repeats import find_repeats
from voc_hooks.material.ingest.names import meaning_of
from voc_hooks.material.items import stored_items
from voc_hooks.material.kinds import HEADING
from voc_hooks.material.layout import File, Layout, Slice, Slices
from voc_hooks.store.material import MaterialStore

_IMAGES_A_BATCH = 12
_LONG_DOCUMENT = 2 * batching.BATCH_BYTES
_SMALL_TEXT_BYTES = 5_000
_LEAST_COLLECTION = 3
_LEAST_COPIED_ROWS = 10
_MOST_ASIDE_ROWS = 3
_NAMES = "\0names"  # Scopes in the store that no file's can be.
_IMAGES = "\0images"


class Loose:
    def __init__(self, store: MaterialStore, layout: Layout, included: Collection[str]) -> None:
        self._store = store
        self._layout = layout
        self._included = included
        # By path, the names of files that made units before. Whatever arrives later, they still do.
        self.earlier = store.batches(_NAMES)
        self._names: dict[str, str] = {}
        self._waiting: dict[File, Slices] = {}
        self._stems: Counter[str] = Counter()

    def add(self, file: File, slices: Slices) -> None:
        self._waiting[file] = slices
        self._stems[_stem(file)] += 1

    def settle(self, seniority: Callable[[File], Any]) -> None:
        organised = sum(bool(unit.files or unit.slices) for unit in self._layout.units.values())
        tables = {
            file: slices
            for file, slices in self._waiting.items()
            if "tables" in file.facts and slices
        }
        distinct = self._without_duplicates(self._without_asides(tables, organised))
        placed = [(unit.id, unit.slices) for unit in self._layout.units.values()]
        placed += [
            ("", slices)
            for file, slices in self._waiting.items()
            if file in distinct or file not in tables
        ]
        self._layout.repeats = find_repeats(self._store, placed, seniority)
        self._layout.wordless = self._store.wordless()
        for file, sheets in distinct.items():
            for ((_, sheet), items), pieces in zip(tables[file].items(), sheets, strict=True):
                suffix = f"-{sheet}" if len(sheets) > 1 and sheet else ""
                self._batch(
                    file, sheet, items, self._weighed(items, pieces), self._name(file) + suffix
                )
        others = [file for file in self._waiting if file not in tables]
        images = self._wanted(
            [file for file in others if "image" in file.facts], organised, bool(tables)
        )
        self._batch_images(images)
        documents = [file for file in others if "image" not in file.facts]
        for file in self._wanted(documents, organised, bool(tables or images)):
            self._add_document(file)
        self._store.set_batches(_NAMES, self._names | {image.path: "" for image in images})

    def _without_asides(self, tables: dict[File, Slices], organised: int) -> dict[File, Slices]:
        """Beside real material, a few rows under no known name are more likely a cover sheet or settings."""
        asides = {
            (file, table["sheet"])
            for file, slices in tables.items()
            for table in file.facts["tables"]
            if table["rowCount"] <= _MOST_ASIDE_ROWS
            and not (meaning_of(table["textColumn"] or "") or table["questions"])
            if (file, table["sheet"]) in slices and file.path not in self._included
            if not self._store.batches(_scope(file, table["sheet"]))
        }
        if organised or len(asides) < sum(map(len, tables.values())):
            for file, sheet in sorted(asides, key=lambda aside: (aside[0].path, aside[1] or "")):
                self._layout.left_over["no_key", None][file, sheet] = tables[file].pop(
                    (file, sheet)
                )
                file.set_aside("shared", file.reason or "accounts.stray_rows")
        return {file: slices for file, slices in tables.items() if slices}

    def _without_duplicates(
        self, tables: dict[File, Slices]
    ) -> dict[File, list[list[batching.Piece]]]:
        """A table that was saved again in another format is a duplicate, though its bytes differ."""
        originals: dict[object, File] = {}
        distinct = {}
        for file in sorted(tables, key=lambda file: file.path not in self.earlier):
            slices = tables[file]
            pieces = [self._pieces(items, is_table=True) for items in slices.values()]
            marks = tuple(piece.mark for sheet in pieces for piece in sheet)
            original = originals.setdefault(
                (marks, len(marks) >= _LEAST_COPIED_ROWS or _stem(file)), file
            )
            if (
                original is not file
                and file.disposition != "shared"
                and file.path not in self._included
            ):
                file.set_aside("duplicate", "accounts.duplicate", original=original.path)
            else:
                distinct[file] = pieces
        return distinct

    def _weighed(self, items: Slice, pieces: list[batching.Piece]) -> list[batching.Piece]:
        """A row that no pack will show takes no room in a batch."""
        unshown = self._layout.repeats.rows | self._layout.wordless
        return [
            each._replace(size=0) if item in unshown else each
            for item, each in zip(items.ids, pieces, strict=True)
        ]

    def _wanted(self, files: list[File], organised: int, has_batches: bool) -> list[File]:
        """Beside real units, a stray file is more likely a brief or a readme than one more unit. The user decides."""
        are_many = len(files) >= _LEAST_COLLECTION and 2 * len(files) > organised
        wanted = []
        for file in files:
            is_small = (
                file.type in ("text", "code", "other") and file.source.size < _SMALL_TEXT_BYTES
            )
            if "tables" in file.facts:
                file.set_aside("skipped", "accounts.no_rows")
            elif are_many or self._is_chosen(file) or not (organised or (is_small and has_batches)):
                wanted.append(file)
            elif file.disposition == "shared":
                self._layout.left_over["no_key", None].update(self._waiting[file])
            elif is_small:
                file.set_aside("shared", "accounts.small")
            else:
                file.set_aside("unassigned", "accounts.no_key")
        return wanted

    def _is_chosen(self, file: File) -> bool:
        folder = os.path.basename(os.path.dirname(file.source.place))
        is_filed = is_collection(folder) and "image" not in file.facts
        return (
            is_filed
            or "isTalk" in file.facts
            or file.path in self._included
            or file.path in self.earlier
        )

    def _add_document(self, file: File) -> None:
        items = self._waiting[file].get((file, None))
        if items and (file.disposition == "shared" or self._is_long(file, items)):
            self._batch(file, None, items, self._pieces(items, is_table=False), self._name(file))
            return
        self._layout.give(file, self._name(file))
        self._layout.unit(self._name(file)).slices.update(self._waiting[file])

    def _is_long(self, file: File, items: Slice) -> bool:
        if file.type == "text" and file.source.size < _LONG_DOCUMENT // 2:
            return False
        pieces = self._pieces(items, is_table=False)
        was_split = bool(self._store.batches(_scope(file, None)))
        is_long = sum(piece.size for piece in pieces) > _LONG_DOCUMENT
        return was_split or (
            is_long and len(set(batching.batch_sections(pieces, batching.new_names(""), {}))) > 1
        )

    def _batch(
        self, file: File, sheet: str | None, items: Slice, pieces: list[batching.Piece], name: str
    ) -> None:
        is_table, scope = "tables" in file.facts, _scope(file, sheet)
        batches = self._remembered(
            batching.batch_rows if is_table else batching.batch_sections, pieces, name, scope
        )
        for batch in sorted(set(batches), key=lambda batch: (len(batch), batch)):
            self._layout.unit(batch)
        for item, number, batch in zip(items.ids, items.numbers, batches, strict=True):
            self._layout.units[batch].slices[file, sheet].add(item, number)
        file.set_aside("shared", "accounts.shared")
        self._layout.batched.add((file, sheet))

    def _batch_images(self, images: list[File]) -> None:
        pieces = batching.pieces_of(
            ((file.source.digest, False, False) for file in images),
            batching.BATCH_BYTES // _IMAGES_A_BATCH,
        )
        batches = self._remembered(batching.batch_rows, pieces, "images", _IMAGES)
        for file, batch in zip(images, batches, strict=True):
            self._layout.give(file, batch)

    def _remembered(
        self, cut: batching.Cut, pieces: list[batching.Piece], name: str, scope: str
    ) -> list[str]:
        before = self._store.batches(scope)
        batches = cut(
            pieces, batching.new_names(name, set(before.values()), self._layout.units), before
        )
        self._store.set_batches(
            scope, {piece.mark: batch for piece, batch in zip(pieces, batches, strict=True)}
        )
        return batches

    def _pieces(self, items: Slice, *, is_table: bool) -> list[batching.Piece]:
        texts = (
            (
                item.text,
                item.kind == HEADING,
                item.number == above or (item.parent is not None and item.record is None),
            )
            for item, above in zip(
                stored_items(self._store, items.ids), [0, *items.numbers], strict=False
            )
        )
        return batching.pieces_of(texts) if is_table else batching.pieces_of(texts, least_size=1)

    def _name(self, file: File) -> str:
        if file.path not in self._names:
            is_taken = self._stems[_stem(file)] > 1 or _stem(file) in self._layout.units
            self._names[file.path] = self.earlier.get(file.path) or (
                file.path if is_taken else _stem(file)
            )
        return self._names[file.path]


def _scope(file: File, sheet: str | None) -> str:
    return f"{file.path}\0{sheet}"


def _stem(file: File) -> str:
    return os.path.splitext(os.path.basename(file.path))[0]
