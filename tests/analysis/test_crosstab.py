"""Tables of one field or two: their bases, their marks, and how an answer shows them."""

import json
import re

import pytest

from benchmarks.table_marks import World, rate
from tests.analysis.coding import clone, code_all, label_all, query, set_codebook, sizes
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.crosstab import crosstab
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.query import Query
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.mcp.server import run_tool
from voc_hooks.operations.caller import Caller

CODEBOOK = "P|Price|what it costs\nS|Speed|delivery\nT|Taste|flavour"
RULES = {"dear": "P-", "cheap": "P+", "slow": "S-", "tasty": "T+"}
# So many people of a region and a plan say these words.
ANSWERS = [
    (40, "North", "Pro", 2, "dear and slow"),
    (10, "North", "Free", 7, "cheap"),
    (10, "North", "", 9, "tasty"),
    (6, "South", "Pro", 6, "dear"),
    (4, "South", "Free", 8, "slow"),
    (50, "South", "Free", 10, "tasty"),
    (3, "East|West", "Free", 10, "tasty"),
    (5, "", "Pro", 0, "dear"),
    (2, "South", "Pro", 5, "hmm"),
]


@pytest.fixture
def survey(desk):
    people = [answer[1:] for answer in ANSWERS for _ in range(answer[0])]
    rows = [
        (f"It is {words}, says number {number}", region, plan, nps)
        for number, (region, plan, nps, words) in enumerate(people)
    ]
    desk.table("data/survey.csv", ("comment", "region", "plan", "NPS"), *rows)
    desk.prepare()
    set_codebook(desk, CODEBOOK)
    label_all(desk, RULES)
    return desk


@pytest.mark.parametrize(
    ("asked", "place", "people", "base", "mark"),
    [
        (Query(theme="Price", by="region"), ("North",), 50, 60, "higher"),
        (Query(theme="Price", by="region"), ("East|West",), 0, 3, None),
        (Query(theme="Price", by="region"), (None,), 5, 5, None),
        (Query(by=("region", "theme")), ("South", "Price"), 6, 60, "lower"),
        (Query(by=("theme", "region")), ("Price", "South"), 6, 60, "lower"),
        (Query(by=("region", "plan")), ("North", "Pro"), 40, 50, "higher"),
        (Query(theme="Price", by=("plan", "region")), ("Free", "South"), 0, 54, "lower"),
        (Query(by=("theme", "stance")), ("Price", "positive"), 10, 61, "lower"),
        (Query(theme="Price", by="stance"), ("negative",), 51, 61, None),
        (Query(theme="Price", by=("region", "stance")), ("North", "negative"), 40, 50, None),
        (Query("Price", "negative", by="theme"), ("Speed",), 40, 51, "higher"),
        (Query("Price", by=("theme", "stance")), ("Speed", "negative"), 40, 40, None),
        (Query(by=("theme", "theme")), ("Speed", "Price"), 40, 44, "higher"),
        (Query(where=["nps=0..6"], by="theme"), ("Price",), 51, 51, "higher"),
        (Query(where=["theme=Price|Taste"], by="theme"), ("Price",), 61, 128, None),
        (Query(theme="Taste", by="nps=0..6|7..8"), ("(all others)",), 63, 63, "higher"),
        (Query(theme="Price", by="theme=Speed"), ("(all others)",), 21, 61, "lower"),
        (Query(by=("theme=Price", "plan")), ("(all others)", "Pro"), 40, 51, None),
    ],
)
def test_each_kind_of_table_has_its_own_base(survey, asked, place, people, base, mark):
    with Caller(str(survey.project)) as caller, caller.task() as task, counting(task) as store:
        table = crosstab(FigureCounter(task, store), asked)
        cell = (table.cells or {row.values: row for row in table.rows})[place]
        assert store.count(cell.figure.selection) == cell.figure.count
    assert (cell.figure.count.people, cell.figure.base.people, cell.mark) == (people, base, mark)
    assert cell.figure.share == people / base


def said(**arguments):
    return run_tool("voc_context_query", arguments, "").message


