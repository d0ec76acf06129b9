"""Hashtags, keywords and brands."""

import json

import pytest

from tests.analysis.coding import query
from tests.report.conftest import A, B
from tests.report.test_files import sheets
from voc_hooks.analysis.terms import hashtags_in, listed_tags


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("好用#防晒[话题]##Summer Skin[话题]# 真的", {"防晒", "summer skin"}),
        ("#夏日防晒#真的有用吗", {"夏日防晒"}),
        ("推荐 #油皮 #通勤，＃平价", {"油皮", "通勤", "平价"}),
        ("#OOTD#beach #spf_50", {"ootd", "beach", "spf_50"}),
        ("We are #1, shade #02, in C#, at https://example.invalid/a#top or /#/home &#39;", set()),
    ],
)
def test_hashtags(text, tags):
    assert hashtags_in(text) == tags


@pytest.mark.parametrize(
    ("cell", "tags"),
    [
        ("防晒,油皮", {"防晒", "油皮"}),
        ("防晒 油皮", {"防晒", "油皮"}),
        ("dry skin, SPF, sum…", {"dry skin", "spf"}),
        ("", set()),
    ],
)
def test_a_column_of_tags(cell, tags):
    assert listed_tags(cell) == tags


def test_a_hashtag_counts_once_in_a_note(desk):
    notes = [
        (A, "#防晒[话题]#", "正文 #防晒[话题]# #油皮[话题]#", "防晒", 10),
        (B, "标题", "正文", "防晒,通勤", 5),
    ]
    desk.table("data/notes.csv", ("note_id", "title", "desc", "tag_list", "liked_count"), *notes)
    desk.table(
        "data/comments.csv", ("comment_id", "note_id", "content"), ("c1", A, "同问 #油皮 #油皮")
    )
    desk.prepare()
    rows = sheets(desk.session(), desk.ok("context", "report"))["Hashtags"]
    assert [tuple(row.values()) for row in rows] == [
        ("防晒", 2, 15, 0),
        ("油皮", 1, 10, 1),
        ("通勤", 1, 5, 0),
    ]


def test_terms_are_counted_with_their_aliases_as_whole_words(browser, shop):
    for text in (
        "LG is fine",
        "Two lgs, and 乐金 too",
        "买的LG电视",
        "The algorithm",
        "I like C++ [a*]",
    ):
        shop.add(A, text, "ann" if "fine" in text or "Two" in text else None)
    shop.add(A, "LG sent it to me", "writer")
    shop.prepare().save(A, ("Brand", "neutral", ["LG is fine"]))
    terms = {"LG": ["乐金"], "C++ [a*]": [], "Sony": []}
    data = shop.report(
        "--conclusions", "-", stdin=json.dumps({"answer": "Brands matter.", "terms": terms})
    )
    names = ("Keyword or brand", "People", "Records", "By authors")
    rows = [[row[name] for name in names] for row in sheets(shop, data)["Keywords"]]
    assert rows == [["LG", 2, 3, 1], ["C++ [a*]", 1, 1, 0], ["Sony", 0, 0, 0]]
    assert query(shop.desk, "--text", '"LG"', "--text", "乐金")["total"] == {
        "records": 3,
        "people": 2,
        "likes": 0,
    }
    browser.open(shop.desk.project / data["htmlPath"]).click("#terms a")
    assert browser.texts("#records mark") == ["LG", "lgs", "乐金", "LG"]
