"""Bursts are flagged and are no evidence. Spam leaves every count, and can come back."""

import random

import pytest

from tests.analysis.coding import clone, code_all, query
from tests.desk import chinese
from tests.report.market import MONTHS
from tests.report.outputs import clients_files, found
from tests.report.test_trends import named, section, table
from voc_hooks.analysis.figures.differences import over_time
from voc_hooks.mcp.server import run_tool

HEADER = ("user_id", "content", "date", "region")
PLUGS = [
    "姐妹们快去试试蓝瓶精华，用了三天痘印全没了",
    "快去试试蓝瓶精华！用了三天痘印全没了[赞R]",
    "姐妹们快去试试蓝瓶精华，我用了五天痘印全没了",
]


def remark(seed):
    return chinese(40, seed)[:14]


def study(desk, extra):
    """Two years of reviews in which nothing changes, and some more rows."""
    rows = []
    for number in range(480):
        text = remark(number) + ("，太贵" if number % 5 == 0 else "")
        rows.append((f"user{number}", text, f"{MONTHS[number // 20]}-15", "南北"[number % 2]))
    desk.table("data/reviews.csv", HEADER, *rows, *extra)
    desk.prepare()
    code_all(desk, {"Price": "太贵", "Serum": "蓝瓶精华"})


def plugs(count=13, accounts=5, day=lambda n: f"2025-12-{10 + n % 6}", text=lambda n: PLUGS[n % 3]):
    return [(f"shill{n % accounts}", text(n) + "！" * n, day(n), "南") for n in range(count)]


def report(desk):
    return desk.text(desk.ok("context", "report")["reportPath"])


def counts(desk):
    """The base, the theme of the plugs, and a word of theirs."""
    serum = query(desk, "--theme", "Serum")
    words = query(desk, "--text", "痘印")
    return serum["base"]["records"], serum["total"]["records"], words["total"]["records"]


def test_a_burst_is_flagged_and_is_no_trend(desk):
    study(desk, plugs(count=40, accounts=20))
    markdown = report(desk)
    assert "(40 records from 20 accounts, 2025-12-10 to 2025-12-15)" in markdown
    assert "40 records are from a burst" in markdown
    for heading in ("Rising and falling", "Where segments differ"):
        assert named(markdown, heading) == []
        assert "The test leaves out 40 records" in section(markdown, heading)
    digest = desk.session().run("context", "report")["assistantMessage"]
    assert "burst=2025-12-10: 40 records, 20 accounts" in digest


def test_as_many_people_who_each_say_it_once_are_a_trend(desk):
    study(desk, plugs(count=40, accounts=40))
    markdown = report(desk)
    assert "burst" not in markdown
    assert named(markdown, "Rising and falling")[0].startswith("Serum is rising")


@pytest.mark.parametrize(
    ("extra", "records"),
    [
        (plugs(), 13),
        ([*plugs(count=9, accounts=3), ("once", PLUGS[1], "2025-12-08", "北")], 10),
        (plugs(text=lambda n: f"Try the blue serum girls, my scars went in {n} days, so good"), 13),
        (plugs(text=lambda n: "好评" * 8), 0),
        (plugs(text=lambda n: remark(1000 + n)), 0),
        (plugs(day=lambda n: f"{MONTHS[n]}-01"), 0),
        (plugs(count=40, accounts=36), 0),
    ],
    ids=["plugs", "one more", "English", "好评", "talkative", "slow", "commonplace"],
)
def test_what_is_a_burst(desk, extra, records):
    desk.table("data/reviews.csv", HEADER, *extra)
    desk.prepare()
    reply = desk.run("context", "query", "--where", "burst=all")
    if records:
        assert reply["data"]["total"]["records"] == records
    else:
        assert "error" in reply


