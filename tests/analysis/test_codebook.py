"""The client's codebook, and the draft, the merge and the second look of auto mode."""

import itertools
import json

import pytest

from tests.analysis.coding import CODEBOOK, clone, coded, set_codebook, sizes, study
from tests.desk import STATE
from tests.hooks.test_workers import Worker
from tests.rig.analyst import texts_in
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.session import drafts

ROWS = [("价格", "贵不贵", "P1", "购买"), ("噪音", "机器的声音", "N", "使用")]
EXPECTED = [dict(zip(("theme", "definition", "code", "group"), row, strict=True)) for row in ROWS]


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("book.xlsx", ("主题", "定义", "代码", "分组")),
        ("book.csv", ("Theme", "Definition", "Code", "Group")),
        ("book.csv", ("二级主题", "主题说明", "编码", "一级主题")),
        ("book.json", None),
    ],
)
def test_a_clients_codebook_loads_and_lasts(desk, name, header):
    study(desk)
    desk.table(name, header, *ROWS) if header else desk.write(
        name, json.dumps(EXPECTED).encode("utf-8-sig")
    )
    desk.ok("context", "codebook", "--set", name, "--closed")
    clone(desk)
    shown = desk.ok("context", "codebook")
    assert (shown["themes"], shown["closed"]) == (EXPECTED, True)
    assert "P1|价格|贵不贵" in desk.ok("context", "next")["message"]


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("book.csv", "甲,乙\n一,二\n", "no_theme_column"),
        ("book.csv", "主题,定义\n价格,贵\n价格,便宜\n", "twice"),
        ("book.csv", "主题,定义\n价格,贵\n,便宜\n", "bad_row"),
        ("book.json", "[{", "bad_line"),
        ("book.json", "[]", "empty"),
        ("book.xlsx", b"PK\x03\x04 broken", "unreadable"),
    ],
)
def test_a_bad_codebook_changes_nothing(desk, name, content, code):
    study(desk)
    assert desk.refused("context", "codebook", "--set", desk.write(name, content)) == code


def test_a_new_codebook_loses_no_label_and_can_be_undone(desk):
    coded(desk)
    set_codebook(desk, "闲|闲置|没用过")
    before = desk.ok("context", "codebook")["themes"]
    desk.table("book.csv", ("主题", "定义"), ("价格", "改过"), ("售后", "退换"))
    shown = desk.ok("context", "codebook", "--set", "book.csv")
    assert [each["theme"] for each in shown["themes"]] == ["价格", "物流", "噪音", "售后"]
    assert "物流, 噪音" in shown["message"] and "闲置" in shown["message"]
    desk.ok("context", "undo")
    assert desk.ok("context", "codebook")["themes"] == before


@pytest.fixture
def driver(desk):
    study(desk, notes=12, copies=12)
    session = desk.session()
    assert "1 个 voc:unit-worker" in session.run("context", "auto", "on")["assistantMessage"]
    return session


def work(desk, name, labels_for):
    """One worker's whole life. Returns what it was told, and its pages by unit."""
    worker, pages = Worker(desk, name), {}
    reply = worker.call("next_unit", read=True)
    told = reply.message
    while reply.page:
        for page in reply.page.split("\n\n"):
            pages[unit := page.partition(" ")[0]] = page
            if page.startswith(f"{unit} 第1/2页"):
                # An extract has no files, so it is not read until its pages are.
                too_early = worker.call("checkpoint", unitId=unit, labels=labels_for(page))
                assert too_early.error_code == "unread_material"
                worker.call("read", page=2)
            reply = worker.call(
                "checkpoint", unitId=unit, summary="摘要", labels=labels_for(page), next=True
            )
            assert not reply.error_code, reply.message + desk.log()
    return told, pages


