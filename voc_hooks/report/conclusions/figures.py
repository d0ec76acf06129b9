"""The figures that a model's words may hold: those that code fills in, and those that equal what code counts."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.evidence.quantities import COUNT, SHARE, Quantity
from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import EVERY_RECORD, Tally, Totals
from voc_hooks.store.records import Count
from voc_hooks.task.active import ActiveTask

# `{people}`, `{Price.people}` or `{Price.negative.people}`.
PLACEHOLDER = re.compile(rf"\{{(?:([^{{}}]+?)\.)??(?:({'|'.join(STANCES)})\.)?(\w+)\}}")
OF_THE_SAMPLE = ("records", "people", "units", "likes")
OF_A_THEME = (*OF_THE_SAMPLE, "share", *STANCES)

_COUNTED = ("people", "records")
_AMONG_THEM = re.compile(r"其中|[里中]有?$|\b(?:of|among) (?:them|these|those)\b", re.IGNORECASE)


@dataclass
class Known:
    """True figures, by what they measure."""

    counts: dict[str, set[float]] = field(default_factory=lambda: defaultdict(set))
    shares: set[float] = field(default_factory=set)  # Of the base.
    inner_shares: set[float] = field(default_factory=set)  # Of a theme's own people or records.

    def add(self, **counts: float | None) -> None:
        for measure, count in counts.items():
            self.counts[measure].update([count] if count else [])

    def holds(self, quantity: Quantity, sentence: str) -> bool:
        if quantity.measure == SHARE:
            is_inner = _AMONG_THEM.search(quantity.before) or _AMONG_THEM.search(sentence)
            figures = self.shares | self.inner_shares if is_inner else self.shares
        elif quantity.measure in (COUNT, ""):
            figures = set().union(
                *(
                    self.counts[measure]
                    for measure in (_COUNTED if quantity.measure else OF_THE_SAMPLE)
                )
            )
        else:
            figures = self.counts[quantity.measure]
        return any(quantity.low - 1e-9 <= figure <= quantity.high + 1e-9 for figure in figures)


@dataclass(frozen=True)
class Comparison:
    """A trend or a segment that the report names."""

    theme: str
    line: str  # For the digest.
    known: Known
    segment: str = ""


class Figures:
    def __init__(self, task: ActiveTask, totals: Totals, words: Phrasing) -> None:
        self._totals = totals
        self._words = words
        self._names = Themes(task)
        self._themes = {theme.name: theme for theme in totals.themes}
        self.comparisons: Callable[[], list[Comparison]] = (
            list  # They are worded from names that are checked here.
        )
        self.of_sample = cache(self._of_sample)
        self.of_theme = cache(self._of_theme)

    def theme(self, name: str) -> Tally | None:
        return self._themes.get(self._names.current_name(name.strip()))

    def named_in(self, text: str) -> list[Tally]:
        text = text.casefold()
        return [theme for name, theme in self._themes.items() if name.casefold() in text]

    def filled(self, text: str, own: Tally | None, stance: str | None) -> str:
        """In a finding, a figure is that of its stance, as its size is."""

        def figure(match: re.Match[str]) -> str:
            name = match[3]
            if name not in (OF_A_THEME if own or match[1] else OF_THE_SAMPLE):
                return match[0]
            if not (own or match[1]):
                return f"{self._totals.base.figures()[name]:,}"
            theme = (
                self.theme(match[1]) if match[1] else own
            ) or Tally()  # It may be merged into noise by now.
            if name in STANCES:
                return self._words.count(theme.stances[name])
            part = theme.holding(match[2] or (None if match[1] else stance))
            return (
                self._words.share(part)
                if name == "share"
                else self._words.count(part.figures()[name])
            )

        return PLACEHOLDER.sub(figure, text)

    def of_unit(self, unit: ReadUnit, themes: Iterable[Tally]) -> Known:
        """What a worker was told of its unit, and what its labels add up to."""
        known, about, store = Known(), unit.about, self._totals.store
        whole = EVERY_RECORD.where("unit", unit.id)
        base = store.count(whole.base())
        for count in (store.count(whole), base):
            known.add(**count._asdict())
        for name in ("collected", "declared"):
            known.add(records=about.get(name))
        known.add(likes=about.get("likes"), units=1)
        for theme in themes:
            counts = [store.count(whole.where("theme", theme.name))]
            counts += [
                group.figures for group in store.groups(whole.where("theme", theme.name), "stance")
            ]
            for count in counts:
                _add(known, count, base)
        return known

    def _of_sample(self) -> Known:
        totals, known = self._totals, Known()
        figures = totals.figures()
        for name in ("records", "counted", "base", "noise", "authors", "other", "uncoded"):
            known.add(records=figures[name])
        known.add(
            records=totals.store.size(EVERY_RECORD), people=totals.store.count(EVERY_RECORD).people
        )
        known.add(
            people=figures["people"],
            likes=figures["likes"],
            units=figures["units"],
            points=len(totals.themes),
        )
        known.add(**totals.base.figures())
        known.add(units=sum(bool(unit.about.get("title")) for unit in totals.units))
        known.add(records=sum(unit.about.get("declared") or 0 for unit in totals.units))
        for (year,) in totals.store.sizes(EVERY_RECORD, "year"):
            known.add(year=year and int(year))
        return known

    def _of_theme(self, theme: Tally) -> Known:
        """Of all who raise it, and of those who hold each stance."""
        known = Known()
        for part in (theme, *theme.sides.values()):
            _add(known, part.count, self._totals.base.count)
            known.add(units=part.units)
            if part.stance:
                known.inner_shares |= {
                    part.count.people / theme.count.people,
                    part.count.records / theme.count.records,
                }
        return known


def _add(known: Known, count: Count, base: Count) -> None:
    known.add(**count._asdict())
    if count.records and base.records:
        known.shares |= {count.people / base.people, count.records / base.records}
