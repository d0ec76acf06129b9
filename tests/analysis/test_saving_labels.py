"""Saving lines of labels: what is kept, what is sent back, and what becomes a theme."""

import json

import pytest

from tests.analysis.coding import CODEBOOK, clone, save, set_codebook, sizes, study, texts_of
from tests.hooks.test_workers import Worker
from tests.report.conftest import checkpoint


@pytest.fixture
def unit(desk):
    """Refs 1 and 2 are its title and body, and 3 to 10 its comments."""
    unit, _ = study(desk)
    set_codebook(desk)
    assert texts_of(desk, unit)[3].startswith("太贵了")
    return unit


def themes(desk):
    return {theme: count for theme, count in sizes(desk, "theme").items() if theme}


def test_every_stance_reaches_the_report(desk, unit):
    assert "error" not in save(
        desk, unit, "3 价- 物+\n4 价?\n5 价!\n6 价=\n7 价~\n9 other\nrest noise"
    )
    assert sizes(desk, "stance", "--theme", "价格") == dict.fromkeys(
        ("negative", "question", "request", "neutral", "mixed"), 1
    )
    assert desk.ok("context", "report")["themes"][0]["records"] == 5


@pytest.mark.parametrize(
    ("fault", "named", "mend"),
    [
        ("5 价- “根本没说过”", "根本没说过", "5 价- “价格太贵”"),
        ("5,99 价-", "99", ""),
        ("5 错-", "错", "5 价-"),
        ("5 价", "5 价", "5 价-"),
        ("five 价-", "five", "5 价-\nrest noise"),
    ],
)
def test_only_what_failed_is_sent_again(desk, unit, fault, named, mend):
    refusal = save(desk, unit, f"3,4 价-\n{fault}\n7 物-\nrest noise", summary="写了很久的摘要。")
    assert (
        refusal["error"]["code"] == "unverified_evidence" and named in refusal["assistantMessage"]
    )
    saved = save(desk, unit, mend, summary=None)
    assert "写了很久的摘要" in desk.text(saved["data"]["summaryPath"])
    assert themes(desk) == {"价格": 3, "物流": 1, "noise": 4}


def test_one_bad_finding_costs_no_other(desk, unit):
    good, bad = (
        {"theme": "价格", "stance": stance, "refs": refs}
        for stance, refs in (("消极", "[3, 4]"), ("angry", [5]))
    )
    assert checkpoint(desk, unit, "摘要", [good, bad])["error"]["code"] == "bad_json"
    assert "error" not in checkpoint(desk, unit, "摘要", [bad | {"stance": "mixed"}])
    assert sizes(desk, "stance", "--theme", "价格") == {"negative": 2, "mixed": 1}


def test_lines_for_a_finished_unit_change_only_their_refs(desk, unit):
    save(desk, unit, "3-6 价-\n7 物-")
    save(desk, unit, "6 物+\nrest noise", summary=None)
    assert themes(desk) == {"价格": 3, "物流": 2, "noise": 3}
    desk.ok("context", "undo")
    assert themes(desk) == {"价格": 4, "物流": 1}


@pytest.mark.parametrize("name", ["噪音", "其他", "Noise", "noise"])
def test_a_theme_of_the_codebook_is_a_theme_whatever_its_name(desk, name):
    unit, _ = study(desk)
    desk.ok(
        "context",
        "codebook",
        "--set",
        desk.write("book.json", json.dumps([{"theme": name, "definition": "声音"}])),
    )
    findings = [
        {"theme": name, "stance": "negative", "refs": [8]},
        {"theme": "noise", "refs": "rest"},
    ]
    assert "error" not in checkpoint(desk, unit, "摘要", findings)
    report = desk.ok("context", "report")
    assert [(each["theme"].lower(), each["records"]) for each in report["themes"]] == [
        (name.lower(), 1)
    ]
    assert report["totals"]["noise"] == 7


