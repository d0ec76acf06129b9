"""Which encodings some files were read in."""

import codecs
from contextlib import suppress

from voc_hooks.material.corrections import Corrections
from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.readers.decoding import guessed_encoding
from voc_hooks.task.active import ActiveTask

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".srt", ".vtt")
_FILES_TRIED = 20
_USUAL = ("ascii", "utf-8", "utf-8-sig")


def unusual_encodings(task: ActiveTask, files: list[PlacedFile]) -> list[str]:
    """The encodings other than UTF-8 among the first of these files, as given or as guessed."""
    corrections = Corrections.from_json(task.store.listing("corrections"))
    readings = corrections.all_readings(task.language)
    texts = [file for file in files if file.path.lower().endswith(_TEXT_SUFFIXES)]
    found = set()
    for file in texts[:_FILES_TRIED]:
        encoding = readings.of(file.path, file.source.digest).encoding
        if encoding is None:
            path = task.project.path(task.raw_path(file.source.disk))
            # The file may have gone since it was read.
            with suppress(OSError), open(path, "rb") as opened:
                encoding = guessed_encoding(opened)
        if encoding and codecs.lookup(encoding).name not in _USUAL:
            found.add(encoding)
    return sorted(found)
