"""Read one file into the material store, with the files and pictures inside it.

One that cannot be read is noted, and stops nothing.
"""

import errno
import hashlib
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from voc_hooks.errors import VocError
from voc_hooks.guard.fragments import fragments
from voc_hooks.guard.paths import is_never_material
from voc_hooks.material import readers
from voc_hooks.material.corrections import sheet_address
from voc_hooks.material.ingest import views
from voc_hooks.material.ingest.slack_members import SlackMembers
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.conversations import as_conversation
from voc_hooks.material.readers.parts import (
    Conversation,
    Document,
    Image,
    InnerFile,
    Omission,
    Part,
    Picture,
    Table,
)
from voc_hooks.material.readers.spool import in_batches
from voc_hooks.material.reading import keys
from voc_hooks.material.reading.apply.attributes import AttributeSets
from voc_hooks.material.reading.apply.conversation_records import (
    conversation_facts,
    conversation_records,
)
from voc_hooks.material.reading.apply.document_records import document_records, in_sections
from voc_hooks.material.reading.apply.row_links import RowLinks
from voc_hooks.material.reading.apply.speakers import Speakers
from voc_hooks.material.reading.apply.table_records import TableReader
from voc_hooks.material.reading.guess.text_tables import as_form, opens_with_header
from voc_hooks.material.reading.own_exports import OWN_EXPORT, is_own_export
from voc_hooks.material.reading.readings import FileReading, Json
from voc_hooks.material.scan import DENIED, Scan, is_junk
from voc_hooks.record import Record
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.sources import OPEN_SOURCE, Source
from voc_hooks.task.naming import file_name
from voc_hooks.to_json import to_json

_MAX_NESTING = 2
_FRAGMENTS_AT_ONCE = 200_000
_HASHED_BYTES = 1 << 20  # Of a file that is never read, such as a video.
_LONGEST_SUFFIX = 10


class _Unpacked(NamedTuple):
    """A file or picture that was taken out of another, and waits to be read."""

    source: Source
    facts: Json


