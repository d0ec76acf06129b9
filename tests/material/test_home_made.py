"""Folders that people arrange by hand, with no exporter's ids to join on."""

import openpyxl
import pytest

from tests.desk import chinese

A, B = (f"64a1b2c3000000001f00aa0{number}" for number in range(2))


def workbook(desk, sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(desk.write("data/总表.xlsx"))


def words_by_unit(desk):
    desk.prepare()
    return {unit: " ".join(desk.refs(unit)).split() for unit in desk.units()}


@pytest.mark.parametrize(
    ("names", "units"),
    [
        (
            ["01_正文.txt", "01_评论.txt", "02_正文.txt", "2-截图.png", "03.txt"],
            {"01": 2, "02": 2, "03": 1},
        ),
        (["防晒.txt", "防晒_1.png", "面霜.txt", "面霜截图2.png"], {"防晒": 2, "面霜": 2}),
        (["图片/01/a.png", "图片/02/a.png", "评论/01/a.txt", "评论/02/a.txt"], {"01": 2, "02": 2}),
        ([f"评论_{A}.txt", f"{A}_1.png", f"评论_{B}.txt"], {A: 2, B: 1}),
        ([f"{A}.png", f"{B}.png"], {"images-001": 2}),
        (["访谈记录/甲.txt", "访谈记录/乙.txt", "截图/a.png"], {"甲": 1, "乙": 1, "images-001": 1}),
        (
            ["P1.txt", "P1.png", "P2.txt", "P2.png", "P3.txt", "brief.txt"],
            {"P1": 2, "P2": 2, "P3": 1},
        ),
        (
            ["1.txt", "2.txt", "访谈_1.txt", "访谈_2.txt"],
            {"1": 1, "2": 1, "访谈_1": 1, "访谈_2": 1},
        ),
    ],
)
def test_files_find_their_units_by_their_names(desk, names, units):
    for seed, name in enumerate(names):
        desk.image(f"data/{name}", seed=seed) if name.endswith("png") else desk.write(
            f"data/{name}", chinese(40, seed)
        )
    desk.prepare()
    assert {name: len(unit["files"]) for name, unit in desk.units().items()} == units


@pytest.mark.parametrize("names", [("XHS-001", "XHS-002"), ("01", "02"), ("防晒", "面霜")])
def test_a_sheet_for_each_folder(desk, names):
    for seed, name in enumerate(names):
        desk.image(f"data/{name}/a.png", seed=seed)
    workbook(desk, {names[0]: [["评论"], ["太贵"]], names[1]: [["评论"], ["好用"]]})
    assert words_by_unit(desk) == {names[0]: ["太贵"], names[1]: ["好用"]}


def test_numbered_notes_join_their_folders_and_their_comments(desk):
    for number in (1, 2):
        desk.image(f"data/0{number}/a.png", seed=number)
    notes = [["序号", "标题", "正文"], [1, "防晒", "正文甲"], [2, "面霜", "正文乙"]]
    workbook(desk, {"笔记": notes, "评论": [["笔记序号", "评论"], [2, "太贵"], [1, "好用"]]})
    assert words_by_unit(desk) == {
        "01": ["防晒", "正文甲", "好用"],
        "02": ["面霜", "正文乙", "太贵"],
    }


@pytest.mark.parametrize(
    ("path", "header"), [("问卷.csv", ["序号", "反馈"]), ("01/a.csv", ["序号", "正文"])]
)
def test_rows_that_are_merely_counted_join_no_folder(desk, path, header):
    for number in (1, 2):
        desk.image(f"data/0{number}/a.png", seed=number)
    desk.table(f"data/{path}", header, [1, "太贵"], [2, "好用"])
    assert words_by_unit(desk)["02"] == []


@pytest.mark.parametrize("texts", [["太贵"], ["太贵", "好用"]])
def test_comments_name_their_note_by_its_title(desk, texts):
    desk.table("data/笔记.csv", ["笔记id", "标题"], [A, "防晒测评！"], [B, "面霜测评"])
    desk.table("data/评论.csv", ["笔记标题", "评论"], *(["防晒测评", text] for text in texts))
    words = words_by_unit(desk)
    assert words.keys() == {A, B} and set(texts) <= set(words[A])


def test_a_cover_sheet_and_a_footer_make_no_units(desk):
    comments = [["笔记id", "评论"], [A, "太贵"], [A, "好用"], ["导出完毕", None]]
    workbook(desk, {"说明": [["Notes"], ["Exported by the research team"]], "评论": comments})
    assert words_by_unit(desk) == {A: ["太贵", "好用"]}
    assert "总表.xlsx [说明]" in desk.prepare()["questions"][0]
    assert desk.prepare("--include", "data/总表.xlsx")["unitCount"] == 2


def test_names_that_would_collide_stay_apart(desk):
    desk.table("data/a.csv", ["评论"], ["太贵"])
    desk.write("data/a-001/x.txt", "好用")
    desk.table("data/k.csv", ["帖子id", "评论"], ["k" * 200 + "1", "一"], ["k" * 200 + "2", "二"])
    assert sorted(words_by_unit(desk).values()) == [["一"], ["二"], ["太贵"], ["好用"]]


def test_what_is_left_out_is_told_and_an_empty_table_is_not_asked_about(task):
    task.write("data/访谈.txt", chinese(400, 77))
    task.table("data/评论.csv", ["笔记id", "评论"])
    answer = task.prepare()
    assert answer["questions"] == [] and "--include data/访谈.txt" in answer["message"]
