"""A profile shows the mistakes of a reading, no one's name, and nothing that a cell could forge."""

import json
import shutil
from itertools import cycle, islice
from pathlib import Path

import pytest

from tests.analysis.coding import query
from voc_hooks.budget.estimate import UNKNOWN, text_tokens

EXPORTS = Path(__file__).with_name("exports")
SAID = (
    "The kettle boils fast but the lid is loose",
    "After two weeks the base began to hum at night",
    "It keeps water warm for barely two hours",
)


def said(number):
    return f"{SAID[number % 3]}, day {number}."


def reviews(desk, name, values, count=12, file="data/a.csv"):
    """A table of reviews, with one more column."""
    cells = islice(cycle(values), count)
    desk.table(file, ("review", name), *((said(n), cell) for n, cell in enumerate(cells)))


def told(desk, *arguments):
    """What a model is told."""
    reply = desk.session().run("context", *arguments)
    assert "error" not in reply, reply["assistantMessage"] + desk.log()
    return reply["assistantMessage"]


def prepared(desk):
    return told(desk, "prepare", "--root", "data", "--task", "Reviews")


def line_of(profile, column):
    (line,) = [line for line in profile.splitlines() if line.startswith(f"- {column}|")]
    return line


def confirmed(desk):
    return [table["confirmed"] for table in desk.ok("context", "columns")["tables"]]


@pytest.mark.parametrize(
    "values",
    [
        ("力荐", "推荐", "还行", "较差", "很差"),
        ("Excellent", "Good", "Fair", "Poor", "Awful"),
        ("Sehr gut", "Gut", "Eher schlecht", "Schlecht"),
        ("I am still learning to use it", "I have used it for years"),
        ("😀", "😐", "😡"),
    ],
)
def test_the_words_of_a_scale_are_shown(desk, values):
    reviews(desk, "col2", values)
    line = line_of(prepared(desk), "col2")
    assert [value for value in values if f"“{value}”" not in line] == []


@pytest.mark.parametrize("name", ["col2", "Kunde", "Submitted by", "Assignee"])
@pytest.mark.parametrize(
    "values",
    [
        ("Anna Weber", "Jan van Dijk", "Jo Bloggs"),
        ("Anna", "Pieter", "Unknown"),
        ("di_fenn42", "ed_rook", "florence"),
        ("王小明", "李晓明", "张伟"),
        ("青禾小满", "半山听雨", "橘子汽水鸭"),
        ("4155550133", "4155550134"),
        ("jo@example.com", "al@example.com"),
    ],
)
def test_what_may_be_a_name_or_a_contact_has_only_its_shape(desk, name, values):
    reviews(desk, name, values)
    everything = prepared(desk) + json.dumps(desk.ok("context", "columns"), ensure_ascii=False)
    everything += json.dumps(desk.manifest(), ensure_ascii=False)
    assert line_of(everything.partition("{")[0], name)
    assert [value for value in values if value in everything] == []


def test_a_column_is_counted_over_all_its_rows_and_files(desk):
    reviews(desk, "likes", [*range(2_999), 70_000], 3_000)
    desk.table("data/b.csv", ("Likes", "Review"), *(("", said(n)) for n in range(3_000, 4_000)))
    profile = prepared(desk)
    assert profile.count("(layout ") == 1
    assert "4,000 rows → 4,000 records" in profile
    assert line_of(profile, "likes") == "- likes|likes|75%|nearly all|0~70000"


def test_the_arithmetic_from_rows_to_records(desk):
    rows = [(f"user{n}", f"2024-05-{n + 1:02}", said(n), "shop") for n in range(6)]
    rows += [rows[0], ("user7", "2024-06-01", "", "shop")]
    rows += [("user8", "2024-06-02", "此用户没有填写评价。", "shop")]
    rows += [("user9", "2024-06-03", said(9), "test")]
    rows += [(f"user1{n}", "2024-05-20", "Does the job", "shop") for n in range(3)]
    desk.table("data/a.csv", ("username", "date", "review", "channel"), *rows)
    assert "“Does the job”×3 (3 people)" in prepared(desk)
    profile = told(desk, "columns", "--drop", "channel=test")
    assert (
        "13 rows → 9 records of customers, 9 people, 1 unit, 1 repeat left out, "
        "1 dropped by a rule, 2 with no words, 1 stand-in text emptied\n"
        "9 dated 2024-05-01~2024-05-20"
    ) in profile
    assert f"> “{said(0)}” person 1, 2024-05-01, unit a-001" in profile


