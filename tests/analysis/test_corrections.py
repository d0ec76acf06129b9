"""A person's labels, recoding, and undoing."""

import random

import pytest

from tests.analysis.coding import (
    clone,
    coded,
    every_record,
    label_all,
    labels,
    record_with,
    save,
    set_codebook,
    sizes,
    stances,
    texts_of,
)
from tests.report.conftest import checkpoint

SPLIT = ("--into", "太贵: 嫌贵", "--into", "问价：问多少钱")
SPLIT_RULES = {"贵": "太贵-", "多少钱": "问价?"}


def label(desk, record, *arguments):
    return desk.ok("context", "label", record["id"], *arguments)


def test_a_label_changes_one_record_and_is_undone(desk):
    coded(desk)
    record, before = record_with(desk, "价格太贵"), labels(desk)
    label(desk, record, "价格", "--stance", "positive")
    label(desk, record, "物", "--remove")
    label(desk, record, "噪音", "--stance", "诉求")
    assert stances(desk, record) == {"价格": ("positive", "person"), "噪音": ("request", "person")}
    assert len(set(labels(desk)) - set(before)) == 1
    assert "2 个标签由人工" in desk.text(desk.ok("context", "report")["reportPath"])
    clone(desk)
    for _ in range(3):
        desk.ok("context", "undo")
    assert labels(desk) == before and stances(desk, record)["价格"] == ("negative", "model")


@pytest.mark.parametrize(
    ("word", "steps", "expected"),
    [
        ("哈哈", [["价格"]], {"价格"}),
        ("价格太贵", [["noise"]], {"noise"}),
        ("价格太贵", [["other"]], {"other"}),
        ("价格太贵", [["noise"], ["物流"]], {"物流"}),
        ("物流太慢", [["物流", "--remove"]], {"other"}),
        ("哈哈", [["noise", "--remove"]], {"other"}),
    ],
)
def test_noise_and_other_say_that_there_is_no_theme(desk, word, steps, expected):
    coded(desk)
    record = record_with(desk, word)
    for step in steps:
        label(desk, record, *step)
    assert stances(desk, record).keys() == expected


def test_bad_labels_are_refused(desk):
    coded(desk)
    own = record_with(desk, "哈哈")["id"]
    cases = {
        "unknown_record": ("0" * 15, "价格"),
        "unknown_theme": (own, "没有"),
        "bad_value": (own, "价格", "--stance", "angry"),
        "no_such_label": (own, "价格", "--remove"),
    }
    assert [desk.refused("context", "label", *arguments) for arguments in cases.values()] == list(
        cases
    )


@pytest.mark.parametrize("is_cloned", [False, True])
def test_a_split_reads_only_its_records_and_changes_no_other_count(desk, is_cloned):
    coded(desk)
    before = sizes(desk, "theme")
    assert desk.ok("context", "recode", "价格", *SPLIT)["records"] == 8
    if is_cloned:
        clone(desk)
    read = label_all(desk, SPLIT_RULES | {"买": "物+"})
    assert len(read) == 8 and all("贵" in text or "多少钱" in text for text in read)
    assert sizes(desk, "theme") == {"太贵": 4, "问价": 4} | {
        name: before[name] for name in before if name != "价格"
    }
    assert [each["theme"] for each in desk.ok("context", "codebook")["themes"]] == [
        "物流",
        "噪音",
        "太贵",
        "问价",
    ]
    assert desk.ok("context", "search", "买不起")["total"] == 2
    assert desk.ok("context", "report")["totals"]["units"] == 2
    desk.ok("context", "undo")
    assert sizes(desk, "theme") == before and len(desk.ok("context", "codebook")["themes"]) == 3


def test_a_recode_may_be_saved_with_findings_and_new_themes(desk):
    coded(desk)
    (unit,) = desk.ok("context", "recode", "价格")["unitIds"]
    refs = [ref for ref, text in texts_of(desk, unit).items() if "贵" in text]
    reply = checkpoint(
        desk,
        unit,
        "拆分。",
        [{"theme": "太贵", "stance": "negative", "refs": refs, "quote": "买不起"}],
    )
    assert "仍保留原来的标签" in reply["assistantMessage"]
    assert sizes(desk, "theme") == {
        "太贵": 4,
        "价格": 4,
        "物流": 4,
        "噪音": 2,
        "other": 2,
        "noise": 2,
    }
    assert "<mark>买不起</mark>" in desk.text(desk.ok("context", "report")["reportPath"])


def test_a_theme_that_comes_later_is_applied_to_all_records(desk):
    coded(desk)
    before = sizes(desk, "theme")
    assert "--all" in set_codebook(desk, "渠|渠道|在哪里买，以及天气")["message"]
    assert desk.refused("context", "recode", "渠道") == "no_records"
    desk.ok("context", "recode", "渠道", "--all")
    assert len(label_all(desk, {"哪里": "渠?", "天气": "渠="}, rest="other")) == 14
    assert sizes(desk, "theme") == {name: before[name] for name in before if name != "other"} | {
        "渠道": 4
    }


