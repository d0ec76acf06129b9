"""The database of what the material holds.

It is apart from the task's, so that parsing never holds up a hook. It can be made again from the
user's files. The task's database keeps what they do not tell: the batch that each row was given,
and the marks by which saved units get their refs back.

A record is stored when its file is read, in `items`. Its row number there is its *item*, by which
grouping knows it. Once it has a unit and a ref, what queries need of it is put in `records`.

Hooks import this module, so the costlier imports are inside the functions that need them.
"""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.store.database import Database, Row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping, Sequence

    from voc_hooks.fastjson import Json
    from voc_hooks.record import Record
    from voc_hooks.store.refs import Ref

# The source of the fragments that any listing may show, which are those of file names.
OPEN_SOURCE = 0

CUSTOMER = "customer"
AUTHOR = "author"  # The note's author, the company or the interviewer.
COPY = "copy"  # The variant of an extract's refs, whose texts are other units' too.

# Each source numbers its sets of attributes within a range of this size.
ATTRIBUTE_SETS_A_SOURCE = 1 << 24

_KEPT_LAYOUTS = 10
_ROWS_A_STATEMENT = 40  # SQLite 3.26 takes at most 999 values in one statement.

# The fields of a Record that go into each table as they are, by the name of their column.
_ITEM_FIELDS = {
    "kind": "kind",
    "text": "text",
    "sheet": "sheet",
    "number": "number",
    "identity": "id",
    "person": "person",
    "date": "date",
    "time": "time",
    "likes": "likes",
    "rating": "rating",
    "profile": "attributes",
    "key": "key",
    "own_key": "own_key",
    "certainty": "certainty",
    "record": "export_id",
    "parent": "parent",
    "replies": "replies",
    "extra": "extra",
    "formerly": "formerly",
}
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


class Source(Row):
    """A file, or a file or picture inside one."""

    TABLE = "sources"

    id: int
    path: str  # As it is shown, relative to the task's folder: `late.zip/01/a.txt`.
    place: str  # Where it would lie if it were unpacked: `01/a.txt`.
    disk: str  # Where its bytes are.
    container: str  # The path of the user's file that it is, or came out of.
    size: int
    modified: int  # In nanoseconds.
    digest: str
    facts: str  # JSON: its tables, its image, or why it could not be read.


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


