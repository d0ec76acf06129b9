"""Any file as tables, documents, pictures or the files inside it. See docs/reading-files.md."""

from collections.abc import Iterator, Sequence

from voc_hooks.errors import VocError
from voc_hooks.material.readers.failures import as_unreadable
from voc_hooks.material.readers.formats import doubtful_encoding, open_file, parts_of, type_of
from voc_hooks.material.readers.parts import Part

__all__ = ["doubtful_encoding", "read", "type_of"]


def read(
    path: str, suffix: str | None = None, encoding: str | None = None, lists: Sequence[str] = ()
) -> Iterator[Part]:
    """Give the parts of a file, of which there is at least one.

    `suffix` overrides the file's own, and `encoding` the guess of how its text is encoded.
    `lists` name the lists that hold the records, if it is a JSON file that has any of them.
    Whatever goes wrong, also in an inner file's stream, is an `unreadable` VocError.
    """
    is_empty = True
    with as_unreadable(), open_file(path) as file:
        for part in parts_of(path, file, suffix, encoding, lists):
            is_empty = False
            yield part
    if is_empty:
        raise VocError("unreadable.empty")
