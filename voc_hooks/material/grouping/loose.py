"""Make units of what has neither a key nor a folder.

Tables go in batches, documents one by one, and images by the dozen.
"""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import combinations
from typing import Any

from voc_hooks.material.grouping import batching
from voc_hooks.material.grouping.batching import Piece
from voc_hooks.material.grouping.copies import Candidate
from voc_hooks.material.grouping.places import is_collection
from voc_hooks.material.grouping.repeats import are_apart, find_repeats
from voc_hooks.material.layout import Layout, PlacedFile, Slice, Slices
from voc_hooks.material.reading.names import meaning_of
from voc_hooks.record import Record
from voc_hooks.store.batches import Batches
from voc_hooks.store.material import MaterialStore

_LONG_DOCUMENT = 2 * batching.BATCH_BYTES
_SMALL_TEXT_BYTES = 5_000
_LEAST_COLLECTION = 3
_LEAST_COPIED_ROWS = 10
_MOST_ASIDE_ROWS = 3
_MOST_REPLIES_A_ROW = 10  # On average.
# These are scopes of batches in the store, which no file's can be.
_NAMES = "\0names"
_IMAGES = "\0images"

PiecesBySheet = dict[str | None, list[Piece]]


class Loose:
    """Collects the loose material, and settles it once the other units are known."""

    def __init__(
        self,
        store: MaterialStore,
        layout: Layout,
        included: Collection[str],
        untouched: Collection[str],
    ) -> None:
        self._store = store
        self._stored_batches = Batches(store)
        self._layout = layout
        self._included = included
        self._untouched = untouched
        # The names of files that made units before, by path. Whatever arrives later, they still do.
        self.earlier = self._stored_batches.of(_NAMES)
        self._names: dict[str, str] = {}
        self._waiting: dict[PlacedFile, Slices] = {}
        self._stems: Counter[str] = Counter()
        self._organised = 0  # How many units have a key or a folder.

    def add(self, file: PlacedFile, slices: Slices) -> None:
        self._waiting[file] = slices
        self._stems[_stem(file)] += 1

    def settle(self, seniority: Callable[[PlacedFile], Any]) -> None:
        """Make the units. Of several copies of a row, `seniority` tells which one is kept."""
        self._organised = sum(unit.has_material for unit in self._layout.units.values())
        tables = [file for file, slices in self._waiting.items() if file.tables and slices]
        others = [file for file, slices in self._waiting.items() if not (file.tables and slices)]
        self._set_covers_aside(tables)
        distinct = self._without_duplicates([file for file in tables if self._waiting[file]])
        self._find_repeats({*distinct, *others}, seniority)
        for file, sheets in distinct.items():
            self._batch_table(file, sheets)
        images = [file for file in others if "image" in file.facts]
        images = self._wanted(images, beside_batches=bool(tables))
        self._batch_images(images)
        documents = [file for file in others if "image" not in file.facts]
        for file in self._wanted(documents, beside_batches=bool(tables or images)):
            self._add_document(file)
        self._stored_batches.replace(_NAMES, self._names | {image.path: "" for image in images})

    def _set_covers_aside(self, files: list[PlacedFile]) -> None:
        """Beside real material, a few rows under no known name are likely a cover or settings."""
        covers = set()
        for file in files:
            for table in file.tables:
                if self._may_be_cover(file, table):
                    covers.add((file, table["sheet"]))
        sheets = sum(len(self._waiting[file]) for file in files)
        if not self._organised and len(covers) == sheets:
            return
        for file, sheet in sorted(covers, key=lambda cover: (cover[0].path, cover[1] or "")):
            rows = self._waiting[file].pop((file, sheet))
            self._layout.left_over["no_key", None][file, sheet] = rows
            file.set_aside("shared", file.reason or "accounts.stray_rows")

    def _may_be_cover(self, file: PlacedFile, table: dict[str, Any]) -> bool:
        if table["rowCount"] > _MOST_ASIDE_ROWS or file.path in self._included:
            return False
        if table["questions"] or meaning_of(table["textColumn"] or ""):
            return False
        sheet = table["sheet"]
        return (file, sheet) in self._waiting[file] and not self._was_batched(file, sheet)

    def _without_duplicates(self, files: list[PlacedFile]) -> dict[PlacedFile, PiecesBySheet]:
        """The pieces of each table, less a table that was only saved again in another format."""
        originals: dict[object, PlacedFile] = {}
        distinct = {}
        for file in sorted(files, key=lambda file: file.path not in self.earlier):
            sheets = {
                sheet: batching.row_pieces(self._store.row_texts(part.items))
                for (_, sheet), part in self._waiting[file].items()
            }
            marks = tuple(piece.mark for pieces in sheets.values() for piece in pieces)
            # Short tables may be equal by chance, so those must also have the same name.
            name = _stem(file) if len(marks) < _LEAST_COPIED_ROWS else None
            original = originals.setdefault((marks, name), file)
            is_wanted = file.disposition == "shared" or file.path in self._included
            if original is file or is_wanted or self._tells_more(file, original):
                distinct[file] = sheets
            else:
                file.set_aside("duplicate", "accounts.duplicate", original=original.path)
        return distinct

    def _tells_more(self, file: PlacedFile, original: PlacedFile) -> bool:
        """Whether a table with the same texts as another has other people, days or figures."""
        for one, other in zip(self._rows_of(file), self._rows_of(original), strict=True):
            if are_apart(one, other) or one.record.likes != other.record.likes:
                return True
            if one.record.rating != other.record.rating:
                return True
        return False

    def _rows_of(self, file: PlacedFile) -> Iterator[Candidate]:
        for part in self._waiting[file].values():
            for item, record in zip(part.items, self._store.items(part.items), strict=True):
                yield Candidate(item, record, file, "")

    def _find_repeats(self, loose: set[PlacedFile], seniority: Callable[[PlacedFile], Any]) -> None:
        """This comes before batching, where a row that no pack will show takes no room."""
        placed = [(unit.id, unit.slices) for unit in self._layout.units.values()]
        placed += [("", slices) for file, slices in self._waiting.items() if file in loose]
        self._layout.repeats = find_repeats(self._store, placed, seniority)
        self._layout.wordless = self._store.wordless()

    def _batch_table(self, file: PlacedFile, sheets: PiecesBySheet) -> None:
        layout = self._layout
        # Replies that have batches of their own keep them, or finished units would be stale.
        nested = {sheet for sheet in _tables_of_replies(file) if not self._was_batched(file, sheet)}
        batch_of: dict[str | None, str] = {}  # By the export's id.
        for sheet, pieces in sheets.items():
            part = self._waiting[file][file, sheet]
            records = list(self._store.items(part.items)) if nested else []
            if sheet in nested and all(record.parent in batch_of for record in records):
                batches = [batch_of[record.parent] for record in records]
                self._add_batches(file, sheet, part, batches)
                batch_of |= _by_export_id(records, batches)
                continue
            for item, piece in zip(part.items, pieces, strict=True):
                if item in layout.repeats.rows or item in layout.wordless:
                    piece.size = 0
            name = self._name(file)
            if sheet and len(sheets) > 1:
                name += f"-{sheet}"
            scope = _scope(file, sheet)
            self._forget_untouched(scope)
            batches = self._remembered(batching.batch_rows, pieces, name, scope)
            self._add_batches(file, sheet, part, batches)
            batch_of |= _by_export_id(records, batches)

    def _wanted(self, files: list[PlacedFile], *, beside_batches: bool) -> list[PlacedFile]:
        """The files that are to be units. The others are set aside, for the user to decide.

        Beside real units, a stray file is more likely a brief or a readme than one more unit.
        """
        are_many = len(files) >= _LEAST_COLLECTION and 2 * len(files) > self._organised
        wanted = []
        for file in files:
            is_small = _is_small_text(file)
            is_stray = self._organised or (is_small and beside_batches)
            if file.tables:
                file.set_aside("skipped", "accounts.no_rows")
            elif are_many or not is_stray or self._is_chosen(file):
                wanted.append(file)
            elif file.disposition == "shared":
                self._layout.left_over["no_key", None].update(self._waiting[file])
            elif is_small:
                file.set_aside("shared", "accounts.small")
            else:
                file.set_aside("unassigned", "accounts.no_key")
        return wanted

    def _is_chosen(self, file: PlacedFile) -> bool:
        """Whether something shows that the file is material, whatever lies beside it."""
        if file.path in self._included or file.path in self.earlier or "isTalk" in file.facts:
            return True
        folder = os.path.basename(os.path.dirname(file.source.place))
        return is_collection(folder) and "image" not in file.facts

    def _add_document(self, file: PlacedFile) -> None:
        name = self._name(file)
        sheet = file.facts.get("sheet")
        part = self._waiting[file].get((file, sheet))
        if part and (file.disposition == "shared" or self._is_long(file, sheet, part)):
            pieces = batching.paragraph_pieces(self._store.items(part.items))
            batches = self._remembered(batching.batch_sections, pieces, name, _scope(file, sheet))
            self._add_batches(file, sheet, part, batches)
        else:
            self._layout.give(file, name)
            self._layout.unit(name).slices.update(self._waiting[file])

    def _is_long(self, file: PlacedFile, sheet: str | None, part: Slice) -> bool:
        """Whether a document is to be cut into several units."""
        if file.type == "text" and file.source.size < _LONG_DOCUMENT // 2:
            return False
        if self._was_batched(file, sheet):
            return True
        pieces = batching.paragraph_pieces(self._store.items(part.items))
        if sum(piece.size for piece in pieces) <= _LONG_DOCUMENT:
            return False
        batches = batching.batch_sections(pieces, batching.new_names(""), {})
        return len(set(batches)) > 1

    def _add_batches(
        self, file: PlacedFile, sheet: str | None, part: Slice, batches: list[str]
    ) -> None:
        """Make a unit of each batch. `batches` gives that of each record in `part`."""
        for batch in sorted(set(batches), key=lambda batch: (len(batch), batch)):
            self._layout.unit(batch)
        for item, number, batch in zip(part.items, part.numbers, batches, strict=True):
            self._layout.units[batch].slices[file, sheet].add(item, number)
        file.set_aside("shared", "accounts.shared")
        self._layout.batched.add((file, sheet))

    def _batch_images(self, images: list[PlacedFile]) -> None:
        pieces = batching.image_pieces(file.source.digest for file in images)
        batches = self._remembered(batching.batch_rows, pieces, "images", _IMAGES)
        for file, batch in zip(images, batches, strict=True):
            self._layout.give(file, batch)

    def _remembered(
        self, cut: batching.Cut, pieces: list[Piece], name: str, scope: str
    ) -> list[str]:
        """The batch of each piece, which is also stored for the next rescan."""
        before = self._stored_batches.of(scope)
        names = batching.new_names(name, set(before.values()), self._layout.units)
        batches = cut(pieces, names, before)
        by_mark = {piece.mark: batch for piece, batch in zip(pieces, batches, strict=True)}
        self._stored_batches.replace(scope, by_mark)
        return batches

    def _forget_untouched(self, scope: str) -> None:
        """Let the rows of the batches in which nothing has been done be cut afresh."""
        if not self._untouched:
            return
        before = self._stored_batches.of(scope)
        kept = {mark: batch for mark, batch in before.items() if batch not in self._untouched}
        self._stored_batches.replace(scope, kept)

    def _was_batched(self, file: PlacedFile, sheet: str | None) -> bool:
        return bool(self._stored_batches.of(_scope(file, sheet)))

    def _name(self, file: PlacedFile) -> str:
        """What a file's units are called: its stem, or its whole path where the stem is taken."""
        stem = _stem(file)
        if self.earlier.get(file.path):
            name = self.earlier[file.path]
        elif self._stems[stem] > 1 or stem in self._layout.units:
            name = file.path
        else:
            name = stem
        return self._names.setdefault(file.path, name)


def _tables_of_replies(file: PlacedFile) -> set[str]:
    """The nested tables that hold replies, which follow their parents.

    A table that is far longer than the one around it, and unlike it, is the material itself.
    """
    nested = set()
    for outer, inner in combinations(file.tables, 2):
        is_inside = outer["sheet"] is None or str(inner["sheet"]).startswith(f"{outer['sheet']}.")
        are_few = inner["rowCount"] <= _MOST_REPLIES_A_ROW * outer["rowCount"]
        if is_inside and (are_few or inner["layout"] == outer["layout"]):
            nested.add(inner["sheet"])
    return nested


def _by_export_id(records: list[Record], batches: list[str]) -> dict[str | None, str]:
    pairs = zip(records, batches, strict=False)
    return {record.export_id: batch for record, batch in pairs if record.export_id}


def _is_small_text(file: PlacedFile) -> bool:
    return file.type in ("text", "code", "other") and file.source.size < _SMALL_TEXT_BYTES


def _scope(file: PlacedFile, sheet: str | None) -> str:
    return f"{file.path}\0{sheet}"


def _stem(file: PlacedFile) -> str:
    return os.path.splitext(os.path.basename(file.path))[0]
