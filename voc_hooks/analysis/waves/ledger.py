"""The ledger says in which delivery each row of each file first arrived.

A file is known by its bytes, so its rows keep their deliveries under another name and under any
reading. A row also has marks, by which `arrivals` knows it in the file that takes this one's place.
"""

import json
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from voc_hooks.material.kinds import PARAGRAPH, RECORD
from voc_hooks.material.reading.apply.identities import is_telling
from voc_hooks.store.wave_rows import ReadItem
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.exports.json_text import json_list
from voc_hooks.to_json import to_json

NEW = 0  # In place of a delivery, for a row that has none yet.
GONE = ""  # In place of a digest, for the rows that have left the folder.
VOICED = (RECORD, PARAGRAPH)

_LISTING = "wave_files"

Place = tuple[str, int]  # A sheet, or "", and the number of a row or a paragraph.


class Marks(NamedTuple):
    """What a row is known by, the surest first. One that it lacks is empty."""

    id: str
    slot: str  # It is the same in every version of a review.
    words: str  # It is the same in an export that has other columns.


@dataclass(slots=True)
class LedgerRow:
    delivery: int
    marks: Marks


@dataclass
class LedgerFile:
    digest: str
    path: str
    delivery: int  # In which the file itself arrived.
    rows: dict[Place, LedgerRow] = field(default_factory=dict)

    def delivery_at(self, place: Place) -> int:
        """A row that an earlier reading made nothing of came with its file."""
        if place in self.rows:
            return self.rows[place].delivery
        return self.delivery


Ledger = dict[str, LedgerFile]  # By digest.


def marks_of(item: ReadItem) -> Marks:
    slot = ""
    if item.slot:
        slot = f"{item.slot & 0xFFFFFFFFFFFF:x}"
    words = ""
    # Anyone may write a short text again, so it needs a day or a writer beside it.
    if item.text and (item.date or item.person or is_telling(item.text)):
        said = f"{item.date} {item.person} {item.text}"
        words = f"{zlib.crc32(said.encode('utf-8', 'replace')):x}"
    return Marks(f"{item.id:x}" if item.id else "", slot, words)


def load_ledger(task: ActiveTask) -> Ledger:
    ledger = {}
    for entry in json.loads(task.store.listing(_LISTING)):
        file = LedgerFile(entry["digest"], entry["path"], entry["delivery"])
        for sheet, rows in entry["rows"].items():
            for row in rows.split():
                number, delivery, *marks = row.split(":")
                file.rows[sheet, int(number)] = LedgerRow(int(delivery), Marks(*marks))
        ledger[file.digest] = file
    return ledger


def store_ledger(task: ActiveTask, ledger: Ledger) -> None:
    """Call it within the task's transaction."""
    files = sorted(ledger.values(), key=lambda file: (file.delivery, file.path))
    text = json_list(to_json(_entry(file)) for file in files)
    if text != task.store.listing(_LISTING):
        task.store.set_listing(_LISTING, text)
        task.changed("waves")


def _entry(file: LedgerFile) -> dict[str, object]:
    by_sheet: dict[str, list[str]] = {}
    for (sheet, number), row in file.rows.items():
        by_sheet.setdefault(sheet, []).append(f"{number}:{row.delivery}:{':'.join(row.marks)}")
    rows = {sheet: " ".join(own) for sheet, own in by_sheet.items()}
    return {"path": file.path, "digest": file.digest, "delivery": file.delivery, "rows": rows}
