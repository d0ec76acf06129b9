"""A figure has a count, a base, and a share only where the count is part of that base."""

from tests.analysis.coding import code_all, coded
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.query import Query
from voc_hooks.mcp.server import run_tool
from voc_hooks.operations.caller import Caller
from voc_hooks.store.records import Count, Selection


def figures(desk, *asked):
    with Caller(str(desk.project)) as caller, counting(caller.task()) as store:
        counter = FigureCounter(caller.task(), store)
        return [counter.figure(each) for each in asked]


def test_a_query_and_its_selection_have_the_same_figure(desk):
    coded(desk)
    by_code, selected, words, noise = figures(
        desk,
        Query(theme="价"),
        Selection().where("theme", "价格"),
        Query(texts=["哈哈"]),
        Query(theme="noise"),
    )
    assert by_code == selected
    assert (by_code.count, by_code.base) == (Count(8, 8, 0), Count(14, 14, 0))
    assert (by_code.share, by_code.estimate) == (8 / 14, None)
    assert (words.count.records, words.share) == (2, None)
    assert (noise.count.records, noise.share) == (2, None)

    # The model's labels include noise, which the base lacks, so they are no share of it.
    assert run_tool("voc_context_query", {"by": "by"}, "").message.endswith("model|16|16|0|14|")


def test_a_share_of_a_random_sample_has_an_estimate(desk):
    texts = [f"{word} {number}" for number in range(50) for word in ("dear", "fine")]
    desk.table("data/a.csv", ("review",), *((text,) for text in texts))
    desk.prepare("--sample", 40)
    code_all(desk, {"Price": "dear"})
    [price] = figures(desk, Query(theme="Price"))
    assert price.base.records == 40
    assert price.estimate.low < price.estimate.share == price.share < price.estimate.high