def test_a_second_theme_is_one_that_the_record_also_has(survey):
    both = query(survey, "--theme", "Speed", "--stance", "negative", "--where", "theme=Price")
    assert (both["total"]["records"], both["base"]["records"]) == (40, 128)
    assert said(theme="Speed").count("Speed:negative Price:negative|") == 20


def test_what_goes_with_a_theme_stands_beside_its_share_overall(survey):
    [speed] = query(survey, "--theme", "Price", "--by", "theme")["groups"]
    assert (speed["value"], speed["records"], speed["base"]) == ("Speed", 40, 61)
    assert (speed["overall"]["records"], speed["overall"]["base"]) == (44, 128)
    answer = said(theme="Price", by="theme")
    assert "Speed|40|40|0|61|66%▲|34%" in answer
    assert "Each share is of the people with theme=Price." in answer


def test_each_group_of_two_fields_has_groups_of_its_own(survey):
    rows = query(survey, "--by", "region", "--by", "theme", "--sort", "date")
    north = next(row for row in rows["groups"] if row["value"] == "North")
    assert (north["value"], north["records"]) == ("North", 60)
    assert [(each["value"], each["records"], each["mark"]) for each in north["groups"]] == [
        ("Taste", 10, "lower"),
        ("Price", 50, "higher"),
        ("Speed", 40, "higher"),
    ]
    assert {(each["group"], each["subgroup"]) for each in rows["records"]} > {("North", "Speed")}
    answer = said(by=["region", "theme"])
    assert "North|60|60|Taste: 10/60 17%▼|Price: 50/60 83%▲|Speed: 40/60 67%▲" in answer


def test_a_stance_is_a_share_of_the_base_and_of_its_theme(survey):
    negative = query(survey, "--theme", "Price", "--by", "stance")["groups"][0]
    assert (negative["records"], negative["base"], negative["within"]["records"]) == (51, 128, 61)
    assert "negative|51|51|0|128|40%|51/61 84%" in said(theme="Price", by="stance")


def test_an_empty_group_with_a_mark_is_shown_apart(survey):
    answer = query(survey, "--theme", "Taste", "--by", "plan")
    assert [(each["value"], each["mark"]) for each in answer["emptyGroups"]] == [("Pro", "lower")]


@pytest.mark.parametrize(
    ("where", "count"),
    [
        ("region=North|south", 122),
        ("region=North｜South", 122),
        ("region=East|West", 3),
        (r"region=North|East\|West", 63),
        ("region=North|", 65),
        ("region!=North", 65),
        ("region!=", 125),
        ("nps=..2|9..", 108),
        ("theme=Speed|Taste", 107),
        ("theme!=Taste", 65),
        ("stance=positive|负面", 128),
    ],
)
def test_a_filter_takes_several_values(survey, where, count):
    answer = query(survey, "--where", where)
    assert answer["total"]["records"] == count and "absent" not in answer


@pytest.mark.parametrize(
    ("flags", "value", "nearest"),
    [
        (("--where", "region=Nroth"), "Nroth", "North"),
        (("--where", "region=North|Sout"), "Sout", "South"),
        (("--where", "region!=Sout"), "Sout", "South"),
        (("--by", "region=North|west"), "west", "East|West"),
        (("--where", "nps=11..20"), "11..20", 10),
        (("--where", "nps=3"), "3", 2),
        (("--stance", "request"), "request", None),
    ],
)
def test_a_value_that_does_not_exist_is_named_with_the_nearest(survey, flags, value, nearest):
    reply = survey.run("context", "query", *flags)
    [absent] = reply["data"]["absent"]
    assert absent["value"] == value and f"={value}. The nearest" in reply["assistantMessage"]
    assert nearest is None or absent["nearest"][0] == nearest


def test_dates_and_ratings_have_nearest_values_too(desk):
    rows = [("Fine tea", 1, "2024-01-05"), ("Good tea", 4, "2024-06-05")]
    desk.table("data/r.csv", ("review", "rating", "date"), *rows)
    desk.prepare()
    for where, nearest in [
        ("month=2025", "2024-06"),
        ("day=..2020", "2024-01-05"),
        ("rating=5", 4),
    ]:
        assert query(desk, "--where", where)["absent"][0]["nearest"][0] == nearest
    assert "No record lacks rating." in said(where="rating=")


