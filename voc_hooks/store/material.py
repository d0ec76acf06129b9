"""The database of what the material holds.

It is apart from the task's, so that parsing never holds up a hook. It can be made again from the
user's files. The task's database keeps what they do not tell: the batch that each row was given,
and the marks by which saved units get their refs back.

store/sources.py has the files and their records as they were read. This module adds the units'
packs. Once a record has a unit and a ref, what queries need of it is put in `records`.
The database's other jobs each have a `Part`, such as `Batches`, `UnitLayouts` and `PictureTexts`.

Hooks import this module, so the costlier imports are inside the functions that need them.
"""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.store.database import Row
from voc_hooks.store.sources import SourceStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from voc_hooks.record import Record
    from voc_hooks.store.refs import Ref

CUSTOMER = "customer"
AUTHOR = "author"  # The note's author, the company or the interviewer.
SPAM = "spam"  # In place of CUSTOMER, while a record is set aside. Counting gives it this voice.
COPY = "copy"  # The variant of an extract's refs, whose texts are other units' too.

# The fields of a Record that go into each table as they are, by the name of their column.
_RECORD_FIELDS = {
    "unit": "unit",
    "ref": "ref",
    "kind": "kind",
    "id": "id",
    "voice": "voice",
    "person": "person",
    "date": "date",
    "likes": "likes",
    "rating": "rating",
    "profile": "attributes",
    "path": "path",
    "sheet": "sheet",
    "number": "number",
    "formerly": "formerly",
}
_REF_FIELDS = {
    "ref": "number",
    "place": "place",
    "text": "text",
    "variant": "variant",
    "marks": "marks",
    "parent": "parent",
}


class Pack(Row):
    """What is known of a unit's pack before its pages are made."""

    TABLE = "packs"

    unit: str
    signature: str  # A digest of all that went into it.
    # A digest of its words and images alone, so that new likes make no summary stale.
    fingerprint: str
    pages: int  # A count above one is an estimate until the pages are made.
    tokens: int
    text_tokens: int  # The part of `tokens` that is not for pictures.
    repeats: int  # Rows of notes that the export repeated.
    about: str  # JSON: the note's author, date and counts, and the unit's pictures.
    keyword: str | None = None  # The search that found the note.


class Caption(Row):
    """A line of a pack that has no ref: the note's figures, a picture, a file's name."""

    TABLE = "captions"

    unit: str
    place: int  # It stands before the ref at this place.
    text: str
    images: str | None = None  # JSON: the paths to Read.


class Page(Row):
    TABLE = "pages"

    unit: str
    number: int
    text: str
    tokens: int
    images: str  # JSON: the paths to Read.
    first_place: int  # Of its refs, in the order in which the pack shows them.
    last_place: int


def mark_of(text: str) -> str:
    """A short digest by which a text is known again without being kept."""
    from hashlib import blake2b

    return blake2b(text.encode("utf-8", "replace"), digest_size=6).hexdigest()


def _export_ids(records: Sequence[Record]) -> list[str | None]:
    """The id that each record has in its file. A response's id is that of all its answers."""
    of_responses = {
        each.source: each.export_id for each in records if each.question and each.export_id
    }
    ids = []
    for record in records:
        export_id = record.export_id
        if record.question:
            export_id = of_responses.get(record.source)
        if export_id and export_id.startswith("~"):  # We made it up, for its replies to name.
            export_id = None
        ids.append(export_id)
    return ids


