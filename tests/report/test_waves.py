"""Records keep the wave that they arrived in, and waves are compared each on its own base."""

import json
import re
import time
from types import SimpleNamespace

import pytest

from tests.analysis.coding import clone, query, set_codebook, sizes
from tests.report.conftest import NOTES
from tests.report.test_files import sheets
from tests.report.waves import (
    CODEBOOK,
    HEADER,
    RULES,
    cells,
    code,
    conclude,
    deliver,
    first_wave,
    markdown,
    reviews,
    wave_section,
)

WAVES = "outputs/voc-context/waves.json"
MAY = reviews(5)
JUNE = reviews(6, size=100, dear=21, stinks=11)


@pytest.fixture
def two_waves(desk):
    first_wave(desk)
    deliver(desk, "june.csv", JUNE)
    desk.prepare()
    code(desk)
    return desk


def by_wave(desk):
    return sizes(desk, "wave")


def final_files(desk):
    return sorted(path.name for path in (desk.project / "outputs/voc-context/final").iterdir())


def test_each_wave_is_on_its_own_base(two_waves):
    section = wave_section(two_waves)
    assert cells(section, "Price") == ["7% (14/200)", "21% (21/100)", "+14▲", "More than chance"]
    assert cells(section, "Smell")[2:] == ["+1", "May be chance"]
    assert "12%" not in section and "differ" not in section.replace("a difference", "")
    digest = two_waves.run("context", "report", "--digest")["assistantMessage"]
    assert "- Price: 7% → 21% (+14.0▲)" in digest
    answer = query(two_waves, "--theme", "Price", "--where", "wave=2")
    assert (answer["total"]["records"], answer["base"]["records"]) == (21, 100)


def test_the_page_and_the_workbook_have_the_waves(two_waves):
    data = two_waves.ok("context", "report")
    assert 'data-name="Wave"' in two_waves.text(data["htmlPath"])
    book = sheets(SimpleNamespace(desk=two_waves), data)
    assert "Waves" in book
    assert sum(row["Wave"] == "Wave 2" for row in book["Evidence"]) == 100


def test_material_before_any_conclusions_is_no_new_wave(desk):
    deliver(desk, "may.csv", MAY)
    desk.prepare()
    desk.ok("context", "report")
    deliver(desk, "june.csv", JUNE)
    desk.prepare()
    assert by_wave(desk) == {"1": 300}
    assert not (desk.project / WAVES).exists()


def test_a_wave_stays_open_until_it_has_conclusions(desk):
    first_wave(desk)
    deliver(desk, "june.csv", JUNE[:60])
    reply = desk.run("context", "report")
    assert "a wave of its own: Wave 2" in reply["assistantMessage"]
    deliver(desk, "more.csv", JUNE[60:])
    desk.prepare()
    assert by_wave(desk) == {"1": 200, "2": 100}


def edited(rows):
    return [(*rows[0][:2], "On second thoughts it is fine", *rows[0][3:]), *rows[1:]]


def without_ids(rows):
    return [(row[2],) for row in rows]


@pytest.mark.parametrize("in_a_clone", [False, True])
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"may.csv": MAY, "all.csv": JUNE + MAY}, {"1": 200, "2": 100}),
        ({"may.csv": JUNE + MAY}, {"1": 200, "2": 100}),
        ({"may.csv": JUNE + MAY[100:]}, {"1": 100, "2": 100}),
        ({"renamed.csv": MAY}, {"1": 200}),
        ({"renamed.csv": MAY[::-1]}, {"1": 200}),
        ({"may.csv": MAY, "copy.csv": MAY}, {"1": 200}),
        ({"may.csv": MAY, "later.csv": edited(MAY)}, {"1": 200}),
        ({"later.csv": edited(MAY)}, {"1": 200}),
    ],
    ids=["beside", "over", "rolling", "renamed", "sorted", "copied", "edited", "edited alone"],
)
def test_no_record_changes_its_wave(desk, files, expected, in_a_clone):
    first_wave(desk)
    if in_a_clone:
        clone(desk)
    (desk.project / "data/may.csv").unlink()
    for name, rows in files.items():
        deliver(desk, name, rows)
    desk.prepare()
    assert by_wave(desk) == expected
    assert len(desk.json(WAVES)["waves"]) == len(expected)


def test_a_corrected_reading_of_a_cumulative_export_keeps_both_waves(desk):
    first_wave(desk)
    deliver(desk, "all.csv", JUNE + MAY)
    desk.prepare()
    code(desk)
    conclude(desk)
    (desk.project / "data/may.csv").unlink()
    desk.prepare()
    desk.ok("context", "columns", "--set", "review_id=private", "--set", "user_id=private")
    assert by_wave(desk) == {"1": 200, "2": 100}
    assert cells(wave_section(desk), "Price")[:2] == ["7% (14/200)", "21% (21/100)"]


def test_a_typo_corrected_in_a_bare_table_is_no_wave(desk):
    deliver(desk, "may.csv", without_ids(MAY), ("content",))
    desk.prepare()
    code(desk, {})
    conclude(desk)
    deliver(desk, "may.csv", without_ids(edited(MAY)), ("content",))
    desk.prepare()
    assert by_wave(desk) == {"1": 200}


