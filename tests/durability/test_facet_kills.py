"""`kill -9` at every step of asking a facet, and of saving its answers."""

from tests.analysis.coding import coded, sizes
from tests.analysis.test_facets import TWO_NOTES, VALUES, answer_all, answer_line, ask, texts_of
from tests.durability.processes import killed_at_each_step, needs_fork

pytestmark = needs_fork


def test_asking_that_is_killed_can_be_run_again(desk):
    coded(desk)
    for _ in killed_at_each_step(desk, "facet", "阶段", *VALUES, stride=2):
        ask(desk)
        assert len(answer_all(desk)) == 14
        assert sizes(desk, "阶段") == TWO_NOTES


def test_answers_that_are_killed_are_saved_whole_or_not_at_all(desk):
    coded(desk)
    ask(desk)
    lines = answer_line(texts_of(desk, "facet-1"))
    flags = ("--unit", "facet-1", "--labels", "-")
    for _ in killed_at_each_step(desk, "checkpoint", *flags, stdin=lines, stride=2):
        assert sizes(desk, "阶段") in (TWO_NOTES, {None: 16})
        answer_all(desk)
        assert sizes(desk, "阶段") == TWO_NOTES