def test_an_empty_answer_says_why(survey):
    answer = said(theme="Taste", where="plan=Pro")
    assert "Each value exists" in answer and "theme=Taste (63), plan=Pro (53)" in answer
    assert "No record has the words bitter." in said(text="bitter", where="plan=Pro")


def test_a_held_back_value_is_never_suggested(survey):
    with Caller(str(survey.project)) as caller, caller.task() as task, task.material:
        task.material._run("UPDATE attributes SET held_by = 'x' WHERE value = 'South'")
    answer = said(where="region=Sout")
    assert "No record has region=Sout." in answer and "South" not in answer


def test_a_named_group_is_kept_changed_and_removed(survey):
    def detractors():
        return query(survey, "--where", "NPS=detractors")["total"]["records"]

    survey.ok("context", "group", "detractors", "nps=0..6")
    clone(survey)
    assert detractors() == 53
    assert sizes(survey, "detractors") == {"detractors": 53, "(all others)": 77}
    assert "detractors = 0..6" in said(where="nps=detractors")

    run_tool("voc_context_control", {"action": "group", "argument": "fans: nps=9|10"}, "")
    assert sizes(survey, "fans|detractors") == {"fans": 63, "detractors": 53, "(all others)": 14}
    survey.ok("context", "group", "Detractors", "nps=0..2")
    assert detractors() == 45
    survey.ok("context", "undo")
    assert detractors() == 53

    run_tool("voc_context_control", {"action": "group", "argument": "fans:"}, "")
    kept = {"name": "detractors", "field": "NPS", "values": ["0..6"]}
    assert survey.ok("context", "group")["valueGroups"] == [kept]
    assert survey.ok("context", "group", "detractors", "--remove")["valueGroups"] == []


def test_a_group_that_would_mislead_is_refused(survey):
    for arguments, code in [
        (("North", "region=South"), "name_taken"),
        (("plan", "region=South"), "name_taken"),
        (("a|b", "region=South"), "bad_group"),
        (("7", "nps=0..6"), "bad_group"),
        (("rest", "region!=South"), "bad_group"),
        (("far", "region=Mars|Venus"), "empty_group"),
        (("far", "planet=Mars"), "unknown_field"),
        (("far", "--remove"), "unknown_group"),
    ]:
        assert survey.run("context", "group", *arguments)["error"]["code"] == code


def test_conclusions_cite_groups_and_second_themes(survey):
    survey.ok("context", "group", "detractors", "nps=0..6")
    survey.ok("context", "group", "Gripes", "theme=Price|Speed")
    answer = (
        "Price reaches {Price.share; nps=detractors} of detractors, and "
        "{Price.shareOfTheme; theme=Speed} of its people also raise speed. Elsewhere "
        "{Price.people; region!=North} people raise it, and {all.people; theme=Gripes} either."
    )
    data = survey.ok(
        "context", "report", "--conclusions", "-", stdin=json.dumps({"answer": answer})
    )
    report = (survey.project / data["reportPath"]).read_text(encoding="utf-8")
    assert "reaches 100% of detractors, and 66% of its people" in report
    assert "Elsewhere 6 people raise it, and 65 either" in report

    slip = json.dumps({"answer": "Price reaches {Price.share; region=North|Sout}."})
    reply = survey.run("context", "report", "--conclusions", "-", stdin=slip)
    assert "South" in reply["assistantMessage"]


@pytest.mark.parametrize(
    "world",
    [
        World(600),
        World(600, regulars=10),
        World(600, notes=40, likeness=0.25, is_of_notes=True),
    ],
)
def test_a_table_of_pure_chance_seldom_has_a_mark(world):
    assert rate(world, seeds=100) <= 0.06


def test_a_real_difference_is_marked():
    assert rate(World(1_000, first_share=0.3), seeds=40) >= 0.8


