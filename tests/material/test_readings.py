"""A reading: each thing that it can say, where it holds, and how it is refused or taken back."""

import json

import pytest

from tests.analysis.coding import clone, code_all, every_record, query, sizes
from voc_hooks.material import readers
from voc_hooks.material.reading.columns import ROLES
from voc_hooks.task.project import GROUPING, SAMPLE_UNITS

WORDS = [
    "The kettle boils fast but the lid is loose.",
    "After two weeks the base began to hum at night.",
    "Darker than in the photo, though it feels solid.",
    "It keeps water warm for barely two hours.",
    "The handle stays cool, so my father can use it.",
    "The leaflet is too small to read the steps.",
]
HEADER = ["user", "content", "verdict", "kind"]
VERDICTS = ["superb", "fine", "poor"] * 2
KINDS = ["review", "review", "advert"] * 2


def reviews(desk, name="data/a.csv", suffix=""):
    rows = zip(WORDS, VERDICTS, KINDS, strict=True)
    rows = [[f"user{n}{suffix}", words + suffix, *rest] for n, (words, *rest) in enumerate(rows)]
    desk.table(name, HEADER, *rows)


def columns(desk, *flags):
    return desk.ok("context", "columns", *flags)


def texts(desk):
    return [record["text"] for record in every_record(desk)]


def roles(table):
    return {column["name"]: column["role"] for column in table["columns"]}


def corrections(desk):
    return desk.json(GROUPING)["corrections"]


@pytest.fixture
def task(desk):
    reviews(desk)
    desk.prepare()
    return desk


def test_a_reading_holds_for_later_files_of_its_layout_and_in_a_clone(task):
    maps = ("--map", "verdict:superb=5", "--map", "verdict:FINE=3", "--map", "verdict:poor=1")
    columns(task, "--set", "verdict=rating", *maps, "--drop", "kind=advert", "--confirm")
    reviews(task, "data/b.csv", " Again.")
    task.table("data/other.csv", ["content", "kind"], [WORDS[0] + " So it is.", "advert"])
    clone(task)
    task.prepare()
    assert sizes(task, "rating") == {5: 4, 3: 4, None: 1}
    confirmed = {table["file"]: table["confirmed"] for table in columns(task)["tables"]}
    assert confirmed == {"data/a.csv": True, "data/b.csv": True, "data/other.csv": False}
    assert task.ok("context", "status")["material"]["rows"]["dropped"] == 4


def test_confirming_reads_no_file_and_a_correction_only_those_of_its_layout(task, monkeypatch):
    task.table("data/other.csv", ["content", "city"], *([words + "!", "Leeds"] for words in WORDS))
    task.prepare()
    opened = []
    read = readers.read
    monkeypatch.setattr(readers, "read", lambda *given: opened.append(given[0]) or read(*given))
    assert all(table["confirmed"] for table in columns(task, "--confirm")["tables"])
    task.prepare()
    assert opened == []
    columns(task, "--drop", "kind=advert")
    assert [path[-5:] for path in opened] == ["a.csv"]


def test_a_later_file_has_the_confirmed_roles_whatever_it_would_be_guessed(desk):
    desk.table("data/a.csv", ["content", "score"], *zip(WORDS, [800, 3, 41, 0, 7, 2], strict=True))
    desk.prepare()
    columns(desk, "--confirm")
    desk.table("data/b.csv", ["Content", "Score"], *([words + "!", 4] for words in WORDS))
    desk.prepare()
    assert query(desk)["total"]["likes"] == 853 + 24
    later = columns(desk, "--reset", "*")["tables"]
    assert {roles(table).get("Score") for table in later} == {None, "rating"}


def test_one_call_gives_one_name_two_meanings(desk):
    desk.table("data/a.csv", ["content", "n"], *([words, 4] for words in WORDS))
    desk.table("data/b.csv", ["text", "n"], *([words + "!", 2] for words in WORDS))
    desk.prepare()
    mark = columns(desk, "--file", "a.csv")["tables"][0]["layout"]
    columns(desk, "--set", f"{mark}/n=rating", "--set", "b.csv/n=likes", "--confirm")
    assert sizes(desk, "rating") == {4: 6, None: 6}
    assert query(desk)["total"]["likes"] == 12


@pytest.mark.parametrize(
    ("rule", "left"),
    [
        ("kind=Advert", 4),
        ("kind!=review", 4),
        ("kind=adv*", 4),
        ("content=*two*", 4),
        ("content=“The kettle boils…”", 5),
        ("user=user3", 5),
    ],
)
def test_rows_are_dropped_and_come_back(task, rule, left):
    assert not columns(task, "--drop", rule)["warnings"]
    assert len(texts(task)) == left
    rows = task.ok("context", "status")["material"]["rows"]
    assert (rows["dropped"], rows["wordless"]) == (6 - left, 0)
    assert "user3" not in json.dumps(corrections(task))
    columns(task, "--reset", rule.replace("!", "").partition("=")[0])
    assert sorted(texts(task)) == sorted(WORDS)