def test_spam_leaves_every_count_until_it_is_undone(desk):
    study(desk, plugs())
    assert counts(desk) == (493, 13, 13)
    assert desk.ok("context", "spam", "--where", "burst=2025-12-10")["records"] == 13
    assert counts(desk) == (480, 0, 0)
    assert query(desk, "--where", "voice=spam")["total"]["records"] == 13
    markdown = report(desk)
    assert "13 records were set aside as spam by the analyst's choice" in markdown
    assert "chosen by: the burst of near-identical texts that began on 2025-12-10" in markdown
    assert not found(["痘印"], clients_files(desk))

    for unit in desk.units():
        desk.ok("context", "reopen", unit)
    code_all(desk, {"Price": "太贵", "Serum": "蓝瓶精华"})
    desk.table("data/late.csv", HEADER, ("late", "新来的评论，太贵", "2025-12-30", "南"))
    desk.prepare()
    code_all(desk, {"Price": "太贵"})
    clone(desk)
    assert counts(desk) == (481, 0, 0)

    desk.ok("context", "undo")
    assert counts(desk) == (494, 13, 13)
    assert "set aside" not in report(desk)


def test_spam_stays_aside_through_a_recode_and_a_new_reading(desk):
    study(desk, plugs())
    desk.ok("context", "spam", "--text", "五天")
    assert desk.ok("context", "recode", "Serum")["records"] == 9
    code_all(desk, {"Serum": "蓝瓶精华"})
    desk.ok("context", "columns", "--file", "reviews.csv", "--set", "user_id=ignore")
    assert counts(desk) == (489, 9, 9)
    assert desk.ok("context", "spam", "--restore")["records"] == 4
    assert counts(desk) == (493, 13, 13)
    desk.ok("context", "undo")
    assert counts(desk) == (489, 9, 9)


def test_the_model_sets_spam_aside_and_brings_it_back(desk):
    study(desk, plugs())
    burst = {"where": ["burst=all"]}
    assert run_tool("voc_context_label", {"spam": {}}, "").error_code
    assert run_tool("voc_context_label", {"spam": burst, "theme": "Price"}, "").error_code
    assert run_tool("voc_context_label", {"spam": burst}, "").data == {"records": 13}
    assert counts(desk) == (480, 0, 0)
    run_tool("voc_context_label", {"spam": {}, "remove": True}, "")
    assert counts(desk) == (493, 13, 13)


def test_no_query_wipes_a_task(desk):
    study(desk, plugs())
    for flags in (
        [],
        ["--yes"],
        ["--text", " ", "--yes"],
        ["--where", "voice=customer", "--yes"],
        ["--where", "year=2000..", "--yes"],
        ["--where", "region=南"],
        ["--text", "nowhere"],
        ["--restore"],
    ):
        assert "error" in desk.run("context", "spam", *flags), flags
    assert counts(desk) == (493, 13, 13)
    assert desk.ok("context", "spam", "--where", "region=南", "--yes")["records"] == 253


def test_a_rise_that_falls_short_is_watched_and_not_named():
    tested = [
        over_time(table(seed, lambda note, month: 0.1 if month < 12 else 0.15, notes=48))
        for seed in range(30)
    ]
    watched = [each for each in tested if any(t.subject.theme == "0" for t in each.to_watch)]
    assert len(watched) >= 10
    assert not any(t.subject.theme == "0" for each in watched for t in each.differences)
    assert max(len(each.to_watch) for each in tested) <= 3


