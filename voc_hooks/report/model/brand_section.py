"""The report's section on subjects, as exhibits."""

import math
from dataclasses import replace

from voc_hooks.analysis.figures.chance import LEAST_RECORDS
from voc_hooks.analysis.figures.marks import LEAST_PEOPLE
from voc_hooks.analysis.figures.sentiment import Sentiment
from voc_hooks.report.model import brand_headlines
from voc_hooks.report.model.bases import with_n
from voc_hooks.report.model.brands import Brand
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.exhibit import (
    LEAST_FOR_A_SHARE,
    Cell,
    CellKind,
    Chart,
    Column,
    Exhibit,
    ExhibitRow,
    ExhibitSection,
    Mark,
    careful_share,
)
from voc_hooks.task.waves import wave_labels

_MOST_ROWS = 15
_MOST_COLUMNS = 8
_MOST_THEMES = 20
_MOST_NAMED = 3


def brand_section(contents: Contents) -> ExhibitSection | None:
    if not contents.brands.all:
        return None
    return _BrandSection(contents).section()


class _BrandSection:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._say = contents.words.say
        self._all = contents.brands.all
        self._who = self._say("cited.people" if contents.totals.knows_people else "cited.records")

    def section(self) -> ExhibitSection:
        say = self._say
        exhibits = [self._voice()] if len(self._all) > 1 else []
        exhibits.append(self._sentiment())
        waves = wave_labels(self._contents.task)
        if len(waves) > 1:
            exhibits.append(self._by_wave(waves))
        exhibits += [each for each in (self._verdicts(), self._by_theme()) if each.rows]
        sizes = [
            brand.sentiment.people for brand in self._all[:_MOST_ROWS] if brand.sentiment.people
        ]
        exhibits = [with_n(each, say, sizes) for each in exhibits]
        # The change from wave to wave is not tested, so it gets no slide.
        # The strengths and weaknesses only name the ends of the table by theme.
        left_out = (say("brands.by_wave"), say("brands.verdicts"))
        chosen = [each for each in exhibits if each.title not in left_out]
        named = self._all[0].voice.base.people
        base = self._contents.totals.base.count.people
        key = "brands.lead" if self._contents.totals.knows_people else "brands.lead_records"
        lead = [say(key, count=named, of=base)] if named < base else []
        if self._contents.totals.awaiting:
            lead.append(say("themes_at_least"))
        title = say("brands.title")
        return ExhibitSection("brands", title, say("brands.nav"), exhibits, lead, chosen)

    def _voice(self) -> Exhibit:
        say = self._say
        shown = self._all[:_MOST_ROWS]
        rows = [self._row(each, [careful_share(each.voice)]) for each in shown]
        return Exhibit(
            title=say("brands.voice"),
            row_heading=say("brands.subject"),
            columns=[Column(say("brands.voice"))],
            rows=rows,
            chart=Chart.BARS,
            base=say("brands.voice_base", who=self._who),
            notes=self._left_out(_MOST_ROWS),
            left_out=len(self._all) - len(shown),
            headline=brand_headlines.of_voice(rows, say),
        )

    def _sentiment(self) -> Exhibit:
        say = self._say
        of_all = []
        for brand in self._all:
            own = brand.sentiment
            sides = [careful_share(own.positive), careful_share(own.negative)]
            stance = "negative" if (own.net or 0) < 0 else "positive"
            row = self._row(brand, [_net_cell(own), *sides], stance)
            # A chart with too little room loses the smallest subjects, not the least liked.
            of_all.append(replace(row, priority=own.people))
        rows = of_all[:_MOST_ROWS]
        return Exhibit(
            title=say("brands.net"),
            row_heading=say("brands.subject"),
            columns=[
                Column(say("brands.net"), CellKind.POINTS),
                Column(say("stance_positive")),
                Column(say("stance_negative")),
            ],
            rows=sorted(rows, key=_net_of, reverse=True),
            chart=Chart.BARS,
            base=say("brands.net_base", who=self._who, least=LEAST_FOR_A_SHARE),
            notes=self._left_out(_MOST_ROWS),
            left_out=len(self._all) - len(rows),
            headline=brand_headlines.of_net(of_all, say),
            takeaway=brand_headlines.of_all_nets([each.sentiment.net for each in self._all], say),
        )

    def _by_wave(self, labels: dict[str, str]) -> Exhibit:
        say = self._say
        sentiments = self._contents.brands.by_wave()
        waves = list(labels)[-_MOST_COLUMNS:]
        rows = []
        for brand in self._all[:_MOST_ROWS]:
            cells = [_net_cell(sentiments.get((brand.name, wave))) for wave in waves]
            rows.append(self._row(brand, cells))
        notes = self._left_out(_MOST_ROWS)
        if len(labels) > len(waves):
            field = say("cited.wave")
            notes.append(say("cited.latest", field=field, most=len(waves), of=len(labels)))
        headings = [self._contents.words.text(labels[wave]) for wave in waves]
        return Exhibit(
            title=say("brands.by_wave"),
            row_heading=say("brands.subject"),
            columns=[Column(heading, CellKind.POINTS, is_shaded=True) for heading in headings],
            rows=rows,
            base=say("brands.by_wave_base", who=self._who, least=LEAST_FOR_A_SHARE),
            notes=notes,
            left_out=len(self._all) - len(rows),
            headline=brand_headlines.of_waves(rows, headings, say),
        )

    def _verdicts(self) -> Exhibit:
        """Name what each subject is clearly praised and blamed for. It may have no rows."""
        say = self._say
        rows = []
        for brand in self._all[:_MOST_ROWS]:
            sides = (brand.strengths(), brand.weaknesses())
            if any(sides) or brand.is_own:
                rows.append(self._row(brand, [self._named_themes(each) for each in sides]))
        has_any = any(cell.text for row in rows for cell in row.cells)
        return Exhibit(
            title=say("brands.verdicts"),
            row_heading=say("brands.subject"),
            columns=[
                Column(say("brands.strengths"), CellKind.TEXT),
                Column(say("brands.weaknesses"), CellKind.TEXT),
            ],
            rows=rows if has_any else [],
            base=say("brands.verdicts_base", who=self._who, least=LEAST_PEOPLE),
            headline=self._verdict_headline(),
        )

    def _verdict_headline(self) -> str:
        """Name the first strength and weakness of the first subject that has either."""
        for brand in self._all[:_MOST_ROWS]:
            sides = {"praised": brand.strengths(), "blamed": brand.weaknesses()}
            named = {side: self._contents.prose.name(own[0]) for side, own in sides.items() if own}
            if named:
                return self._say("charts." + "_and_".join(named), name=self._name(brand), **named)
        return ""

    def _by_theme(self) -> Exhibit:
        say = self._say
        brands = self._all[:_MOST_COLUMNS]
        spoken_of = [
            theme.name
            for theme in self._contents.totals.themes
            if any(theme.name in brand.themes for brand in brands)
        ]
        themes = spoken_of[:_MOST_THEMES]
        marks = self._contents.brands.marks_of(themes)
        rows = []
        for theme in themes:
            cells = []
            for brand in brands:
                mark = marks.get((brand.name, theme))
                cells.append(_net_cell(brand.themes.get(theme), Mark(mark) if mark else None))
            is_marked = any(cell.mark for cell in cells)
            rows.append(ExhibitRow(self._contents.prose.name(theme), cells, priority=is_marked))
        notes = self._left_out(_MOST_COLUMNS)
        if len(spoken_of) > len(themes):
            field = say("column_theme")
            notes.insert(0, say("cited.largest", field=field, most=len(themes), of=len(spoken_of)))
        columns = [
            Column(self._name(each), CellKind.POINTS, is_shaded=True, stands_out=each.is_own)
            for each in brands
        ]
        return Exhibit(
            title=say("brands.by_theme"),
            row_heading=say("column_theme"),
            columns=columns,
            rows=rows,
            base=say("brands.by_theme_base", who=self._who, least=LEAST_FOR_A_SHARE),
            notes=notes,
            left_out=len(spoken_of) - len(rows),
            headline=brand_headlines.of_themes(rows, columns, say),
        )

    def _row(self, brand: Brand, cells: list[Cell], stance: str | None = None) -> ExhibitRow:
        return ExhibitRow(self._name(brand), cells, stance, stands_out=brand.is_own)

    def _name(self, brand: Brand) -> str:
        return self._contents.prose.subject(brand.name)

    def _named_themes(self, themes: list[str]) -> Cell:
        names = map(self._contents.prose.name, themes[:_MOST_NAMED])
        return Cell(text=" · ".join(names))

    def _left_out(self, most: int) -> list[str]:
        if len(self._all) <= most:
            return []
        field = self._say("brands.subject")
        return [self._say("cited.largest", field=field, most=most, of=len(self._all))]


def _net_of(row: ExhibitRow) -> float:
    """Give a row's net sentiment to sort by. One that has none is lower than any."""
    net = row.cells[0].value
    return -math.inf if net is None else net


def _net_cell(sentiment: Sentiment | None, mark: Mark | None = None) -> Cell:
    if sentiment is None or not sentiment.people:
        return Cell()
    selection = sentiment.positive.within
    if sentiment.people < LEAST_FOR_A_SHARE:
        return Cell(base=sentiment.people, selection=selection)
    is_thin = sentiment.people < LEAST_RECORDS
    low, high = sentiment.limits or (None, None)
    return Cell(
        sentiment.net,
        base=sentiment.people,
        low=low,
        high=high,
        mark=mark,
        is_thin=is_thin,
        selection=selection,
        making=sentiment.making,
    )
