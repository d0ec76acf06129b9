import pytest
from hypothesis import given
from hypothesis import strategies as st

from voc_hooks.material.reading.dates import date, is_ambiguous, order_of

DATES = {
    "2024-05-15": [
        *(
            "2024-05-15",
            "2024-05-15 15:00:48",
            "2024.05.15",
            "2024/5/15 22:16",
            "2024年05月15日03时09分05秒",
        ),
        *(
            "1715702400",
            "1715788799999",
            "1715702400000.0",
            "2024-05-14T16:00:00Z",
            "2024-05-15T01:00:00+08:00",
        ),
        *(
            "20240515",
            "20240515093000",
            "45427",
            "45427.75",
            "编辑于 2024-05-15 上海",
            "２０２４－０５－１５",
        ),
        *("15 May 2024", "May 15, 2024", "15-May-2024", "15/05/2024", "5/15/2024", "15.05.2024"),
        "Wed May 15 10:00:00 +0800 2024",
        *(
            "Wed May 15 10:00:00 CST 2024",
            "15th of May, 2024",
            "15May2024",
            "2024-May-15",
            "May 15, 2024 (2 days ago)",
        ),
        *(
            "Wed, 15 May 2024 09:00:00 +0800",
            "Wed May 15 2024 10:00:00 GMT+0800 (中国标准时间)",
            "May 15, 24 9:50 PM",
        ),
        *("9:50 PM · May 15, 2024", "10:00 May 15 2024", "15/05/24, 21:50"),
    ],
    "2024-05-05": ["05/05/2024"],
    "2023-11-15": ["1700000000.0"],
    "2021-07-20": ["20-Jul-21"],
    "2024-12-13": ["12/13/24 9:50 PM", "12-13-24"],
    "2024-05-01": ["2024/5/1 下午3:00"],
    "2024-03-03": ["Reviewed in the United States on March 3, 2024"],
    None: [
        *(
            "May 15",
            "May 15 10:00",
            "May 15, 10 AM",
            "March 2024, Monday",
            "I may buy 2 or 3",
            "May 15, 20 came",
        ),
        *("Feb 30, 2024", "9999-12-31", "24-5-15 10:30", "1.13.24.5", "May 2024 093000"),
        "",
        "6天前 重庆",
        "昨天 11:20",
        "09-12",
        "01/02/2024",
        "2024-02-30",
        "2024",
        "5441",
        "May 2024",
        "0",
    ],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, key) for key, texts in DATES.items() for text in texts]
)
def test_dates(text, expected):
    assert date(text) == expected


@pytest.mark.parametrize(
    ("text", "order", "ambiguous", "month_first", "day_first"),
    [
        ("01/02/2024", None, True, "2024-01-02", "2024-02-01"),
        ("1/2/24 9:50 PM", None, True, "2024-01-02", "2024-02-01"),
        ("1/13/2024", True, False, "2024-01-13", "2024-01-13"),
        ("13.01.2024 09:50:00", False, False, "2024-01-13", "2024-01-13"),
        ("15.05.24", None, True, None, "2024-05-15"),
        ("05/05/2024", None, False, "2024-05-05", "2024-05-05"),
        ("2024-01-02", None, False, "2024-01-02", "2024-01-02"),
        ("2 Jan 2024", None, False, "2024-01-02", "2024-01-02"),
        ("02/31/2024", None, False, None, None),
        ("13/13/2024", None, False, None, None),
    ],
)
def test_the_order_of_day_and_month(text, order, ambiguous, month_first, day_first):
    assert (order_of(text), is_ambiguous(text)) == (order, ambiguous)
    assert (date(text, True), date(text, False)) == (month_first, day_first)


@given(
    st.text()
    | st.lists(st.sampled_from([*"0123456789,.-/ :+TZ年月", "May", "2024"]), max_size=20).map(
        "".join
    )
)
def test_any_text_gives_a_date_or_none(text):
    assert len(date(text) or "YYYY-MM-DD") == 10
    assert not (is_ambiguous(text) and date(text))