def test_a_closed_codebook_takes_no_new_theme(desk, unit):
    desk.ok("context", "codebook", "--closed")
    assert "封闭" in save(desk, unit, "天|天气|晴雨\n9 天+\n3 价-")["assistantMessage"]
    assert "error" not in save(desk, unit, "9 other")
    assert themes(desk) == {"价格": 1, "other": 1}
    assert len(desk.ok("context", "codebook")["themes"]) == len(CODEBOOK.splitlines())


def test_two_workers_may_coin_the_same_code(desk):
    first, second = study(desk)
    set_codebook(desk)
    one, other = Worker(desk, "a"), Worker(desk, "b")
    for worker, unit, line in ((one, first, "天|天气|晴雨"), (other, second, "天|天猫|平台")):
        worker.call("next_unit", unitId=unit, read=True)
        assert not worker.call(
            "checkpoint", unitId=unit, summary="摘要", labels=f"{line}\n9天+", status="in_progress"
        ).error_code
    assert not other.call("checkpoint", unitId=second, labels="10天+").error_code
    assert themes(desk) == {"天气": 1, "天猫": 2}


@pytest.fixture
def complaints(desk):
    desk.table(
        "data/reviews.csv",
        ("content",),
        *([f"快递太慢了，等了第{day}天还没到"] for day in range(80)),
    )
    desk.prepare(name="评论")
    set_codebook(desk)
    return desk.ok("context", "next")["unitId"]


def test_lazy_noise_is_sent_back_once_and_then_flagged(desk, complaints):
    assert save(desk, complaints, "1 物-\nrest noise")["error"]["code"] == "implausible_noise"
    assert "error" not in save(desk, complaints, "2-8 物-")
    report = desk.ok("context", "report")
    assert report["totals"]["noise"] == 72 and "72 条（90%）被标为噪音" in desk.text(
        report["reportPath"]
    )


def test_a_script_that_saves_findings_is_only_warned(desk, complaints):
    findings = [
        {"theme": "物流", "stance": "negative", "refs": [1]},
        {"theme": "noise", "refs": "rest"},
    ]
    assert any(
        "79 条" in warning
        for warning in checkpoint(desk, complaints, "摘要", findings)["data"]["warnings"]
    )


def test_much_other_is_flagged(desk, complaints):
    save(desk, complaints, "1-40 物-\nrest other")
    assert "不属于任何主题" in desk.text(desk.ok("context", "report")["reportPath"])


def test_a_later_save_in_json_changes_only_its_refs_as_lines_do(desk, unit):
    save(desk, unit, "3-6 价-\n7 物-\nrest noise")
    findings = [{"theme": "物流", "stance": "positive", "refs": [5, 6]}]
    assert "error" not in checkpoint(desk, unit, "摘要", findings)
    assert themes(desk) == {"价格": 2, "物流": 3, "noise": 3}


def test_two_saves_are_undone_one_after_the_other(desk, unit):
    for lines in ("3 价-", "3 物-", "3 噪-"):
        save(desk, unit, lines)
    desk.ok("context", "undo")
    desk.ok("context", "undo")
    assert themes(desk) == {"价格": 1}


def test_a_unit_that_is_reopened_is_coded_anew(desk, unit):
    save(desk, unit, "3-6 价-")
    desk.ok("context", "reopen", unit)
    save(desk, unit, "7 物-")
    assert themes(desk) == {"物流": 1}


def test_a_labels_subject_goes_through_the_public_file(desk, unit):
    save(desk, unit, "3 价-")
    path = f"outputs/voc-context/findings/{unit}.json"
    document = desk.json(path)
    document["saves"][0]["labels"][0]["subject"] = "某品牌"
    desk.write(path, json.dumps(document))
    clone(desk)
    save(desk, unit, "7 物-")
    assert [each["labels"][0].get("subject") for each in desk.json(path)["saves"]] == [
        "某品牌",
        None,
    ]
