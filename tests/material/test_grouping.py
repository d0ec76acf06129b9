import json
import sqlite3
import zipfile
from contextlib import closing

import openpyxl
import pytest

from tests.desk import UNITS, chinese

A, B, C = (f"64a1b2c3000000001f00aa0{number}" for number in range(3))


def rows_by_unit(desk):
    return {
        name: ";".join(rows["rows"] for rows in unit["rows"]) for name, unit in desk.units().items()
    }


def test_two_tables_join_on_an_id_and_a_link(desk):
    desk.table(
        "data/notes.csv",
        ["笔记ID", "笔记标题", "笔记详情"],
        [A, "甲", "正文甲"],
        [B, "乙", "正文乙"],
    )
    link = "https://www.xiaohongshu.com/explore/{}?xsec_token=SECRET"
    desk.table(
        "data/more/c.xlsx",
        ["来源", "评论"],
        [link.format(B), "太贵"],
        [link.format(A), "好用"],
        [link.format(C), "一般"],
    )
    assert "“来源”" in desk.prepare()["message"]
    assert {name: list(desk.refs(name)) for name in desk.units()} == {
        A: ["甲", "正文甲", "好用"],
        B: ["乙", "正文乙", "太贵"],
        C: ["一般"],
    }


@pytest.mark.parametrize("spelling", ["XHS-001_1", "xhs-1", "ＸＨＳ－００１", "XHS001", "01", "1"])
def test_loose_spellings_of_a_sample(desk, spelling):
    desk.add_units(2)
    desk.table(
        "data/总表.csv",
        ["样本编号", "评论内容"],
        [spelling, "太贵了"],
        ["", "不好用"],
        ["XHS-002_1", "好用"],
    )
    desk.prepare()
    assert rows_by_unit(desk) == {"XHS-001_1": "2-3", "XHS-002_1": "4"}


def test_a_number_that_fits_two_samples_is_asked_about(desk):
    desk.write("data/XHS-001_1/a.txt", "one")
    desk.write("data/XHS-001_2/a.txt", "two")
    desk.table("data/总表.csv", ["样本", "评论"], ["XHS-001", "哪一个"])
    assert "XHS-001 (" in desk.prepare()["questions"][0]
    assert desk.prepare("--include", "XHS-001")["unitCount"] == 3


def test_nineteen_digit_ids_join_rows_and_folders(desk):
    ids = ["7312345678901234567", "7312345678901234568"]
    desk.write(
        "data/c.jsonl",
        "\n".join(
            json.dumps({"aweme_id": int(each), "content": f"评论{each[-1]}"}) for each in ids
        ),
    )
    desk.image(f"data/images/{ids[1]}/0.png")
    desk.prepare()
    assert {name: len(unit["files"]) for name, unit in desk.units().items()} == {
        ids[0]: 0,
        ids[1]: 1,
    }


def test_a_row_with_two_keys_makes_them_one_unit(desk):
    desk.add_units(1)
    desk.table(
        "data/总表.csv",
        ["样本编号", "笔记链接"],
        ["XHS-001", f"https://www.xiaohongshu.com/explore/{A}"],
    )
    desk.table("data/c.csv", ["note_id", "content"], [A, "太贵"])
    assert desk.prepare()["unitCount"] == 1
    assert "太贵" in desk.refs("XHS-001_1")


def test_wide_rows(desk):
    header = ["标题", "正文", "评论1内容", "评论1点赞", "评论2内容", "评论2点赞"]
    desk.table(
        "data/a.csv",
        header,
        ["甲", "正文甲", "太贵", "3.8万", "好用", ""],
        ["乙", "正文乙", "一般", "1", "", ""],
    )
    desk.prepare()
    assert list(desk.refs("甲")) == ["甲", "正文甲", "太贵", "好用"]
    assert "♥38000|太贵" in desk.pack("甲")


def test_a_note_repeated_on_each_comments_row(desk):
    desk.table(
        "data/a.csv",
        ["笔记标题", "笔记内容", "评论内容"],
        *(["甲", "正文甲", text] for text in ("太贵", "好用")),
    )
    desk.prepare()
    assert list(desk.refs("甲")) == ["甲", "正文甲", "太贵", "好用"]


def test_comments_nested_in_json(desk):
    comments = [
        {"id": "1", "content": "太贵", "sub_comments": [{"id": "2", "content": "同感"}]},
        {"id": "3", "content": "好"},
    ]
    desk.write(
        "data/a.json",
        json.dumps([{"note_id": A, "title": "甲", "desc": "正文", "comments": comments}]),
    )
    desk.prepare()
    assert "3|太贵\n>4|同感\n5|好" in desk.pack(A)


