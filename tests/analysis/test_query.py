import json
import re
import shutil
from collections import Counter, defaultdict
from datetime import datetime, timedelta, timezone

import pytest

from tests.analysis.coding import code_all, every_record, query, sizes
from tests.desk import SHARED, chinese, needs_shared
from tests.report.conftest import A, checkpoint
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.mcp.server import run_tool

SURVEY = [
    ("comment", "NPS", "Age", "region", "date", "likes", "email"),
    ("Too dear for me", 2, 31, "North", "2024-12-30", 5, "a@example.com"),
    ("Too dear, and slow", 6, 45, "South", "2024-03-09", 50, "b@example.com"),
    ("Slow to arrive", 7, "", "South", "2024-03-21", 0, "c@example.com"),
    ("Lovely", 10, 31, "", "", 1, "d@example.com"),
]


@pytest.fixture
def survey(desk):
    desk.table("data/survey.csv", *SURVEY)
    desk.prepare()
    code_all(desk, {"Price": "dear", "Speed": "arrive"})
    return desk


@pytest.mark.parametrize(
    ("flags", "count"),
    [
        ((), 4),
        (("--theme", "price"), 2),
        (("--stance", "负面"), 3),
        (("--theme", "其他"), 1),
        (("--text", "DEAR", "--text", "lovely"), 3),
        (("--text", "%"), 0),
        (("--where", "NPS=0..6"), 2),
        (("--where", "nps=7.."), 2),
        (("--where", "NPS=..6", "--where", "region=south"), 1),
        (("--where", "Age=31"), 2),
        (("--where", "Age="), 1),
        (("--where", "month=2024-3"), 2),
        (("--where", "day=2024-03-10..2024-12"), 2),
        (("--where", "week=2025-W01"), 1),
        (("--where", "year=2024"), 3),
        (("--where", "file=survey"), 4),
        (("--where", "region=x' OR 1=1 --"), 0),
    ],
)
def test_filters(survey, flags, count):
    answer = query(survey, *flags)
    assert answer["total"]["records"] == len(answer["records"]) == count


def test_groups_give_their_base_and_what_lacks_the_field(survey):
    answer = query(survey, "--theme", "Price", "--by", "region")
    assert [
        (each["value"], each["records"], each["likes"], each["base"]) for each in answer["groups"]
    ] == [
        ("North", 1, 5, 1),
        ("South", 1, 50, 2),
    ]
    assert (answer["base"], query(survey, "--by", "Age")["missing"]) == (
        {"records": 4, "people": 4},
        {"Age": 1},
    )
    assert list(sizes(survey, "NPS")) == [2, 6, 7, 10]
    assert sizes(survey, "month") == {"2024-03": 2, "2024-12": 1, None: 1}
    assert query(survey, "--theme", "Price", "--where", "region=South")["base"]["records"] == 2


def test_a_group_with_a_base_and_no_record_is_named(survey):
    answer = run_tool("voc_context_query", {"theme": "Speed", "by": "region"}, "")
    assert answer.message.endswith("each with its base: North (1)")


def test_a_long_text_is_cut_around_its_theme(desk):
    filler = "The waiter sang and the room was warm. " * 60
    desk.table(
        "data/r.csv",
        ("comment",),
        *((f"{n} {filler}The price is absurd. {filler}",) for n in range(20)),
    )
    desk.prepare()
    code_all(desk, {"Price": "price"})
    assert (
        run_tool("voc_context_query", {"theme": "Price"}, "").message.count("The price is absurd")
        == 20
    )


def test_the_most_liked_of_each_group(survey):
    tops = query(survey, "--stance", "negative", "--by", "region", "--sort", "likes")["records"]
    assert [(each["group"], each["text"]) for each in tops] == [
        ("South", SURVEY[2][0]),
        ("North", SURVEY[1][0]),
    ]


@pytest.mark.parametrize(
    ("flags", "code", "hint"),
    [
        (("--by", "email"), "unknown_field", "NPS, Age, region"),
        (("--theme", "Cost"), "unknown_theme", "Price"),
        (("--where", "NPS"), "bad_where", "FIELD=VALUE"),
        (("--stance", "angry"), "bad_value", "negative"),
        (("--where", "month=March"), "bad_value", "2024-03"),
        (("--page", "2"), "no_such_page", "1"),
    ],
)
def test_a_refusal_says_what_would_do(survey, flags, code, hint):
    reply = survey.run("context", "query", *flags)
    assert reply["error"]["code"] == code and hint in reply["assistantMessage"]


def test_the_report_and_the_query_count_alike(coded):
    groups = {each["value"]: each for each in query(coded.desk, "--by", "theme")["groups"]}
    for name, theme in coded.themes().items():
        assert [groups[name][figure] for figure in ("records", "people", "likes")] == [
            theme[figure] for figure in ("records", "people", "likes")
        ]
    assert sizes(coded.desk, "voice") == {"customer": 9, "author": 7}
    assert sizes(coded.desk, "stance") == {"negative": 5, "positive": 2, "neutral": 1, None: 1}
    coded.desk.ok("context", "themes", "merge", "Smell", "Texture", "--into", "noise")
    assert query(coded.desk)["base"]["records"] == 6


