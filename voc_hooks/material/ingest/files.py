"""Read the files that changed into the material store. One that cannot be read is noted, and stops nothing."""

import errno
import hashlib
import json
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from voc_hooks.errors import VocError
from voc_hooks.guard.fragments import fragments
from voc_hooks.guard.paths import is_never_material
from voc_hooks.material import readers
from voc_hooks.material.ingest import keys, links, views
from voc_hooks.material.ingest.conversation_items import conversation_items
from voc_hooks.material.ingest.document_items import (
    as_form,
    document_items,
    in_sections,
    opens_with_header,
)
from voc_hooks.material.ingest.profiles import Profiles
from voc_hooks.material.ingest.readings import Json, Reading, reading_of
from voc_hooks.material.ingest.speakers import Speakers
from voc_hooks.material.ingest.table_items import TableReader
from voc_hooks.material.items import Item
from voc_hooks.material.readers import limits
from voc_hooks.material.readers.conversations import as_conversation
from voc_hooks.material.readers.parts import (
    Conversation,
    Document,
    Image,
    InnerFile,
    Part,
    Picture,
    Table,
)
from voc_hooks.material.readers.spool import in_batches
from voc_hooks.material.scan import DENIED, Found, Scan, is_junk
from voc_hooks.store.material import OPEN_SOURCE, MaterialStore, Source
from voc_hooks.task.naming import file_name
from voc_hooks.to_json import to_json

Progress = Callable[
    [str, int, int], None
]  # The stage, how much of it is done, and how much there is.

_COMMIT_SECONDS = 2  # So that a run that is cut short need not start again.
_MAX_NESTING = 2
_FRAGMENTS_AT_ONCE = 200_000
_HASHED_BYTES = 1 << 20  # Of a video, which is never read.
_UNREAD = (-1, -1, "")  # A stamp that no file has.