def test_one_worker_drafts_it_from_a_sample_of_every_unit_and_the_others_wait(desk, driver):
    first = Worker(desk, "a")
    reply = first.call("next_unit", read=True)
    assert Worker(desk, "b").call("next_unit", read=True).data["unitId"] is None
    numbers = [int("".join(filter(str.isdigit, text))) for text in texts_in(reply.page).values()]
    assert {number // 96 for number in numbers} == set(range(12))
    assert (
        text_tokens(reply.page, UNKNOWN)
        < sum(unit["estimatedTokens"] for unit in desk.units().values()) / 4
    )
    assert (
        first.call("checkpoint", unitId=reply.data["unitId"], labels="Done.").error_code
        == "no_themes"
    )
    assert (
        not first.call("checkpoint", unitId=reply.data["unitId"], labels=CODEBOOK, next=True).page
        and first.is_ended
    )
    assert "价|价格|贵不贵、多少钱" in Worker(desk, "c").call("next_unit", read=True).message
    assert len(desk.units()) == 12 and not desk.json(STATE)["completed"]


def test_proposals_are_merged_and_what_was_left_in_other_is_read_again(desk, driver):
    work(desk, "draft", lambda page: "价|价格|贵不贵")
    seen = []

    def labels_for(page):
        seen.append(page.partition(" ")[0])
        if "新提出的主题" in page:
            assert "物流太慢了" in page
            return "快 -> 物|物流|送货与快递的快慢"
        if "只用这几个主题" in page:
            assert "贵" not in page and "物|物流|送货与快递的快慢" in page
            return ",".join(
                [
                    *(f"{ref}物-" for ref, text in texts_in(page).items() if "物流" in text),
                    "rest noise",
                ]
            )
        proposal = ["", "物|物流|送得慢", "快|快递|到得晚"][len(seen) % 3]
        found = {"贵": "价-"} | ({"物流太慢": f"{proposal[0]}-"} if proposal else {})
        lines = [
            f"{ref}{found[word]}"
            for ref, text in texts_in(page).items()
            for word in found
            if word in text
        ]
        return "\n".join([proposal, *lines, "rest other"])

    for name in range(6):
        work(desk, f"w{name}", labels_for)
    assert seen[12:14] == ["merge-1", "second-look-1"]
    assert sizes(desk, "theme") == {"价格": 288, "物流": 144, "other": 720}
    assert len(desk.json(STATE)["completed"]) == 12 and not desk.json(STATE)["pending"]


def test_the_merge_is_there_as_soon_as_the_last_save_is(desk, driver, monkeypatch):
    """Else a worker that hands back just then would say that nothing is left."""
    work(desk, "draft", lambda _page: "价|价格|贵不贵")
    next_after_each_save = []
    remove_draft = drafts.remove

    def look_and_remove(task, unit):  # This is the first step after a save's transaction.
        upcoming = task.upcoming()
        next_after_each_save.append(upcoming.id if upcoming else None)
        remove_draft(task, unit)

    monkeypatch.setattr(drafts, "remove", look_and_remove)
    proposals = itertools.cycle(["物|物流|送得慢\n3物-", "快|快递|到得晚\n3快-"])

    def labels_for(page):
        if "新提出的主题" in page:
            return "快 -> 物|物流|送货与快递的快慢"
        return f"{next(proposals)},rest other"

    for name in range(6):
        work(desk, f"w{name}", labels_for)
    assert next_after_each_save[11] == "merge-1"


def test_proposed_subjects_are_merged_after_the_last_unit(desk):
    study(desk, notes=12, copies=12)
    desk.ok("context", "auto", "on")
    work(desk, "draft", lambda _page: "价|价格|贵不贵\n@小米|米")

    def labels_for(page):
        if "新提出的对象" in page:
            assert "@红米 (144)" in page
            return "@红米 -> @小米\n@网友 -> other"
        subjects = {"太贵了": "价-@红米", "价格太贵": "价-@网友", "一瓶": "价?@荣耀"}
        texts = texts_in(page).items()
        lines = [f"{ref}{subjects[w]}" for ref, text in texts for w in subjects if w in text]
        return ",".join([*lines, "rest other"])

    for name in range(6):
        work(desk, f"w{name}", labels_for)
    assert sizes(desk, "subject", "--theme", "价格") == {"小米": 144, "荣耀": 144, None: 144}


def test_small_material_and_a_clients_codebook_need_no_draft(desk):
    study(desk)
    desk.ok("context", "auto", "on")
    assert len(desk.units()) == 2
    study(desk, notes=12, copies=12)
    desk.ok("context", "auto", "on")
    assert "codebook-1" in desk.units()
    desk.ok("context", "codebook", "--set", desk.write("book.json", json.dumps(EXPECTED)))
    desk.ok("context", "auto", "on")
    assert len(desk.units()) == 12


def test_a_merged_theme_holds_what_its_parts_held(desk):
    coded(desk)
    desk.ok("context", "themes", "merge", "价格", "物流", "--into", "购买")
    assert desk.ok("context", "codebook")["themes"][-1]["definition"] == "贵不贵、多少钱；送货快慢"
    desk.ok("context", "undo")
    assert [each["theme"] for each in desk.ok("context", "codebook")["themes"]] == [
        "价格",
        "物流",
        "噪音",
    ]
