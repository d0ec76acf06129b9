"""The 0/1 columns of themes, stances and subjects. Each gives the count of one query."""

from functools import lru_cache
from typing import NamedTuple

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import STANCES
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.coded.columns import CodedColumn
from voc_hooks.store.label import Label
from voc_hooks.store.task_rows import NOISE, OTHER


class Match(NamedTuple):
    """What one and the same label must have. An empty part may be anything."""

    theme: str = ""
    stance: str = ""
    subject: str = ""

    @property
    def kind(self) -> tuple[str, ...]:
        """The names of the parts that it asks for."""
        return tuple(name for name, part in self._asdict().items() if part)


# In the order of the file. Where a sheet is too narrow, the last kinds are left out.
_KINDS = (
    ("theme",),
    ("stance",),
    ("subject",),
    ("theme", "stance"),
    ("stance", "subject"),
    ("theme", "subject"),
    ("theme", "stance", "subject"),
)


class LabelColumns:
    def __init__(self, totals: Totals, themes: Themes, words: Phrasing, room: int) -> None:
        """`room` is the number of columns that a sheet has left."""
        self._themes = themes
        self._words = words
        self.cells = lru_cache(maxsize=1_000)(self._cells)

        by_size = [tally.name for tally in totals.themes]
        unused = [theme.name for theme in themes.current()]
        in_use = {match for label in totals.store.labels_in_use() for match in _matches(label)}
        others = sorted({match.theme for match in in_use if match.theme})
        names = dict.fromkeys([*by_size, *unused, *others])
        self._ranks = {name: rank for rank, name in enumerate(names)}
        wanted = sorted(in_use | {Match(name) for name in names}, key=self._order)
        matches = _that_fit(wanted, room - 1)
        self.left_out = len(wanted) - len(matches)

        self._places = {match: place for place, match in enumerate(matches)}
        flags = [self._column(match) for match in matches]
        self.of_themes = flags[: len(names)]
        in_words = CodedColumn(words.say("export.labels"), words.say("export.about_labels"), 32)
        self.columns = [in_words, *flags]

    def _order(self, match: Match) -> tuple[int, int, str, int]:
        stance = STANCES.index(match.stance) if match.stance else 0
        return _KINDS.index(match.kind), self._ranks.get(match.theme, 0), match.subject, stance

    def _cells(self, labels: tuple[Label, ...]) -> tuple[object, ...]:
        if not labels:
            return (None,) * len(self.columns)
        flags = [0] * len(self._places)
        in_words = []
        for label in labels:
            for match in _matches(label):
                if match in self._places:
                    flags[self._places[match]] = 1
            if label.theme != NOISE:
                whole = Match(label.theme, label.stance or "", label.subject)
                in_words.append(" | ".join(self._parts(whole).values()))
        return ("; ".join(in_words), *flags)

    def _parts(self, match: Match) -> dict[str, str]:
        """Give the parts that it asks for in a reader's words, by their names."""
        parts = {}
        if match.theme == OTHER:
            parts["theme"] = self._words.say("theme_other")
        elif match.theme:
            parts["theme"] = self._words.text(match.theme)
        if match.subject:
            parts["subject"] = self._words.text(match.subject)
        if match.stance:
            parts["stance"] = self._words.say(f"stance_{match.stance}")
        return parts

    def _column(self, match: Match) -> CodedColumn:
        say = self._words.say
        parts = self._parts(match)
        heading = " | ".join(parts.values())
        if match.kind in (("stance",), ("subject",)):
            heading = say(f"export.any_{match.kind[0]}", name=heading)
        meaning = say(f"export.flag_{'_'.join(match.kind)}", **parts)
        if match == Match(OTHER):
            meaning = say("export.flag_other")
        elif match.kind == ("theme",):
            theme = self._themes.get(match.theme)
            if theme and theme.definition:
                meaning += "\n" + self._words.text(theme.definition)
        return CodedColumn(heading, meaning)


def _matches(label: Label) -> set[Match]:
    """Give every match that a label meets. Noise meets none."""
    if label.theme == NOISE:
        return set()
    matches = set()
    for theme in ("", label.theme):
        for stance in ("", label.stance or ""):
            for subject in ("", label.subject):
                matches.add(Match(theme, stance, subject))
    return matches - {Match()}


def _that_fit(matches: list[Match], room: int) -> list[Match]:
    """Leave out whole kinds of columns, the finest first, until the rest fit. Themes stay."""
    for kind in reversed(_KINDS[1:]):
        if len(matches) <= room:
            break
        matches = [match for match in matches if match.kind != kind]
    return matches
