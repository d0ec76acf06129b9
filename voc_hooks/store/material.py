"""The database of what the material holds. It is apart from the task's, so that parsing never holds up a hook.

It can be made again from the user's files. The task's database keeps what they do not tell: the batch that each row was
given, and the marks by which saved units get their refs back.
"""

from __future__ import annotations

from voc_hooks import fastjson
from voc_hooks.store.database import Database, Row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from voc_hooks.fastjson import Json

OPEN_SOURCE = 0  # The source of fragments that any listing may show: those of file names.

CUSTOMER = "customer"
AUTHOR = "author"  # The note's author, the company or the interviewer.
COPY = "copy"  # The variant of an extract's refs, whose texts are other units' too.
PROFILES_A_SOURCE = 1 << 24
_KEPT_LAYOUTS = 10
_ITEM_COLUMNS = (
    "sheet, number, kind, items.key, text, record, items.parent, person, likes, replies, date, extra, rating,"
    " question, profile, own_key, identity, certainty, formerly, time"
)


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
    TABLE = "packs"

    unit: str
    signature: str  # Of all that went into it.
    fingerprint: str  # Of its words and images alone. New likes change the signature, and make no summary stale.
    pages: int
    tokens: int
    repeats: int  # Rows that the export repeated.
    about: str  # JSON: the note's author, date and counts, and the unit's pictures.
    keyword: str | None = None  # That the note was found by.


class Page(Row):
    TABLE = "pages"

    unit: str
    number: int
    text: str
    tokens: int
    images: str  # JSON: the paths to Read.
    first_place: int  # Of its refs, in the order in which the pack shows them.
    last_place: int


class UnitRecord:
    """A record, as far as its unit's coding needs to know it."""

    __slots__ = ("formerly", "id", "is_copied", "kind", "number", "path", "question", "ref", "row")

    def __init__(
        self, row: int, record: int, ref: int, kind: str, path: str, number: int, question: int | None,
        is_copied: bool, formerly: str | None,
    ) -> None:  # fmt: skip
        self.row, self.id, self.ref, self.kind, self.path, self.number = (
            row,
            record,
            ref,
            kind,
            path,
            number,
        )
        self.question, self.is_copied, self.formerly = question, is_copied, formerly

    @property
    def is_voiced(self) -> bool:
        return self.kind in ("record", "paragraph")


def mark_of(text: str) -> str:
    from hashlib import blake2b

    return blake2b(text.encode("utf-8", "replace"), digest_size=6).hexdigest()


