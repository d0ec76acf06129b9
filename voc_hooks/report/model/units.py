"""Each unit in brief, the notes by engagement, and what their summaries suggest and suspect."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.flags import is_thin
from voc_hooks.report.basis.totals import EVERY_RECORD, Totals
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.evidence import ShownQuote
from voc_hooks.store.records import Selection
from voc_hooks.wording import clip

_IN_DETAIL = 300
_MOST_REMARKS = 12
_LEADING_THEMES = 3
_BRIEF_LENGTH = 220
_QUOTE_LENGTH = 80


@dataclass(frozen=True)
class UnitBrief:
    key: str  # Its id in records and selections. That may name a person, so never show it.
    id: str
    name: str
    rank: int  # By engagement.
    status: str
    date: str | None
    keyword: str
    records: int
    collected: int
    declared: int | None
    likes: int | None
    collects: int | None
    engagement: int
    is_thin: bool
    themes: dict[str, int]  # The records of its leading themes.
    brief: str
    # Each of these takes checking, so only the most engaging units that have one show it.
    ideas: str
    promotion: str
    quote: ShownQuote | None

    @property
    def selection(self) -> Selection:
        return EVERY_RECORD.where("unit", self.key)


@dataclass(frozen=True)
class Remark:
    text: str
    unit: UnitBrief  # The most engaging of the units whose summaries say it.
    others: int


@dataclass(frozen=True)
class UnitSection:
    all: list[UnitBrief]  # In the task's order.
    most_engaging: list[UnitBrief]
    ideas: list[Remark]
    promotion: list[Remark]


def unit_section(contents: Contents) -> UnitSection:
    units = contents.totals.units
    by_engagement = sorted(units, key=_engagement, reverse=True)
    ranks = {unit: rank for rank, unit in enumerate(by_engagement, 1)}
    themes = _themes_by_unit(contents.totals)
    ideas = _summary_parts(contents, by_engagement, "topics")
    promotion = _summary_parts(contents, by_engagement, "credibility")
    briefs = {
        unit: _brief(contents, unit, ranks[unit], themes[unit], ideas[unit], promotion[unit])
        for unit in units
    }
    ranked = [briefs[unit] for unit in by_engagement]
    return UnitSection(
        all=list(briefs.values()),
        most_engaging=ranked[:_IN_DETAIL],
        ideas=_remarks(ranked, lambda unit: unit.ideas),
        promotion=_remarks(ranked, lambda unit: unit.promotion),
    )


def _engagement(unit: ReadUnit) -> int:
    """Add up a note's likes, saves and comments, as its platform counts them."""
    likes = unit.about.get("likes") or 0
    saves = unit.about.get("collects") or 0
    comments = max(unit.declared, unit.collected, unit.voices)
    return int(likes + saves + comments)


def _themes_by_unit(totals: Totals) -> dict[ReadUnit, Counter[str]]:
    themes: dict[ReadUnit, Counter[str]] = defaultdict(Counter)
    for theme in totals.themes:
        for unit, records in theme.by_unit.items():
            themes[unit][theme.name] = records
    return themes


def _brief(
    contents: Contents, unit: ReadUnit, rank: int, themes: Counter[str], ideas: str, promotion: str
) -> UnitBrief:
    words = contents.words
    prose = contents.prose
    quote = None
    if rank <= _IN_DETAIL:
        quote = contents.evidence.first_quote(unit.citations, _QUOTE_LENGTH)
    return UnitBrief(
        key=unit.id,
        id=words.ids[unit],
        name=words.name(unit),
        rank=rank,
        status=unit.status,
        date=unit.about.get("date"),
        keyword=words.text(unit.keyword),
        records=unit.voices,
        collected=unit.collected,
        declared=unit.about.get("declared"),
        likes=unit.about.get("likes"),
        collects=unit.about.get("collects"),
        engagement=_engagement(unit),
        is_thin=is_thin(unit),
        themes={prose.name(name): size for name, size in themes.most_common(_LEADING_THEMES)},
        brief=prose.brief(unit, _BRIEF_LENGTH),
        ideas=ideas,
        promotion=promotion,
        quote=quote,
    )


def _summary_parts(contents: Contents, units: list[ReadUnit], heading: str) -> dict[ReadUnit, str]:
    """Give what the first units that have this heading say under it, and "" for any other."""
    parts: dict[ReadUnit, str] = defaultdict(str)
    having = [unit for unit in units if unit.summary.get(heading)]
    for unit in having[:_IN_DETAIL]:
        lines = contents.prose.lines(unit, heading, _BRIEF_LENGTH)
        parts[unit] = clip(" ".join(lines), _BRIEF_LENGTH)
    return parts


def _remarks(units: list[UnitBrief], text_of: Callable[[UnitBrief], str]) -> list[Remark]:
    """List what the summaries say. What several say in the same words is said once."""
    saying: dict[str, list[UnitBrief]] = defaultdict(list)
    for unit in units:
        if text_of(unit):
            saying[text_of(unit)].append(unit)
    remarks = [Remark(text, own[0], others=len(own) - 1) for text, own in saying.items()]
    return remarks[:_MOST_REMARKS]
