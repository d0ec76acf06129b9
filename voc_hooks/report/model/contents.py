"""All that a report says, as plain values for the templates and the workbook. docs/report.md lists the fields."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import STANCES
from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.facets import Facets
from voc_hooks.report.basis.flags import Flags
from voc_hooks.report.basis.phrasing import Phrasing, shortened
from voc_hooks.report.basis.quotes import Quotes
from voc_hooks.report.basis.totals import BASE, EVERY_RECORD, Tally, Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.report.model import gaps
from voc_hooks.report.model.changes import Changes
from voc_hooks.report.model.evidence import Evidence
from voc_hooks.report.model.links import Links
from voc_hooks.report.model.notes import Notes
from voc_hooks.report.model.shown import ShownRecords
from voc_hooks.report.model.terms import counted_hashtags, counted_terms
from voc_hooks.report.model.trends import Trends
from voc_hooks.schema.conclusions import Conclusion, Conclusions
from voc_hooks.store.records import Selection
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import percent

Json = dict[str, Any]

_MOST_FINDINGS = 8
_DETAILED_THEMES = 30
_BREAKDOWN_ROWS = 5
_MAX_QUESTIONS = 30
_OPPOSITES = {
    "positive": ("negative",),
    "negative": ("positive",),
    "mixed": ("negative", "positive"),
}


class Contents:
    def __init__(self, task: ActiveTask, totals: Totals) -> None:
        self.totals = totals
        self.words = Phrasing(task, totals)
        self.prose = Prose(task, totals, self.words)
        self.quotes = Quotes(totals, self.words)
        self.flags = Flags(totals, Themes(task).first_seen())
        self.evidence = Evidence(totals, self.words, self.prose, self.quotes)
        self.changes = Changes(task, totals, self.words, self.prose)
        self._task = task

    @cached_property
    def facets(self) -> Facets:
        return Facets(self.totals, self.words)

    @cached_property
    def links(self) -> Links:
        return Links(self.totals, self.facets)

    @cached_property
    def shown(self) -> ShownRecords:
        return ShownRecords(self.totals, self.words, self.facets)

    @cached_property
    def trends(self) -> Trends:
        return Trends(self.totals, self.words, self.prose, self.facets, self.links)

    def build(self, conclusions: Conclusions | None, warnings: list[str]) -> Json:
        task, totals, words = self._task, self.totals, self.words
        findings = _grouped(self._findings(conclusions.findings if conclusions else []))
        themes = [self._theme(rank, theme) for rank, theme in enumerate(totals.themes, 1)]
        return {
            "name": words.text(task.row.name),
            "question": words.text(task.row.question or ""),
            "language": task.language,
            "date": time.strftime("%Y-%m-%d"),
            "notices": [
                *gaps.notices(task, totals, words, has_conclusions=conclusions is not None),
                *warnings,
            ],
            "answer": self.prose.statement(conclusions.answer) if conclusions else "",
            "findings": [finding for group in findings for finding in group["members"]],
            "totals": totals.figures()
            | {"completed": task.progress()[0], "awaiting": totals.awaiting},
            "knowsPeople": totals.knows_people,
            "hasNotes": totals.has_notes,
            "everyStance": STANCES,
            "sample": self._sample(),
            "themes": themes,
            "themeGroups": _grouped(themes),
            "trends": self.trends.over_time,
            "segments": self.trends.between_segments,
            "changes": self.changes.since_last(),
            "terms": counted_terms(
                conclusions.terms if conclusions else {}, totals, self.prose, self.links
            ),
            "hashtags": counted_hashtags(totals, words),
            **Notes(totals, words, self.prose, self.evidence, self.links).values(),
            "questions": self._questions(conclusions.questions if conclusions else []),
            "method": [*gaps.method(totals, words), *self.trends.method()],
            "gaps": gaps.gaps(task, totals, words),
        }

    def _findings(self, given: list[Conclusion]) -> list[Json]:
        if found := [
            self._finding(theme, each) for each in given if (theme := self.prose.theme(each.theme))
        ]:
            return found
        if self.totals.themes:
            return [self._finding(theme, None) for theme in self.totals.themes[:_MOST_FINDINGS]]
        largest = sorted(
            (unit for unit in self.totals.units if unit.summary), key=lambda unit: -unit.voices
        )
        return list(map(self._unit_finding, largest[:5]))

    def _finding(self, theme: Tally, given: Conclusion | None) -> Json:
        """Its size is the people who hold its stance."""
        words, prose, stance = (
            self.words,
            self.prose,
            (given and given.stance) or theme.leading_stance,
        )
        own, name = theme.holding(stance), prose.name(theme.name)
        quote = self.quotes.of_finding(theme, stance, given.quote if given else None)
        others = _OPPOSITES.get(stance, ())
        against = [prose.statement(given.against, theme, stance)] if given and given.against else []
        against += [
            words.say(
                "against_count",
                count=words.people(side.count.people),
                stance=words.say(f"stance_{other}"),
            )
            for other in others
            if (side := theme.sides.get(other))
        ]
        counter = [
            citation for other in others for citation in self.quotes.of_theme(theme, 1, other)
        ][:1]
        return {
            "theme": name,
            "group": prose.name(theme.group),
            "stance": stance,
            "claim": prose.statement(given.claim, theme, stance)
            if given
            else words.say(f"claim_{stance}", theme=name),
            **self._size(own),
            "stances": self._stances(theme),
            "quote": self.evidence.quote(quote, 110) if quote else None,
            "against": against if against or counter else [words.say("against_none")],
            "counterQuote": self.evidence.quote(counter[0], 60) if counter else None,
            "flags": [*map(words.flag, self.flags.of(own)), *words.trust.flags(theme)],
            "action": prose.action(given.action, theme, stance)
            if given
            else words.say(f"action_{stance}"),
        }

    def _unit_finding(self, unit: ReadUnit) -> Json:
        """With no themes there is nothing to count, and the largest units speak for themselves."""
        words = self.words
        return {
            "theme": words.name(unit),
            "group": "",
            "stance": "neutral",
            "claim": self.prose.brief(unit, 160) or words.name(unit),
            **Tally().figures(),
            "share": "",
            "size": words.say("size_unit", unit=words.name(unit), count=unit.voices),
            "filter": self.links.to(EVERY_RECORD.where("unit", unit.id)),
            "stances": [],
            "quote": self.evidence.quote(unit.citations[0], 110) if unit.citations else None,
            "against": [words.say("against_uncoded")],
            "counterQuote": None,
            "flags": [],
            "action": next(
                iter(self.prose.lines(unit, "topics", 160)), words.say("action_uncoded")
            ),
        }

    def _sample(self) -> Json:
        totals, words = self.totals, self.words
        sampled = BASE if totals.base.count.records else EVERY_RECORD
        by_unit = totals.base.by_unit or Counter({unit: unit.voices for unit in totals.units})
        days = sorted(day for (day,) in totals.store.sizes(sampled, "day") if day)
        planted = [
            {
                "quote": shortened(words.text(records[0].text), 80),
                "units": len({record.unit for record in records}),
            }
            for records in self.flags.planted[:5]
        ]
        thin = sorted(self.flags.thin, key=lambda unit: -unit.about["declared"])[:5]
        return {
            "period": (days[0], days[-1]) if days else None,
            "files": len(totals.store.sizes(replace(EVERY_RECORD, voice=None), "file")),
            "pictures": sum(len(unit.about.get("pictures", ())) for unit in totals.units),
            "declared": sum(unit.about.get("declared") or 0 for unit in totals.units),
            "byDate": self._rows(self.trends.records_by_month(sampled)),
            "byKeyword": self._by_keyword(sampled, by_unit),
            "plantedCount": len(self.flags.planted),
            "planted": planted,
            "thinCount": len(self.flags.thin),
            "thin": [
                {"name": words.name(unit), **{n: unit.about[n] for n in ("collected", "declared")}}
                for unit in thin
            ],
        }

    def _theme(self, rank: int, theme: Tally) -> Json:
        words, is_detailed = self.words, rank <= _DETAILED_THEMES
        entry = {
            "rank": rank,
            "theme": self.prose.name(theme.name),
            "group": self.prose.name(theme.group),
            "definition": self.prose.definition(theme),
            **self._size(theme),
            "stances": self._stances(theme),
            "byAuthors": theme.by_authors,
            "flags": [*map(words.flag, self.flags.of(theme)), *words.trust.flags(theme)],
            "isDetailed": is_detailed,
        }
        if not is_detailed:
            return entry
        stances = [stance for stance, _ in theme.stances.most_common()]
        quotes = [
            each
            for index, stance in enumerate(stances)
            for each in self.quotes.of_theme(theme, 1 if index else 3, stance)
        ]
        units = [
            (words.name(unit), n, theme.selection.where("unit", unit.id))
            for unit, n in theme.by_unit.most_common()
        ]
        return entry | {
            "quotes": [
                self.evidence.quote(citation, 200)
                for citation in quotes or self.quotes.of_theme(theme, 3)
            ],
            "chart": self.trends.chart(theme),
            "byUnit": self._top(units),
            "byDate": self._rows(self.trends.records_by_month(theme.selection, theme)),
            "byKeyword": self._by_keyword(theme.selection, theme.by_unit),
        }

    def _size(self, theme: Tally) -> Json:
        words = self.words
        return theme.figures() | {
            "share": words.share(theme),
            "size": words.size(theme),
            "filter": self.links.to(theme.selection),
        }

    def _stances(self, theme: Tally) -> list[Json]:
        sides = (theme.sides[stance] for stance in STANCES if stance in theme.sides)
        return [
            {
                "stance": side.stance,
                "count": side.count.records,
                "people": side.count.people,
                "filter": self.links.to(side.selection),
            }
            for side in sides
        ]

    def _by_keyword(self, selection: Selection, by_unit: Counter[ReadUnit]) -> list[Json]:
        counts: Counter[str | None] = Counter()
        for unit, count in (+by_unit).items():
            counts[unit.about.get("keyword")] += count
        words, is_filtered = self.words, "keyword" in self.facets.by_field
        named = [
            (words.text(word), n, selection.where("keyword", word) if is_filtered else None)
            if word
            else (words.say("no_keyword"), n, None)
            for word, n in counts.most_common()
        ]
        return self._top(named) if any(counts) else []

    def _top(self, counts: list[tuple[str, int, Any]]) -> list[Json]:
        if len(rest := counts[_BREAKDOWN_ROWS:]) > 1:
            others = (
                self.words.say("others", count=len(rest)),
                sum(count for _, count, _ in rest),
                None,
            )
            *rows, last = self._rows([*counts[:_BREAKDOWN_ROWS], others])
            return [*rows, last | {"isRest": True}]
        return self._rows(counts)

    def _rows(self, counts: Iterable[tuple[str, int, Selection | None]]) -> list[Json]:
        listed = list(counts)
        total = sum(count for _, count, _ in listed)
        return [
            {
                "label": label,
                "count": count,
                "share": percent(count, total),
                "filter": own and self.links.to(own),
            }
            for label, count, own in listed
        ]

    def _questions(self, given: list[str]) -> list[Json]:
        found = {self.prose.statement(text): "" for text in given}
        for unit in sorted(self.totals.units, key=lambda unit: -unit.voices):
            for line in (
                self.prose.lines(unit, "questions", 200)[:3] if len(found) < _MAX_QUESTIONS else ()
            ):
                found.setdefault(line, self.words.name(unit))
        return [{"text": text, "unit": unit} for text, unit in found.items()]


def _grouped(entries: list[Json]) -> list[Json]:
    """As the codebook groups them, each group where its first member stood."""
    groups = defaultdict(list)
    for entry in entries:
        groups[entry["group"]].append(entry)
    return [{"group": name, "members": members} for name, members in groups.items()]