def keyless_threads(desk, replies):
    threads = []
    for number in range(4):
        under = [{"content": f"我的第{n}个也是这样（{number}）"} for n in range(replies)]
        threads.append({"id": f"c{number}", "content": f"盖子第{number}天就松了", "more": under})
    desk.write("data/a.json", json.dumps(threads))


def test_replies_with_other_fields_than_their_parents_stay_with_them(desk):
    keyless_threads(desk, replies=1)
    desk.prepare()
    (unit,) = desk.units()
    assert "1|盖子第0天就松了\n>2|我的第0个也是这样（0）" in desk.pack(unit)


def test_a_long_nested_list_has_batches_of_its_own_and_keeps_them(desk):
    keyless_threads(desk, replies=100)
    desk.prepare()
    batches = list(desk.units())
    assert len(batches) == 3

    keyless_threads(desk, replies=1)
    desk.prepare()
    assert list(desk.units()) == batches


def test_downloads_join_a_database_by_their_titles(desk):
    with closing(sqlite3.connect(desk.write("data/ExploreData.db", ""))) as database, database:
        database.execute("CREATE TABLE explore_data (作品ID, 作品标题, 作品描述, 作者昵称)")
        database.execute(
            "INSERT INTO explore_data VALUES (?, '夏天防晒：真实测评!', '正文', '小王')", (A,)
        )
    for seed, name in enumerate(
        ["小王_夏天防晒_真实测评_1", "小王_夏天防晒_真实测评_2", "小李_别的_1", "小李_别的_2"]
    ):
        desk.image(f"data/Download/2025-01-02_10.11.12_{name}.png", seed=seed)
    desk.write(
        "data/settings.json",
        '{"cookie": "a1=19a; web_session=0400698f2c", "folder_name": "Download"}',
    )
    desk.prepare()
    assert [len(unit["files"]) for unit in desk.units().values()] == [2, 2]
    assert A in desk.units()


def test_a_reference_table_makes_no_units(desk):
    desk.add_units(2)
    rows = ([f"夏天防晒真实测评第{number}篇", number * 10, number] for number in range(41))
    desk.table("data/创作者中心.xlsx", ["最多导出 1000 条"], ["笔记标题", "观看量", "点赞"], *rows)
    desk.table(
        "data/creators.csv", ["user_id", "nickname", "desc", "fans"], [A, "小王", chinese(40), "10"]
    )
    assert desk.prepare()["unitCount"] == 2
    assert desk.ok("context", "status")["material"]["rows"]["reference"] == 42


def test_a_column_with_a_new_value_on_every_row_is_no_key(desk):
    rows = (
        [f"https://shop.example/review/{number}", f"Review number {number}"]
        for number in range(700)
    )
    desk.table("data/reviews.csv", ["url", "review"], *rows, ["Total", ""])
    desk.prepare()
    assert rows_by_unit(desk) == {
        "reviews-001": "2-301",
        "reviews-002": "302-601",
        "reviews-003": "602-701",
    }


def test_answers_are_found_by_what_they_hold_and_private_columns_stay_out(desk):
    rows = (
        [f"张{seed}", f"1380000000{seed}", chinese(40, seed), chinese(40, seed + 9), "上海"]
        for seed in range(4)
    )
    desk.table(
        "data/问卷.csv",
        ["姓名", "手机号", "你最不满意的地方", "你希望我们在视频里多讲些什么内容", "城市"],
        *rows,
    )
    desk.prepare()
    pack = desk.pack("问卷-001")
    assert all(chinese(40, seed).strip() in pack for seed in (0, 12))
    assert "上海" not in pack and "张0" not in pack and "138000" not in pack


def test_group_by_overrides_and_can_be_undone(desk):
    desk.table(
        "data/a.csv",
        ["note_id", "content", "Source Keyword"],
        [A, "x", "防晒"],
        [A, "y", "面霜"],
        [B, "z", "防晒"],
    )
    assert (
        desk.refused("context", "prepare", "--root", "data", "--task", "x", "--group-by", "city")
        == "unknown_column"
    )
    desk.prepare("--group-by", "source_keyword")
    desk.prepare()
    assert rows_by_unit(desk) == {"防晒": "2,4", "面霜": "3"}
    desk.prepare("--group-by", "")
    assert rows_by_unit(desk) == {A: "2-3", B: "4"}


def test_each_transcript_is_a_unit(desk):
    for seed, name in enumerate(["访谈10", "访谈2", "访谈1"]):
        desk.write(f"data/访谈/{name}.txt", chinese([200, 20_000, 4_000][seed], seed))
    desk.prepare()
    assert list(desk.units()) == ["访谈1", "访谈2", "访谈10"]