def test_the_same_words_can_be_labelled_apart(shop):
    shop.add(A, "Great", "writer")
    shop.add(A, "Great")
    shop.desk.table(
        "data/stars.csv", ("review", "rating"), ("Just great", 1), ("Just great", "5.0"), ("", 3)
    )
    desk = shop.prepare().desk
    assert [record["text"] for record in desk.pages(A)[0]["records"]].count("Great") == 2
    findings = [
        {"theme": "Tone", "stance": stance, "refs": [ref]}
        for ref, stance in ((1, "negative"), (2, "positive"))
    ]
    checkpoint(desk, "stars-001", "Irony.", findings)
    assert sizes(desk, "stance", "--where", "rating=1") == {"negative": 1}
    assert sizes(desk, "stance", "--where", "rating=5") == {"positive": 1}
    assert desk.ok("context", "status")["material"]["rows"]["wordless"] == 1


@pytest.mark.parametrize(
    "name", ["A Google user", "[deleted]", "Amazon Customer", "t***1", "匿名用户", "N/A", "游客"]
)
def test_a_placeholder_is_no_account(desk, name):
    desk.table(
        "data/a.csv",
        ("user_name", "review"),
        (name, "One"),
        (name, "Two"),
        ("🐱", "Three"),
        ("🐱", "Four"),
    )
    desk.prepare()
    assert query(desk)["total"] == {"records": 4, "people": 3, "likes": 0}


@pytest.mark.parametrize(
    "arguments", [{}, {"by": "category"}, {"by": "category", "sort": "likes"}, {"text": "的"}]
)
def test_an_answer_to_a_model_is_bounded_and_its_pages_hold_everything(desk, arguments):
    rows = [
        (chinese(2_000, number).replace("\n", ""), f"类别{number}", number) for number in range(300)
    ]
    desk.table("data/a.csv", ("评论", "category", "点赞"), *rows)
    desk.prepare(name="评论")
    session, flags = (
        desk.session(),
        [part for name, value in arguments.items() for part in (f"--{name}", value)],
    )
    assert (
        text_tokens(
            json.dumps(session.run("context", "query", *flags), ensure_ascii=False), UNKNOWN
        )
        < 4_000
    )
    count, lines = run_tool("voc_context_query", arguments, "").data["pageCount"], []
    for page in range(1, count + 1):
        text = run_tool("voc_context_query", arguments | {"page": page}, "").message
        assert text_tokens(text, UNKNOWN) < 4_000
        lines += re.findall(r"^(?:类别\d+|[0-9a-f]{15})", text, re.MULTILINE)
    assert len(set(lines)) == len(lines) == 300
    assert every_record(desk)[0]["text"] == rows[0][0]


@needs_shared
def test_cross_tabs_equal_a_count_from_the_raw_files(desk):
    folder = shutil.copytree(SHARED / "samples/mediacrawler-jsonl/input", desk.project / "data")
    notes, comments = (
        [
            json.loads(line)
            for path in folder.rglob(f"*{kind}*.jsonl")
            for line in path.read_bytes().splitlines()
        ]
        for kind in ("contents", "comments")
    )
    authors = {note["note_id"]: note["user_id"] for note in notes}
    rows = {
        row["comment_id"]: row for row in comments if row["user_id"] != authors[row["note_id"]]
    }.values()
    rows = [row for row in rows if row["content"].strip() or row["pictures"]]
    china = timezone(timedelta(hours=8))
    fields = {
        "month": lambda row: datetime.fromtimestamp(row["create_time"] / 1000, china).strftime(
            "%Y-%m"
        ),
        "ip_location": lambda row: row["ip_location"] or None,
    }
    desk.prepare(name="评论")  # Only a study in Chinese tells its days in China's time.
    code_all(desk, {"味道": "好吃", "服务": "服务"})
    for field, value_of in fields.items():
        groups, base = defaultdict(list), Counter(map(value_of, rows))
        for row in (row for row in rows if "服务" in row["content"]):
            groups[value_of(row)].append(row)
        expected = {
            value: [
                len(own),
                len({row["user_id"] for row in own}),
                sum(int(row["like_count"]) for row in own),
                base[value],
            ]
            for value, own in groups.items()
        }
        found = query(desk, "--theme", "服务", "--by", field)["groups"]
        assert {
            each["value"]: [each[name] for name in ("records", "people", "likes", "base")]
            for each in found
        } == expected
    for region in {row["ip_location"] for row in rows}:
        own = Counter(fields["month"](row) for row in rows if row["ip_location"] == region)
        assert sizes(desk, "month", "--where", f"ip_location={region}") == own