@pytest.mark.parametrize("seed", range(6))
def test_no_sequence_of_changes_loses_a_persons_label(desk, seed):
    pick, units = random.Random(seed), coded(desk, notes=3)
    merged, split, decided, files = {}, {}, {}, ["comments.csv"]

    def themes():
        return [each["theme"] for each in desk.ok("context", "codebook")["themes"]]

    def current(theme):
        return current(merged[theme]) if theme in merged else theme

    def family(theme):
        theme = current(theme)
        return {theme, *(family(split[theme]) if theme in split else ())}

    def finish(unit):
        refs = list(texts_of(desk, unit))
        lines = [
            f"{ref} {pick.choice([*(f'{theme}+' for theme in themes()), 'other'])}"
            for ref in refs
            if pick.random() < 0.8
        ]
        reply = save(desk, unit, "\n".join([*lines, "rest noise"]))
        assert reply.get("error", {}).get("code") in (None, "implausible_noise"), reply

    def correct():
        record, theme = pick.choice(every_record(desk)), pick.choice(themes())
        is_removal = theme in stances(desk, record) and pick.random() < 0.5
        label(desk, record, theme, *(["--remove"] if is_removal else ["--stance", "request"]))
        own = decided.setdefault(record["text"], {})
        others = {name: own[name] for name in own if theme not in family(name)}
        decided[record["text"]] = others | {theme: not is_removal}

    def save_again():
        if (unit := pick.choice(units)) in desk.units():
            checkpoint(
                desk,
                unit,
                "重存。",
                [{"theme": "noise", "refs": "rest"}],
                "--status",
                pick.choice(["completed", "skipped"]),
            )

    def recode():
        part = f"子{len(merged)}{pick.random()}".replace(".", "")
        flags = pick.choice([(), ("--all",), ("--into", f"{part}: 一部分")])
        theme = pick.choice(themes())
        if "error" not in desk.run("context", "recode", theme, *flags) and "--into" in flags:
            split[theme] = part

    def merge():
        old, into = pick.choice(themes()), pick.choice([*themes(), f"并{len(merged)}"])
        for record in every_record(desk):  # What it has of either theme outlasts a removal.
            own = decided.get(record["text"], {})
            if {old, into} & {each["theme"] for each in record["labels"]}:
                decided[record["text"]] = {
                    name: own[name] for name in own if own[name] or not family(name) & {old, into}
                }
        desk.ok("context", "themes", "merge", old, "--into", into)
        merged.update({old: into} if old != into else {})

    def rescan():
        files.append(f"comments {len(files)}.csv")
        path = (desk.project / "data" / files[-2]).rename(desk.project / "data" / files[-1])
        with path.open("a", encoding="utf-8") as file:
            file.write(f"late{len(files)},{pick.choice(units)},u,迟到的评论{len(files)}\n")
        desk.prepare("--group-by", pick.choice(["", "", "user_id"]), name="评论")

    for step in [correct] * 4 + pick.choices(
        [correct, save_again, recode, merge, rescan, lambda: clone(desk)], k=14
    ):
        step()
        for _ in range(pick.randrange(3)):
            if unit := desk.ok("context", "next")["unitId"]:
                finish(unit)
        found = {
            each["text"]: {one["theme"]: one for one in each["labels"]}
            for each in every_record(desk)
        }
        for text, own in decided.items():
            given = {current(theme) for theme, is_given in own.items() if is_given}
            for theme in given:  # After a split, it may have passed to the part.
                held = [found[text][name] for name in family(theme) & found[text].keys()]
                assert ("person", "request") in [(each["by"], each["stance"]) for each in held]
            assert not ({current(theme) for theme in own} - given) & found[text].keys()


def test_a_label_moves_with_its_stance_in_one_change(desk):
    coded(desk)
    record, before = record_with(desk, "价格太贵"), labels(desk)
    label(desk, record, "噪音", "--instead-of", "价格")
    now = stances(desk, record)
    assert now["噪音"] == ("negative", "person") and "价格" not in now
    again = desk.run("context", "label", record["id"], "物流", "--instead-of", "价格")
    assert again["error"]["code"] == "no_such_label"
    assert "噪音" in desk.ok("context", "undo")["undone"]
    assert labels(desk) == before


@pytest.mark.parametrize("into", ["成本", "价格", "物流"])
def test_taking_one_theme_away_does_not_take_another_that_it_is_merged_with(desk, into):
    coded(desk)
    record = record_with(desk, "价格太贵")
    label(desk, record, "价格", "--remove")
    desk.ok("context", "themes", "merge", "价格", "物流", "--into", into)
    assert stances(desk, record) == {into: ("negative", "model")}
    desk.ok("context", "undo")
    assert stances(desk, record) == {"物流": ("negative", "model")}


def test_what_was_taken_away_stays_away_under_a_new_name(desk):
    coded(desk)
    record = record_with(desk, "价格太贵")
    label(desk, record, "价格", "--remove")
    desk.ok("context", "themes", "rename", "价格", "成本")
    save(desk, record["unitId"], f"{record['ref']} 成本- 物流-")
    assert stances(desk, record).keys() == {"物流"}
    save(desk, record["unitId"], f"{record['ref']} 成本-")
    assert stances(desk, record) == {"other": ("neutral", "person")}


def test_a_persons_label_passes_to_the_part_that_the_model_chooses(desk):
    coded(desk)
    dear, without_part = record_with(desk, "买不起"), record_with(desk, "天气")
    for record in (dear, without_part):
        label(desk, record, "价格", "--stance", "request")
    assert "2 个标签会连同其态度" in desk.ok("context", "recode", "价格", *SPLIT)["message"]
    label_all(desk, SPLIT_RULES)
    clone(desk)
    assert stances(desk, dear) == {"太贵": ("request", "person")}
    assert stances(desk, without_part) == {"价格": ("request", "person")}


def test_themes_lists_the_codebook_with_a_theme_that_only_a_person_used(desk):
    coded(desk)
    set_codebook(desk, "渠|渠道|在哪里买\n包|包装|盒子")
    label(desk, record_with(desk, "哪里买"), "渠道")
    listed = {each["theme"]: each["units"] for each in desk.ok("context", "themes")["themes"]}
    assert listed == {"价格": 2, "物流": 2, "噪音": 2, "渠道": 1, "包装": 0}