class MaterialStore(Database):
    SCHEMA = "material"
    VERSION = 3

    def _open(self, *, create: bool = True) -> None:
        super()._open(create=create)
        self._run(
            "PRAGMA cache_size = -60000"
        )  # Kilobytes. A writer locks readers out only once this is full.

    def setting(self, name: str) -> str | None:
        return self._value("SELECT value FROM settings WHERE name = ?", name) or None

    def set_setting(self, name: str, value: str | None) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", name, value)

    # Files, as they were read

    def stamps(self) -> dict[str, tuple[int, int, str]]:
        rows = self._rows("SELECT path, size, modified, digest FROM sources WHERE path = container")
        return {row[0]: row[1:] for row in rows}

    def sources(self) -> list[Source]:
        return self._all(Source, "1 ORDER BY id")

    def open_to_correction(self) -> list[Source]:
        """Those with tables or speakers."""
        return self._all(
            Source,
            "facts != '{}' AND coalesce(json_type(facts, '$.tables'), json_type(facts, '$.speakers')) IS NOT NULL",
        )

    def containers_with_tables(self) -> list[str]:
        return self._values(
            "SELECT DISTINCT container FROM sources WHERE json_extract(facts, '$.tables') IS NOT NULL"
        )

    def touch(self, path: str, modified: int) -> None:
        self._run("UPDATE sources SET modified = ? WHERE container = ?", modified, path)

    def drop_containers(self, paths: Iterable[str]) -> None:
        chosen = "SELECT id FROM sources WHERE container IN (SELECT value FROM json_each(?))"
        listed = fastjson.dumps(list(paths))
        for source in self._values(chosen, listed):
            first = source * PROFILES_A_SOURCE
            self._run(
                "DELETE FROM attributes WHERE profile BETWEEN ? AND ?",
                first,
                first + PROFILES_A_SOURCE - 1,
            )
        for table, column in (("items", "source"), ("fragments", "source"), ("sources", "id")):
            self._run(f"DELETE FROM {table} WHERE {column} IN ({chosen})", listed)

    def add_source(self, source: Source) -> None:
        self.put(source)
        source.id = self._value("SELECT last_insert_rowid()")

    def add_items(self, source: int, items: Iterable[Sequence[object]]) -> None:
        self._run_many(f"INSERT INTO items VALUES (NULL, {source:d}{', ?' * 20})", items)

    def name_id(self, text: str) -> int:
        """Of an attribute's name or a question, which is stored once however many records have it."""
        self._run("INSERT OR IGNORE INTO names VALUES (NULL, ?)", text)
        return int(self._value("SELECT id FROM names WHERE text = ?", text))

    def names(self) -> dict[int, str]:
        return dict(self._rows("SELECT id, text FROM names"))

    def add_attributes(self, rows: Iterable[tuple[int, int, object, int | None]]) -> None:
        """Records whose attributes are all the same share a profile."""
        self._run_many("REPLACE INTO attributes VALUES (?, ?, ?, ?)", rows)

    def shown_attributes(self, profiles: Iterable[int]) -> Iterator[tuple[int, str, object]]:
        return self._rows(
            "SELECT profile, text, value FROM attributes JOIN names ON id = name"
            " WHERE profile IN (SELECT value FROM json_each(?)) AND shown_as IS NOT NULL ORDER BY profile, shown_as",
            fastjson.dumps(list(profiles)),
        )

    def drop_items(self, source: int) -> None:
        self._run("DELETE FROM items WHERE source = ?", source)

    def add_fragments(self, source: int, fragments: Iterable[str]) -> None:
        # In order, since a B-tree fills far faster that way.
        rows = ((fragment,) for fragment in sorted(fragments))
        self._run_many(f"INSERT OR IGNORE INTO fragments VALUES (?, {source:d})", rows)

    def sources_with(self, fragments: list[str]) -> dict[str, str]:
        """A file that holds each fragment, for those that are in the material and in no file's name."""
        first = "SELECT min(source) FROM fragments WHERE text = value"
        query = (
            f"SELECT value, (SELECT container FROM sources WHERE id = ({first})) FROM json_each(?)"
        )
        return {
            fragment: path
            for fragment, path in self._rows(query, fastjson.dumps(fragments))
            if path
        }

    # Items, as grouping needs them

    def key_uses(self) -> list[tuple[int, str, int, int, int]]:
        """For each source and key: how many items it has, how many are notes, and how many only facts."""
        counts = "count(*), sum(kind = 'note'), sum(kind = 'fact')"
        query = f"SELECT source, key, {counts} FROM items WHERE key IS NOT NULL GROUP BY source, key ORDER BY min(id)"
        return list(self._rows(query))

    def titles(self) -> list[tuple[str, str]]:
        return list(
            self._rows("SELECT text, key FROM items WHERE kind = 'title' AND key IS NOT NULL")
        )

    def outlines(self, source: int) -> Iterator[tuple[int, str | None, int, str, str | None]]:
        return self._rows(
            "SELECT id, sheet, number, kind, key FROM items WHERE source = ? ORDER BY id", source
        )

    def items(self, ids: list[int]) -> Iterator[tuple[Any, ...]]:
        """In the order asked for."""
        return self._rows(
            f"SELECT {_ITEM_COLUMNS} FROM json_each(?) CROSS JOIN items ON items.id = value",
            fastjson.dumps(ids),
        )

    def lookalikes(self) -> Iterator[tuple[int, int, int, int | None, str | None, str]]:
        """The items that share their identity with another: identity, id, certainty, likes, own key and text."""
        shared = "SELECT identity FROM items WHERE certainty IS NOT NULL GROUP BY identity HAVING count(*) > 1"
        columns = "identity, id, certainty, likes, own_key, text"
        return self._rows(
            f"SELECT {columns} FROM items WHERE identity IN ({shared}) ORDER BY identity, id"
        )

    def has_person(self, person: int | None) -> bool:
        return bool(self._value("SELECT 1 FROM items WHERE person = ?", person))

    def wordless(self) -> set[int]:
        return set(self._values("SELECT id FROM items WHERE kind = 'empty'"))

    def note_authors(self) -> set[tuple[str, int]]:
        """Each with its note's key."""
        return set(
            self._rows(
                "SELECT coalesce(own_key, key), person FROM items WHERE kind = 'note' AND person"
            )
        )

    def batches(self, scope: str) -> dict[str, str]:
        known: dict[str, str] = fastjson.loads(
            (self._value("SELECT json FROM batches WHERE scope = ?", scope) or "{}").encode()
        )
        return known

    def set_batches(self, scope: str, batches: dict[str, str]) -> None:
        self._run("REPLACE INTO batches VALUES (?, ?)", scope, fastjson.dumps(batches))

    def all_batches(self) -> Iterator[Json]:
        for scope in self._values("SELECT scope FROM batches ORDER BY scope"):
            marks: dict[str, list[str]] = {}
            for mark, batch in self.batches(scope).items():
                marks.setdefault(batch, []).append(mark)
            yield from (
                {"scope": scope, "unitId": batch, "marks": each} for batch, each in marks.items()
            )

    def restore_batches(self, entries: list[Json]) -> None:
        scopes: dict[str, dict[str, str]] = {}
        for entry in entries:
            scopes.setdefault(entry["scope"], {}).update(
                dict.fromkeys(entry["marks"], entry["unitId"])
            )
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

    def replace_pack(
        self,
        pack: Pack,
        pages: list[Page],
        refs: Iterable[Sequence[object]],
        records: Iterable[Sequence[object]],
    ) -> None:
        self.drop_pack(pack.unit)
        for row in (pack, *pages):
            self.put(row)
        self._run_many(f"REPLACE INTO refs VALUES (?{', ?' * 6})", refs)
        self._run_many(f"INSERT INTO records VALUES (?{', ?' * 13}, 0, ?, ?, ?, NULL)", records)

    def forget_packs(self) -> None:
        """With all that ties them to a task's saves, which is then told again."""
        for table in ("packs", "pages", "records", "refs", "batches", "layouts"):
            self._run(f"DELETE FROM {table}")
        self.set_setting("survey", None)

    def drop_pack(self, unit: str) -> None:
        """Its refs stay, with no place, so that none is ever given to another text."""
        for table in ("packs", "pages", "records"):
            self._run(f"DELETE FROM {table} WHERE unit = ?", unit)
        self._run("UPDATE refs SET place = NULL WHERE unit = ?", unit)

    def rename_unit(self, old: str, new: str) -> None:
        self.drop_pack(old)
        self._run("DELETE FROM refs WHERE unit = ?", new)
        self._run("UPDATE refs SET unit = ? WHERE unit = ?", new, old)

    def page(self, unit: str, number: int) -> Page | None:
        return self._first(Page, "unit = ? AND number = ?", unit, number)

    def page_tokens(self) -> int:
        return int(
            self._value(
                "SELECT total(tokens) FROM pages WHERE unit IN (SELECT unit FROM packs WHERE signature != '')"
            )
        )

    def page_texts(self, unit: str) -> str:
        return "\n".join(self._values("SELECT text FROM pages WHERE unit = ?", unit))

    def refs_ever_given(self, unit: str) -> dict[tuple[str, str], int]:
        """By text and variant."""
        rows = self._rows("SELECT text, variant, ref FROM refs WHERE unit = ?", unit)
        return {(text, variant): ref for text, variant, ref in rows}

    def ref_lines(self, unit: str) -> list[tuple[int, int, str, str | None, int | None]]:
        """In the pack's order: ref, place, text, the marks before it, and the ref that it replies to."""
        query = "SELECT ref, place, text, marks, parent FROM refs WHERE unit = ? AND place IS NOT NULL ORDER BY place"
        return list(self._rows(query, unit))

    def texts(self, unit: str, first_place: int = 0, last_place: int = 1 << 40) -> dict[int, str]:
        query = "SELECT ref, text FROM refs WHERE unit = ? AND place BETWEEN ? AND ? ORDER BY place"
        return dict(self._rows(query, unit, first_place, last_place))

    def text(self, unit: str, ref: int) -> str | None:
        return self._value("SELECT text FROM refs WHERE unit = ? AND ref = ?", unit, ref) or None

    def records(self, unit: str) -> list[UnitRecord]:
        columns = "rowid, id, ref, kind, path, number, question, is_copied, formerly"
        rows = self._rows(f"SELECT {columns} FROM records WHERE unit = ? ORDER BY rowid", unit)
        return [UnitRecord(row, record, ref, *rest) for row, record, ref, *rest in rows]

    def units_of(self, records: Iterable[int]) -> dict[int, tuple[str, int]]:
        """The unit and ref of those that are in the material."""
        query = "SELECT id, unit, ref FROM records WHERE id IN (SELECT value FROM json_each(?))"
        return {
            record: (unit, ref)
            for record, unit, ref in self._rows(query, fastjson.dumps(list(records)))
        }

    def ref_counts(self) -> dict[str, int]:
        return dict(self._rows("SELECT unit, count(place) FROM refs GROUP BY unit"))

    def voiced_refs(self, unit: str) -> set[int]:
        """Those that someone other than the note's author wrote."""
        return set(
            self._values(
                "SELECT ref FROM records WHERE unit = ? AND kind IN ('record', 'paragraph')", unit
            )
        )

    def reply_refs(self, unit: str) -> set[int]:
        """The company's or the interviewer's."""
        return set(self._values("SELECT ref FROM records WHERE unit = ? AND kind = 'reply'", unit))

    def running_text_refs(self, unit: str) -> set[int]:
        return set(
            self._values(
                "SELECT ref FROM records WHERE unit = ? AND kind NOT IN ('record', 'author', 'reply')",
                unit,
            )
        )

    def search(self, text: str, unit: str | None) -> Iterator[tuple[str, int, str]]:
        """A substring search, since full-text indexes miss Chinese words of two characters."""
        haystack = "lower(text)" if text.lower() != text.upper() else "text"
        query = f"SELECT unit, ref, text FROM refs WHERE instr({haystack}, lower(?)) AND place IS NOT NULL"
        return self._rows(
            f"{query} AND {'unit = ?' if unit else 'variant != ?'}", text, unit or COPY
        )