def test_the_watch_list_is_worded_as_no_finding(desk):
    days = [f"{month}-01" for month in MONTHS[12:] * 2]
    late = [(f"u{n}", f"{remark(900 + n)}太贵", day, "南北"[n // 12]) for n, day in enumerate(days)]
    study(desk, late)
    trends = section(report(desk), "Rising and falling")
    assert "No theme rises or falls" in trends and "is rising" not in trends
    assert "not findings" in trends and "- Unconfirmed: Price was 20%" in trends
    digest = desk.session().run("context", "report")["assistantMessage"]
    assert "put them in questions:\n- Price: month=" in digest


def test_segments_go_by_what_a_field_is_and_own_up_to_the_rest(desk):
    pick = random.Random(0)
    scales = [f"scale{number}" for number in range(12)]
    rows = []
    places = [f"Town {n}" for n in range(45) for _ in range(40 if n < 44 else 35)]
    places += [f"Village {n}" for n in range(200)]
    for number, place in enumerate(places):
        is_dear = pick.random() < (0.9 if place == "Town 44" else 0.1)
        text = f"Review {number}: it is {'too dear' if is_dear else 'as described'}"
        rows.append((text, int(is_dear), *[pick.randrange(2) for _ in scales], place))
    desk.table("data/reviews.csv", ("content", "share_count", *scales, "city"), *rows)
    desk.prepare()
    desk.ok("context", "columns", "--confirm")
    code_all(desk, {"Price": "dear"})
    markdown = report(desk)
    segments = section(markdown, "Where segments differ")
    method = section(markdown, "Method and limitations")
    assert "- Price is commoner where city is Town 44" in segments
    assert "Compared by: city · " in segments
    assert "too small to compare: 200 groups by city." in method
    assert "the platform's counters: share_count." in method


def aside(desk):
    return query(desk, "--where", "voice=spam")["total"]["records"], query(desk)["total"]["records"]


@pytest.mark.parametrize("meanwhile", ["nothing", "a clone", "a longer export"])
def test_spam_that_was_never_coded_stays_aside_through_a_new_reading(desk, meanwhile):
    rows = [(f"user{n}", remark(n), "2025-01-15", "北") for n in range(30)]
    rows += [("honest", PLUGS[0], "2025-01-15", "北"), *plugs()]
    desk.table("data/reviews.csv", HEADER, *rows)
    desk.prepare()
    desk.ok("context", "spam", "--where", "region=南")
    listed = query(desk, "--where", "voice=spam")["records"]
    others = 31
    if meanwhile == "a clone":
        clone(desk)
    if meanwhile == "a longer export":
        desk.table("data/reviews.csv", HEADER, ("new", remark(99), "2025-02-01", "北"), *rows)
        desk.prepare()
        others += 1
    desk.ok("context", "columns", "--set", "user_id=ignore", "--set", "date=ignore")
    assert aside(desk) == (13, others)
    assert query(desk, "--where", "voice=spam")["records"][0]["id"] != listed[0]["id"]
    assert query(desk, "--where", "region=南")["total"]["records"] == 0

    desk.ok("context", "spam", "--restore", "--text", "五天")
    desk.ok("context", "columns", "--set", "user_id=person", "--set", "date=date")
    assert aside(desk) == (9, others + 4)


def test_uncoded_spam_stays_aside_when_a_lookalike_arrives(desk):
    rows = [(f"user{n}", remark(n), "2025-01-15", "北") for n in range(30)]
    rows += plugs(count=1)
    desk.table("data/reviews.csv", HEADER, *rows)
    desk.prepare()
    desk.ok("context", "spam", "--where", "region=南")
    desk.table("data/reviews.csv", HEADER, *rows, ("honest", PLUGS[0], "2025-12-10", "北"))
    desk.prepare()
    assert aside(desk) == (1, 31)
    assert query(desk, "--where", "region=南")["total"]["records"] == 0


def is_marked_by(desk, field):
    groups = query(desk, "--theme", "Price", "--by", field)["groups"]
    return any(group.get("mark") for group in groups)


@pytest.mark.parametrize(("accounts", "is_marked"), [(60, False), (90, True)])
def test_a_burst_makes_no_mark_in_a_table_or_between_waves(desk, accounts, is_marked):
    study(desk, [])
    texts = [remark(700 + n) + ("，太贵" if n % 5 == 0 else "") for n in range(100)]
    later = [(f"late{n}", text, "2025-12-20", "南北"[n % 2]) for n, text in enumerate(texts)]
    smears = plugs(90, accounts, text=lambda n: "姐妹们千万别买这家的东西，真的太贵了")
    desk.table("data/later.csv", HEADER, *later, *smears)
    desk.prepare("--wave", "Winter")
    code_all(desk, {"Price": "太贵"})
    assert is_marked_by(desk, "region") == is_marked
    assert is_marked_by(desk, "wave") == is_marked
    assert query(desk, "--theme", "Price")["total"]["records"] == 96 + 20 + 90
    answer = run_tool("voc_context_query", {"theme": "Price", "by": "wave"}, "")
    assert ("The test leaves out 90 records" in answer.message) != is_marked
    waves = section(report(desk), "What changed between waves")
    row = next(line for line in waves.splitlines() if line.startswith("| Price"))
    assert ("▲" in row) == is_marked
