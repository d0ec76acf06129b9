import json
import re

import pytest
from PIL import Image

from tests.desk import HANDOFF, chinese
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.material.nameless import nameless

NOTE = "64a1b2c3000000001f00aa01"


def export(desk, *comments):
    note = {
        "note_id": NOTE,
        "title": "防晒测评",
        "desc": "用了一周",
        "user_id": "author-id",
        "nickname": "小王",
    }
    desk.write(
        "data/notes.jsonl", json.dumps(note | {"time": 1726932471999, "comment_count": "1.2万"})
    )
    common = {"note_id": NOTE, "nickname": "路人甲", "avatar": "https://a.example/1"}
    rows = (
        {"comment_id": f"c{index}", "user_id": f"user{index}", **common, **row}
        for index, row in enumerate(comments)
    )
    desk.write("data/comments.jsonl", "\n".join(map(json.dumps, rows)))
    desk.prepare(name="防晒")


def test_a_pack(desk):
    export(
        desk,
        {"content": "太贵了", "like_count": "120", "sub_comment_count": 3},
        {"content": "求链接", "like_count": 1},
        {"content": "@路人乙 快看", "pictures": "https://p.example/1"},
        {"content": "有活动的", "parent_comment_id": "c0", "user_id": "author-id"},
        {"content": "求链接"},
        {"content": "求链接", "comment_id": "c1", "user_id": "user1"},
    )
    assert desk.pack(NOTE).splitlines()[2:] == [
        "作者 小王 · 2024-09-21 · 已采集评论 5/12000",
        "1 标题|防晒测评",
        "2 正文|用了一周",
        "# comments.jsonl: content, like_count",
        "3 ♥120 +2|太贵了",
        ">4 作者|有活动的",
        "5 ×2|求链接",
        "6 图|@ 快看",
    ]


def test_replies_that_fold_into_each_others_parents_are_still_shown(desk):
    export(
        desk,
        {"content": "甲", "parent_comment_id": "c1"},
        {"content": "乙", "parent_comment_id": "c0"},
    )
    assert {"甲", "乙"} <= desk.refs(NOTE).keys()


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("@小红 @momo 看", "@ @ 看"),
        ("回复 小红 : 是的", "回复 @ : 是的"),
        ("回复 小红 书友 : 是的", "回复 @ : 是的"),
        ("666@小红", "666@"),
        ("@今天也要加油的小王", "@"),
        ("@小红这个真的好用", "@ 这个真的好用"),
        ("@小红😂笑死我了", "@ 😂笑死我了"),
        ("@我真的会谢 看", "@ 看"),
        ("价格@99元太贵了", "价格@99元太贵了"),
        ("https://x.example/a?id=1,really good", "https://x.example/a,really good"),
        (
            "https://x.example/user/profile/5f1e/64a1?xsec_token=AB",
            "https://x.example/user/profile//64a1",
        ),
        ("回复很快：好评", "回复很快：好评"),
        ("写信到 help@shop.example 吧", "写信到 ●●● 吧"),
        (
            "看https://x.example/explore/1?xsec_token=AB12=&s=1这个",
            "看https://x.example/explore/1这个",
        ),
        ("https://x.example/user/profile/5f1e2d?t=1", "https://x.example/user/profile/"),
    ],
)
def test_people_and_tokens_are_taken_out(text, shown):
    assert nameless(text) == shown


@pytest.mark.parametrize(
    "text",
    [chinese(40_000).replace("\n", ""), "word " * 30_000 + "end", "😂𠮷" * 9_000],
    ids=["zh", "en", "rare"],
)
def test_a_text_longer_than_a_page_is_kept_whole(desk, text):
    export(desk, {"content": text})
    pages = desk.pages(NOTE)
    assert max(text_tokens(page["text"], UNKNOWN) for page in pages) < 7_200
    assert max(len(page["text"].encode()) for page in pages) < 30_000
    assert "".join(re.findall(r"^3…?\|(.*)", desk.pack(NOTE), re.MULTILINE)) == text


def test_refs_survive_a_rescan(desk):
    export(desk, {"content": "一"}, {"content": "二"})
    before = desk.refs(NOTE)
    export(desk, {"content": "新"}, {"content": "二"})
    assert (desk.refs(NOTE)["二"], desk.refs(NOTE)["新"]) == (before["二"], 5)


@pytest.mark.parametrize("page", [0, 2, -1, 10**30])
def test_a_page_that_is_not_there(task, page):
    assert task.refused("context", "read", "--page", page) == "no_such_page"


def test_packs_are_closed_like_files(task):
    task.finish("XHS-001_1")
    session = task.session()
    assert session.run("context", "read")["error"]["code"] == "no_unit"
    task.ok("context", "next")
    assert session.run("context", "read")["data"]["unitId"] == "XHS-002_1"
    assert (
        task.session("two").run("context", "read", "--unit", "XHS-002_1")["error"]["code"] == "held"
    )
    assert session.run("context", "read", "--unit", "XHS-001_1")["error"]["code"] == "finished"
    assert [session.run("context", "read").get("error") for _ in range(2)] == [
        None,
        {"code": "repeated"},
    ]


def test_a_unit_larger_than_a_context_is_finished_across_sessions(desk):
    desk.set(VOC_CONTEXT_LIMIT=80_000)
    export(desk, *({"content": chinese(40, seed)} for seed in range(2_000)))
    count, read = desk.pages(NOTE)[0]["pageCount"], []
    for name in "abcdef":
        session = desk.session(name)
        session.answer(17_000)
        session.next()
        reply = session.run("context", "read")
        while "error" not in reply:
            read.append(reply["data"]["page"])
            reply = session.run("context", "read", "--page", read[-1] + 1)
        assert session.budget()["usedTokens"] < 54_000
        if reply["error"]["code"] == "no_such_page":
            break
        session.finish(NOTE, "--status", "in_progress")
        assert f"第 {read[-1] + 1}" in desk.text(HANDOFF)
        session.hook("SessionEnd")
    assert read == list(range(1, count + 1))
    assert name > "b"


def test_a_long_screenshot_is_read_by_its_tiles(task):
    task.image("data/XHS-001_1/long.png", (1080, 12_000))
    task.image("data/XHS-001_1/scan.bmp")
    task.prepare()
    page, session = task.pages("XHS-001_1")[0], task.session()
    assert "Picture 1 (long.png, 1080×12000), in 5 overlapping tiles" in page["text"]
    assert [Image.open(path).format for path in page["images"]] == ["JPEG"] * 6
    assert session.read(page["images"][0]).refusal
    session.next()
    assert page["images"][0] in session.read("data/XHS-001_1/long.png").refusal
    assert not session.read(page["images"][0]).refusal
    session.hook("Stop")
    assert f"(1): {page['images'][0]}" in task.text(HANDOFF)


def test_search(desk):
    export(
        desk, *({"content": f"{chinese(400, seed)}价格 100%_{seed} Pricey"} for seed in range(200))
    )
    desk.finish(NOTE, "大家在意价格。")
    found = desk.ok("context", "search", "价格")
    assert found["total"] == 201
    assert text_tokens(found["message"], UNKNOWN) < 3_000
    assert found["matches"][0]["ref"] == 3 and found["matches"][-1]["ref"] is None
    assert all("价格" in match["text"] for match in found["matches"])
    assert [
        desk.ok("context", "search", text)["total"] for text in ("%_199", "PRICEY", "_'\"")
    ] == [1, 200, 0]
    assert desk.refused("context", "search", " ") == "empty_search"
