"""The columns that say what a record is, where it was found, and how it is counted."""

from datetime import date
from functools import cache
from itertools import count

from voc_hooks.analysis.mask import masked_value
from voc_hooks.analysis.record_ids import shown_id
from voc_hooks.material.kinds import NOTE
from voc_hooks.material.masking import MASK
from voc_hooks.record import Record
from voc_hooks.report.basis.corpus import VOICE, is_platform_id, kind_of
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.coded.columns import CodedColumn
from voc_hooks.store.material import SPAM
from voc_hooks.store.records.whole_rows import OnPlatform
from voc_hooks.store.task_rows import NOISE

# Each column's width, by the name of its message, in the order of the file.
_WIDTHS = {
    "platform_id": 26,
    "text": 60,
    "date": 12,
    "time": 10,
    "rating": 8,
    "likes": 8,
    "question": 24,
    "note": 28,
    "note_id": 26,
    "link": 30,
    "keyword": 14,
    "file": 22,
    "sheet": 14,
    "row": 8,
    "record": 18,
    "wave": 12,
    "person": 11,
    "status": 12,
    "in_base": 10,
}


class RecordColumns:
    def __init__(self, totals: Totals, words: Phrasing, waves: dict[str, str]) -> None:
        """`waves` has the label of each wave, by its name."""
        self._totals = totals
        self._words = words
        self._waves = {name: words.text(label) for name, label in waves.items()}
        self._numbers = count(1)
        self._regulars: dict[int, int] = {}
        self._day = cache(date.fromisoformat)
        self._sheet = cache(words.sheet)
        self._of_unit = cache(self._unit_cells)
        absent = self._absent()
        self._names = [name for name in _WIDTHS if name not in absent]
        self.columns = [self._column(name) for name in self._names]

    def cells(self, record: Record, on_platform: OnPlatform) -> list[object]:
        words = self._words
        status = _status(record)
        cells: dict[str, object] = {
            "platform_id": _platform_id(record, on_platform),
            "text": words.text(record.text),
            "time": record.time,
            "rating": masked_value(record.rating),
            "likes": record.likes,
            "link": on_platform.link,
            "file": words.place(record.path).file,
            "row": record.number,
            "record": shown_id(record.id),
            "wave": self._waves.get(str(record.wave), record.wave),
            "person": self._person_number(record),
            "status": words.say(f"export.status_{status}"),
            "in_base": int(status == VOICE),
        }
        if record.date:
            cells["date"] = self._day(record.date)
        if record.question:
            cells["question"] = words.text(record.question)
        if record.sheet:
            cells["sheet"] = self._sheet(record.path, record.sheet)
        if isinstance(record.rating, str):
            cells["rating"] = words.text(record.rating)
        cells.update(self._of_unit(record.unit))
        return list(map(cells.get, self._names))

    def _absent(self) -> set[str]:
        """Name the columns that only some kinds of material have, and this one has not."""
        store = self._totals.store
        absent = {name for name in ("time", "question", "sheet") if not store.has_value_in(name)}
        if not self._totals.has_notes:
            absent.update(("note", "note_id"))
        if not any(unit.keyword for unit in self._totals.units):
            absent.add("keyword")
        return absent

    def _column(self, name: str) -> CodedColumn:
        say = self._words.say
        return CodedColumn(say(f"export.{name}"), say(f"export.about_{name}"), _WIDTHS[name])

    def _unit_cells(self, unit_id: str) -> dict[str, object]:
        unit = self._totals.unit[unit_id]
        cells: dict[str, object] = {"keyword": self._words.text(unit.keyword)}
        if unit.is_note:
            cells["note"] = self._words.name(unit)
            cells["note_id"] = self._words.ids[unit]
        return cells

    def _person_number(self, record: Record) -> int:
        """Number the writers as they come, so that people can be counted and none is named."""
        if not record.regular:
            return next(self._numbers)
        if record.regular not in self._regulars:
            self._regulars[record.regular] = next(self._numbers)
        return self._regulars[record.regular]


def _status(record: Record) -> str:
    """Say why a record is outside the base, or `VOICE` if it is in it."""
    if record.voice == SPAM:
        return SPAM
    if kind_of(record) != VOICE:
        return kind_of(record)
    if not record.labels:
        return "uncoded"
    if record.labels[0].theme == NOISE:
        return NOISE
    return VOICE


def _platform_id(record: Record, on_platform: OnPlatform) -> str | None:
    """Give the id as the platform wrote it. The masks would take some for cards or phones."""
    own_id = on_platform.export_id
    if own_id:
        return MASK if "@" in own_id else own_id
    if record.kind == NOTE and is_platform_id(on_platform.note_key or ""):
        return on_platform.note_key
    return None