def test_notes_that_are_scraped_again_make_no_wave_until_they_have_new_comments(coded):
    desk = coded.desk
    conclude(desk)
    header = ("note_id", "title", "desc", "user_id", "source_keyword", "comment_count")
    notes = [(note, f"Title {note[0]}", f"Body of {note[0]}", "writer", "spf", 9) for note in NOTES]
    desk.table("data/again/notes.csv", header, *notes)
    desk.prepare()
    assert by_wave(desk) == {"1": 9}
    coded.add(NOTES[0], "Link please", date="2026-07-01")
    coded.prepare()
    assert by_wave(desk) == {"1": 9, "2": 1}


def test_waves_outlive_a_clone_and_a_file_that_comes_back(two_waves):
    conclude(two_waves)
    (two_waves.project / "data/may.csv").unlink()
    two_waves.prepare()
    clone(two_waves)
    deliver(two_waves, "may.csv", MAY)
    two_waves.prepare()
    assert by_wave(two_waves) == {"1": 200, "2": 100}


@pytest.mark.parametrize("in_a_clone", [False, True])
def test_conclusions_that_a_release_stored_close_the_first_wave(desk, in_a_clone):
    first_wave(desk)
    (desk.project / WAVES).unlink()
    (desk.project / ".claude/task-state/voc-context.db").unlink()
    if in_a_clone:
        (desk.project / ".claude/task-state/material.db").unlink()
    deliver(desk, "june.csv", JUNE)
    desk.prepare()
    assert by_wave(desk) == {"1": 200, "2": 100}


def test_waves_are_named_renamed_and_joined(desk):
    first_wave(desk, "--wave", "Spring")
    desk.prepare("--wave", "May")
    deliver(desk, "june.csv", JUNE)
    desk.prepare("--wave", "June")
    deliver(desk, "late.csv", reviews(4, size=40))
    desk.prepare("--wave", "may")
    assert list(by_wave(desk).items()) == [("May", 240), ("June", 100)]
    for name in ("Spring", "1", "MAY"):
        assert query(desk, "--where", f"wave={name}")["total"]["records"] == 240
    assert "error" in desk.run("context", "query", "--where", "wave=July")
    for name in ("May", "a|b", " "):
        command = ("context", "prepare", "--root", "data", "--task", "Reviews", "--wave", name)
        assert "error" in desk.run(*command)
    assert by_wave(desk) == {"May": 240, "June": 100}


def test_old_conclusions_are_not_the_new_waves_and_return_if_it_is_joined(two_waves):
    data = two_waves.ok("context", "report")
    assert not data["concluded"] and "It is the price." not in two_waves.text(data["reportPath"])
    two_waves.prepare("--wave", "1")
    assert by_wave(two_waves) == {"1": 300}
    assert "It is the price." in markdown(two_waves)


def test_undo_takes_back_the_naming_of_a_wave(desk):
    first_wave(desk, "--wave", "May")
    deliver(desk, "june.csv", JUNE)
    desk.prepare("--wave", "June")
    desk.prepare("--wave", "Summer")
    desk.prepare("--wave", "Summer")
    for name in ("June", "2"):
        desk.ok("context", "undo")
        assert by_wave(desk) == {"May": 200, name: 100}


def test_undo_parts_the_waves_that_were_joined(two_waves):
    two_waves.prepare("--wave", "1")
    two_waves.ok("context", "undo")
    assert by_wave(two_waves) == {"1": 200, "2": 100}
    assert "It is the price." not in markdown(two_waves)
    two_waves.prepare("--wave", "1")
    assert "It is the price." in markdown(two_waves)

    deliver(two_waves, "july.csv", reviews(7, size=40))
    two_waves.prepare()
    two_waves.ok("context", "undo")
    assert by_wave(two_waves) == {"1": 200, "2": 100, "3": 40}


def test_a_column_called_wave_keeps_its_name(desk):
    header = (*HEADER[:4], "wave")
    deliver(desk, "may.csv", reviews(5, region="A") + reviews(4, region="B"), header)
    desk.prepare()
    assert by_wave(desk) == {"A": 200, "B": 200}
    assert sizes(desk, "delivery") == {"1": 400}


def test_a_theme_that_came_later_is_no_rise_until_all_is_read_again(desk):
    first_wave(desk, rows=reviews(5, leaks=60))
    set_codebook(desk, "L|Leaks|It leaks")
    deliver(desk, "june.csv", reviews(6, leaks=60))
    desk.prepare()
    rules = RULES | {"leaks": "L-"}
    code(desk, rules)
    assert cells(wave_section(desk), "Leaks") == [
        "not asked",
        "30% (60/200)",
        "–",
        "Not comparable",
    ]
    report = markdown(desk)
    assert "Leaks" not in report.partition("## Rising")[2].partition("## Themes")[0]
    answer = desk.run("context", "query", "--theme", "Leaks", "--by", "wave")
    assert "Not asked of Wave 1" in answer["assistantMessage"]
    assert [group["value"] for group in answer["data"]["groups"]] == ["2"]
    given = json.dumps({"answer": "Leaks rose from {Leaks.share; wave=1}."})
    refused = desk.run("context", "report", "--conclusions", "-", stdin=given)
    assert "was not read for this theme" in refused["assistantMessage"]

    desk.ok("context", "recode", "Leaks", "--all")
    assert cells(wave_section(desk), "Leaks")[-1] == "Not comparable"
    code(desk, {"leaks": "L-"})
    assert cells(wave_section(desk), "Leaks")[:2] == ["30% (60/200)", "30% (60/200)"]


