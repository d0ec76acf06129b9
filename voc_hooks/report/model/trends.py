"""Themes by month and by segment, and the differences that are worth naming."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from voc_hooks.analysis.figures.chance import LEAST_RECORDS, matters
from voc_hooks.analysis.figures.differences import (
    Comparison,
    Difference,
    Differences,
    months_between,
)
from voc_hooks.report.basis.facets import Facet, Facets
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import BASE, Tally, Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.report.model.links import Links
from voc_hooks.store.records import Condition, Count, Field, Selection

Json = dict[str, Any]

_MOST_NAMED = 8
_MOST_FIELDS = 12
_MOST_VALUES = 40  # Of a field that is compared: the largest.
_BARS = 7
_CHART_MONTHS = 60
_PEAK = 1.5  # Times the theme's share of the whole.


class Trends:
    def __init__(
        self, totals: Totals, words: Phrasing, prose: Prose, facets: Facets, links: Links
    ) -> None:
        self._totals, self._words, self._prose, self._facets, self._links = (
            totals,
            words,
            prose,
            facets,
            links,
        )
        self._themes = {theme.name: theme for theme in totals.themes}
        self._count = cache(totals.store.count)
        self._counts = cache(self._counts_by)
        self._counts_of_themes = cache(self._themes_by)
        self.months = _calendar(self._counts(BASE, "month"))
        self.compared = [facet for facet in facets.all if len(_compared_values(facet)) > 1][
            :_MOST_FIELDS
        ]

    def rows(self, theme: Tally, field: Field, labels: dict[Any, str]) -> list[Json]:
        """Its share of each value's own base."""
        counts = (
            self._counts(theme.selection, field)
            if theme.stance
            else self._counts_of_themes(field)[theme.name]
        )
        bases, none = self._counts(BASE, field), Count()
        return [
            self._share(
                label,
                theme.selection.where(field, value),
                counts.get(value, none),
                bases.get(value, none),
            )
            for value, label in labels.items()
        ]

    def chart(self, theme: Tally) -> Json | None:
        """A month with few records may have any share, so it does not set the scale."""
        if len(self.months) < 2 or not theme.count.records:
            return None
        rows = self.rows(theme, "month", {month: month for month in self.months[-_CHART_MONTHS:]})
        for row in rows:
            row["isThin"] = row["base"] < LEAST_RECORDS
        top = max(
            rows, key=lambda row: (bool(row["people"]) and not row["isThin"], row["fraction"] or 0)
        )
        return (
            {"months": rows, "top": top, "caution": self._of_one_note(theme, top)}
            if top["people"]
            else None
        )

    def records_by_month(
        self, selection: Selection, theme: Tally | None = None
    ) -> list[tuple[str, int, Selection]]:
        """With the months that have none, and the records that have no date."""
        counts = (
            self._counts_of_themes("month")[theme.name]
            if theme
            else self._counts(selection, "month")
        )
        months: list[Any] = [
            *(self.months or _calendar(counts)),
            *([None] if None in counts else []),
        ]
        return [
            (
                month or self._words.say("undated"),
                counts.get(month, Count()).records,
                selection.where("month", month),
            )
            for month in (months if any(counts) else ())
        ]

    @cached_property
    def over_time(self) -> Json | None:
        if not (self._themes and len(self.months) > 1):
            return None
        found, say = self._differences.over_time(), self._words.say
        notes = [say("page.trends_note")]
        if undated := self._counts(BASE, "month").get(None):
            notes.append(say("page.undated", count=undated.records))
        if len(self.months) > _CHART_MONTHS:
            notes.append(say("page.months_left_out", first=self.months[-_CHART_MONTHS]))
        listed = self._listed("trends", found, map(self._trend, found.differences), notes)
        return listed | {
            "named": sorted(listed["named"], key=lambda trend: trend["direction"] != "rising")
        }

    @cached_property
    def between_segments(self) -> Json | None:
        if not (self._themes and self.compared):
            return None
        found = self._differences.between(
            {facet.field: _compared_values(facet) for facet in self.compared}
        )
        note = self._words.say(
            "page.segments_note", fields=" · ".join(facet.name for facet in self.compared)
        )
        return self._listed(
            "segments", found, map(self._segment, _varied(found.differences)), [note]
        )

    def method(self) -> Iterator[str]:
        if self._themes and not self.over_time:
            yield self._words.say("page.method_no_months")
        if self.over_time or self.between_segments:
            yield self._words.say("page.method_chance")

    @cached_property
    def _differences(self) -> Differences:
        totals = self._totals
        units = [unit.id for unit in totals.units if unit in totals.base.by_unit]
        return Differences(totals.store, units, are_notes=totals.has_notes)

    def _listed(
        self, name: str, found: Comparison, entries: Iterator[Json | None], notes: list[str]
    ) -> Json:
        named, left = [], len(found.differences)
        for entry in entries:
            left -= 1
            named += [entry] if entry else []
            if len(named) == _MOST_NAMED:
                break
        why = "none" if found.has_enough_clusters else "few_notes" if found.made else "few_records"
        notes += [self._words.say("page.more", count=left)] if left else []
        verdict = "" if named else self._words.say(f"page.{name}_{why}")
        return {"named": named, "verdict": verdict, "note": " ".join(notes)}

    def _share(self, label: str, selection: Selection, count: Count, base: Count) -> Json:
        """An empty base has none."""
        words = self._words
        return {
            "label": label,
            "records": count.records,
            "people": count.people,
            "base": base.records,
            "basePeople": base.people,
            "fraction": count.people / base.people if base.people else None,
            "share": words.trust.share(count.people, base.people) if base.people else "–",
            "size": words.out_of(count.people, base.people),
            "filter": self._links.to(selection),
        }

    def _trend(self, found: Difference) -> Json | None:
        theme, turn = self._subject(found), self.months.index(found.value)
        before, after = (
            self._period(theme, months) for months in (self.months[:turn], self.months[turn:])
        )
        if not _holds_for_people(found, after["fraction"], before["fraction"]):
            return None
        figures = {
            "before": before["share"],
            "after": after["share"],
            "early": before["label"],
            "late": after["label"],
        }
        direction = "rising" if found.score > 0 else "falling"
        text = self._words.say(f"page.is_{direction}", theme=self._title(theme), **figures)
        periods = {
            "before": before,
            "after": after,
            "turn": found.value,
            "chart": self.chart(theme),
        }
        return self._about(theme) | {"direction": direction, "text": text} | periods

    def _period(self, theme: Tally, months: list[str]) -> Json:
        first, last = months[0], months[-1]
        own = replace(
            theme.selection,
            conditions=(*theme.selection.conditions, Condition("month", first, last)),
        )
        label = first if first == last else self._words.say("page.from_to", first=first, last=last)
        return self._share(label, own, self._count(own), self._count(own.base()))

    def _segment(self, found: Difference) -> Json | None:
        theme, facet = self._subject(found), self._facets.by_field[found.field]
        values = _compared_values(facet)
        rows = dict(
            zip(
                values,
                self.rows(theme, facet.field, {each: facet.labels[each] for each in values}),
                strict=True,
            )
        )
        own, others = rows[found.value], [rows[value] for value in values if value != found.value]
        rest = sum(row["people"] for row in others) / max(
            sum(row["basePeople"] for row in others), 1
        )
        if not _holds_for_people(found, own["fraction"], rest):
            return None
        shown = [own, *others[: (_BARS if len(others) > 10 else 11) - 1]]
        bars = [
            rows[value] | {"isNamed": value == found.value}
            for value in facet.labels
            if rows.get(value) in shown
        ]
        direction = "higher" if found.score > 0 else "lower"
        figures = {
            "field": facet.name,
            "value": own["label"],
            "share": own["share"],
            "size": own["size"],
        }
        text = self._words.say(
            f"page.is_{direction}",
            theme=self._title(theme),
            whole=self._words.share(theme),
            **figures,
        )
        return self._about(theme) | figures | {"direction": direction, "text": text, "bars": bars}

    def _subject(self, found: Difference) -> Tally:
        return self._themes[found.subject.theme].holding(found.subject.stance)

    def _about(self, theme: Tally) -> Json:
        return {
            "theme": self._prose.name(theme.name),
            "stance": theme.stance,
            "title": self._title(theme),
        }

    def _title(self, theme: Tally) -> str:
        name, say = self._prose.name(theme.name), self._words.say
        return (
            say("page.with_stance", theme=name, stance=say(f"stance_{theme.stance}"))
            if theme.stance
            else name
        )

    def _of_one_note(self, theme: Tally, month: Json) -> str:
        """The first thing that a reader asks of a peak."""
        whole = theme.count.people / self._totals.base.count.people
        if (
            month["isThin"]
            or month["fraction"] < _PEAK * whole
            or month["records"] < 10
            or not self._totals.has_notes
        ):
            return ""
        sizes = self._totals.store.sizes(theme.selection.where("month", month["label"]), "unit")
        (unit,), size = max(sizes.items(), key=lambda pair: pair[1])
        values = {"month": month["label"], "count": size, "of": month["records"]}
        name = self._words.name(self._totals.unit[unit])
        return (
            self._words.say("page.peak_of_one_note", unit=name, **values)
            if 2 * size > month["records"]
            else ""
        )

    def _counts_by(self, selection: Selection, field: Field) -> dict[Any, Count]:
        return {value: count for (value,), count, _ in self._totals.store.groups(selection, field)}

    def _themes_by(self, field: Field) -> dict[str, dict[Any, Count]]:
        counts: dict[str, dict[Any, Count]] = defaultdict(dict)
        for (name, value), count, _ in self._totals.store.groups(BASE, "theme", field):
            counts[name][value] = count
        return counts


def _calendar(counts: dict[Any, Count]) -> list[str]:
    dated = sorted(filter(None, counts))
    return months_between(dated[0], dated[-1]) if dated else []


def _compared_values(facet: Facet) -> list[Any]:
    """The largest first."""
    values = sorted(facet.sizes, key=lambda value: -facet.sizes[value])[:_MOST_VALUES]
    return [value for value in values if facet.sizes[value] >= LEAST_RECORDS]


def _varied(differences: list[Difference]) -> list[Difference]:
    """The fields take turns, since nearly every theme differs by rating."""
    places: dict[Field, list[Difference]] = defaultdict(list)
    for found in differences:
        places[found.field].append(found)
    return sorted(differences, key=lambda found: places[found.field].index(found))


def _holds_for_people(found: Difference, share: float, other: float) -> bool:
    """The test counts records, of which a few people may have written many."""
    return matters(share, other) and (share > other) == (found.score > 0)
