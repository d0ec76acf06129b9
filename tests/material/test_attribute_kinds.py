"""An attribute is private, known to be harmless, or held back."""

import pytest

from voc_hooks.material.readers.parts import Table
from voc_hooks.material.reading.guess.roles import understand
from voc_hooks.material.reading.readings import TableReading

NAMES = ("Ada Quill", "Bo Marsh", "Cy Tandy")


def kind_of(name, values, roles=None):
    rows = [
        [f"The lid came loose on day {row} of using it", f"buyer_{row % 8}", values[row % 3]]
        for row in range(24)
    ]
    table = Table(None, ["review", "user", name], [])
    columns = understand(table, rows, None, TableReading(roles=roles or {}))
    if columns.roles()[2] != "attribute":
        return columns.roles()[2]
    if 2 not in columns.held_back:
        return "harmless"
    assert 2 not in columns.shown
    return "held back"


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("Kunde", NAMES, "held back"),
        ("Reacted by", ("di_fenn", "ed_rook", "flo"), "held back"),
        ("Submitted by", NAMES, "held back"),
        ("Product owner", NAMES, "held back"),
        ("Product owner name", NAMES, "held back"),
        ("What is your manager's name?", NAMES, "held back"),
        ("restaurant_name", ("Blue Heron", "Salt Yard", "Old Mill"), "held back"),
        ("Who served you today?", NAMES, "held back"),
        ("Callback", ("4155550133", "4155550134", "4155550135"), "private"),
        ("Callback", ("13800138000", "13800138001", "13800138002"), "private"),
        ("Channel", ("a@example.com", "b@example.com", "c@example.com"), "private"),
        ("Channel", ("web", "shop", "c@example.com"), "held back"),
        ("Channel", ("buyer_1", "buyer_2", "buyer_5"), "private"),
        ("SKU", ("4155550133", "4155550134", "4155550135"), "private"),
        ("Location", ("12 Elm Row", "3 Mill Lane", "Leeds"), "held back"),
        ("PLZ", ("10115", "80331", "20095"), "held back"),
        ("Channel", ("web", "shop", "phone"), "harmless"),
        ("ip_location", ("上海", "北京", "广东"), "harmless"),
        ("Besuche", ("1", "20", "300"), "harmless"),
        ("Wiederkauf", ("Yes", "No", "N/A"), "harmless"),
        ("How often do you use it?", ("Daily", "Weekly", "Seldom"), "harmless"),
    ],
)
def test_the_kind_of_an_attribute(name, values, kind):
    assert kind_of(name, values) == kind


def test_an_attribute_whose_role_is_set_is_not_held_back():
    assert kind_of("Kunde", NAMES, {"Kunde": "attribute"}) == "harmless"


def test_names_that_a_question_asks_for_are_no_answers():
    rows = [[f"The lid came loose on day {row} of using it", NAMES[row]] for row in range(3)]
    table = Table(None, ["What went wrong?", "What is your child's name?"], [])
    columns = understand(table, rows, None, TableReading())
    assert (columns.words, columns.private, columns.stored) == ([0], [1], [])
