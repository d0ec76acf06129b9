"""Each unit in brief, the notes by engagement, and what their summaries suggest and suspect."""

from collections import Counter, defaultdict
from typing import Any

from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.flags import is_thin
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import EVERY_RECORD, Totals
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.report.model.evidence import Evidence
from voc_hooks.report.model.links import Links
from voc_hooks.wording import clip

Json = dict[str, Any]

_IN_DETAIL = 300  # Units, the most engaging first.
_MOST_REMARKS = 12


def engagement(unit: ReadUnit) -> int:
    """Likes, saves and comments, as the platform counts them."""
    about = unit.about
    comments = max(about.get("declared") or 0, about.get("collected", 0), unit.voices)
    return int((about.get("likes") or 0) + (about.get("collects") or 0) + comments)


class Notes:
    def __init__(
        self, totals: Totals, words: Phrasing, prose: Prose, evidence: Evidence, links: Links
    ) -> None:
        self._totals, self._words, self._prose, self._evidence, self._links = (
            totals,
            words,
            prose,
            evidence,
            links,
        )
        self._ranks = {
            unit: n
            for n, unit in enumerate(sorted(totals.units, key=lambda unit: -engagement(unit)), 1)
        }
        self._themes: dict[ReadUnit, Counter[str]] = defaultdict(Counter)
        for theme in totals.themes:
            for unit, count in theme.by_unit.items():
                self._themes[unit][theme.name] = count

    def values(self) -> Json:
        units = list(map(self._unit, self._totals.units))
        ranked = sorted(units, key=lambda unit: unit["rank"])[:_IN_DETAIL]
        return {
            "units": units,
            "notes": ranked,
            **{name: _remarks(ranked, name) for name in ("ideas", "promotion")},
        }

    def _unit(self, unit: ReadUnit) -> Json:
        words, prose, about, is_detailed = (
            self._words,
            self._prose,
            unit.about,
            self._ranks[unit] <= _IN_DETAIL,
        )
        own = EVERY_RECORD.where("unit", unit.id)
        return {
            "id": words.ids[unit],
            "name": words.name(unit),
            "rank": self._ranks[unit],
            "status": unit.status,
            "date": about.get("date"),
            "keyword": words.text(about.get("keyword") or ""),
            "records": unit.voices,
            "collected": about.get("collected", 0),
            **{name: about.get(name) for name in ("declared", "likes", "collects")},
            "engagement": engagement(unit),
            "isThin": is_thin(unit),
            "themes": [
                {"theme": prose.name(name), "records": n}
                for name, n in self._themes[unit].most_common(3)
            ],
            "brief": prose.brief(unit, 220),
            "ideas": clip(" ".join(prose.lines(unit, "topics", 220)), 220) if is_detailed else "",
            "promotion": clip(" ".join(prose.lines(unit, "credibility", 220)), 220)
            if is_detailed
            else "",
            "quote": self._evidence.quote(unit.citations[0], 80)
            if unit.citations and is_detailed
            else None,
            "filter": self._links.to(own),
        }


def _remarks(units: list[Json], name: str) -> list[Json]:
    """What several summaries say in the same words is said once, with the first of their notes."""
    alike: dict[str, list[Json]] = defaultdict(list)
    for unit in units:
        if unit[name]:
            alike[unit[name]].append(unit)
    return [
        {"text": text, "unit": first["name"], "others": len(others), "filter": first["filter"]}
        for text, (first, *others) in list(alike.items())[:_MOST_REMARKS]
    ]
