"""Which of a table's cells reach a pack, and as what."""

import json

import pytest

from tests.desk import chinese

A, B = (f"64a1b2c3000000001f00aa0{number}" for number in range(2))
PERSON = "5f1e2d3c000000000100bb0"
SAID = ["用了一周有点闷痘，不适合油皮", "价格太贵了，等活动再买吧", "质地很清爽，会回购"]


def only_pack(desk, *rows):
    desk.table("data/a.csv", *rows)
    desk.prepare()
    (unit,) = desk.units()
    return desk.pack(unit)


def texts_by_unit(desk):
    desk.prepare()
    return {unit: list(desk.refs(unit)) for unit in desk.units()}


@pytest.mark.parametrize(
    "name",
    [
        "回复内容",
        "追评",
        "5、不满意的原因",
        "对视频的建议",
        "微信聊天内容",
        "分享内容",
        "Comments",
        "Thoughts",
        "Why invalid",
    ],
)
def test_a_second_column_of_words_is_kept_however_short(desk, name):
    pack = only_pack(desk, ["评论内容", name], [SAID[0], "太油"], [SAID[1], ""], [SAID[2], "假白"])
    assert all(text in pack for text in (*SAID, "太油", "假白"))


def test_words_in_a_column_that_starts_empty(desk):
    desk.table(
        "data/a.csv",
        ["评价", "补充"],
        *([f"好{number}", ""] for number in range(1_100)),
        ["差", "后来过敏了"],
    )
    desk.prepare()
    assert desk.ok("context", "search", "过敏")["total"] == 1


def test_a_long_cell_among_short_ones_is_kept_whole(desk):
    long = chinese(800).replace("\n", "")
    assert long in only_pack(
        desk, ["评价", "备注"], *([f"好{number}", "无"] for number in range(9)), ["差", long]
    )


def test_short_answers_alone_make_no_reference_table(desk):
    assert "|排队久" in only_pack(
        desk, ["日期", "门店", "顾客说"], *(["2024-05-01", "一店", t] for t in ("贵", "排队久"))
    )


def test_closed_answers_are_in_no_pack_and_can_be_asked_for(desk):
    header = [*(f"第{number}题" for number in range(9)), "建议"]
    pack = only_pack(
        desk,
        header,
        *([*"甲乙丙丁戊己庚辛壬", text] for text in SAID),
        [*"子丑寅卯辰巳午未申", "(空)"],
    )
    assert "甲" not in pack and "(空)" not in pack
    assert desk.ok("context", "query", "--where", "第8题=壬")["total"]["records"] == len(SAID)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("会员名", "小红薯的快乐生活日记"),
        ("回复对象", "路人甲"),
        ("8、您的称呼", "张女士"),
        ("user_signature", "九零后宝妈，坐标杭州，记录生活"),
        ("引用的评论内容", "这是被引用的另一个人的原话"),
        ("authorFullName", "Jo Bloggs"),
        ("来路", PERSON),
        ("来路", "1380000000"),
    ],
)
def test_what_tells_who_wrote_it_stays_out(desk, name, cell):
    pack = only_pack(
        desk, ["评论内容", name], *([text, f"{cell}{number}"] for number, text in enumerate(SAID))
    )
    assert cell not in pack and SAID[0] in pack


def test_nicknames_stay_out_of_a_table_with_no_header(desk):
    pack = only_pack(
        desk, *([f"小红薯{number}", f"{PERSON}{number}", text] for number, text in enumerate(SAID))
    )
    assert "小红薯" not in pack and PERSON not in pack and SAID[0] in pack


def test_a_link_to_the_commenter_is_no_key(desk):
    link = f"https://www.xiaohongshu.com/user/profile/{PERSON}1"
    assert PERSON not in only_pack(desk, ["链接", "评论"], *([link, text] for text in SAID))


def test_comments_that_are_all_digits_are_no_count(desk):
    assert "1|666" in only_pack(desk, ["评论内容"], ["666"], ["111"])


@pytest.mark.parametrize(
    ("name", "when"),
    [("t***1", "2024-05-01"), ("匿名买家", "2024-05-01"), ("", "2024-05-01 09:30")],
)
def test_people_who_cannot_be_told_apart_are_no_repeats(desk, name, when):
    assert "×2|好评" in only_pack(desk, ["用户", "日期", "评价"], *[[name, when, "好评"]] * 2)


def test_a_folded_line_shows_only_what_its_records_share(desk):
    assert only_pack(
        desk,
        ["评分", "城市", "评价"],
        [5, "上海", "好评"],
        [5, "上海", "好评"],
        [3, "上海", "好评"],
        [3, "北京", "好评"],
    ).endswith("1 ×2 ★5 (城市: 上海)|好评\n2 ×2 ★3|好评")


def test_content_beside_comments_is_the_notes_body(desk):
    desk.table(
        "data/a.csv",
        ["笔记id", "内容", "评论"],
        [A, "正文甲", "太贵"],
        [A.upper(), "正文甲", "好用"],
    )
    assert texts_by_unit(desk) == {A: ["正文甲", "太贵", "好用"]}


def test_reviews_with_titles_are_records_and_not_notes(desk):
    pack = only_pack(
        desk, ["asin", "author", "title", "body"], *(["B01", "Jo", text[:2], text] for text in SAID)
    )
    assert f"1|用了\t{SAID[0]}" in pack and "Jo" not in pack


