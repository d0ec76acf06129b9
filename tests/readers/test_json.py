import json

import pytest

from tests.readers.files import cause, cells, numbers, parts
from voc_hooks.material.readers.parts import PARENT_ROW

RECORDS = [{"id": "a1", "text": "好吃"}, {"id": "b2", "text": "太贵"}]
TABLE = [["id", "text"], ["a1", "好吃"], ["b2", "太贵"]]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "value",
    [
        RECORDS,
        TABLE,
        {"code": 0, "msg": "成功", "data": {"has_more": True, "cursor": "x", "items": RECORDS}},
        {"total": 2, "comments": RECORDS},
        {"a1": {"text": "好吃"}, "b2": {"text": "太贵"}},
        {"a1": [{"text": "好吃"}], "b2": [{"text": "太贵"}]},
        {"id": {"0": "a1", "1": "b2"}, "text": {"0": "好吃", "1": "太贵"}},
        {"columns": TABLE[0], "index": [0, 1], "data": TABLE[1:]},
    ],
)
def test_shapes(write, value, indent):
    (table,) = parts(write("a.json", json.dumps(value, indent=indent)))
    assert (table.sheet, cells(table)) == (None, TABLE)


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.csv"])
@pytest.mark.parametrize("text", [LINES, json.dumps(RECORDS, indent=1), LINES.replace("{", "{\n")])
def test_the_content_decides_between_json_and_lines(write, name, text):
    (table,) = parts(write(name, text))
    assert (cells(table), numbers(table), table.broken_rows) == (TABLE, [1, 2], [])


def test_values(write):
    record = (
        '{"id": 7312345678901234567, "n": 7.0, "x": NaN, "ok": true, "user": {"name": " '
        '甲\\r\\n乙"}, '
    )
    record += '"tags": ["a", 1], "cut": "好\\ud83d", "whole": "\\ud83d\\ude00"}'
    (table,) = parts(write("a.json", record))
    assert cells(table) == [
        ["id", "n", "x", "ok", "user.name", "tags", "cut", "whole"],
        ["7312345678901234567", "7", "", "true", "甲\n乙", "a, 1", "好\ufffd", "😀"],
    ]


def test_a_list_of_strings(write):
    assert cells(*parts(write("a.json", '["好吃", "太贵"]'))) == [[""], ["好吃"], ["太贵"]]


def test_several_lists_are_several_tables(write):
    value = {"data": {"notes": [{"title": "探店"}], "comments": RECORDS}, "keyword": "火锅"}
    found = [
        (table.sheet, table.title, len(table.rows))
        for table in parts(write("a.json", json.dumps(value)))
    ]
    assert found == [("notes", "keyword: 火锅", 1), ("comments", "keyword: 火锅", 2)]


def test_nested_lists_follow_their_parent(write):
    note = {
        "title": "探店",
        "comments": [{"text": "好吃", "replies": []}, {"text": "贵", "replies": [{"text": "是"}]}],
    }
    notes, comments, replies = parts(write("a.jsonl", '{"title": "空"}\n\n' + json.dumps(note)))
    assert notes.rows == [(1, ["空"]), (3, ["探店"])]
    assert (comments.sheet, comments.is_nested, comments.parent_sheet) == ("comments", True, None)
    assert cells(comments) == [[PARENT_ROW, "text"], ["3", "好吃"], ["3", "贵"]]
    assert (replies.sheet, replies.parent_sheet, replies.rows) == (
        "comments.replies",
        "comments",
        [(1, ["2", "是"])],
    )
    assert cells(parts(write("one.json", json.dumps(note)))[0]) == [["title"], ["探店"]]


def test_a_key_that_comes_late_gets_a_column(write):
    (table,) = parts(write("a.jsonl", LINES * 3000 + '{"text": {"zh": "好"}, "id": "c3"}\n'))
    assert table.header == ["id", "text", "text.zh"]
    assert (table.rows[0], table.rows[-1]) == ((1, ["a1", "好吃", ""]), (6001, ["c3", "", "好"]))


def test_a_line_torn_inside_a_character_loses_only_itself(write):
    (table,) = parts(
        write("a.jsonl", '{"id": "z", "text": "好吃'.encode()[:-1] + b"\n" + LINES.encode() * 3)
    )
    assert (cells(table)[:3], numbers(table)[0], table.broken_rows) == (TABLE, 2, [1])


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.json", '[{"a": 1},', "bad_json"),
        ("a.jsonl", "no\nno\n", "bad_json"),
        ("a.json", "[]", "empty"),
    ],
)
def test_refusals(write, name, text, expected):
    assert cause(write(name, text)) == expected
