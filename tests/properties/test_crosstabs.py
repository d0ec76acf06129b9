"""Tables of random tasks, against a naive count in Python."""

import random
from itertools import product
from typing import NamedTuple

import pytest

from tests.analysis.coding import label_all, set_codebook
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.crosstab import crosstab
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.query import Query
from voc_hooks.operations.caller import Caller

THEMES = ("Price", "Speed", "Taste")
SIGNS = {"negative": "-", "positive": "+"}
REGIONS = ("North", "South", "East")
USES = ("Home", "Work", "Trips")
SEGMENTS = ("region", "use", "NPS", "month")
BANDS = "NPS=0..6|5..8"  # They overlap, and leave some values over.
OTHERS = "(all others)"
FILTERS = {
    "region=North|South": lambda row: row.region in ("North", "South"),
    "region!=East": lambda row: row.region not in ("East", None),
    "region=": lambda row: row.region is None,
    "use=Home": lambda row: "Home" in row.uses,
    "use!=Home|Work": lambda row: row.uses == ["Trips"],
    "NPS=..3|8..": lambda row: row.nps is not None and not 3 < row.nps < 8,
    "month=2024-01|2024-03": lambda row: row.month != "2024-02",
}


class Row(NamedTuple):
    person: str
    region: str | None
    uses: list[str]
    nps: int | None
    month: str
    labels: dict[str, str]  # With none, it is noise.

    def values(self, field):
        if field == BANDS and self.nps is not None:
            bands = {"0..6": self.nps <= 6, "5..8": 5 <= self.nps <= 8, OTHERS: self.nps > 8}
            return [name for name, holds in bands.items() if holds]
        if field == "use":
            return self.uses or [None]
        return [{"region": self.region, "month": self.month}.get(field, self.nps)]


def random_row(draw):
    themes = draw.sample(THEMES, draw.choice([0, 1, 1, 2, 3]))
    return Row(
        person=f"user{draw.randrange(70)}",
        region=draw.choice([*REGIONS, None]),
        uses=draw.sample(USES, draw.randrange(3)),
        nps=draw.choice([*range(11), None]),
        month=f"2024-0{draw.randint(1, 3)}",
        labels={theme: draw.choice(list(SIGNS)) for theme in themes},
    )


def make_task(desk, rows):
    table = [("comment", "user_id", "region", "use", "NPS", "date")]
    for number, row in enumerate(rows):
        words = " ".join(theme + stance for theme, stance in row.labels.items())
        nps = "" if row.nps is None else row.nps
        text = f"My answer number {number} is {words}"
        table.append(
            (text, row.person, row.region or "", "┋".join(row.uses), nps, f"{row.month}-09")
        )
    desk.table("data/survey.csv", *table)
    desk.prepare()
    desk.ok("context", "columns", "--confirm")
    set_codebook(desk, "\n".join(f"{theme[0]}|{theme}|about it" for theme in THEMES))
    labels = product(THEMES, SIGNS)
    label_all(desk, {theme + stance: theme[0] + SIGNS[stance] for theme, stance in labels})


def places_of(row, theme, stance, also, by):
    """Give the cells that a record is in. All but a second theme hold for one label."""
    places = set()
    if also and also not in row.labels:
        return places
    for own, held in (row.labels or {"noise": None}).items():
        if theme not in (None, own) or stance not in (None, held):
            continue
        if theme and by == ["theme", "stance"]:
            places.update(each for each in row.labels.items() if each[0] not in (theme, also))
            continue
        options = []
        named = [theme, also] if theme else []
        for field in by:
            if field == "theme" and named:
                options.append((row.labels or {"noise": None}).keys() - set(named))
            elif field == "theme":
                options.append([own])
                named = [own]
            else:
                options.append([held] if field == "stance" else row.values(field))
        places.update(product(*options))
    return places


def base_of(rows, theme, stance, also, by, place):
    """Give the records that a cell is a share of, as docs/query.md describes them."""
    segments = [
        (field, value)
        for field, value in zip(by, place, strict=True)
        if field not in ("theme", "stance")
    ]
    if len(segments) == 2 and not (theme or stance):
        own = [row for row in rows if place[0] in row.values(by[0])]
        return [row for row in own if row.values(by[1]) != [None]]
    own = [row for row in rows if all(value in row.values(field) for field, value in segments)]
    coded = [row for row in own if row.labels]
    if theme and by == ["theme", "stance"]:
        with_both = [row for row in coded if place[0] in row.labels]
        return [row for row in with_both if places_of(row, theme, stance, also, [])]
    if "theme" in by and theme:
        return [row for row in coded if places_of(row, theme, stance, None, [])]
    if by == ["theme", "theme"]:
        return [row for row in coded if places_of(row, place[0], stance, None, [])]
    if "stance" in by and "theme" in by:
        return [row for row in coded if place[by.index("theme")] in row.labels]
    if "stance" in by and theme:
        return [row for row in coded if places_of(row, theme, None, also, [])]
    return coded


def counted(rows):
    return len(rows), len({row.person for row in rows})


@pytest.mark.parametrize("seed", range(3))
def test_every_cell_and_its_base_equal_a_naive_count(desk, seed):
    draw = random.Random(seed)
    every_row = [random_row(draw) for _ in range(150)]
    make_task(desk, every_row)
    fields = [*SEGMENTS, BANDS, "theme", "stance"]
    pairs = [[one, other] for one, other in product(fields, fields) if one != other]
    tables = [*([field] for field in fields), *pairs, ["theme", "theme"]]
    with Caller(str(desk.project)) as caller, caller.task() as task, counting(task) as store:
        for by in tables * 3:
            theme = draw.choice([None, None, *THEMES]) if by != ["theme", "theme"] else None
            stance = draw.choice([None, None, *SIGNS])
            also = draw.choice([None, None, *THEMES]) if theme else None
            where = draw.sample(list(FILTERS), draw.randrange(3))
            rows = [row for row in every_row if all(FILTERS[each](row) for each in where)]
            asked = Query(theme, stance, where=where + [f"theme={also}"] * bool(also), by=by)
            if theme and by == ["stance", "theme"]:
                by = ["theme", "stance"]

            expected = {}
            for row in rows:
                for place in places_of(row, theme, stance, also, by):
                    expected.setdefault(place, []).append(row)
            table = crosstab(FigureCounter(task, store), asked)
            cells = table.cells.values() if len(by) == 2 else table.rows
            found = {cell.values: cell.figure.count[:2] for cell in cells}
            assert {place: count for place, count in found.items() if count[0]} == {
                place: counted(own) for place, own in expected.items()
            }, asked
            for cell in cells:
                if cell.figure.share is not None:
                    base = base_of(rows, theme, stance, also, by, cell.values)
                    assert cell.figure.base[:2] == counted(base), (asked, cell.values)
                    assert store.count(cell.figure.selection) == cell.figure.count, asked
