"""What an export's values and structure tell, whatever its names. `exports/` has whole files."""

import json

import pytest

from tests.analysis.coding import every_record, query, sizes

SAID = ["盖子不严，放包里漏了一路", "等了三个星期才到，客服也不理人", "烧水很快，放在桌上也好看"]


def texts(desk):
    desk.prepare()
    return [record["text"] for record in every_record(desk)]


@pytest.mark.parametrize(
    "cells", [("allstar45", "allstar10"), ("bubble_45", "bubble_10"), ("Rated 4.5", "Rated 1")]
)
def test_stars_inside_a_class_or_a_phrase(desk, cells):
    desk.table("data/a.csv", ("评论", "my_stars"), *zip(SAID, cells, strict=False))
    desk.prepare()
    desk.ok("context", "columns", "--set", "my_stars=rating")
    assert sizes(desk, "rating") == {4.5: 1, 1: 1}


def test_an_answer_that_denies_its_question_is_none(desk):
    desk.table(
        "data/a.csv",
        ("优点", "缺点"),
        (SAID[2], "无缺点"),
        ("没有优点", SAID[0]),
        ("没有异味", SAID[1]),
    )
    assert sorted(texts(desk)) == sorted([*SAID, "没有异味"])


@pytest.mark.parametrize("order", [1, -1])
def test_a_common_name_for_the_date_wins_wherever_it_stands(desk, order):
    rows = [
        ("下单时间", "评论", "发表时间"),
        *(("2024-01-20", said, "2024-02-20") for said in SAID),
    ]
    desk.table("data/a.csv", *(row[::order] for row in rows))
    assert (desk.prepare()["warnings"], sizes(desk, "month")) == ([], {"2024-02": 3})


def test_blocks_that_repeat_a_message_are_no_records(desk):
    runs = ([{"type": "text", "text": part} for part in (said[:2], said[2:])] for said in SAID)
    messages = [
        {
            "text": said,
            "blocks": [{"type": "rich_text", "elements": [{"type": "section", "elements": each}]}],
        }
        for said, each in zip(SAID, runs, strict=True)
    ]
    desk.write("data/a.json", json.dumps(messages))
    assert texts(desk) == SAID


def test_a_list_that_is_named_for_the_shop_is_its_words(desk):
    reviews = [{"content": said, "sellerReplies": [{"content": "亲，已为您补发"}]} for said in SAID]
    desk.write("data/a.json", json.dumps(reviews))
    assert texts(desk) == SAID and "已为您补发" in "".join(map(desk.pack, desk.units()))


def test_options_in_columns_are_values_of_their_question(desk):
    header = ("1.在哪用？:家里", "1.在哪用？:公司", "2.哪里不满意？")
    desk.table(
        "data/a.csv",
        header,
        ("A.家里", "", SAID[0]),
        ("A.家里", "B.公司", SAID[1]),
        ("", "", SAID[2]),
    )
    desk.prepare()
    assert query(desk, "--where", "1.在哪用？=A.家里")["total"]["records"] == 2


def test_a_name_beside_an_account_is_taken_out_of_others_words(desk):
    turns = (
        ("山间小鹿(350012345)", SAID[0]),
        ("晚风(460098765)", "山间小鹿说得对"),
        ("小鹿(350012345)", SAID[1]),
    )
    desk.write(
        "data/a.txt",
        "".join(f"2024-03-01 9:3{n}:00 {who}\n{said}\n\n" for n, (who, said) in enumerate(turns)),
    )
    assert "@ 说得对" in texts(desk) and query(desk)["total"]["people"] == 2


def reviews(**changes):
    columns = {
        "content": SAID,
        "score": (4, 5, 3),
        "thumbsUp": (12, 0, 3),
        "at": ["2024-05-13 10:00"] * 3,
    }
    columns |= {
        "userName": ("Zoë Kent", "Al", "Zoë Kent"),
        "replyContent": ("We are sorry about that", "", ""),
    }
    return [list(columns), *map(list, zip(*(columns | changes).values(), strict=True))]


SAVED_OTHERWISE = {
    "exponents": reviews(score=("4E+00", "5E+00", "3E+00"), thumbsUp=("1.2e+01", "0e+00", "3e+00")),
    "decimal commas": reviews(score=("4,0", "5,0", "3,0")),
    "serial dates": reviews(at=[45425.4] * 3),
    "a name from a Mac": reviews(userName=("Zoë Kent", "Al", "Zoe\u0308\xa0Kent")),
    "totals": [*reviews(), ["Total", 12, 15, "", "", ""]],
    "capitals": [
        ["CONTENT", "SCORE", "THUMBSUP", "AT", "USERNAME", "REPLYCONTENT"],
        *reviews()[1:],
    ],
    "groups": [["Details", "", "", "Values", "", ""], *reviews()],
    "a fence": [["```csv"], *reviews(), ["```"]],
}


@pytest.mark.parametrize("way", SAVED_OTHERWISE)
def test_a_table_that_was_saved_otherwise(desk, way):
    desk.table("data/a.csv", *SAVED_OTHERWISE[way])
    assert (texts(desk), query(desk)["total"]) == (SAID, {"records": 3, "people": 2, "likes": 15})
    assert (sizes(desk, "rating"), sizes(desk, "day")) == ({3: 1, 4: 1, 5: 1}, {"2024-05-13": 3})


@pytest.mark.parametrize(
    ("groups", "names"),
    [
        (("Details", "Values"), ("text", "claps")),
        (
            ("Details", "", "Values", ""),
            ("What did you think of the kettle?", "Age", "Number", "Visits"),
        ),
    ],
)
def test_names_under_groups_are_no_record(desk, groups, names):
    desk.table("data/a.csv", groups, names, *([said, *range(30, 29 + len(names))] for said in SAID))
    assert texts(desk) == SAID


@pytest.mark.parametrize(("gap", "encoding"), [("\t", "utf-16"), (",", "gb18030")])
def test_a_table_of_no_known_names_that_was_saved_as_text(desk, gap, encoding):
    rows = [
        ("填表人", "几点", "还想说"),
        *((f"路人{n}", "2024-05-13", said) for n, said in enumerate(SAID)),
    ]
    desk.write("data/a.txt").write_text(
        "".join(gap.join(row) + "\n" for row in rows), encoding=encoding
    )
    assert texts(desk) == SAID


@pytest.mark.parametrize(
    "text",
    [
        "0:05\tKim\tWhat did you buy?\n0:12\tLee\tA kettle.\n"
        "0:20\tKim\tDo you like it?\n0:31\tLee\tNo, I do not.\n",
        "店名\t青禾\n地点\t杭州\n感受\t排队太久，不会再去了\n",
        "Well, it leaks, sadly\nYes, daily, in fact\nAnd, worse, it rusts\nSo, no, never again\n",
    ],
)
def test_tabs_and_commas_alone_make_no_table(desk, text):
    desk.write("data/a.txt", text)
    desk.prepare()
    assert desk.ok("context", "columns")["tables"] == []
