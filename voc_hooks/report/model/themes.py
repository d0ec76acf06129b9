"""The themes, ranked by share. The first ones also have quotes, a chart and breakdowns."""

from dataclasses import dataclass

from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.corpus import Citation
from voc_hooks.report.basis.totals import Tally
from voc_hooks.report.model.breakdowns import Bar, bars_by_month, theme_by_keyword, theme_by_unit
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.evidence import ShownQuote
from voc_hooks.report.model.shares import MonthChart

_DETAILED_THEMES = 30
_LEADING_QUOTES = 3
_QUOTE_LENGTH = 200


@dataclass(frozen=True)
class ThemeSize:
    """The size of a theme, or of the part of it that holds one stance."""

    figure: Figure
    stance: str | None
    units: int
    of_units: int
    is_pictured: bool  # Whether it was seen in pictures, which are not counted.


@dataclass(frozen=True)
class ThemeDetail:
    quotes: list[ShownQuote]
    chart: MonthChart | None
    by_unit: list[Bar]
    by_month: list[Bar]
    by_keyword: list[Bar]


@dataclass(frozen=True)
class RankedTheme:
    key: str  # Its name in labels and selections. That is not masked, so never show it.
    rank: int
    name: str
    group: str
    definition: str
    size: ThemeSize
    stances: dict[str, Figure]
    by_authors: int
    cautions: list[str]
    detail: ThemeDetail | None


def ranked_themes(contents: Contents) -> list[RankedTheme]:
    prose = contents.prose
    return [
        RankedTheme(
            key=theme.name,
            rank=rank,
            name=prose.name(theme.name),
            group=prose.name(theme.group),
            definition=prose.definition(theme),
            size=size_of(contents, theme),
            stances=stances_of(contents, theme),
            by_authors=theme.by_authors,
            cautions=cautions_of(contents, theme),
            detail=_detail(contents, theme) if rank <= _DETAILED_THEMES else None,
        )
        for rank, theme in enumerate(contents.totals.themes, 1)
    ]


def size_of(contents: Contents, theme: Tally) -> ThemeSize:
    return ThemeSize(
        figure=contents.totals.figure(theme),
        stance=theme.stance,
        units=theme.units,
        of_units=max(contents.totals.units_coded, theme.units),
        is_pictured=bool(theme.pictured_in),
    )


def stances_of(contents: Contents, theme: Tally) -> dict[str, Figure]:
    """Give the figure of each stance that somebody holds."""
    held = [stance for stance in STANCES if stance in theme.sides]
    return {stance: contents.totals.figure(theme.sides[stance]) for stance in held}


def cautions_of(contents: Contents, theme: Tally, stance: str | None = None) -> list[str]:
    """Say what may mislead in the count of a theme or of one stance, and in the theme's labels."""
    flags = contents.flags.of(theme.holding(stance))
    return [*map(contents.words.flag, flags), *contents.words.trust.flags(theme)]


def _detail(contents: Contents, theme: Tally) -> ThemeDetail:
    citations = _citations(contents, theme)
    months = contents.shares.theme_counts_by(theme, "month")
    return ThemeDetail(
        quotes=[contents.evidence.quote(citation, _QUOTE_LENGTH) for citation in citations],
        chart=contents.shares.chart(theme),
        by_unit=theme_by_unit(contents, theme),
        by_month=bars_by_month(contents, theme.selection, months),
        by_keyword=theme_by_keyword(contents, theme),
    )


def _citations(contents: Contents, theme: Tally) -> list[Citation]:
    """Choose a few quotes for the commonest stance, and one for each of the others."""
    citations = []
    most = _LEADING_QUOTES
    for stance, _ in theme.stances.most_common():
        citations += contents.quotes.of_theme(theme, most, stance)
        most = 1
    return citations or contents.quotes.of_theme(theme, _LEADING_QUOTES)