class Ingest:
    def __init__(
        self,
        store: MaterialStore,
        found: Scan,
        state: str,
        group_by: str | None,
        corrections: list[Json],
        progress: Progress,
    ) -> None:
        """`state` is the folder under which derived files go. `corrections` are entries for `Reading`."""
        self._store = store
        self._found = found
        self._state = state
        self._group_by = group_by
        self._corrections = corrections
        self._inferences: list[Json] = json.loads(store.setting("inferences") or "[]")
        self._progress = progress
        self._files_done = (0, 0)

    def run(self) -> dict[str, str]:
        """Returns each file's digest."""
        known = self._store.stamps()
        if self._store.setting("group_by") != self._group_by:
            with self._store:
                self._store.drop_containers(self._store.containers_with_tables())
                self._store.set_setting("group_by", self._group_by)
            known = self._store.stamps()
        known |= dict.fromkeys(self._archives_under_other_rules(), _UNREAD)
        digests, changed = self._compare(known)
        if gone := [
            path for path in known if path not in digests or digests[path] != known[path][2]
        ]:
            with self._store:
                self._store.drop_containers(gone)
        self._read(changed, digests)
        for _ in range(2):  # A correction may change what files tell of each other.
            if not (outdated := self._read_again_as_told(digests)):
                break
            gone += outdated
        if gone:
            self._drop_derived()
        return digests

    def _read_again_as_told(self, digests: dict[str, str]) -> set[str]:
        sources = [
            (source, json.loads(source.facts)) for source in self._store.open_to_correction()
        ]
        inferences = links.inferences({source.path: facts for source, facts in sources})
        is_new, self._inferences = inferences != self._inferences, inferences
        outdated = {
            source.container
            for source, facts in sources
            if facts.get("reading") != self._reading(source).stamp
        }
        if is_new or outdated:
            with self._store:
                self._store.set_setting("inferences", to_json(inferences))
                self._store.drop_containers(outdated)
            self._read([file for file in self._found.material if file.path in outdated], digests)
        return outdated

    def _reading(self, source: Source) -> Reading:
        return reading_of([*self._inferences, *self._corrections], source.path, source.digest)

    def _read(self, changed: list[Found], digests: dict[str, str]) -> None:
        waiting = changed[::-1]
        while waiting:
            with self._store:
                deadline = time.monotonic() + _COMMIT_SECONDS
                while waiting and time.monotonic() < deadline:
                    self._files_done = len(changed) - len(waiting), len(changed)
                    self._progress("reading", *self._files_done)
                    file = waiting.pop()
                    source = Source(
                        path=file.path, place=file.path, disk=file.path, container=file.path
                    )
                    source.size, source.modified, source.digest = (
                        file.size,
                        file.modified,
                        digests[file.path],
                    )
                    self._add(source, depth=0)

    def _archives_under_other_rules(self) -> set[str]:
        members = (
            each for each in self._store.sources() if each.place and each.path != each.container
        )
        return {
            each.container
            for each in members
            if self._found.is_denied(each.path) != (f'"{DENIED}"' in each.facts)
        }

    def _on_disk(self, disk: str) -> str:
        return (
            self._state + disk if disk.startswith("/") else os.path.join(self._found.folder, disk)
        )

    def _compare(
        self, known: dict[str, tuple[int, int, str]]
    ) -> tuple[dict[str, str], list[Found]]:
        digests, changed, touched = {}, [], []
        for file in self._found.material:
            size, modified, digest = known.get(file.path, (None, None, ""))
            # With no digest, it could not be opened last time.
            digests[file.path] = (
                digest
                if digest and (size, modified) == (file.size, file.modified)
                else self._digest(file.path)
            )
            if file.path not in known or digests[file.path] != digest:
                changed.append(file)
            elif modified != file.modified:
                touched.append(file)
        with self._store:
            for file in touched:
                self._store.touch(file.path, file.modified)
        return digests, changed

    def _digest(self, disk: str) -> str:
        try:
            with open(self._on_disk(disk), "rb") as file:
                size = os.fstat(file.fileno()).st_size
                if (
                    size < _HASHED_BYTES
                    or size > limits.FILE_BYTES
                    or readers.type_of(disk) == "video"
                ):
                    return hashlib.sha256(b"%d " % size + file.read(_HASHED_BYTES)).hexdigest()[:24]
                return hashlib.file_digest(file, "sha256").hexdigest()[:24]
        except OSError:
            return ""

    def _add(self, source: Source, depth: int, **facts: Any) -> None:
        source.facts = "{}"
        self._store.add_source(source)
        self._store.add_fragments(OPEN_SOURCE, fragments(source.path))
        speakers = Speakers(self._reading(source))
        tables = TableReader(self._group_by, Profiles(self._store, source.id), speakers)
        inner: list[tuple[Source, dict[str, Any]]] = []
        try:
            for part in self._parts(source):
                if isinstance(part, InnerFile | Picture):
                    inner += self._unpack(source, part, len(inner), depth)
                else:
                    facts |= self._take(source, part, tables, speakers)
        except VocError as error:
            if (
                error.key == "unreadable.no_space"
            ):  # Else the file would count as unreadable for good.
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), source.path) from error
            self._store.drop_items(source.id)
            facts, inner = facts | {"unreadable": error.key, "details": error.details}, []
        else:
            if tables.tables:
                facts |= {"tables": tables.tables, "aliases": tables.aliases, "links": tables.links}
            if speakers.all:
                facts["speakers"] = speakers.facts()
            if (tables.tables or speakers.all) and speakers.reading.stamp:
                facts["reading"] = speakers.reading.stamp
        if facts:
            source.facts = to_json(facts)
            self._store.put(source)
        _unwrap([child for child, _ in inner if child.place], source)
        for child, anchor in inner:
            child.digest, child.size = (
                self._digest(child.disk),
                os.path.getsize(self._on_disk(child.disk)),
            )
            self._add(child, depth + 1, **anchor)

    def _parts(self, source: Source) -> Iterator[Part]:
        if source.place and source.path != source.container and self._found.is_denied(source.path):
            raise VocError(DENIED)
        path = self._on_disk(source.disk)
        for part in readers.read(path):
            if (
                isinstance(part, Document)
                and path.lower().endswith(".txt")
                and opens_with_header(part)
            ):
                yield from readers.read(path, "csv")
            else:
                yield part

    def _take(
        self, source: Source, part: Part, tables: TableReader, speakers: Speakers
    ) -> dict[str, Any]:
        if isinstance(part, Image):
            return {"image": self._describe(source, part)}
        table = as_form(part) if isinstance(part, Document) else part
        if isinstance(table, Table):
            self._keep(source, tables.items(table))
        elif isinstance(part, Conversation):
            self._keep(source, conversation_items(part, speakers))
            return {"isTalk": True, "notices": part.notices}
        elif (
            isinstance(part, Document)
            and readers.type_of(source.path) != "code"
            and (talk := as_conversation(part))
        ):
            key_at = {paragraph.number: key for paragraph, key, _ in in_sections(part)}
            self._keep(
                source,
                (
                    item._replace(key=key_at.get(item.number))
                    for item in conversation_items(talk, speakers)
                ),
            )
            return {"isDocument": True, "isTalk": True, "notices": talk.notices}
        elif isinstance(part, Document):
            self._keep(source, document_items(part))
        return {"isDocument": True} if isinstance(part, Document) else {}

    def _keep(self, source: Source, items: Iterable[Item]) -> None:
        found: set[str] = set()
        for count, batch in enumerate(in_batches(items)):
            self._store.add_items(
                source.id, map(tuple, batch)
            )  # sqlite3 binds a plain tuple faster.
            found.update(fragments("\n".join([item.text for item in batch])))
            if len(found) > _FRAGMENTS_AT_ONCE:
                self._store.add_fragments(source.id, found)
                found.clear()
            if count:
                self._progress("reading", *self._files_done)
        self._store.add_fragments(source.id, found)

    def _describe(self, source: Source, image: Image) -> dict[str, Any]:
        made = []
        if views.needs_views(source.disk, image):
            folder = _derived_folder(source)
            paths = views.make_views(self._on_disk(source.disk), image, self._on_disk(folder))
            made = [f"{folder}/{os.path.basename(path)}" for path in paths]
        return {"width": image.width, "height": image.height, "views": made}

    def _unpack(
        self, source: Source, part: InnerFile | Picture, index: int, depth: int
    ) -> list[tuple[Source, dict[str, Any]]]:
        if any(is_junk(name) or is_never_material(name) for name in part.name.split("/")):
            return []
        if isinstance(part, InnerFile) and depth >= _MAX_NESTING:
            raise VocError("accounts.nested_too_deep")
        stem, suffix = os.path.splitext(os.path.basename(part.name))
        disk = f"{_derived_folder(source)}/{index + 1}-{file_name(stem)}{suffix[:10] if suffix[1:].isalnum() else ''}"
        os.makedirs(os.path.dirname(self._on_disk(disk)), exist_ok=True)
        with open(self._on_disk(disk), "wb") as file:
            if isinstance(part, Picture):
                file.write(part.data)
            elif not self._found.is_denied(f"{source.path}/{part.name}"):
                shutil.copyfileobj(part.stream, file)
        child = Source(
            path=f"{source.path}/{part.name}",
            place="",
            disk=disk,
            container=source.container,
            modified=source.modified,
        )
        if isinstance(part, InnerFile):
            child.place = part.name
            return [(child, {})]
        child.path = f"{source.path}/{index + 1}-{part.name}"
        return [(child, {"anchor": [source.id, part.sheet, part.number]})]

    def _drop_derived(self) -> None:
        wanted = {
            _derived_folder(source).rpartition("/")[2] for source in self._store.sources()
        } | {"withheld"}
        with suppress(FileNotFoundError):
            for name in set(os.listdir(self._on_disk("/derived"))) - wanted:
                shutil.rmtree(self._on_disk(f"/derived/{name}"), ignore_errors=True)


def _derived_folder(source: Source) -> str:
    return f"/derived/{hashlib.sha256(f'{source.path} {source.digest}'.encode()).hexdigest()[:10]}"


def _unwrap(members: list[Source], archive: Source) -> None:
    """Members lie where the user would have unpacked them: beside the archive, or in a folder of its name."""
    tops = {member.place.partition("/")[0] for member in members}
    stem, parent = os.path.splitext(archive.place)[0], archive.place[: archive.place.rfind("/") + 1]
    has_folders = any("/" in member.place for member in members)
    is_wrapped = (
        len(tops) == 1
        and not keys.names_a_unit(*tops)
        and any(member.place.count("/") > 1 for member in members)
    )
    for member in members:
        if keys.names_a_unit(stem.rpartition("/")[2]) or not has_folders:
            member.place = f"{stem}/{member.place}"
        else:
            member.place = parent + (member.place.partition("/")[2] if is_wrapped else member.place)