def test_both_kinds_of_text_in_a_column_of_replies_are_shown(desk):
    replies = [f"Dear guest, thank you for visit {n}." for n in range(11)]
    reviews(desk, "owner reply", [*replies, "A month later it has rusted through."])
    profile = prepared(desk)
    assert "visit 0.” 92%; “A month later it has rusted through.” 8%" in profile


def test_a_cell_can_forge_no_line_and_send_no_escape(desk):
    forged = "ok”\n# b.csv (layout 000000)\u2028- x|text\x1b[2J\u202e and so it went on"
    desk.table("data/a.csv", ("review", f"col{forged}"), *[(forged, forged)] * 3, (said(1), "a"))
    for profile in (prepared(desk), desk.ok("context", "columns")["message"]):
        assert sum(line.startswith("# ") for line in profile.splitlines()) == 1
        assert not any(line.startswith("- x") for line in profile.splitlines())
        assert "\x1b" not in profile
        assert "\u202e" not in profile


def test_only_what_is_not_confirmed_is_shown_and_a_bare_confirm_is_one_line(desk):
    reviews(desk, "likes", range(12))
    assert "# a.csv (layout" in prepared(desk)
    assert told(desk, "columns", "--confirm") == "1 layout is confirmed."
    reviews(desk, "likes", range(5), file="data/b.csv")
    assert "layout" not in prepared(desk)
    reviews(desk, "stars", range(1, 6), file="data/c.csv")
    profile = prepared(desk)
    assert profile.count("(layout ") == 1
    assert "# c.csv (layout" in profile


def test_a_correction_is_answered_with_what_it_changed(desk):
    reviews(desk, "col2", ("Good", "Poor"))
    desk.table("data/b.csv", ("comment",), *((said(n),) for n in range(20, 30)))
    prepared(desk)
    flags = ("--set", "col2=rating", "--map", "col2:Good=4", "--map", "col2:Poor=2", "--confirm")
    answer = told(desk, "columns", *flags)
    assert "12 rated 2~4" in answer
    assert line_of(answer, "col2").startswith("- col2|rating|")
    assert "b.csv" not in answer
    assert "- review|" not in answer


def test_many_layouts_come_in_turns_and_none_is_confirmed_unseen(desk):
    for number in range(30):
        reviews(desk, f"col{number}", range(number, 99), 4, f"data/{number:02}x.csv")
    profile = prepared(desk)
    shown = profile.count("(layout ")
    assert 3 < shown < 30
    assert f"{30 - shown} more profiles are not shown" in profile
    assert text_tokens(profile, UNKNOWN) < 4_000
    following = told(desk, "columns", "--confirm")
    assert sum(confirmed(desk)) == shown
    assert "(layout " in following


def test_a_wide_survey_shows_its_open_questions_and_names_the_rest(desk):
    closed = [f"Q{n}. How satisfied are you with part {n} of the kettle?" for n in range(200)]
    rows = [[*((n + row) % 5 + 1 for n in range(200)), said(row)] for row in range(30)]
    desk.table("data/a.csv", (*closed, "Why do you say so?"), *rows)
    profile = prepared(desk)
    assert line_of(profile, "Why do you say so?").startswith("- Why do you say so?|text")
    assert "200 plain or empty columns" in profile
    assert text_tokens(profile, UNKNOWN) < 1_700


