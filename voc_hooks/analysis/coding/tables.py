"""The sheets of a file that a person has filled in: a codebook, or a review."""

from dataclasses import dataclass

from voc_hooks.errors import VocError
from voc_hooks.material import readers
from voc_hooks.material.readers.parts import Table


@dataclass
class Sheet:
    header: list[str]
    rows: list[tuple[int, list[str]]]  # Each with its number.


def sheets_of(path: str, shown: str, language: str) -> list[Sheet]:
    """Read a file's tables. `shown` is how a refusal names the file."""
    sheets = []
    try:
        for part in readers.read(path):
            if isinstance(part, Table):
                sheets.append(Sheet([name.strip() for name in part.header], list(part.rows)))
    except VocError as error:
        raise VocError("codebook.unreadable", path=shown, cause=error.message(language)) from error
    return sheets
