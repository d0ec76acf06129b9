"""Place a unit's records: give each its ref, and store all that the unit's pages are made from.

The pages themselves are made when the unit is read, in `whole`.
"""

import hashlib
from collections.abc import Iterator
from typing import Any

from voc_hooks.budget.estimate import UNKNOWN
from voc_hooks.budget.media import image_tokens
from voc_hooks.fingerprint import own_fingerprint
from voc_hooks.material.kinds import HEADING, NOTE, TITLE
from voc_hooks.material.layout import PlacedFile, PlacedUnit, Repeats
from voc_hooks.material.packs.captions import Captions
from voc_hooks.material.packs.marks import set_marks
from voc_hooks.material.packs.numbering import number_refs
from voc_hooks.material.packs.pages import size_of
from voc_hooks.material.packs.threads import Threads
from voc_hooks.material.packs.whole import whole_text
from voc_hooks.record import Record
from voc_hooks.store.material import AUTHOR, CUSTOMER, Pack
from voc_hooks.store.picture_texts import PictureTexts
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json


class PackBuilder:
    """Builds the packs of one layout."""

    def __init__(self, task: ActiveTask, repeats: Repeats) -> None:
        self._task = task
        self._repeats = repeats
        self._recognised = PictureTexts(task.material).in_packs()
        self._question_ids: dict[str | None, int] = {
            name: number for number, name in task.material.names().items()
        }
        self._note_authors = task.material.note_authors() if task.row.group_by else set()
        settings = [
            own_fingerprint(),
            task.language,
            task.row.root,
            task.row.group_by,
            sorted(self._note_authors),
        ]
        self._settings = _digest(repr(settings))

    def signature(self, unit: PlacedUnit) -> str:
        """A digest that stays the same for as long as the unit's pack would."""
        parts: list[object] = [self._settings]
        for file in unit.files:
            digest = file.source.digest
            parts.append((file.path, digest, file.disposition, digest in self._recognised))
        for (file, sheet), part in unit.slices.items():
            reading = file.facts.get("reading")
            parts.append((file.path, file.source.digest, file.source.id, reading, sheet))
            parts.append(part.numbers)
            parts.append(self._repeats.among(part.items))
        return _digest(repr(parts))

    def fingerprint(self, unit: PlacedUnit) -> str:
        """A digest of the unit's words and pictures alone."""
        return _fingerprint(unit, self._threads(unit))

    def store(self, unit: PlacedUnit, signature: str) -> Pack:
        """Build the unit's pack, and store it in place of any earlier one."""
        task = self._task
        threads = self._threads(unit)
        number_refs(task, unit.id, threads.refs)
        set_marks(task, threads.refs)
        writer = Captions(task, unit, threads, self._recognised)
        captions = writer.all()
        size = size_of(whole_text(threads.refs, captions))
        pack = Pack(
            unit=unit.id,
            signature=signature,
            fingerprint=_fingerprint(unit, threads),
            pages=size.pages,
            tokens=size.tokens + sum(map(_image_cost, unit.images)),
            text_tokens=size.tokens,
            repeats=threads.notes_repeated,
            about=to_json(_about(unit, threads, writer.note_line)),
            keyword=threads.about.get("keyword"),
        )
        task.material.drop_pack(unit.id)
        task.material.add_pack(pack, threads.refs, captions)
        task.material.add_records(_placed_records(unit, threads))
        return pack

    def _threads(self, unit: PlacedUnit) -> Threads:
        return Threads(self._records(unit), self._note_authors, self._question_ids)

    def _records(self, unit: PlacedUnit) -> Iterator[Record]:
        """The unit's records, less those that repeat another."""
        repeats = self._repeats
        # The unit's own files come before what shared files say about it.
        for file, sheet in sorted(unit.slices, key=lambda table: table[0].unit is None):
            path = file.path
            items = [item for item in unit.slices[file, sheet].items if item not in repeats.rows]
            records = self._task.material.unsigned_items(items)
            for item, record in zip(items, records, strict=True):
                record.path = path
                original = repeats.originals.get(item)
                if original:
                    record.id = original.id
                    record.likes = original.likes
                    record.is_copied = original.is_copied
                yield record


def _placed_records(unit: PlacedUnit, threads: Threads) -> list[Record]:
    """Give each record its unit, its ref and its voice."""
    for record in threads.main_texts():
        record.kind = NOTE
        record.likes = threads.notes.get(record.own_key, {}).get("likes")
    records = []
    for ref in threads.refs:
        for record in ref.records:
            record.unit = unit.id
            record.ref = ref.number
            if record.is_voiced:
                record.voice = CUSTOMER
            elif record.kind != HEADING:
                record.voice = AUTHOR
            records.append(record)
    return records


def _fingerprint(unit: PlacedUnit, threads: Threads) -> str:
    counts: dict[str, int] = {}
    for ref in threads.refs:
        counts[ref.text] = counts.get(ref.text, 0) + len(ref.records)
    texts = sorted([f"{count} {text}" for text, count in counts.items()])
    pictures = sorted(file.source.digest for file in unit.images)
    return _digest("\0".join(texts + pictures))


def _about(unit: PlacedUnit, threads: Threads, note_line: str) -> dict[str, Any]:
    """What summaries and the report tell of the unit."""
    pictures = [
        {"path": file.path, "digest": file.source.digest, "views": file.views}
        for file in unit.images
    ]
    return threads.about | {
        "title": _title(threads),
        "line": note_line,
        "collected": threads.comments,
        "pictures": pictures,
    }


def _title(threads: Threads) -> str | None:
    for ref in threads.refs:
        first = ref.records[0]
        if first.kind == TITLE and first.own_key is None:
            return first.text
    return None


def _image_cost(file: PlacedFile) -> int:
    image = file.facts["image"]
    tiles = len(file.views)
    return tiles * image_tokens(image["width"], image["height"] // tiles, UNKNOWN)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
