"""What has changed since the last report."""

import json
import time
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.phrasing import share_text
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.report.model.shares import Shares
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json

_LISTING = "report_figures"
_MOST_ROWS = 20


class ReportedSize(NamedTuple):
    """A theme as a report gave it. The share is kept in the words that the client read."""

    people: int
    share: str


@dataclass(frozen=True)
class ThemeChange:
    theme: str
    now: Figure
    # A new theme has no earlier size, and neither has a merged one: people cannot be added up.
    before: ReportedSize | None = None
    points: float | None = None
    is_merged: bool = False


@dataclass(frozen=True)
class ChangeSection:
    date: str  # Of the last report.
    base_before: int
    base_now: int
    rows: list[ThemeChange]
    left_out: int


@dataclass(frozen=True)
class _ReportFigures:
    """What is remembered of one report."""

    date: str
    records: int
    base_records: int
    base_people: int
    themes: dict[str, ReportedSize] = field(default_factory=dict)
    is_concluded: bool = False

    def counts_the_same(self, other: "_ReportFigures") -> bool:
        return (
            self.base_records == other.base_records
            and self.base_people == other.base_people
            and self.themes == other.themes
        )


class ReportHistory:
    """Remembers two reports: the latest one that was built, and the last one that counts.

    A report is built several times on its way to the client, and those drafts are not compared
    with each other. So the latest becomes the last only once the figures have moved on from it,
    and then only if it had conclusions or the material has changed.
    """

    def __init__(self, task: ActiveTask, totals: Totals, prose: Prose, shares: Shares) -> None:
        self._task = task
        self._totals = totals
        self._prose = prose
        self._shares = shares
        self._now = self._figures_now()
        stored = json.loads(task.store.listing(_LISTING, "{}"))
        self._latest = _from_stored(stored.get("latest"))
        self._last = _from_stored(stored.get("last"))
        if self._latest and self._is_superseded(self._latest):
            self._last = self._latest

    def remember(self) -> None:
        """Store this report's figures, if its task is finished and has themes."""
        task = self._task
        if task.upcoming() is not None or not self._totals.themes:
            return
        now = replace(self._now, is_concluded=bool(task.row.is_concluded))
        if self._latest and self._latest.is_concluded and self._latest.counts_the_same(now):
            now = replace(now, is_concluded=True)
        stored = {"last": _as_stored(self._last), "latest": _as_stored(now)}
        with task:
            task.store.set_listing(_LISTING, to_json(stored))

    def changes(self) -> ChangeSection | None:
        """List the themes whose size differs from the last report's, the largest change first."""
        last = self._last
        if last is None or last.counts_the_same(self._now):
            return None
        earlier = self._under_current_names(last)
        themes = {name: Tally(name) for name in earlier}
        themes.update({theme.name: theme for theme in self._totals.themes})
        rows = [
            self._change(theme, earlier[name], last.base_people)
            for name, theme in themes.items()
            if earlier[name] != [self._size(theme)]
        ]
        rows.sort(key=_weight, reverse=True)
        return ChangeSection(
            date=last.date,
            base_before=last.base_records,
            base_now=self._now.base_records,
            rows=rows[:_MOST_ROWS],
            left_out=len(rows[_MOST_ROWS:]),
        )

    def _is_superseded(self, latest: _ReportFigures) -> bool:
        if latest.counts_the_same(self._now):
            return False
        return latest.is_concluded or latest.records != self._now.records

    def _figures_now(self) -> _ReportFigures:
        totals = self._totals
        return _ReportFigures(
            date=time.strftime("%Y-%m-%d"),
            records=totals.grand.records,
            base_records=totals.base.count.records,
            base_people=totals.base.count.people,
            themes={theme.name: self._size(theme) for theme in totals.themes},
        )

    def _size(self, theme: Tally) -> ReportedSize:
        return ReportedSize(theme.count.people, share_text(self._shares.of_whole(theme)))

    def _under_current_names(self, last: _ReportFigures) -> dict[str, list[ReportedSize]]:
        """Gather the earlier sizes by theme. One that was merged since has several."""
        codebook = Themes(self._task)
        sizes = defaultdict(list)
        for name, size in last.themes.items():
            sizes[codebook.current_name(name)].append(size)
        return sizes

    def _change(self, theme: Tally, earlier: list[ReportedSize], base_before: int) -> ThemeChange:
        name = self._prose.name(theme.name)
        now = self._shares.of_whole(theme)
        if len(earlier) != 1:
            return ThemeChange(name, now, is_merged=len(earlier) > 1)
        before = earlier[0]
        share_before = before.people / max(base_before, 1)
        return ThemeChange(name, now, before, points=100 * ((now.share or 0) - share_before))


def _weight(change: ThemeChange) -> float:
    """A new or a merged theme counts as the largest change that there can be."""
    if change.points is None:
        return 100
    return abs(change.points)


def _from_stored(stored: dict[str, Any] | None) -> _ReportFigures | None:
    if not stored:
        return None
    base_records, base_people = stored["base"]
    return _ReportFigures(
        date=stored["date"],
        records=stored["records"],
        base_records=base_records,
        base_people=base_people,
        themes={name: ReportedSize(*size) for name, size in stored["themes"].items()},
        is_concluded=stored["isConcluded"],
    )


def _as_stored(figures: _ReportFigures | None) -> dict[str, Any] | None:
    if figures is None:
        return None
    return {
        "date": figures.date,
        "records": figures.records,
        "base": [figures.base_records, figures.base_people],
        "themes": {name: list(size) for name, size in figures.themes.items()},
        "isConcluded": figures.is_concluded,
    }