def test_a_stand_in_text_goes_and_the_rows_other_words_stay(desk):
    rows = [[f"u{n}", "Nothing typed here", words] for n, words in enumerate(WORDS)]
    desk.table("data/a.csv", ["user", "first", "later"], *rows, ["u9", "Nothing typed here", ""])
    desk.prepare()
    flags = ("--set", "first=text", "--set", "later=text")
    columns(desk, *flags, "--drop", "first=nothing typed here")
    assert texts(desk) == WORDS


def test_an_attribute_is_mapped_and_a_rule_that_matches_nothing_is_named(task):
    reply = columns(task, "--map", "kind:advert=paid", "--map", "kind:avdert=paid", "--confirm")
    assert sizes(task, "kind") == {"review": 4, "paid": 2}
    (warning,) = reply["warnings"]
    assert "avdert" in warning and "advert" not in warning


def test_the_user_says_what_makes_a_repeat(task):
    columns(task, "--repeat", "verdict", "--repeat", "kind")
    assert texts(task) == WORDS[:3]
    columns(task, "--repeat", "kind")
    assert len(texts(task)) == 2
    columns(task, "--reset", "kind")
    assert texts(task) == WORDS


def test_no_row_is_a_repeat_if_the_user_says_so(desk):
    desk.table("data/a.csv", ["user", "content"], *[["Ada", WORDS[0]]] * 3, ["Bo", WORDS[1]])
    desk.prepare()
    assert len(texts(desk)) == 2
    columns(desk, "--repeat", "none")
    assert len({record["id"] for record in every_record(desk)}) == 4


def test_a_columns_value_tells_the_companys_rows(task):
    columns(task, "--reply", "kind=advert")
    assert texts(task) == [WORDS[0], WORDS[1], WORDS[3], WORDS[4]]
    assert WORDS[2] in task.pack(*task.units())


@pytest.mark.parametrize("role", ROLES)
def test_any_role_can_be_given_to_any_column(desk, role):
    header = ["note_id", "title", "desc", "fans", "Why?"]
    rows = [
        [f"{n + 10:024x}", f"Title {n}", words, n, words[::-1]] for n, words in enumerate(WORDS)
    ]
    desk.table("data/a.csv", header[:4], *(row[:4] for row in rows))
    desk.table("data/b.csv", ["Age?", header[4]], *(row[3:] for row in rows))
    desk.prepare()
    for name in header:
        tables = columns(desk, "--reset", "*", "--set", f"{name}={role}")["tables"]
        assert (roles(tables[0]) | roles(tables[1]))[name] == role


def test_what_was_taken_for_figures_or_for_notes_becomes_customers_words(desk):
    rows = [[f"Shop {n}", 100 + n, words] for n, words in enumerate(WORDS)]
    desk.table("data/a.csv", ["nickname", "followers", "desc"], *rows)
    rows = [[f"{n + 10:024x}", f"Title {n}", words + "!"] for n, words in enumerate(WORDS)]
    desk.table("data/b.csv", ["note_id", "title", "body"], *rows)
    desk.prepare()
    columns(desk, "--set", "desc=text", "--set", "body=text")
    expected = WORDS + [f"Title {n}\n{words}!" for n, words in enumerate(WORDS)]
    assert sorted(texts(desk)) == sorted(expected)


@pytest.mark.parametrize("suffix", ["json", "jsonl"])
def test_the_list_of_records_is_picked_and_its_columns_named_in_one_call(desk, suffix):
    pages = [
        {"banner": {"text": "Buy one today and get a second for free"}, "body": {"said": part}}
        for part in ([{"w": words, "n": 2} for words in half] for half in (WORDS[:3], WORDS[3:]))
    ]
    lines = "\n".join(map(json.dumps, pages))
    desk.write(f"data/a.{suffix}", lines if suffix == "jsonl" else json.dumps(pages))
    desk.prepare()
    columns(desk, "--list", "said", "--set", "w=text", "--set", "n=likes")
    assert texts(desk) == WORDS
    assert query(desk)["total"]["likes"] == 12


def test_an_encoding_rescues_a_file(desk):
    russian = [f"Чайник закипает быстро но крышка болтается {n}" for n in range(6)]
    (desk.project / "data").mkdir(exist_ok=True)
    (desk.project / "data/a.csv").write_bytes("\n".join(["отзыв", *russian]).encode("koi8-r"))
    desk.prepare()
    assert texts(desk) != russian
    assert (
        desk.run("context", "columns", "--encoding", "utf-8")["error"]["code"] == "wrong_encoding"
    )
    columns(desk, "--encoding", "koi8-r", "--header-rows", "1", "--set", "отзыв=text")
    assert texts(desk) == russian
    columns(desk, "--reset", "*")
    assert texts(desk) != russian


