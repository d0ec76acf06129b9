"""One pass by unit gives the counts that a query of each field would."""

from tests.analysis.coding import label_all, set_codebook
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.operations.caller import Caller
from voc_hooks.report.basis import corpus
from voc_hooks.report.basis.totals import Totals
from voc_hooks.store.records import Count


def test_a_person_in_two_notes_of_a_keyword_counts_once_in_it(desk):
    first, second, third = [f"{number:024x}" for number in (10, 11, 12)]
    notes = [(first, "One", "cream"), (second, "Two", "cream"), (third, "Three", "")]
    desk.table("data/notes.csv", ("note_id", "title", "source_keyword"), *notes)
    desk.table(
        "data/comments.csv",
        ("comment_id", "note_id", "user_id", "content", "like_count"),
        ("c1", first, "ann", "It is dear", 1),
        ("c2", second, "ann", "Still too dear", 7),
        ("c3", second, "bob", "It is cheap", 2),
        ("c4", second, "cat", "Buy my followers", 0),
        ("c5", third, "dan", "How dear it is", 3),
    )
    desk.prepare()
    set_codebook(desk, "P|Price|What it costs")
    label_all(desk, {"dear": "P-", "cheap": "P+"})
    with Caller(str(desk.project)) as caller, caller.task() as task, counting(task) as store:
        totals = Totals(FigureCounter(task, store), corpus.load(task, store), Themes(task))
        [price] = totals.themes
        [best_liked] = store.at([price.best_liked])
        by_keyword = totals.subtotals_by("keyword").themes["Price"]

    counts = {keyword: subtotal.count() for keyword, subtotal in by_keyword.items()}
    assert counts == {"cream": Count(3, 2, 10), None: Count(1, 1, 3)}
    assert best_liked.text == "Still too dear"
    assert [totals.unit[each].voices for each in (first, second, third)] == [1, 3, 1]
    assert price.by_unit[totals.unit[second]] == 2
    assert price.sides["negative"].by_unit[totals.unit[second]] == 1
