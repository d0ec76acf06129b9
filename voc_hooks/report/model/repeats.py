"""Choose the exhibits of the slides and the Word file, which say each thing once."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.exhibit import Cell, Exhibit, ExhibitSection
from voc_hooks.report.model.findings import KeyFinding
from voc_hooks.store.records import OF_TIME, Condition, Field, Selection, Value

# The sections that code adds where it finds a difference. What the model cites always stays.
_OF_DIFFERENCES = ("waves", "trends", "segments")
_WITH_A_LIST = ("trends", "segments")
_NEARLY_ALL = 0.7


@dataclass(frozen=True)
class ShortSection:
    """A section as the slides and the Word file have it."""

    key: str
    title: str
    lead: list[str]
    exhibits: list[Exhibit]
    also_found: list[Exhibit]  # Further differences, which only the Word file has.


class _Topic(NamedTuple):
    theme: Value
    stance: Value


class _Contrast(NamedTuple):
    """That a theme differs by a field. Months and waves are one field, "time"."""

    topic: _Topic
    field: Field | str


def without_repeats(
    contents: Contents,
    findings: list[KeyFinding],
    sections: list[ExhibitSection],
) -> list[ShortSection]:
    """Leave out what has been shown. A study with waves always sets them side by side once."""
    shown = _Shown(contents)
    for finding in findings:
        for exhibit in (finding.chart, finding.table_apart):
            if exhibit:
                shown.add(exhibit)
    short = []
    for section in sections:
        exhibits = shown.take_new(section.main, section.key)
        if section.key == "waves" and not exhibits:
            exhibits = section.main[:1]
        others = []
        if section.key in _WITH_A_LIST:
            others = shown.take_new(section.exhibits[len(section.main) :], section.key)
        if exhibits or others or not section.exhibits:
            lead = section.lead if section.short_lead is None else section.short_lead
            if section.key != "drivers":  # Its chart says whose ratings it has.
                exhibits = [_for_all_subjects(contents, each) for each in exhibits]
            others = [_for_all_subjects(contents, each) for each in others]
            short.append(ShortSection(section.key, section.title, lead, exhibits, others))
    return short


def _for_all_subjects(contents: Contents, exhibit: Exhibit) -> Exhibit:
    """After findings about one brand, a reader would take these figures to be that brand's."""
    subjects = [brand.name for brand in contents.brands.all]
    selections = [cell.selection for row in exhibit.rows for cell in row.cells if cell.selection]
    conditions = [each for selection in selections for each in selection.conditions]
    names_one = any(each.field == "subject" or each.low in subjects for each in conditions)
    if len(subjects) < 2 or names_one or not selections:
        return exhibit
    return replace(exhibit, scope=contents.words.say("charts.all_subjects"))


def _figures_of(exhibit: Exhibit) -> set[tuple[frozenset[Condition], int | None]]:
    """Give what each drawn bar or point counts, with its base."""
    cells = [row.cells[position] for row in exhibit.rows for position in exhibit.series]
    return {
        (frozenset(cell.selection.conditions), cell.base)
        for cell in cells
        if cell.selection and cell.count
    }


class _Shown:
    """What a reader has been told so far."""

    def __init__(self, contents: Contents) -> None:
        self._messages: set[_Contrast] = set()
        self._figures: set[tuple[frozenset[Condition], int | None]] = set()
        self._subjects = {brand.name for brand in contents.brands.all}
        # The mentions of a theme that is nearly all complaints say what its complaints do.
        self._ruling_stances: dict[Value, Value] = {}
        for theme in contents.totals.themes:
            leading = theme.holding(theme.leading_stance)
            if leading.count.people >= _NEARLY_ALL * theme.count.people:
                self._ruling_stances[theme.name] = theme.leading_stance

    def add(self, exhibit: Exhibit) -> None:
        self._messages |= self._messages_of(exhibit)
        self._figures |= _figures_of(exhibit)

    def take_new(self, exhibits: list[Exhibit], section: str) -> list[Exhibit]:
        """Keep the exhibits that are no repeats, and remember what they say."""
        new = []
        for exhibit in exhibits:
            messages = self._messages_of(exhibit)
            if section in _OF_DIFFERENCES and messages and messages <= self._messages:
                continue
            if section == "themes" and _figures_of(exhibit) <= self._figures:
                continue
            self.add(exhibit)
            new.append(exhibit)
        return new

    def _messages_of(self, exhibit: Exhibit) -> set[_Contrast]:
        """An exhibit of several themes speaks only of those that it marks."""
        topics: dict[_Topic, list[Cell]] = defaultdict(list)
        for row in exhibit.rows:
            for cell in row.cells:
                if cell.selection and cell.count is not None:
                    topics[self._topic(cell.selection)].append(cell)
        messages = set()
        for topic, cells in topics.items():
            if len(topics) == 1 or any(cell.mark for cell in cells):
                messages |= {_Contrast(topic, field) for field in self._compared(cells)}
        return messages

    def _topic(self, selection: Selection) -> _Topic:
        values = {each.field: each.low for each in selection.conditions if each.is_plain}
        theme = values.get("theme")
        return _Topic(theme, values.get("stance") or self._ruling_stances.get(theme))

    def _compared(self, cells: list[Cell]) -> set[Field | str]:
        """Give the fields in which the cells differ."""
        conditions = [set(cell.selection.conditions) for cell in cells if cell.selection]
        differing = set.union(*conditions) - set.intersection(*conditions)
        return {self._field(each) for each in differing}

    def _field(self, condition: Condition) -> Field | str:
        if condition.field in (*OF_TIME, "wave"):
            return "time"
        if condition.low in self._subjects:  # A column of brands divides as the subjects do.
            return "subject"
        return condition.field