class SourceReader:
    def __init__(
        self,
        store: MaterialStore,
        found: Scan,
        state: str,
        group_by: str | None,
        reading_of: Callable[[Source], FileReading],
        show_life: Callable[[], None],
        included: Collection[str],
    ) -> None:
        """`state` is the folder for derived files. `show_life` is called during a long file."""
        self._store = store
        self._found = found
        self._state = state
        self._group_by = group_by
        self._reading_of = reading_of
        self._show_life = show_life
        self._members = SlackMembers()
        for file in found.material:
            self._members.notice(file.path, self.on_disk(file.path))
        self._included = included

    def add(self, source: Source) -> None:
        """Read one of the user's files."""
        self._add(source, {}, depth=0)

    def on_disk(self, disk: str) -> str:
        """The full path of a source's `disk`, which starts with a slash for a derived file."""
        if disk.startswith("/"):
            return self._state + disk
        return os.path.join(self._found.folder, disk)

    def digest(self, disk: str) -> str:
        """A digest of a file's bytes, or "" where it cannot be opened."""
        try:
            with open(self.on_disk(disk), "rb") as file:
                size = os.fstat(file.fileno()).st_size
                if _HASHED_BYTES <= size <= limits.FILE_BYTES and readers.type_of(disk) != "video":
                    hashed = hashlib.file_digest(file, "sha256")
                else:
                    hashed = hashlib.sha256(b"%d " % size + file.read(_HASHED_BYTES))
        except OSError:
            return ""
        return hashed.hexdigest()[:24]

    def _add(self, source: Source, facts: Json, depth: int) -> None:
        source.facts = "{}"
        self._store.add_source(source)
        self._store.add_fragments(OPEN_SOURCE, fragments(source.path))
        reading = self._reading_of(source)
        try:
            inner = self._read(source, reading, facts, depth)
        except VocError as error:
            if error.key == "unreadable.no_space":
                # Otherwise the file would count as unreadable for good.
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), source.path) from error
            self._store.drop_items(source.id)
            facts["unreadable"] = error.key
            facts["details"] = error.details
            inner = []
        stamp = reading.stamp(facts)
        if stamp:
            facts["reading"] = stamp
        if facts:
            source.facts = to_json(facts)
            self._store.put(source)
        _place_members([each.source for each in inner if each.source.place], source)
        for child, _ in inner:
            self._members.notice(child.path, self.on_disk(child.disk))
        for child, childs_facts in inner:
            child.digest = self.digest(child.disk)
            child.size = os.path.getsize(self.on_disk(child.disk))
            self._add(child, childs_facts, depth + 1)

    def _read(
        self, source: Source, reading: FileReading, facts: Json, depth: int
    ) -> list[_Unpacked]:
        """Store a source's records, add to its `facts`, and return what was inside it."""
        speakers = Speakers(reading)
        attributes = AttributeSets(self._store, source.id)
        row_links = RowLinks(self._store, source.id)
        tables = TableReader(source.path, self._group_by, attributes, row_links, speakers)
        inner: list[_Unpacked] = []
        for part in self._parts(source, reading):
            if isinstance(part, InnerFile | Picture):
                if _is_material(part.name):
                    inner.append(self._unpack(source, part, len(inner) + 1, depth))
            elif isinstance(part, Omission):
                names = facts.setdefault("leftOut", {}).setdefault(part.kind, [])
                if part.name not in names:
                    names.append(part.name)
            elif isinstance(part, Image):
                facts["image"] = self._image_facts(source, part)
            elif isinstance(part, Table):
                self._keep(source, tables.records(part))
            elif isinstance(part, Conversation):
                self._members.name_speakers(source.path, part)
                self._keep(source, conversation_records(part, speakers))
                facts |= conversation_facts(part)
            else:
                facts |= self._read_document(source, part, tables, speakers)
        if tables.tables:
            facts |= {"tables": tables.tables, "aliases": tables.aliases, "links": tables.links}
            facts["scraped"] = tables.scraped
        if speakers.all:
            facts["speakers"] = speakers.facts()
        if tables.overruled:
            facts["overruled"] = tables.overruled
        if reading.encoding is None:
            encoding = readers.doubtful_encoding(self.on_disk(source.disk))
            if encoding:
                facts["guessedEncoding"] = encoding
        return inner

    def _parts(self, source: Source, reading: FileReading) -> Iterator[Part]:
        is_member = source.place and source.path != source.container
        if is_member and self._found.is_denied(source.path):
            raise VocError(DENIED)
        path = self.on_disk(source.disk)
        is_txt = path.lower().endswith(".txt")
        for part in readers.read(path, None, reading.encoding, reading.lists):
            if isinstance(part, Table) and is_own_export(part):
                raise VocError(OWN_EXPORT)
            if is_txt and isinstance(part, Document) and opens_with_header(part):
                yield from readers.read(path, "csv", reading.encoding)
            elif isinstance(part, Table | Picture) and self._stays_hidden(source, part):
                yield Omission("hidden_sheets", str(part.sheet))
            else:
                yield part

    def _stays_hidden(self, source: Source, part: Table | Picture) -> bool:
        return part.is_hidden and sheet_address(source.path, str(part.sheet)) not in self._included

    def _read_document(
        self, source: Source, document: Document, tables: TableReader, speakers: Speakers
    ) -> Json:
        """Store a document as a form, a conversation or prose. Returns its facts."""
        form = as_form(document)
        if form:
            self._keep(source, tables.records(form))
            return {"isDocument": True}
        is_code = readers.type_of(source.path) == "code"
        conversation = None if is_code else as_conversation(document)
        if conversation is None:
            self._keep(source, document_records(document))
            return {"isDocument": True}
        key_at = {each.paragraph.number: each.key for each in in_sections(document)}
        records = conversation_records(conversation, speakers)
        for record in records:
            record.key = key_at.get(record.number)
        self._keep(source, records)
        return {"isDocument": True} | conversation_facts(conversation)

    def _keep(self, source: Source, records: Iterable[Record]) -> None:
        """Store records, with the fragments by which the guard knows their words again."""
        found: set[str] = set()
        for count, batch in enumerate(in_batches(records)):
            self._store.add_items(source.id, batch)
            found.update(fragments("\n".join([record.text for record in batch])))
            if len(found) > _FRAGMENTS_AT_ONCE:
                self._store.add_fragments(source.id, found)
                found.clear()
            if count:
                self._show_life()
        self._store.add_fragments(source.id, found)

    def _image_facts(self, source: Source, image: Image) -> Json:
        """An image's size and its views, which are made here if it needs any."""
        made = []
        if views.needs_views(source.disk, image):
            folder = derived_folder(source)
            paths = views.make_views(self.on_disk(source.disk), image, self.on_disk(folder))
            made = [f"{folder}/{os.path.basename(path)}" for path in paths]
        return {"width": image.width, "height": image.height, "views": made}

    def _unpack(
        self, source: Source, part: InnerFile | Picture, number: int, depth: int
    ) -> _Unpacked:
        """Write a part of a source to a file of its own. A denied member's file stays empty."""
        if isinstance(part, InnerFile) and depth >= _MAX_NESTING:
            raise VocError("accounts.nested_too_deep")
        disk = f"{derived_folder(source)}/{number}-{_safe_name(part.name)}"
        child = Source(disk=disk, container=source.container, modified=source.modified)
        os.makedirs(os.path.dirname(self.on_disk(disk)), exist_ok=True)
        with open(self.on_disk(disk), "wb") as file:
            if isinstance(part, Picture):
                child.path = f"{source.path}/{number}-{part.name}"
                child.place = ""
                file.write(part.data)
                return _Unpacked(child, {"anchor": [source.id, part.sheet, part.number]})
            child.path = f"{source.path}/{part.name}"
            child.place = part.name
            if not self._found.is_denied(child.path):
                shutil.copyfileobj(part.stream, file)
            return _Unpacked(child, {})


def derived_folder(source: Source) -> str:
    """The folder for what is unpacked or converted from a source."""
    name = hashlib.sha256(f"{source.path} {source.digest}".encode()).hexdigest()[:10]
    return f"/derived/{name}"


def _is_material(path: str) -> bool:
    return not any(is_junk(name) or is_never_material(name) for name in path.split("/"))


def _safe_name(path: str) -> str:
    stem, suffix = os.path.splitext(os.path.basename(path))
    if not suffix[1:].isalnum():
        suffix = ""
    return file_name(stem) + suffix[:_LONGEST_SUFFIX]


def _place_members(members: list[Source], archive: Source) -> None:
    """Put members where the user would unpack them: beside the archive, or under its name."""
    if not members:
        return
    stem = os.path.splitext(archive.place)[0]
    has_folders = any("/" in member.place for member in members)
    if keys.names_a_unit(stem.rpartition("/")[2]) or not has_folders:
        for member in members:
            member.place = f"{stem}/{member.place}"
        return
    beside = archive.place[: archive.place.rfind("/") + 1]
    is_wrapped = _is_wrapped(members)
    for member in members:
        if is_wrapped:
            member.place = member.place.partition("/")[2]
        member.place = beside + member.place


def _is_wrapped(members: list[Source]) -> bool:
    """Whether all lie in one folder that is no unit's, and only holds other folders."""
    tops = {member.place.partition("/")[0] for member in members}
    if len(tops) > 1 or keys.names_a_unit(tops.pop()):
        return False
    return any(member.place.count("/") > 1 for member in members)