class MaterialStore(SourceStore):
    SCHEMA = "material"
    VERSION = 3

    def _open(self, *, create: bool = True) -> None:
        super()._open(create=create)
        self.define("casefold", str.casefold)  # SQLite's own lower() knows only ASCII.
        # The size is in kilobytes. A writer locks readers out only once its cache is full.
        self._run("PRAGMA cache_size = -60000")

    def setting(self, name: str) -> str | None:
        return self._value("SELECT value FROM settings WHERE name = ?", name) or None

    def set_setting(self, name: str, value: str | None) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", name, value)

    # Packs

    def pack(self, unit: str) -> Pack | None:
        return self._first(Pack, "unit = ?", unit)

    def packs(self) -> dict[str, Pack]:
        return {pack.unit: pack for pack in self._all(Pack, "1")}

    def add_pack(self, pack: Pack, refs: Sequence[Ref], captions: Sequence[Caption] = ()) -> None:
        """Store a pack that has no pages yet. Drop the unit's earlier one first."""
        from voc_hooks.store import bulk

        self.put(pack)
        for caption in captions:
            self.put(caption)
        columns = bulk.columns_of(refs, _REF_FIELDS)
        columns["unit"] = [pack.unit] * len(refs)
        bulk.insert(self, "REPLACE INTO refs", columns)

    def add_records(self, records: Sequence[Record]) -> None:
        """Store records that have their unit and their ref."""
        from voc_hooks.store import bulk

        columns = bulk.columns_of(records, _RECORD_FIELDS)
        columns["question"] = self._question_ids(records)
        columns["time"] = [record.time or None for record in records]
        columns["is_copied"] = [record.is_copied or None for record in records]
        columns["export_id"] = _export_ids(records)
        columns["note_key"] = [record.own_key or record.key for record in records]
        bulk.insert(self, "INSERT INTO records", columns)

    def forget_packs(self) -> None:
        """Drop every pack, with all that ties the packs to a task's saves."""
        for table in ("packs", "captions", "pages", "records", "refs", "batches", "layouts"):
            self._run(f"DELETE FROM {table}")
        self.set_setting("survey", None)

    def drop_pack(self, unit: str) -> None:
        """Drop a pack. Its refs stay, with no place, so that none is ever given to another text."""
        for table in ("packs", "captions", "pages", "records"):
            self._run(f"DELETE FROM {table} WHERE unit = ?", unit)
        self._run("UPDATE refs SET place = NULL WHERE unit = ?", unit)

    def rename_unit(self, old: str, new: str) -> None:
        self.drop_pack(old)
        self._run("DELETE FROM refs WHERE unit = ?", new)
        self._run("UPDATE refs SET unit = ? WHERE unit = ?", new, old)

    def captions(self, unit: str) -> list[Caption]:
        return self._all(Caption, "unit = ? ORDER BY rowid", unit)

    def add_pages(self, unit: str, pages: Sequence[Page]) -> None:
        for page in pages:
            self.put(page)
        self._run("UPDATE packs SET pages = ? WHERE unit = ?", len(pages), unit)

    def has_pages(self, unit: str) -> bool:
        return bool(self._value("SELECT 1 FROM pages WHERE unit = ?", unit))

    def page(self, unit: str, number: int) -> Page | None:
        return self._first(Page, "unit = ? AND number = ?", unit, number)

    def page_tokens(self) -> int:
        """The size of the words of all units. An extract has no signature, and does not count."""
        return int(self._value("SELECT total(text_tokens) FROM packs WHERE signature != ''"))

    def page_texts(self, unit: str) -> str:
        """All the lines of a unit's pack, whether or not they have been cut into pages."""
        pages = self._values("SELECT text FROM pages WHERE unit = ? ORDER BY number", unit)
        if pages:
            return "\n".join(pages)
        query = """
            SELECT ref || coalesce(' ' || marks, '') || '|' || text
            FROM refs WHERE unit = ? AND place IS NOT NULL ORDER BY place
        """
        captions = [caption.text for caption in self.captions(unit)]
        return "\n".join(captions + self._values(query, unit))

    # Refs, and the records that have them

    def refs_ever_given(self, unit: str) -> dict[tuple[str, str], int]:
        """The ref of each text and variant that the unit has ever had."""
        rows = self._rows("SELECT text, variant, ref FROM refs WHERE unit = ?", unit)
        return {(text, variant): ref for text, variant, ref in rows}

    def refs(self, unit: str) -> list[Ref]:
        """A unit's refs, in the pack's order."""
        from voc_hooks.store.refs import Ref

        # The columns are in the order of Ref's fields.
        query = """
            SELECT text, variant, ref, place, marks, parent
            FROM refs WHERE unit = ? AND place IS NOT NULL ORDER BY place
        """
        return [Ref(*row) for row in self._rows(query, unit)]

    def texts(self, unit: str, first_place: int = 0, last_place: int = 1 << 40) -> dict[int, str]:
        """The text of each ref, in the pack's order."""
        query = "SELECT ref, text FROM refs WHERE unit = ? AND place BETWEEN ? AND ? ORDER BY place"
        return dict(self._rows(query, unit, first_place, last_place))

    def text(self, unit: str, ref: int) -> str | None:
        return self._value("SELECT text FROM refs WHERE unit = ? AND ref = ?", unit, ref) or None

    def records(self, unit: str) -> list[Record]:
        """A unit's records, in the pack's order."""
        from voc_hooks.record import Record

        # The first twelve columns are in the order of Record's fields.
        query = """
            SELECT kind, text, sheet, number, id, person, date, time, likes, rating,
                (SELECT text FROM names WHERE names.id = question), profile,
                formerly, path, ref, voice, is_copied, records.rowid
            FROM records CROSS JOIN refs USING (unit, ref)
            WHERE unit = ? ORDER BY records.rowid
        """
        records = []
        for *as_read, formerly, path, ref, voice, is_copied, row in self._rows(query, unit):
            record = Record(*as_read)
            record.formerly = formerly
            record.path = path
            record.unit = unit
            record.ref = ref
            record.voice = voice
            record.is_copied = bool(is_copied)
            record.row = row
            records.append(record)
        return records

    def units_of(self, records: Iterable[int]) -> dict[int, tuple[str, int]]:
        """The unit and the ref of each of these record ids that is in the material."""
        query = "SELECT id, unit, ref FROM records WHERE id IN (SELECT value FROM json_each(?))"
        rows = self._rows(query, fastjson.dumps(list(records)))
        return {record: (unit, ref) for record, unit, ref in rows}

    def record_ids(self) -> set[int]:
        return set(self._values("SELECT id FROM records"))

    def replies(self) -> set[int]:
        """The ids of the records that are the company's or a host's."""
        return set(self._values("SELECT id FROM records WHERE kind = 'reply'"))

    def ref_counts(self) -> dict[str, int]:
        return dict(self._rows("SELECT unit, count(place) FROM refs GROUP BY unit"))

    def voiced_refs(self, unit: str) -> set[int]:
        """The refs that someone other than the note's author wrote."""
        query = "SELECT ref FROM records WHERE unit = ? AND kind IN ('record', 'paragraph')"
        return set(self._values(query, unit))

    def reply_refs(self, unit: str) -> set[int]:
        """The refs of the company's or the interviewer's words."""
        return set(self._values("SELECT ref FROM records WHERE unit = ? AND kind = 'reply'", unit))

    def running_text_refs(self, unit: str) -> set[int]:
        """The refs of a note or a document, where one text goes on from the one before."""
        query = """
            SELECT ref FROM records WHERE unit = ? AND kind NOT IN ('record', 'author', 'reply')
        """
        return set(self._values(query, unit))

    def search(self, text: str, unit: str | None) -> Iterator[tuple[str, int, str]]:
        """A substring search, since full-text indexes miss Chinese words of two characters."""
        haystack = "casefold(text)" if text.lower() != text.upper() else "text"
        scope = "unit = ?" if unit else "variant != ?"
        query = f"""
            SELECT unit, ref, text FROM refs
            WHERE instr({haystack}, ?) AND place IS NOT NULL AND {scope}
        """
        return self._rows(query, text.casefold(), unit or COPY)