def test_one_note_makes_no_mark_and_many_do(desk):
    """Both regions' odd shares are clear among people. That of 上海 comes from one note."""
    notes = [f"{number + 10:024x}" for number in range(60)]
    desk.table("data/notes.csv", ("note_id", "title"), *((note, f"标题{note}") for note in notes))
    rows = [(notes[0], "上海", "物流太慢")] * 60
    for note in notes:
        rows += [(note, "广东", "太贵"), (note, "广东", "太贵"), (note, "上海", "天气")]
        rows += [(note, "北京", "天气"), (note, "北京", "天气")]
    rows = [(f"c{n}", f"u{n}", note, ip, f"{text}{n}") for n, (note, ip, text) in enumerate(rows)]
    header = ("comment_id", "user_id", "note_id", "ip_location", "content")
    desk.table("data/comments.csv", header, *rows)
    desk.prepare()
    code_all(desk, {"价格": "贵", "物流": "慢"})

    def mark(theme, region):
        groups = query(desk, "--theme", theme, "--by", "ip_location")["groups"]
        return next(group.get("mark") for group in groups if group["value"] == region)

    assert (mark("价格", "广东"), mark("物流", "上海")) == ("higher", None)


def test_a_large_table_is_paged_within_its_tokens(desk):
    rows = [(f"Too dear, says {n}", f"2024-{n % 12 + 1}-{n % 28 + 1}", n) for n in range(900)]
    desk.table("data/r.csv", ("review", "date", "likes"), *rows)
    desk.prepare()
    code_all(desk, {"Price": "dear"})
    for by in (["day", "likes"], ["theme", "likes"]):
        first = said(by=by)
        count = int(re.search(r"Page 1 of (\d+)", first)[1])
        pages = [first, *(said(by=by, page=page) for page in range(2, count + 1))]
        assert max(text_tokens(page, UNKNOWN) for page in pages) < 4_000
        assert sum(len(re.findall(r"\|\d+: 1/", page)) for page in pages) == 900


def test_products_that_are_units_can_be_compared(desk):
    words = {"Kettle": "dear", "Toaster": "fine", "Mixer": "fine"}
    rows = [(f"It is {words[each]}, says {n} of it", each) for each in words for n in range(30)]
    desk.table("data/r.csv", ("review", "product"), *rows)
    desk.ok("context", "prepare", "--root", "data", "--task", "Goods", "--group-by", "product")
    code_all(desk, {"Price": "dear"})
    for field in ("product", "unit"):
        assert query(desk, "--theme", "Price", "--by", field)["groups"][0]["mark"] == "higher"


def small_survey(desk, answers):
    people = [answer[1:] for answer in answers for _ in range(answer[0])]
    rows = [(f"It is {words}, says {n}", region) for n, (region, words) in enumerate(people)]
    desk.table("data/survey.csv", ("comment", "region"), *rows)
    desk.prepare()
    set_codebook(desk, CODEBOOK)
    label_all(desk, RULES)


def test_a_theme_that_goes_with_another_has_its_own_stance(desk):
    small_survey(desk, [(3, "North", "dear but tasty"), (2, "North", "dear and slow")])
    dear = ("--theme", "Price", "--stance", "negative")
    groups = query(desk, *dear, "--by", "theme")["groups"]
    stances = {group["value"]: group["stances"] for group in groups}
    assert stances == {"Taste": {"positive": 3}, "Speed": {"negative": 2}}
    taste = query(desk, *dear, "--by", "theme", "--by", "stance")["groups"][0]
    assert [(cell["value"], cell["people"]) for cell in taste["groups"]] == [("positive", 3)]
    for stance, people in (("positive", 3), ("negative", 0)):
        second = ("--where", "theme=Taste", "--where", f"second_stance={stance}")
        assert query(desk, *dear, *second)["total"]["people"] == people


def test_a_table_with_no_mark_names_its_near_miss(desk):
    north = [(9, "North", "slow"), (20, "North", "tasty"), (21, "North", "dear")]
    south = [(2, "South", "slow"), (24, "South", "tasty"), (24, "South", "dear")]
    small_survey(desk, [*north, *south])
    data = query(desk, "--by", "region", "--by", "theme")
    assert data["compared"] == 3
    assert not any("mark" in cell for row in data["groups"] for cell in row["groups"])
    assert data["nearMisses"] == [["North", "Speed"]]
    assert list(sizes(desk, "region=North")) == ["North", "South"]
