"""Keep the material store in step with the folder, by reading the files that have changed."""

import json
import os
import shutil
import time
from collections.abc import Callable, Collection
from contextlib import suppress

from voc_hooks.fingerprint import own_fingerprint
from voc_hooks.material.corrections import Corrections, sheet_address
from voc_hooks.material.ingest.sources import SourceReader, derived_folder
from voc_hooks.material.reading.guess import links
from voc_hooks.material.reading.readings import FileReading, Json
from voc_hooks.material.scan import DENIED, Scan, ScannedFile
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.sources import Source
from voc_hooks.to_json import to_json

# It is told the stage, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]

_COMMIT_SECONDS = 2  # So that a run that is cut short need not start again.
_MOST_REREADINGS = 2


class Ingest:
    def __init__(
        self,
        store: MaterialStore,
        found: Scan,
        state: str,
        group_by: str | None,
        corrections: Corrections,
        language: str,
        progress: Progress,
    ) -> None:
        """`state` is the folder for derived files."""
        self._store = store
        self._found = found
        self._group_by = group_by
        self._readings = corrections.all_readings(language)
        self._included = corrections.included
        self._inferences: list[Json] = json.loads(store.setting("inferences") or "[]")
        self._progress = progress
        self._files_read = 0
        self._files_to_read = 0
        self._reader = SourceReader(
            store, found, state, group_by, self._reading, self._report, self._included
        )

    def run(self) -> dict[str, str]:
        """Read what is new or changed, and forget what is gone. Returns each file's digest."""
        self._forget_if_regrouped()
        sources = self._store.sources()
        known = {source.path: source for source in sources if source.path == source.container}
        digests = {file.path: self._digest(file, known) for file in self._found.material}
        outdated = {path for path, source in known.items() if digests.get(path) != source.digest}
        outdated |= self._archives_under_other_rules(sources)
        outdated |= self._with_sheets_to_include(sources)
        is_updated = self._store.setting("read_by") != own_fingerprint()
        if is_updated:
            # An update of the plugin may read or mask the same bytes in a better way.
            outdated |= known.keys()
        with self._store:
            self._store.drop_containers(outdated)
            if is_updated:
                self._store.set_setting("read_by", own_fingerprint())
            for file in self._found.material:
                if file.path in known and known[file.path].modified != file.modified:
                    self._store.touch(file.path, file.modified)
        self._read(outdated | (digests.keys() - known.keys()), digests)
        # A correction may change what files tell of each other.
        for _ in range(_MOST_REREADINGS):
            misread = self._forget_misread()
            if not misread:
                break
            self._read(misread, digests)
            outdated |= misread
        if outdated:
            self._drop_derived()
        return digests

    def _forget_if_regrouped(self) -> None:
        """The tables have to be read again when the user chooses another key column."""
        if self._store.setting("group_by") != self._group_by:
            with self._store:
                self._store.drop_containers(self._store.containers_with_tables())
                self._store.set_setting("group_by", self._group_by)

    def _digest(self, file: ScannedFile, known: dict[str, Source]) -> str:
        """A file's digest. It is not opened if its size and its time are as they were."""
        before = known.get(file.path)
        # With no digest, it could not be opened last time.
        if (
            before
            and before.digest
            and (before.size, before.modified) == (file.size, file.modified)
        ):
            return before.digest
        return self._reader.digest(file.path)

    def _archives_under_other_rules(self, sources: list[Source]) -> set[str]:
        """The archives with a member that has been denied or allowed since they were read."""
        archives = set()
        for source in sources:
            is_member = source.place and source.path != source.container
            was_denied = f'"{DENIED}"' in source.facts
            if is_member and self._found.is_denied(source.path) != was_denied:
                archives.add(source.container)
        return archives

    def _with_sheets_to_include(self, sources: list[Source]) -> set[str]:
        """The files with a hidden sheet that the user has included since they were read."""
        containers = set()
        for source in sources:
            if '"hidden_sheets"' not in source.facts:
                continue
            for sheet in json.loads(source.facts).get("leftOut", {}).get("hidden_sheets", ()):
                if sheet_address(source.path, sheet) in self._included:
                    containers.add(source.container)
        return containers

    def _forget_misread(self) -> set[str]:
        """Forget and return the files that a correction, or another file, says to read anew."""
        sources = self._store.open_to_correction()
        facts = {source.path: json.loads(source.facts) for source in sources}
        earlier = self._inferences
        self._inferences = links.inferences(facts)
        misread = {
            source.container
            for source in (*sources, *self._with_an_encoding())
            if self._is_misread(source, facts.get(source.path) or json.loads(source.facts))
        }
        if misread or self._inferences != earlier:
            with self._store:
                self._store.set_setting("inferences", to_json(self._inferences))
                self._store.drop_containers(misread)
        return misread

    def _with_an_encoding(self) -> list[Source]:
        """The sources that are or were given an encoding. They may have given no table."""
        entries = [entry for entry in self._readings.entries if "encoding" in entry]
        paths = {entry["for"] for entry in entries}
        digests = {entry["digest"] for entry in entries}
        return [
            source
            for source in self._store.sources()
            if source.path in paths or source.digest in digests or '"reading"' in source.facts
        ]

    def _is_misread(self, source: Source, facts: Json) -> bool:
        if any(layout not in self._readings.confirmed for layout in facts.get("overruled", ())):
            return True
        return bool(facts.get("reading") != self._reading(source).stamp(facts))

    def _reading(self, source: Source) -> FileReading:
        return self._readings.of(source.path, source.digest, self._inferences)

    def _read(self, paths: Collection[str], digests: dict[str, str]) -> None:
        files = [file for file in self._found.material if file.path in paths]
        self._files_read = 0
        self._files_to_read = len(files)
        while self._files_read < len(files):
            with self._store:
                deadline = time.monotonic() + _COMMIT_SECONDS
                while self._files_read < len(files) and time.monotonic() < deadline:
                    self._report()
                    file = files[self._files_read]
                    self._reader.add(_source_of(file, digests[file.path]))
                    self._files_read += 1

    def _report(self) -> None:
        self._progress("reading", self._files_read, self._files_to_read)

    def _drop_derived(self) -> None:
        """Delete the unpacked members and converted pictures of sources that are gone."""
        wanted = {os.path.basename(derived_folder(source)) for source in self._store.sources()}
        wanted.add("withheld")
        folder = self._reader.on_disk("/derived")
        with suppress(FileNotFoundError):
            for name in set(os.listdir(folder)) - wanted:
                shutil.rmtree(f"{folder}/{name}", ignore_errors=True)


def _source_of(file: ScannedFile, digest: str) -> Source:
    return Source(
        path=file.path,
        place=file.path,
        disk=file.path,
        container=file.path,
        size=file.size,
        modified=file.modified,
        digest=digest,
    )
