"""Make sense of the cells of a review's sheet, or of the report's evidence sheet."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.tables import Sheet
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.mask import Mask
from voc_hooks.errors import VocError
from voc_hooks.messages import LANGUAGES, say
from voc_hooks.store.subjects import Subject
from voc_hooks.store.task_rows import RESERVED
from voc_hooks.vocabulary import stance_name
from voc_hooks.wording import clip

_NO = ("", "no", "n", "false", "0", "否", "未", "不", "-", "×", "✗")
_SEPARATORS = re.compile(r"\s*[;；、,，\n]\s*")
_BEFORE_SUBJECT = "|@"
_DIGITS = "0123456789"


class LabelCells(NamedTuple):
    theme: str
    stance: str
    subject: str = ""


@dataclass
class SheetRow:
    number: int
    id: str
    text: str
    labels: list[LabelCells]
    is_checked: bool
    was: str | None  # Only the evidence sheet has it: `theme|stance`, and perhaps `|@subject`.


def was_of(cells: LabelCells, *, with_subject: bool) -> str:
    """What the evidence sheet's hidden column says of a row that has these cells."""
    if with_subject:
        return f"{cells.theme}|{cells.stance}{_BEFORE_SUBJECT}{cells.subject}"
    return f"{cells.theme}|{cells.stance}"


def has_subject(was: str) -> bool:
    """Whether a row's sheet has our column of subjects, and not a user's of that name."""
    return _BEFORE_SUBJECT in was


def cells_of(was: str) -> LabelCells:
    """The cells that a row of the evidence sheet was written with."""
    label, _, subject = was.partition(_BEFORE_SUBJECT)
    theme, _, stance = label.rpartition("|")
    return LabelCells(theme, stance, subject)


def rows_of(sheet: Sheet) -> list[SheetRow] | None:
    """The rows that are not blank. Returns None for a sheet without ids and themes."""
    header = [_key(name) for name in sheet.header]
    id_column = _find(header, {"id"})
    label_columns = _label_columns(header)
    if id_column is None or not label_columns:
        return None
    text_column = _find(header, _words("review.column_text", "report.column_text"))
    checked_column = _find(header, _words("review.column_checked"))
    was_column = _find(header, {"was"})
    subject_columns = {column: _subject_column(header, column) for column in label_columns}
    rows = []
    for number, cells in sheet.rows:
        labels = []
        for theme_column, stance_column in label_columns.items():
            subject = _cell(cells, subject_columns[theme_column])
            theme = _cell(cells, theme_column)
            labels.append(LabelCells(theme, _cell(cells, stance_column), subject))
        row = SheetRow(
            number=number,
            id=_cell(cells, id_column),
            text=_cell(cells, text_column),
            labels=labels,
            is_checked=_cell(cells, checked_column).casefold() not in _NO,
            was=None if was_column is None else _cell(cells, was_column),
        )
        if row.id or row.text or labels[0].theme:
            rows.append(row)
    return rows


def names_in_sheets(themes: Themes) -> dict[str, str]:
    """Give each current theme's name as a sheet shows it: masked, and still like no other's."""
    mask = Mask(())
    names = {}
    uses: Counter[str] = Counter()
    for theme in themes.current():
        name = mask.text(theme.name)
        uses[name] += 1
        names[theme.name] = name if uses[name] == 1 else f"{name} ({uses[name]})"
    return names


class SheetWords:
    """The themes and stances that a sheet's cells name, in either language."""

    def __init__(self, themes: Themes) -> None:
        self._themes = themes
        self._unmasked = {shown: name for name, shown in names_in_sheets(themes).items()}
        self._stances: dict[str, str] = {}
        for stance in STANCES:
            self._stances |= dict.fromkeys(_words(f"report.stance_{stance}"), stance)
        self._reserved: dict[str, str] = {}
        for name in RESERVED:
            self._reserved |= dict.fromkeys(_words(f"review.{name}", f"report.theme_{name}"), name)
        self._uncoded = _words("report.theme_none")

    def stance(self, cell: str) -> str | None:
        """The stance in a cell, or None where it is empty."""
        if not cell:
            return None
        stance = self._stances.get(_key(cell)) or stance_name(cell)
        if stance not in STANCES:
            raise VocError("review.bad_stance", value=clip(cell, 30))
        return stance

    def themes(self, cell: str) -> list[str]:
        """The current names of the themes in a cell, which may hold several."""
        cell = self._unmasked.get(cell, cell)
        if self._themes.named(cell):
            return [self._themes.current_name(cell)]
        names = []
        for part in _SEPARATORS.split(cell):
            if self._themes.named(part):
                names.append(self._themes.current_name(part))
            elif _key(part) in self._reserved:
                names.append(self._reserved[_key(part)])
            elif part and _key(part) not in self._uncoded:
                names.append(self._by_code(part))
        return names

    def subjects(self, cell: str) -> list[str]:
        """The current names of the subjects in a cell. An empty cell gives "", which is none."""
        subjects = self._themes.subjects
        if not cell:
            return [""]
        names = []
        for part in [cell] if self._subject_named(cell) else _SEPARATORS.split(cell):
            subject = self._subject_named(part)
            if subject:
                names.append(subjects.current_name(subject.name))
            elif part:
                raise VocError("subjects.bad_subject", value=clip(part, 40))
        return names or [""]

    def _subject_named(self, shown: str) -> Subject | None:
        """The subject that a sheet shows so, which may be masked."""
        subjects = self._themes.subjects
        known = subjects.named(shown)
        if known:
            return known
        mask = Mask(())
        alike = [each for each in subjects.current() if mask.text(each.name) == shown]
        return alike[0] if len(alike) == 1 else None

    def _by_code(self, given: str) -> str:
        """The current name of the theme with this code. An unknown one is refused."""
        name = self._themes.spelling(given)
        if name not in RESERVED and not self._themes.named(name):
            raise VocError("review.bad_theme", value=clip(given, 40))
        return self._themes.current_name(name)


def _label_columns(header: list[str]) -> dict[int, int | None]:
    """The column of each theme, with that of its stance: `Theme 2` goes with `Stance 2`."""
    theme_words = _words("review.column_theme", "report.column_theme")
    stance_words = _words("review.column_stance", "report.column_stance")
    columns = {}
    for index, name in enumerate(header):
        stem = name.rstrip(_DIGITS)
        if stem in theme_words and name not in header[:index]:
            number = name.removeprefix(stem)
            columns[index] = _find(header, {stance + number for stance in stance_words})
    return columns


def _subject_column(header: list[str], theme_column: int) -> int | None:
    """The column of a theme's subject: `Theme 2` goes with `Subject 2`."""
    name = header[theme_column]
    number = name.removeprefix(name.rstrip(_DIGITS))
    return _find(header, {word + number for word in _words("subjects.column")})


def _find(header: list[str], names: set[str]) -> int | None:
    for index, name in enumerate(header):
        if name in names:
            return index
    return None


def _words(*messages: str) -> set[str]:
    """Give each wording of these messages, in every language, as `_key` has it."""
    return {_key(say(language, message)) for language in LANGUAGES for message in messages}


def _key(words: str) -> str:
    """Give words the form in which cells are compared: no spaces, and folded case."""
    return "".join(words.split()).casefold()


def _cell(cells: list[str], column: int | None) -> str:
    if column is None:
        return ""
    return cells[column].strip()
