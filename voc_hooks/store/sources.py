"""The part of the material's database that holds the files, and their records as they were read.

A record is stored in `items` when its file is read. Its row number there is its *item*, by which
grouping knows it. Hooks import this module, so costly imports are inside the functions.
"""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.store.database import Database, Row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Iterator, Sequence

    from voc_hooks.record import Record

# The source of the fragments that any listing may show, which are those of file names.
OPEN_SOURCE = 0

# Each source numbers its sets of attributes within a range of this size.
ATTRIBUTE_SETS_A_SOURCE = 1 << 24

# The fields of a Record that go into `items` as they are, by the name of their column.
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
    "sign": "sign",
    "slot": "slot",
    "writer": "writer",
}
# The columns of `items` that a pack is made from, in the order of Record's fields.
_SHOWN_COLUMNS = """
    kind, text, sheet, number, coalesce(identity, 0), person, date, time, likes,
    rating, (SELECT text FROM names WHERE names.id = question), profile, items.key,
    own_key, certainty, record, items.parent, replies, extra, formerly
"""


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


class SourceStore(Database):
    """It is opened as a `MaterialStore`, which adds the packs."""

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

    def drop_containers(self, paths: Collection[str]) -> None:
        """Forget all that was read from these files of the user's."""
        if not paths:  # Some of these deletions go through a whole table, even for no file.
            return
        chosen = "SELECT id FROM sources WHERE container IN (SELECT value FROM json_each(?))"
        listed = fastjson.dumps(list(paths))
        for source in self._values(chosen, listed):
            first = source * ATTRIBUTE_SETS_A_SOURCE
            last = first + ATTRIBUTE_SETS_A_SOURCE - 1
            self._run("DELETE FROM attributes WHERE profile BETWEEN ? AND ?", first, last)
        self._run(f"DELETE FROM items WHERE source IN ({chosen})", listed)
        self._run(f"DELETE FROM links WHERE source IN ({chosen})", listed)
        self._run(f"DELETE FROM fragments WHERE source IN ({chosen})", listed)
        self._run(f"DELETE FROM sources WHERE id IN ({chosen})", listed)

    def add_source(self, source: Source) -> None:
        self.put(source)
        source.id = self._value("SELECT last_insert_rowid()")

    def add_items(self, source: int, records: Sequence[Record]) -> None:
        """Store records as they were read from a source."""
        from voc_hooks.store import bulk

        columns = bulk.columns_of(records, _ITEM_FIELDS)
        columns["source"] = [source] * len(records)
        columns["question"] = self._question_ids(records)
        bulk.insert(self, "INSERT INTO items", columns)

    def drop_items(self, source: int) -> None:
        self._run("DELETE FROM items WHERE source = ?", source)

    def add_links(self, source: int, links: dict[str, str]) -> None:
        """Store the addresses of notes, which are given by the notes' keys."""
        rows = [(key, source, address) for key, address in links.items()]
        self._run_many("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", rows)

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
        held_by: Sequence[str | None] = (),
    ) -> None:
        """Store values, each with the number of its set and the id of its name.

        `shown_as` is their place among the attributes that a pack shows, if it shows them.
        `held_by` has for each the layout that must be confirmed before it is seen, if any must.
        """
        from voc_hooks.store import bulk

        columns: dict[str, Sequence[object]] = {"profile": sets, "name": names, "value": values}
        if shown_as is not None:
            columns["shown_as"] = [shown_as] * len(sets)
        if held_by:
            columns["held_by"] = held_by
        bulk.insert(self, "REPLACE INTO attributes", columns)

    def shown_attributes(self, sets: Iterable[int]) -> Iterator[tuple[int, str, object]]:
        """The set, name and value of each attribute that a pack shows, in the pack's order."""
        query = """
            SELECT profile, names.text, value
            FROM attributes JOIN names ON names.id = attributes.name
            WHERE profile IN (SELECT value FROM json_each(?))
                AND shown_as IS NOT NULL AND held_by IS NULL
            ORDER BY profile, shown_as
        """
        return self._rows(query, fastjson.dumps(list(sets)))

    def add_fragments(self, source: int, fragments: Iterable[str]) -> None:
        from voc_hooks.store import bulk

        # A B-tree fills far faster in order.
        texts = sorted(fragments)
        columns: dict[str, Sequence[object]] = {"text": texts, "source": [source] * len(texts)}
        bulk.insert(self, "INSERT OR IGNORE INTO fragments", columns)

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
        return self._items(items, f"{_SHOWN_COLUMNS}, sign, slot, writer")

    def unsigned_items(self, items: list[int]) -> Iterator[Record]:
        """As `items`, without what only the search for repeats needs. It is quicker."""
        return self._items(items, _SHOWN_COLUMNS)

    def row_texts(self, items: list[int]) -> Iterator[tuple[str, int, str | None]]:
        """Each item's text and number, and its parent if it is a reply with no id of its own."""
        query = """
            SELECT text, number, CASE WHEN record IS NULL THEN items.parent END
            FROM json_each(?) CROSS JOIN items ON items.id = value
        """
        return self._rows(query, fastjson.dumps(items))

    def _items(self, items: list[int], columns: str) -> Iterator[Record]:
        from itertools import starmap

        from voc_hooks.record import Record

        query = f"SELECT {columns} FROM json_each(?) CROSS JOIN items ON items.id = value"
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

    def lookalikes(self) -> set[int]:
        """The items that may be copies or versions of each other, or that need ids of their own."""
        same_id = """
            SELECT id FROM items WHERE identity IN (
                SELECT identity FROM items WHERE certainty IS NOT NULL
                GROUP BY identity HAVING count(*) > 1
            )
        """
        same_sign = """
            SELECT id FROM items WHERE sign IN (
                SELECT sign FROM items WHERE sign IS NOT NULL
                GROUP BY sign
                HAVING count(*) > 1 AND (? OR max(certainty) > 0 OR min(source) < max(source))
            )
        """
        same_slot = """
            SELECT id FROM items WHERE slot IN (
                SELECT slot FROM items WHERE slot IS NOT NULL
                GROUP BY slot HAVING min(source) < max(source)
            )
        """
        items = set(self._values(same_id))
        items.update(self._values(same_sign, False))
        if items:
            # Within one file, equal rows with few clues matter only beside other repeats.
            items.update(self._values(same_sign, True))
        if self._value("SELECT min(source) < max(source) FROM items WHERE slot IS NOT NULL"):
            items.update(self._values(same_slot))
        return items

    def sources_of(self, items: list[int]) -> dict[int, int]:
        query = "SELECT id, source FROM items WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._rows(query, fastjson.dumps(items)))

    def records_by_day(self, source: int) -> dict[str | None, int]:
        """How many records a source has for each day. Those with no date are under None."""
        query = """
            SELECT date, count(*) FROM items
            WHERE source = ? AND certainty IS NOT NULL GROUP BY date
        """
        return dict(self._rows(query, source))

    def has_person(self, person: int | None) -> bool:
        return bool(self._value("SELECT 1 FROM items WHERE person = ?", person))

    def wordless(self) -> set[int]:
        """The items of people who wrote nothing."""
        return set(self._values("SELECT id FROM items WHERE kind = 'empty'"))

    def note_authors(self) -> set[tuple[str, int]]:
        """The key and the author of each note."""
        query = "SELECT coalesce(own_key, key), person FROM items WHERE kind = 'note' AND person"
        return set(self._rows(query))

    def _question_ids(self, records: Sequence[Record]) -> list[int | None]:
        questions = [record.question for record in records]
        ids: dict[str | None, int] = {}
        for question in dict.fromkeys(questions):
            if question is not None:
                ids[question] = self.name_id(question)
        return list(map(ids.get, questions))