class MaterialStore(Database):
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

    # Files, as they were read

    def digests(self) -> dict[str, str]:
        """The digest of each source's bytes, by its path."""
        return dict(self._rows("SELECT path, digest FROM sources"))

    def sources(self) -> list[Source]:
        return self._all(Source, "1 ORDER BY id")

    def open_to_correction(self) -> list[Source]:
        """The sources that have tables or speakers."""
        condition = """
            facts != '{}'
            AND coalesce(json_type(facts, '$.tables'), json_type(facts, '$.speakers')) IS NOT NULL
        """
        return self._all(Source, condition)

    def containers_with_tables(self) -> list[str]:
        query = """
            SELECT DISTINCT container FROM sources WHERE json_extract(facts, '$.tables') IS NOT NULL
        """
        return self._values(query)

    def touch(self, path: str, modified: int) -> None:
        self._run("UPDATE sources SET modified = ? WHERE container = ?", modified, path)

    def drop_containers(self, paths: Iterable[str]) -> None:
        """Forget all that was read from these files of the user's."""
        chosen = "SELECT id FROM sources WHERE container IN (SELECT value FROM json_each(?))"
        listed = fastjson.dumps(list(paths))
        for source in self._values(chosen, listed):
            first = source * ATTRIBUTE_SETS_A_SOURCE
            last = first + ATTRIBUTE_SETS_A_SOURCE - 1
            self._run("DELETE FROM attributes WHERE profile BETWEEN ? AND ?", first, last)
        self._run(f"DELETE FROM items WHERE source IN ({chosen})", listed)
        self._run(f"DELETE FROM fragments WHERE source IN ({chosen})", listed)
        self._run(f"DELETE FROM sources WHERE id IN ({chosen})", listed)

    def add_source(self, source: Source) -> None:
        self.put(source)
        source.id = self._value("SELECT last_insert_rowid()")

    def add_items(self, source: int, records: Sequence[Record]) -> None:
        """Store records as they were read from a source."""
        columns = _columns_of(records, _ITEM_FIELDS)
        columns["source"] = [source] * len(records)
        columns["question"] = self._question_ids(records)
        self._insert("INSERT INTO items", columns)

    def drop_items(self, source: int) -> None:
        self._run("DELETE FROM items WHERE source = ?", source)

    def name_id(self, text: str) -> int:
        """The id of a question or of an attribute's name, each of which is stored once."""
        self._run("INSERT OR IGNORE INTO names VALUES (NULL, ?)", text)
        return int(self._value("SELECT id FROM names WHERE text = ?", text))

    def attribute_id(self, name: str) -> int:
        """The id of an attribute's name. Names that differ only in case are one attribute."""
        known = self._value("SELECT id FROM names WHERE casefold(text) = ?", name.casefold())
        return int(known or self.name_id(name))

    def names(self) -> dict[int, str]:
        return dict(self._rows("SELECT id, text FROM names"))

    def add_attributes(
        self,
        sets: Sequence[int],
        names: Sequence[int],
        values: Sequence[object],
        shown_as: int | None = None,
    ) -> None:
        """Store values, each with the number of its set and the id of its name.

        `shown_as` is their place among the attributes that a pack shows, if it shows them.
        """
        columns: dict[str, Sequence[object]] = {"profile": sets, "name": names, "value": values}
        if shown_as is not None:
            columns["shown_as"] = [shown_as] * len(sets)
        self._insert("REPLACE INTO attributes", columns)

    def shown_attributes(self, sets: Iterable[int]) -> Iterator[tuple[int, str, object]]:
        """The set, name and value of each attribute that a pack shows, in the pack's order."""
        query = """
            SELECT profile, names.text, value
            FROM attributes JOIN names ON names.id = attributes.name
            WHERE profile IN (SELECT value FROM json_each(?)) AND shown_as IS NOT NULL
            ORDER BY profile, shown_as
        """
        return self._rows(query, fastjson.dumps(list(sets)))

    def add_fragments(self, source: int, fragments: Iterable[str]) -> None:
        # A B-tree fills far faster in order.
        texts = sorted(fragments)
        columns: dict[str, Sequence[object]] = {"text": texts, "source": [source] * len(texts)}
        self._insert("INSERT OR IGNORE INTO fragments", columns)

    def sources_with(self, fragments: list[str]) -> dict[str, str]:
        """A file that holds each fragment, for those that are in the material and in no name."""
        query = """
            SELECT value, (
                SELECT container FROM sources
                WHERE id = (SELECT min(source) FROM fragments WHERE text = value)
            )
            FROM json_each(?)
        """
        rows = self._rows(query, fastjson.dumps(fragments))
        return {fragment: path for fragment, path in rows if path}

    # Records as they were read, for grouping

    def items(self, items: list[int]) -> Iterator[Record]:
        """The records with these item numbers, in that order."""
        from itertools import starmap

        from voc_hooks.record import Record

        # The columns are in the order of Record's fields.
        query = """
            SELECT kind, text, sheet, number, coalesce(identity, 0), person, date, time, likes,
                rating, (SELECT text FROM names WHERE names.id = question), profile, items.key,
                own_key, certainty, record, items.parent, replies, extra, formerly
            FROM json_each(?) CROSS JOIN items ON items.id = value
        """
        return starmap(Record, self._rows(query, fastjson.dumps(items)))

    def key_uses(self) -> Iterator[tuple[int, str, int, int, int]]:
        """Each source and key, with how many items it has, and how many are notes and facts."""
        query = """
            SELECT source, key, count(*), sum(kind = 'note'), sum(kind = 'fact')
            FROM items WHERE key IS NOT NULL
            GROUP BY source, key ORDER BY min(id)
        """
        return self._rows(query)

    def titles(self) -> Iterator[tuple[str, str]]:
        """The title and the key of each note."""
        return self._rows("SELECT text, key FROM items WHERE kind = 'title' AND key IS NOT NULL")

    def outlines(self, source: int) -> Iterator[tuple[int, str | None, int, str, str | None]]:
        """The item, sheet, number, kind and key of each of a source's records."""
        query = "SELECT id, sheet, number, kind, key FROM items WHERE source = ? ORDER BY id"
        return self._rows(query, source)

    def lookalikes(self) -> list[int]:
        """The items whose record has the same id as another's, by that id."""
        query = """
            SELECT identity FROM items WHERE certainty IS NOT NULL
            GROUP BY identity HAVING count(*) > 1
        """
        shared = self._values(query)
        if not shared:
            return []
        query = """
            SELECT id FROM items WHERE identity IN (SELECT value FROM json_each(?))
            ORDER BY identity, id
        """
        return self._values(query, fastjson.dumps(shared))

    def has_person(self, person: int | None) -> bool:
        return bool(self._value("SELECT 1 FROM items WHERE person = ?", person))

    def wordless(self) -> set[int]:
        """The items of people who wrote nothing."""
        return set(self._values("SELECT id FROM items WHERE kind = 'empty'"))

    def note_authors(self) -> set[tuple[str, int]]:
        """The key and the author of each note."""
        query = "SELECT coalesce(own_key, key), person FROM items WHERE kind = 'note' AND person"
        return set(self._rows(query))

    # Batches and layouts

    def batches(self, scope: str) -> dict[str, str]:
        """The batch that each piece of a table or document was given, by the piece's mark."""
        stored = self._value("SELECT json FROM batches WHERE scope = ?", scope) or "{}"
        known: dict[str, str] = fastjson.loads(stored.encode())
        return known

    def set_batches(self, scope: str, batches: dict[str, str]) -> None:
        self._run("REPLACE INTO batches VALUES (?, ?)", scope, fastjson.dumps(batches))

    def all_batches(self) -> Iterator[Json]:
        """Every batch, as grouping.json lists it."""
        for scope in self._values("SELECT scope FROM batches ORDER BY scope"):
            marks_by_batch: dict[str, list[str]] = {}
            for mark, batch in self.batches(scope).items():
                marks_by_batch.setdefault(batch, []).append(mark)
            for batch, marks in marks_by_batch.items():
                yield {"scope": scope, "unitId": batch, "marks": marks}

    def restore_batches(self, entries: list[Json]) -> None:
        """Take back what `all_batches` gave."""
        scopes: dict[str, dict[str, str]] = {}
        for entry in entries:
            batches = scopes.setdefault(entry["scope"], {})
            batches.update(dict.fromkeys(entry["marks"], entry["unitId"]))
        for scope, batches in scopes.items():
            self.set_batches(scope, batches)

    def layout(self, revision: int) -> str | None:
        """Which material was in which unit at that revision, or as near to it as is still known."""
        query = "SELECT json FROM layouts ORDER BY revision > ?, abs(revision - ?) LIMIT 1"
        return self._value(query, revision, revision) or None

    def add_layout(self, revision: int, json: str) -> None:
        self._run("REPLACE INTO layouts VALUES (?, ?)", revision, json)
        newest = "SELECT revision FROM layouts ORDER BY revision DESC LIMIT ?"
        self._run(f"DELETE FROM layouts WHERE revision NOT IN ({newest})", _KEPT_LAYOUTS)

    # The text in pictures

    def recognised(self) -> dict[str, str]:
        """The text that OCR was asked to add to the packs, by the image's digest."""
        return dict(self._rows("SELECT digest, text FROM recognised WHERE is_in_pack"))

    def picture_text(self, digest: str) -> str | None:
        text: str | None = self._value("SELECT text FROM recognised WHERE digest = ?", digest)
        return text

    def add_recognised(self, digest: str, text: str, *, is_in_pack: bool) -> None:
        self._run("REPLACE INTO recognised VALUES (?, ?, ?)", digest, text, is_in_pack)

    # Packs

    def pack(self, unit: str) -> Pack | None:
        return self._first(Pack, "unit = ?", unit)

    def packs(self) -> dict[str, Pack]:
        return {pack.unit: pack for pack in self._all(Pack, "1")}

    def add_pack(self, pack: Pack, refs: Sequence[Ref], captions: Sequence[Caption] = ()) -> None:
        """Store a pack that has no pages yet. Drop the unit's earlier one first."""
        self.put(pack)
        for caption in captions:
            self.put(caption)
        columns = _columns_of(refs, _REF_FIELDS)
        columns["unit"] = [pack.unit] * len(refs)
        self._insert("REPLACE INTO refs", columns)

    def add_records(self, records: Sequence[Record]) -> None:
        """Store records that have their unit and their ref."""
        columns = _columns_of(records, _RECORD_FIELDS)
        columns["question"] = self._question_ids(records)
        columns["time"] = [record.time or None for record in records]
        columns["is_copied"] = [record.is_copied or None for record in records]
        self._insert("INSERT INTO records", columns)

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

    def _question_ids(self, records: Sequence[Record]) -> list[int | None]:
        questions = [record.question for record in records]
        ids: dict[str | None, int] = {}
        for question in dict.fromkeys(questions):
            if question is not None:
                ids[question] = self.name_id(question)
        return list(map(ids.get, questions))

    def _insert(self, command: str, columns: Mapping[str, Sequence[object]]) -> None:
        """Insert many rows, which are given column by column.

        Most of an insert's time goes into binding values, and None is the slowest to bind. So a
        column that holds nothing else is left out, and one statement takes many rows.
        """
        from itertools import chain

        filled = {name: cells for name, cells in columns.items() if _has_values(cells)}
        if not filled:
            return
        start = f"{command} ({', '.join(filled)}) VALUES "
        one_row = f"({', '.join('?' * len(filled))})"
        values = list(chain.from_iterable(zip(*filled.values(), strict=True)))
        for rows in (_ROWS_A_STATEMENT, 1):
            size = rows * len(filled)
            end = len(values) - len(values) % size
            if end:
                parts = [values[first : first + size] for first in range(0, end, size)]
                self._run_many(start + ", ".join([one_row] * rows), parts)
                values = values[end:]


def _has_values(cells: Sequence[object]) -> bool:
    # Most columns that have any value have one in their first cell, which saves the count.
    if cells and cells[0] is not None:
        return True
    return cells.count(None) < len(cells)


def _columns_of(rows: Sequence[object], fields: Mapping[str, str]) -> dict[str, Sequence[object]]:
    """The values of each field of `rows`, by the name of its column."""
    from operator import attrgetter

    return {column: list(map(attrgetter(field), rows)) for column, field in fields.items()}
