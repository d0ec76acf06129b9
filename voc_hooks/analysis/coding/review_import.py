"""Read a review's sheet, or the report's evidence sheet, as a person has left it. Rows are known by their ids."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import Correction, Stances
from voc_hooks.analysis.coding.reviews import Review, reviews_of
from voc_hooks.analysis.coding.tables import Sheet
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.evidence.matching import likeness, plain
from voc_hooks.analysis.query import record_id
from voc_hooks.errors import VocError
from voc_hooks.messages import LANGUAGES, say
from voc_hooks.store.task_rows import RESERVED
from voc_hooks.task.active import ActiveTask
from voc_hooks.vocabulary import stance_name
from voc_hooks.wording import clip

_NO = ("no", "n", "false", "0", "否", "未", "不", "-", "×", "✗")
_SEPARATORS = re.compile(r"\s*[;；、,，\n]\s*")
_SAME_TEXT = 0.5
_COMPARED = 200  # Characters.


@dataclass
class Imported:
    corrections: dict[int, Correction] = field(default_factory=lambda: defaultdict(Correction))
    reviews: dict[int, Review] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    unmarked: int = 0  # Rows of a review that were changed, and not marked as checked.


def read_sheets(task: ActiveTask, sheets: list[Sheet], shown: str) -> Imported:
    imported, is_found = Imported(), False
    for sheet in sheets:
        columns = _Columns(sheet.header)
        if columns.id is not None and columns.labels:
            _Reader(task, columns, imported).read(sheet)
            is_found = True
    if not is_found:
        raise VocError("review.no_sheet", path=shown)
    return imported


class _Columns:
    def __init__(self, header: list[str]) -> None:
        self._names = [re.sub(r"\s+", "", name).casefold() for name in header]
        self.id, self.was = self._index("id"), self._index("was")
        self.text = self._index(*_words("review.column_text", "report.column_text"))
        self.checked = self._index(*_words("review.column_checked"))
        themes, stances = (
            _words(f"review.column_{name}", f"report.column_{name}") for name in ("theme", "stance")
        )
        self.labels = [
            (
                index,
                self._index(
                    *(f"{word}{name[len(name.rstrip('0123456789')) :]}" for word in stances)
                ),
            )
            for index, name in enumerate(self._names)
            if name.rstrip("0123456789") in themes and name not in self._names[:index]
        ]

    def _index(self, *names: str) -> int | None:
        return next((index for index, name in enumerate(self._names) if name in names), None)


class _Reader:
    def __init__(self, task: ActiveTask, columns: _Columns, imported: Imported) -> None:
        self._task, self._columns, self._imported = task, columns, imported
        self._themes, self._reviews = Themes(task), reviews_of(task)
        self._stances = {word: each for each in STANCES for word in _words(f"report.stance_{each}")}
        self._reserved = {
            word: name
            for name in RESERVED
            for word in _words(f"review.{name}", f"report.theme_{name}")
        }
        self._reserved |= dict.fromkeys(_words("report.theme_none"), "")

    def read(self, sheet: Sheet) -> None:
        rows = [(number, cells) for number, cells in sheet.rows if self._needs_reading(cells)]
        wanted = {_cell(cells, self._columns.id) for _, cells in rows}
        self._unchanged = {
            (shown, _cell(cells, self._columns.was))
            for _, cells in sheet.rows
            if (shown := _cell(cells, self._columns.id)) in wanted
            and not self._needs_reading(cells)
        }
        ids = {number: _id_or_none(_cell(cells, self._columns.id)) for number, cells in rows}
        places = self._task.material.units_of(filter(None, ids.values()))
        for number, cells in rows:
            try:
                if (record := ids[number]) is None or record not in places:
                    raise VocError(
                        "review.bad_id", value=clip(_cell(cells, self._columns.id), 30) or "-"
                    )
                self._require_own_text(cells, self._task.material.text(*places[record]) or "")
                (self._of_review if self._columns.was is None else self._of_evidence)(record, cells)
            except VocError as error:
                cause = error.message(self._task.language)
                self._imported.problems.append(
                    self._task.say("review.row", row=number, cause=cause)
                )

    def _needs_reading(self, cells: list[str]) -> bool:
        columns = self._columns
        own = [_cell(cells, index) for index in columns.labels[0]]
        if columns.was is not None:
            return "|".join(own) != _cell(cells, columns.was) and bool(
                any(own) or _cell(cells, columns.id)
            )
        return any(
            _cell(cells, index) for index in (columns.id, columns.text, columns.labels[0][0])
        )

    def _require_own_text(self, cells: list[str], text: str) -> None:
        """Sorting some columns without the others gives each row another's words."""
        shown = _cell(cells, self._columns.text)[:_COMPARED]
        if (
            plain(shown)
            and plain(text)
            and max(likeness(text[:_COMPARED], shown), likeness(shown, text)) < _SAME_TEXT
        ):
            raise VocError("review.other_text")

    def _of_evidence(self, record: int, cells: list[str]) -> None:
        """It has a row for each label. A row that was copied gives a further one, since its original stands."""
        was = _cell(cells, self._columns.was)
        given, removed = self._labels(cells, {}), self._names(was.rpartition("|")[0])
        correction = self._imported.corrections[record]
        correction.given |= given
        if (_cell(cells, self._columns.id), was) not in self._unchanged:
            correction.removed.update(removed)

    def _of_review(self, record: int, cells: list[str]) -> None:
        if (review := self._reviews.get(record)) is None:
            raise VocError("review.not_drawn")
        was = {self._themes.current_name(theme): stance for theme, stance in review.labels.items()}
        labels, mark = self._labels(cells, was), _cell(cells, self._columns.checked).casefold()
        is_checked = bool(mark) and mark not in _NO
        if (earlier := self._imported.reviews.get(record)) and earlier.labels != labels:
            raise VocError("review.twice")
        if is_checked or labels != was:
            given = {
                theme: stance
                for theme, stance in labels.items()
                if is_checked or was.get(theme) != stance
            }
            if labels != was or not review.checked_at:
                self._imported.corrections[record] = Correction(given, was.keys() - labels.keys())
            checked_at = (review.checked_at or self._task.labels.now()) if is_checked else 0
            self._imported.reviews[record] = Review(labels, checked_at, review.used_at)
            self._imported.unmarked += not is_checked

    def _labels(self, cells: list[str], was: Stances) -> Stances:
        labels: Stances = {}
        for theme_column, stance_column in self._columns.labels:
            word = _cell(cells, stance_column)
            stance = self._stances.get(word.casefold()) or stance_name(word)
            for name in self._names(_cell(cells, theme_column)):
                if word and stance not in STANCES:
                    raise VocError("review.bad_stance", value=clip(word, 30))
                own = stance or was.get(name, "neutral")
                labels[name] = own if labels.get(name, own) == own else "mixed"
        return {
            theme: stance for theme, stance in labels.items() if theme not in RESERVED
        } or labels

    def _names(self, cell: str) -> list[str]:
        """A cell may hold several."""
        themes, names = self._themes, []
        for part in filter(None, [cell] if themes.named(cell) else _SEPARATORS.split(cell)):
            key = re.sub(r"\s+", "", part).casefold()
            name = (
                themes.spelling(part)
                if themes.named(part) or key not in self._reserved
                else self._reserved[key]
            )
            if name and name not in RESERVED and not themes.named(name):
                raise VocError("review.bad_theme", value=clip(part, 40))
            names += [themes.current_name(name)] if name else []
        return names


def _words(*keys: str) -> set[str]:
    return {
        re.sub(r"\s+", "", say(language, key)).casefold() for language in LANGUAGES for key in keys
    }


def _cell(cells: list[str], index: int | None) -> str:
    return "" if index is None else cells[index].strip()


def _id_or_none(text: str) -> int | None:
    try:
        return record_id(text)
    except VocError:
        return None
