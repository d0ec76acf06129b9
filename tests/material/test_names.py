"""The one rule by which a name fits a list of words in columns.toml."""

import pytest

from voc_hooks.material.reading.names import is_nameless, suggests


@pytest.mark.parametrize(
    ("name", "kind", "fits"),
    [
        ("ID", "identifier", True),
        ("shopID", "identifier", True),
        ("order_id (hashed)", "identifier", True),
        ("paid", "identifier", False),
        ("id card", "identifier", False),
        ("THUMBSUP", "likes", True),
        ("累计点赞量", "likes", True),
        ("Unlikely", "likes", False),
        ("Participant 12", "customer", True),
        ("受访者A", "customer", True),
        ("Customer care", "customer", False),
        ("Product Rating", "rating", True),
        ("Average Rating", "rating", False),
    ],
)
def test_a_name_fits_by_whole_words(name, kind, fits):
    assert suggests(name, kind) == fits


@pytest.mark.parametrize(("speaker", "nameless"), [("P1", True), ("说话人2", True), ("Ada", False)])
def test_a_short_name_is_still_a_name(speaker, nameless):
    assert is_nameless(speaker) == nameless
