"""Subtotals that are added up give what SQL counts in one go."""

from voc_hooks.store.records import Count, Subtotal


def test_a_regular_of_two_groups_is_one_person():
    first = Subtotal(records=3, likes=5, regulars=[7, 7])
    second = Subtotal(records=2, likes=1, regulars=[7, 8])
    total = Subtotal()
    total.add(first)
    total.add(second)
    assert total.count() == Count(records=5, people=3, likes=6)
    assert first.count() == Count(records=3, people=2, likes=5)
