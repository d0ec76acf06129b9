"""Tables of one field or two: their bases, their marks, and how an answer shows them."""

import pytest

from tests.analysis.coding import label_all, set_codebook
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.crosstab import crosstab
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.query import Query
from voc_hooks.operations.caller import Caller

CODEBOOK = "P|Price|what it costs\nS|Speed|delivery\nT|Taste|flavour"
RULES = {"dear": "P-", "cheap": "P+", "slow": "S-", "tasty": "T+"}
# So many people of a region and a plan say these words.
ANSWERS = [
    (40, "North", "Pro", 2, "dear and slow"),
    (10, "North", "Free", 7, "cheap"),
    (10, "North", "", 9, "tasty"),
    (6, "South", "Pro", 6, "dear"),
    (4, "South", "Free", 8, "slow"),
    (50, "South", "Free", 10, "tasty"),
    (3, "East|West", "Free", 10, "tasty"),
    (5, "", "Pro", 0, "dear"),
    (2, "South", "Pro", 5, "hmm"),
]


@pytest.fixture
def survey(desk):
    people = [answer[1:] for answer in ANSWERS for _ in range(answer[0])]
    rows = [
        (f"It is {words}, says number {number}", region, plan, nps)
        for number, (region, plan, nps, words) in enumerate(people)
    ]
    desk.table("data/survey.csv", ("comment", "region", "plan", "NPS"), *rows)
    desk.prepare()
    set_codebook(desk, CODEBOOK)
    label_all(desk, RULES)
    return desk


@pytest.mark.parametrize(
    ("asked", "place", "people", "base", "mark"),
    [
        (Query(theme="Price", by="region"), ("North",), 50, 60, "higher"),
        (Query(theme="Price", by="region"), ("East|West",), 0, 3, None),
        (Query(theme="Price", by="region"), (None,), 5, 5, None),
        (Query(by=("region", "theme")), ("South", "Price"), 6, 60, "lower"),
        (Query(by=("theme", "region")), ("Price", "South"), 6, 60, "lower"),
        (Query(by=("region", "plan")), ("North", "Pro"), 40, 50, "higher"),
        (Query(theme="Price", by=("plan", "region")), ("Free", "South"), 0, 54, "lower"),
        (Query(by=("theme", "stance")), ("Price", "positive"), 10, 61, "lower"),
        (Query(theme="Price", by="stance"), ("negative",), 51, 61, None),
        (Query(theme="Price", by=("region", "stance")), ("North", "negative"), 40, 50, None),
        (Query("Price", "negative", by="theme"), ("Speed",), 40, 51, "higher"),
        (Query(by=("theme", "theme")), ("Speed", "Price"), 40, 44, "higher"),
        (Query(where=["nps=0..6"], by="theme"), ("Price",), 51, 51, "higher"),
        (Query(where=["theme=Price|Taste"], by="theme"), ("Price",), 61, 128, None),
        (Query(theme="Taste", by="nps=0..6|7..8"), ("(all others)",), 63, 63, "higher"),
        (Query(by=("theme=Price", "plan")), ("(all others)", "Pro"), 40, 51, None),
    ],
)
def test_each_kind_of_table_has_its_own_base(survey, asked, place, people, base, mark):
    with Caller(str(survey.project)) as caller, caller.task() as task, counting(task) as store:
        table = crosstab(FigureCounter(task, store), asked)
        cell = (table.cells or {row.values: row for row in table.rows})[place]
        assert store.count(cell.figure.selection) == cell.figure.count
    assert (cell.figure.count.people, cell.figure.base.people, cell.mark) == (people, base, mark)
    assert cell.figure.share == people / base