@pytest.mark.parametrize(
    "cell",
    [
        "\n".join(SAID),
        str(SAID),
        json.dumps([{"user_id": PERSON, "content": text} for text in SAID]),
    ],
)
def test_a_notes_comments_in_one_cell(desk, cell):
    desk.table("data/a.csv", ["标题", "正文", "热门评论"], ["防晒", "正文甲", cell])
    assert texts_by_unit(desk) == {"防晒": ["防晒", "正文甲", *SAID]}


@pytest.mark.parametrize(
    "comments", [SAID, [{"text": text, "at_users": [{"age": "九岁"}]} for text in SAID]]
)
def test_a_note_in_json_with_comments_and_no_id(desk, comments):
    desk.write(
        "data/a.json", json.dumps([{"title": "防晒", "content": "正文甲", "comments": comments}])
    )
    assert texts_by_unit(desk) == {"防晒": ["防晒", "正文甲", *SAID]}
    assert "九岁" not in desk.pack("防晒")


def test_wide_rows_with_replies_and_with_no_key(desk):
    pack = only_pack(
        desk,
        ["文案", "评论1", "评论人1", "评论1回复", "热评2"],
        ["正文甲", SAID[0], "路人甲", *SAID[1:]],
    )
    assert all(f"|{text}" in pack for text in ("正文甲", *SAID)) and "路人甲" not in pack


def test_a_note_written_above_its_comments(desk):
    form = [["标题", "防晒测评"], ["博主", "小王"], ["正文", SAID[0]], []]
    pack = only_pack(
        desk, *form, ["昵称", "评论内容", "点赞"], ["路人甲", SAID[1], 3], ["路人乙", SAID[2], 4]
    )
    assert "title|防晒测评" in pack and f"note|{SAID[0]}" in pack and "路人" not in pack


def test_a_table_saved_as_text(desk):
    desk.write("data/a.txt", f"笔记id\t昵称\t评论内容\n{A}\t路人甲\t太贵\n{B}\t路人乙\t好用\n")
    assert texts_by_unit(desk) == {A: ["太贵"], B: ["好用"]}


def test_ditto_is_the_key_above_and_a_dash_is_none(desk):
    desk.table("data/a.csv", ["笔记id", "评论"], [A, "太贵"], ["同上", "好用"], ["-", "一般"])
    assert texts_by_unit(desk) == {A: ["太贵", "好用"], "a-001": ["一般"]}


def test_a_note_with_no_link_is_not_the_note_above(desk):
    desk.table("data/a.csv", ["笔记id", "正文"], [A, "正文甲"], ["", "正文乙"])
    assert texts_by_unit(desk) == {A: ["正文甲"], "a-001": ["正文乙"]}


@pytest.mark.parametrize(
    ("groups", "names"),
    [
        (["Details", "", "Writer", ""], ["post_id", "review", "nickname", "likes"]),
        (["Post", "", "User", ""], ["ID", "Comment", "ID", "Likes"]),
        (["内容", "", "互动", ""], ["帖子id", "评论", "昵称", "点赞"]),
    ],
)
def test_a_row_of_groups_above_the_names(desk, groups, names):
    desk.table(
        "data/a.csv",
        groups,
        names,
        [A, "太贵", "Jo", 12],
        [A, "好用", "Al", 7],
        [B, "一般", "Bo", 9],
    )
    assert texts_by_unit(desk) == {A: ["太贵", "好用"], B: ["一般"]}
    assert "1 ♥12|太贵" in desk.pack(A)


@pytest.mark.parametrize(
    "above",
    [
        [["五月汇总"], []],
        [["五月汇总"]],
        [["五月汇总，已去重"], ["市场部"], []],
        [["导出：2024-05-15"], ["来源：门店"]],
    ],
)
def test_a_title_above_a_single_column(desk, above):
    desk.table("data/a.csv", *above, ["评论"], *([text] for text in SAID))
    assert texts_by_unit(desk) == {"a-001": SAID}


def test_a_comment_that_reads_like_a_header_hides_none_above_it(desk):
    texts = [*SAID[:2], "评论", SAID[2]]
    desk.table("data/a.csv", *([text] for text in texts))
    assert texts_by_unit(desk) == {"a-001": texts}


def test_a_row_of_measures_makes_no_unit(desk):
    header = ["asin", "review", "rating", "weight"]
    desk.table("data/a.csv", header, ["", "", "-", "kg"], *(["B01", text, 4, 1.5] for text in SAID))
    assert texts_by_unit(desk) == {"B01": SAID}


@pytest.mark.parametrize(
    ("name", "clear", "unclear"),
    [("点赞", "赞", "1.200"), ("点赞", "1.2万", "20-30"), ("日期", "2024-02-13", "01/02/2024")],
)
def test_a_count_or_date_that_is_not_understood_is_named(desk, name, clear, unclear):
    assert SAID[1] in only_pack(
        desk, ["评论", name], *zip(SAID, (clear, unclear, unclear), strict=True)
    )
    (problem,) = desk.ok("context", "status")["material"]["problems"]
    assert f"“{unclear}” under “{name}” in row 3 of a.csv (2 in that column)" in problem