def test_a_long_document_splits_at_its_headings(desk):
    desk.write(
        "data/报告.md", "".join(f"## 第{seed}章\n{chinese(3_600, seed)}" for seed in range(8))
    )
    desk.prepare()
    assert [unit["sections"][0]["heading"] for unit in desk.units().values()] == [
        "第0章",
        "第2章",
        "第4章",
        "第6章",
    ]


def test_a_stray_document_is_asked_about_and_a_short_one_stays_open(task):
    task.write("data/brief.md", chinese(4_000, 77))
    task.write("data/README.txt", "Collected in May.")
    answer = task.prepare()
    assert (answer["unitCount"], len(answer["questions"])) == (3, 1)
    assert [entry["file"] for entry in task.json(UNITS)["unassigned"]] == ["data/brief.md"]
    assert not task.session().read("data/README.txt").refusal
    assert task.prepare("--include", "data/brief.md")["questions"] == []
    assert task.prepare()["unitCount"] == 4


def test_loose_screenshots_are_batched(desk):
    for seed in range(30):
        desk.image(f"data/微信图片_2025_{seed}.png", (40, 40), seed)
    desk.prepare()
    assert [len(unit["files"]) for unit in desk.units().values()] == [12, 12, 6]


def test_a_picture_in_a_cell_goes_with_its_row(task):
    task.image("picture.png")
    book = openpyxl.Workbook()
    for row in (["样本", "评论"], ["XHS-001_1", "一"], ["XHS-002_1", "二"]):
        book.active.append(row)
    book.active.add_image(openpyxl.drawing.image.Image("picture.png"), "C3")
    book.save("data/总表.xlsx")
    task.prepare()
    (picture,) = task.pages("XHS-002_1")[0]["images"]
    assert task.pages("XHS-001_1")[0]["images"] == []
    session = task.session()
    session.next()
    assert "XHS-002_1" in session.read(picture).refusal


def test_an_archive_is_read_as_if_unpacked_and_nothing_leaves_the_project(task):
    before = {path: path.read_bytes() for path in task.project.glob("data/**/*.txt")}
    with zipfile.ZipFile("data/late.zip", "w") as archive:
        for name in (
            "补充/02/more.txt",
            "补充/XHS-007_1/a.txt",
            "补充/../../../XHS-007_1/b.txt",
            "__MACOSX/._x",
            "补充/02/.env",
        ):
            archive.writestr(name, f"from {name}")
    assert task.prepare()["unitCount"] == 4
    assert "from 补充/02/more.txt" in task.refs("XHS-002_1")
    assert ".env" not in task.pack("XHS-002_1")
    assert not [path for path in task.root.rglob("*b.txt") if ".claude" not in path.parts]
    assert before == {path: path.read_bytes() for path in task.project.glob("data/**/*.txt")}


def test_every_file_and_row_is_accounted_for(task):
    task.write("data/XHS-001_1/copy of note.txt", task.text("data/XHS-001_1/note.txt"))
    task.write("data/XHS-001_1/broken.xlsx", b"PK\3\4 nonsense")
    task.write("data/.DS_Store")
    (task.project / "data/outside.txt").symlink_to(__file__)
    row = json.dumps({"sample": "XHS-001_1", "comment_id": "1", "content": "太贵"})
    task.write("data/c.jsonl", f"{row}\n{row}\n{{torn\n{row.replace('001_1', '009_1')}\n")
    task.prepare()
    status = task.ok("context", "status")
    assert status["material"]["files"] == {
        "unit": 6,
        "shared": 1,
        "duplicate": 1,
        "skipped": 2,
        "unreadable": 1,
        "unassigned": 0,
    }
    assert status["material"]["rows"] == {
        "total": 4,
        "inUnits": 2,
        "repeated": 1,
        "wordless": 0,
        "dropped": 0,
        "reference": 0,
        "unassigned": 1,
        "unreadable": 1,
    }
    assert "broken.xlsx" in status["message"]
    assert all(
        file.get("reason") for file in task.manifest().values() if file["disposition"] != "unit"
    )


def test_with_nothing_to_read_it_says_why_and_leaves_nothing(desk):
    desk.write("data/a.xlsx", b"PK\3\4 nonsense")
    assert (
        "a.xlsx"
        in desk.run("context", "prepare", "--root", "data", "--task", "x")["assistantMessage"]
    )
    assert [path.name for path in desk.project.iterdir()] == ["data"]