def test_a_redefined_theme_is_not_compared_and_a_renamed_one_is(desk):
    first_wave(desk)
    set_codebook(desk, "P|Price|What it costs, with postage")
    deliver(desk, "june.csv", JUNE)
    desk.prepare()
    code(desk)
    desk.ok("context", "themes", "rename", "Smell", "Scent")
    section = wave_section(desk)
    assert cells(section, "Price")[0] == "not asked"
    assert cells(section, "Scent")[0] == "10% (20/200)"


def test_three_waves_are_compared_with_the_last_and_with_the_first(two_waves):
    conclude(two_waves)
    deliver(two_waves, "july.csv", reviews(7, dear=44))
    two_waves.prepare()
    assert cells(wave_section(two_waves), "Price")[2] == "not coded yet"
    code(two_waves)
    shown = cells(wave_section(two_waves), "Price")
    assert shown[1:] == ["21%▲ (21/100)", "22% (44/200)", "+1", "+15▲", "May be chance"]


def test_a_wave_that_is_partly_coded_is_not_tested(desk):
    first_wave(desk)
    deliver(desk, "june.csv", JUNE)
    desk.prepare()
    code(desk)
    deliver(desk, "more.csv", reviews(7))
    section = wave_section(desk)
    assert "200 of its 300 records have no label yet" in section
    assert cells(section, "Price")[1:] == ["21% (21/100)", "+14", "Not tested"]


def test_a_sample_takes_in_the_new_wave(desk):
    deliver(desk, "may.csv", reviews(5, size=600, dear=42))
    desk.prepare("--sample", "300")
    set_codebook(desk, CODEBOOK)
    code(desk)
    conclude(desk)
    deliver(desk, "may.csv", reviews(6, size=600, dear=180) + reviews(5, size=600, dear=42))
    clone(desk)
    desk.prepare()
    code(desk)
    assert by_wave(desk) == {"1": 600, "2": 600}
    shown = cells(wave_section(desk), "Price")
    assert all(re.search(r"· [\d.]+–[\d.]+%", cell) for cell in shown[:2])
    assert shown[-1] == "More than chance"


def test_other_sources_are_named(desk):
    first_wave(desk)
    rows = [(*row, "5") for row in reviews(6, region="South")]
    deliver(desk, "june.csv", rows, (*HEADER, "stars"))
    desk.prepare()
    desk.ok("context", "columns", "--confirm")
    code(desk)
    section = wave_section(desk)
    assert "different layouts" in section
    assert "by region, South went from 0% to 100%" in section


def test_conclusions_cite_each_wave_also_after_it_is_renamed(two_waves):
    conclude(two_waves, "“Price” went from {Price.share; wave=1} to {Price.share; wave=2}.")
    two_waves.prepare("--wave", "June")
    assert "“Price” went from 7% to 21%." in markdown(two_waves)


def test_a_template_still_has_its_changes(two_waves):
    template = "{% for x in changes.rows %}{{ x.theme }} {{ x.before }} {{ x.now }}{% endfor %}"
    data = two_waves.ok("context", "report", "--template", two_waves.write("own.md", template))
    assert "Price 14 · 7% 21 · 21%" in two_waves.text(data["reportPath"])


def test_a_report_with_conclusions_is_kept_once_in_every_format(two_waves):
    kept = two_waves.ok("context", "report")["keptPaths"]
    today = time.strftime("%Y-%m-%d")
    assert {path.rpartition(".")[0] for path in kept} == {
        f"outputs/voc-context/final/Reviews ({today})"
    }
    [text] = [two_waves.text(path) for path in kept if path.endswith(".md")]
    assert "It is the price." in text and "Wave 2" not in text
    before = final_files(two_waves)
    assert len(before) == 2 * len(kept)

    conclude(two_waves, "The price matters more now.")
    conclude(two_waves, "The price matters much more now.")
    markdown(two_waves)
    assert final_files(two_waves) == before
    assert len(conclude(two_waves, "Nobody likes how it smells.")["keptPaths"]) == len(kept)


def test_a_report_is_kept_when_it_is_corrected_days_later(desk):
    first_wave(desk)
    path = ".claude/task-state/voc-context-state.json"
    state = desk.json(path)
    state["lastReport"] |= {"date": "2026-06-01", "at": state["lastReport"]["at"] - 86_400}
    desk.write(path, json.dumps(state))
    assert "keptPaths" not in desk.ok("context", "report")
    conclude(desk, "It is the price, mostly.")
    assert "Reviews (2026-06-01).html" in final_files(desk)