@pytest.mark.parametrize(
    ("name", "zone", "day"),
    [
        ("Reviews", None, "2024-07-01"),
        ("评论", None, "2024-07-02"),
        ("Reviews", "UTC+8", "2024-07-02"),
        ("评论", "-05:00", "2024-07-01"),
        ("Reviews", "Europe/Paris", "2024-07-02"),
    ],
)
def test_the_day_of_an_instant(desk, name, zone, day):
    rows = [[WORDS[0], "2024-07-01T22:30:00Z"], [WORDS[1], "1719873000"]]
    desk.table("data/a.csv", ["content", "date"], *rows)
    desk.prepare(name=name)
    ids = [record["id"] for record in every_record(desk)]
    if zone:
        columns(desk, f"--time-zone={zone}")
    assert [(each["id"], each["date"]) for each in every_record(desk)] == [
        (ids[0], day),
        (ids[1], day),
    ]


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        (("--map", "verdict=5"), "bad_map"),
        (("--map", "nothing:a=5"), "unknown_column"),
        (("--drop", "advert"), "bad_condition"),
        (("--repeat", "nothing"), "unknown_column"),
        (("--set", "verdict=date", "--set", "kind=date"), "role_taken"),
        (("--encoding", "zip"), "bad_encoding"),
        (("--list", "data"), "unknown_list"),
        (("--time-zone", "../passwd"), "bad_time_zone"),
        (("--header-rows", "0", "--set", "verdict=rating"), "unknown_column"),
    ],
)
def test_a_call_with_a_wrong_item_changes_nothing(task, flags, code):
    reply = task.run("context", "columns", "--reset", "user", "--confirm", *flags)
    assert reply["error"]["code"] == code
    assert corrections(task) == []
    assert texts(task) == WORDS


def test_a_name_is_not_kept_where_the_same_call_says_that_it_is_one(task):
    columns(task, "--set", "verdict=private", "--drop", "verdict=superb")
    assert len(texts(task)) == 4
    assert "superb" not in json.dumps(corrections(task))


def test_a_model_confirms_only_what_it_was_shown(task):
    session = task.session()
    unseen = session.run("context", "columns", "--confirm")
    assert not unseen["data"]["tables"][0]["confirmed"]
    assert "verdict" in unseen["assistantMessage"]
    assert session.run("context", "columns", "--confirm")["data"]["tables"][0]["confirmed"]


def test_confirming_keeps_a_broken_edit_of_the_units(task):
    task.write(SAMPLE_UNITS, "{ my edit")
    assert columns(task, "--confirm")["tables"][0]["confirmed"]
    assert task.text(SAMPLE_UNITS) == "{ my edit"


def test_the_report_owns_up_to_dropped_rows_and_to_an_unconfirmed_reading(task):
    def report():
        return task.text(task.ok("context", "report")["reportPath"])

    columns(task, "--drop", "kind=advert")
    code_all(task, {"Lid": "lid"})
    assert "has not been confirmed, in: a.csv" in report()
    assert "2 were left out on purpose" in report()
    columns(task, "--confirm")
    assert "has not been confirmed" not in report()


@pytest.mark.parametrize(("name", "flags"), [("title", ()), ("Kopf", ("--set", "Kopf=title"))])
def test_a_title_that_is_cut_from_its_text_is_not_said_twice(desk, name, flags):
    titles = ["The kettle boils fa…", "After two weeks...", "Well…"]
    desk.table("data/a.csv", [name, "content"], *zip(titles, WORDS, strict=False))
    desk.prepare()
    columns(desk, *flags)
    assert texts(desk) == [WORDS[0], WORDS[1], f"Well…\n{WORDS[2]}"]


def test_a_value_may_end_in_real_dots(desk):
    desk.table("data/a.csv", ["content"], [WORDS[0]], [WORDS[1]], ["Read more about it…"])
    desk.prepare()
    columns(desk, "--drop", "content=*…")
    assert texts(desk) == WORDS[:2]


def test_joined_texts_are_named_and_are_parted_when_all_are_set_to_text(desk):
    rows = [[words, f"Good: {words[::-1]}", f"Bad: {words.upper()} Really."] for words in WORDS]
    desk.table("data/a.csv", ["text", "pros", "cons"], *rows)
    desk.prepare()
    assert len(texts(desk)) == len(WORDS)
    assert "text, pros, cons are joined" in columns(desk, "--set", "text=text")["message"]

    answer = columns(desk, "--set", "pros=text", "--set", "cons=text")

    assert sorted(texts(desk)) == sorted(cell for row in rows for cell in row)
    assert "joined" not in answer["message"]
