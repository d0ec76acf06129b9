import pytest
from hypothesis import given
from hypothesis import strategies as st

from voc_hooks.material.reading.values import count

COUNTS = {
    5441: ["5441", "５４４１", " 5441 "],
    1234: ["1,234", "1 234", "1\xa0234", "1,234.0", "1.234E+03", "1.234k"],
    7: ["7.0", "7赞", "7+"],
    0: ["0"],
    38_000: ["3.8万", "3.8 W", "3,8w"],
    100_000: ["10万+"],
    1500: ["1.5k"],
    100_000_000: ["1亿", "100.000.000"],
    None: ["-1", "赞", "", "4.5", "1.234", "1.000", "1,2,3", "2024-05-15", "7312345678901234567"],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, key) for key, texts in COUNTS.items() for text in texts]
)
def test_counts(text, expected):
    assert count(text) == expected


@given(st.text() | st.text("0123456789,.-/ :+e万wTZ年月", max_size=24))
def test_any_text_gives_a_value_or_none(text):
    assert (count(text) or 0) >= 0
