"""Correct what comes before a header: a file's encoding, its JSON list, and its header rows."""

import os
import tempfile
from contextlib import closing
from dataclasses import replace
from fnmatch import fnmatchcase

from voc_hooks.errors import VocError
from voc_hooks.material.corrections import Corrections
from voc_hooks.material.ingest.files import Ingest
from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.readers.decoding import encoding_named
from voc_hooks.material.readers.formats import suffix_of
from voc_hooks.material.reading.readings import Json
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.correcting.request import Request
from voc_hooks.operations.correcting.scope import TablesMeant, file_named, paths_of, place_of
from voc_hooks.operations.refresh import scan_again
from voc_hooks.store.material import MaterialStore
from voc_hooks.wording import clip, listing

_MOST_HEADER_ROWS = 50
_JSON = ("json", "jsonl", "ndjson")
# These say their own encoding, or have no text.
_PACKED = ("docx", "docm", "dotx", "pdf", "xlsx", "xlsm", "xlsb", "ods", "db", "sqlite", "eml")
_REFUSED_AS_TEXT = ("unreadable.encoding", "unreadable.not_text")


class Openings:
    """These corrections decide the columns' names, so they are tried before any is stored."""

    def __init__(self, caller: Caller, request: Request, files: list[PlacedFile]) -> None:
        """`files` are all the task's, as they are read now."""
        self.entries: list[Json] = []
        self._caller = caller
        self._request = request
        self._files = files
        self._encoded: list[PlacedFile] = []
        self._touched: list[PlacedFile] = []
        # A new list has a new name, so only header rows go by the sheet.
        scope = TablesMeant(caller.task(), files, request.file, None)
        for given in request.encodings:
            self._add_encoding(scope, given)
        if request.lists:
            self._add_lists(scope)
        if request.header_rows is not None:
            self._add_header_rows(request.header_rows)

    def tried(self, corrections: Corrections) -> list[PlacedFile]:
        """The task's files as they would be read under `corrections`, which have these entries."""
        if not self.entries:
            return self._files
        containers = {file.source.container for file in self._touched}
        anew = _read_aside(self._caller, corrections, containers)
        self._require_text(anew)
        self._require_lists(anew)
        return [file for file in self._files if file.source.container not in containers] + anew

    def _add_encoding(self, scope: TablesMeant, given: str) -> None:
        pattern, _, name = given.rpartition("=")
        encoding = encoding_named(name)
        if encoding is None:
            raise VocError("correcting.bad_encoding", name=clip(name, 40))
        for file in self._text_files(scope, pattern.strip()):
            self.entries.append(place_of(file) | {"encoding": encoding})
            self._encoded.append(file)
            self._touched.append(file)

    def _text_files(self, scope: TablesMeant, pattern: str) -> list[PlacedFile]:
        """The files that an encoding is meant for. With no name, those that were refused."""
        files = scope.all_files
        if "*" in pattern:
            files = [file for file in files if fnmatchcase(f"/{file.path}", f"*/{pattern}")]
        elif pattern:
            files = [file_named(self._caller.task(), files, pattern)]
        texts = [file for file in files if _is_text(file)]
        if not texts:
            raise VocError("correcting.no_text_file")
        if pattern or len(texts) == 1:
            return texts
        refused = [file for file in texts if file.facts.get("unreadable") == "unreadable.encoding"]
        if not refused:
            raise VocError("correcting.encoding_of_which", known=paths_of(texts))
        return refused

    def _add_lists(self, scope: TablesMeant) -> None:
        self._touched += [file for file in scope.files if suffix_of(file.path) in _JSON]
        names = [name.strip() for name in self._request.lists]
        self.entries.append(scope.where() | {"lists": list(dict.fromkeys(names))})

    def _add_header_rows(self, count: int) -> None:
        if not 0 <= count <= _MOST_HEADER_ROWS:
            raise VocError("columns.bad_header_rows", most=_MOST_HEADER_ROWS)
        request = self._request
        scope = TablesMeant(self._caller.task(), self._files, request.file, request.sheet)
        # A file that is given its encoding may have had no table so far.
        files = list(dict.fromkeys(file for file, _ in scope.tables)) or self._encoded
        if len(files) != 1:
            raise VocError("columns.which_file", known=paths_of(files))
        self.entries.append(scope.where() | place_of(files[0]) | {"headerRows": count})
        self._touched.append(files[0])

    def _require_text(self, anew: list[PlacedFile]) -> None:
        paths = {file.path for file in self._encoded}
        for file in anew:
            if file.path in paths and file.facts.get("unreadable") in _REFUSED_AS_TEXT:
                raise VocError("correcting.wrong_encoding", file=file.path)

    def _require_lists(self, anew: list[PlacedFile]) -> None:
        found = {table["sheet"] for file in anew for table in file.tables}
        for name in self._request.lists:
            if name.strip() not in found:
                sheets = [table["sheet"] for file in self._touched for table in file.tables]
                known = listing([sheet for sheet in dict.fromkeys(sheets) if sheet])
                raise VocError("correcting.unknown_list", name=clip(name, 60), known=known or "-")


def _is_text(file: PlacedFile) -> bool:
    return file.type not in ("image", "video", "archive") and suffix_of(file.path) not in _PACKED


def _read_aside(caller: Caller, corrections: Corrections, paths: set[str]) -> list[PlacedFile]:
    """Read some of the user's files into a scratch store, and leave the task as it is."""
    task = caller.task()
    found = scan_again(caller)
    found = replace(found, files=[file for file in found.files if file.path in paths])
    group_by = task.row.group_by
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(MaterialStore(os.path.join(folder, "material.db"))) as store,
    ):
        Ingest(store, found, folder, group_by, corrections, task.language, caller.progress).run()
        return [PlacedFile(source) for source in store.sources()]
