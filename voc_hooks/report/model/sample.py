"""What the material is made of: its dates, files and keywords, and its weak spots."""

from collections import Counter
from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from voc_hooks.report.basis.flags import PlantedText
from voc_hooks.report.basis.shortening import shortened
from voc_hooks.report.basis.totals import BASE, EVERY_RECORD, EVERY_VOICE, Totals
from voc_hooks.report.model.breakdowns import Bar, bars_by_keyword, bars_by_month
from voc_hooks.report.model.contents import Contents

_EXAMPLES = 5
_QUOTE_LENGTH = 80


class DateRange(NamedTuple):
    first: str
    last: str


@dataclass(frozen=True)
class PlantedQuote:
    quote: str
    units: int


@dataclass(frozen=True)
class ShownBurst:
    quote: str
    records: int
    accounts: int
    first: str  # These two are days.
    last: str


@dataclass(frozen=True)
class ThinUnit:
    """A note of whose comments few were collected."""

    name: str
    collected: int
    declared: int


@dataclass(frozen=True)
class SampleSection:
    totals: dict[str, int]  # Those that tell something, by their public names.
    period: DateRange | None
    files: int
    pictures: int
    declared: int
    by_month: list[Bar]
    by_keyword: list[Bar]
    planted_count: int
    planted_examples: list[PlantedQuote]
    burst_count: int
    burst_examples: list[ShownBurst]
    thin_count: int
    thin_examples: list[ThinUnit]


def sample_section(contents: Contents) -> SampleSection:
    """Describe the base, or all the customers' records where none is coded."""
    totals = contents.totals
    flags = contents.flags
    described = BASE
    by_unit = totals.base.by_unit
    if not by_unit:
        described = EVERY_RECORD
        by_unit = Counter({unit: unit.voices for unit in totals.units})
    thinnest = nlargest(_EXAMPLES, flags.thin, key=lambda unit: unit.declared)
    return SampleSection(
        totals=_telling_totals(totals),
        period=described_period(contents),
        files=len(totals.store.sizes(EVERY_VOICE, "file")),
        pictures=sum(unit.picture_count for unit in totals.units),
        declared=sum(unit.declared for unit in totals.units),
        by_month=bars_by_month(contents, described, contents.shares.counts_by(described, "month")),
        by_keyword=bars_by_keyword(contents, described, by_unit),
        planted_count=len(flags.planted),
        planted_examples=[_planted_quote(contents, each) for each in flags.planted[:_EXAMPLES]],
        burst_count=len(flags.bursts),
        burst_examples=largest_bursts(contents),
        thin_count=len(flags.thin),
        thin_examples=[
            ThinUnit(contents.words.name(unit), unit.collected, unit.declared) for unit in thinnest
        ],
    )


def _telling_totals(totals: Totals) -> dict[str, int]:
    """Leave out the totals that are nought, and those that only repeat another."""
    every = totals.grand.by_public_name()
    names = ["units", "records", "authors", "noise", "uncoded", "base", "basePeople", "other"]
    if not totals.has_parts:
        names.remove("units")
    if every["base"] == every["records"]:
        names.remove("records")
    if not totals.has_repeat_writers:
        names.remove("basePeople")
    return {name: every[name] for name in names if every[name]}


def largest_bursts(contents: Contents) -> list[ShownBurst]:
    return [
        ShownBurst(
            quote=shortened(contents.words.readable(burst.records[0].text), _QUOTE_LENGTH),
            records=len(burst.records),
            accounts=burst.accounts,
            first=burst.first_day,
            last=burst.last_day,
        )
        for burst in contents.flags.bursts[:_EXAMPLES]
    ]


def described_period(contents: Contents) -> DateRange | None:
    """Give the days of the base, or of all the customers' records where none is coded."""
    selection = BASE if contents.totals.base.by_unit else EVERY_RECORD
    days = [day for (day,) in contents.totals.store.sizes(selection, "day") if day]
    if not days:
        return None
    return DateRange(min(days), max(days))


def _planted_quote(contents: Contents, planted: PlantedText) -> PlantedQuote:
    text = contents.words.readable(planted.records[0].text)
    return PlantedQuote(shortened(text, _QUOTE_LENGTH), planted.units)