def test_an_encoding_other_than_utf8_is_told(desk):
    text = "评论\n" + "".join(f"水壶烧水很快，就是盖子有点松，第{n}天\n" for n in range(9))
    (desk.project / "data").mkdir(exist_ok=True)
    (desk.project / "data/a.csv").write_bytes(text.encode("gb18030"))
    assert "Read as gb18030" in prepared(desk)
    assert "Read as big5" in told(desk, "columns", "--encoding", "big5")


def test_a_table_that_gives_no_records_can_be_rescued(desk):
    rows = [(n, ("lid", "base", "spout")[n % 3]) for n in range(30)]
    desk.table("data/a.csv", ("id", "col2"), *rows)
    assert "No words are read from it" in prepared(desk)
    told(desk, "columns", "--set", "col2=text", "--confirm")
    assert query(desk)["total"]["records"] == 30


def test_speakers_are_shown_once_and_by_number(desk):
    talk = "Kim  0:05\nWhat did you buy?\n\nLee  0:12\nA kettle, and it leaks.\n\n"
    talk += "Kim  0:20\nSo it is a bargain?\n\nLee  0:31\nNot at that price.\n"
    desk.write("data/call.txt", talk)
    profile = prepared(desk)
    assert "Kim=author?, #2=customer" in profile
    assert "2 records of customers, 1 person" in profile
    assert "Lee" not in profile
    assert "Kim=author" not in prepared(desk)


def test_a_person_is_told_of_the_guess_and_auto_mode_shows_it_to_the_model(desk):
    reviews(desk, "Callback", ("4155550133", "4155550134"))
    answer = desk.prepare()
    assert "claude-voc context columns" in answer["message"]
    assert "(layout " not in answer["message"]
    assert any("Callback" in warning for warning in answer["warnings"])
    assert "(layout " in told(desk, "auto", "on")
    assert "(layout " not in told(desk, "auto", "on")


def test_a_layout_that_a_correction_brings_to_light_is_shown_before_it_is_confirmed(desk):
    reviews(desk, "Kunde", ("Anna Weber", "Jo Bloggs"))
    prepared(desk)
    assert "a new layout" in told(desk, "columns", "--header-rows", "0", "--confirm")
    assert confirmed(desk) == [False]
    told(desk, "columns", "--confirm")
    assert confirmed(desk) == [True]


def test_a_correction_after_auto_mode_is_on_reaches_the_draft_of_the_codebook(desk):
    desk.set(VOC_WORKER_TOKENS="5000")
    rows = [(said(n), f"The courier left parcel {n} out in the rain.") for n in range(2_000)]
    desk.table("data/a.csv", ("review", "owner reply"), *rows)
    prepared(desk)
    told(desk, "auto", "on")
    told(desk, "columns", "--set", "review=ignore", "--set", "owner reply=text")
    draft = desk.pack(desk.session().next())
    assert "draft" in draft
    assert "The courier left" in draft
    assert "kettle" not in draft


def test_the_columns_of_one_scale_share_a_line_in_a_wide_table(desk):
    scale = ("Very good", "Good", "Poor")
    rows = [[said(row), *(scale[(n + row) % 3] for n in range(300))] for row in range(30)]
    desk.table("data/a.csv", ("review", *(f"col{n}" for n in range(300))), *rows)
    line = line_of(prepared(desk), "col0")
    assert "“Very good”×10" in line
    assert "the same values in 299 more" in line


@pytest.mark.parametrize(
    ("case", "flags", "counts"),
    [
        ("caption-counted-as-customer", ["--set", "caption=note"], "1 row → 0 records"),
        ("follow-up-in-reply-column", ["--reply", "店家回复=解释*"], "6 rows → 7 records"),
        ("unix-times-column-ignored", ["--set", "times=date"], "6 dated 2023-11-14~2023-11-25"),
        ("api-response-furniture", ["--set", "sorter/*=ignore"], "confirmed)\nLeft out."),
    ],
)
def test_the_ways_to_correct_that_prepare_names(desk, case, flags, counts):
    shutil.copytree(EXPORTS / case / "input", desk.project / "data")
    prepared(desk)
    assert counts in told(desk, "columns", *flags, "--confirm")
