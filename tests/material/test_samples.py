"""Each shared sample gives its expected.json."""

import json
import shutil

import pytest

from tests.desk import SHARED, STATE, UNITS, needs_shared
from voc_hooks.printable import one_line
from voc_hooks.spans import numbers_in

pytestmark = needs_shared


def prepare(desk, name, *flags):
    shutil.copytree(
        SHARED / "samples" / name / "input", desk.project / "data", copy_function=shutil.copyfile
    )
    return desk.prepare(*flags, name="样本"), json.loads(
        (SHARED / "samples" / name / "expected.json").read_bytes()
    )


def rows_of(unit, suffix=""):
    return [
        number
        for rows in unit["rows"]
        if rows["file"].endswith(suffix)
        for number in numbers_in(rows["rows"])
    ]


def test_six_units(desk):
    answer, expected = prepare(desk, "six-units")
    units, root = desk.units(), "data/真实采集任务文档/"
    assert list(units) == list(expected["units"])
    for name, unit in expected["units"].items():
        assert units[name]["folder"] == root + unit["folder"]
        assert rows_of(units[name]) == unit["sheet_rows"]
        assert [section["heading"] for section in units[name]["sections"]] == [unit["docx_section"]]
    for kind, disposition in (
        ("ignore", "skipped"),
        ("unreadable", "unreadable"),
        ("duplicate", "duplicate"),
    ):
        found = {
            path
            for path, file in desk.manifest().items()
            if file["disposition"] == disposition and file["reason"]
        }
        assert found == {root + path for path in expected[kind]}
    assert [(entry["key"], entry["rows"]) for entry in desk.json(UNITS)["unassigned"]] == [
        ("XHS-010", "21-23")
    ]
    assert "01 = XHS-001_1" in answer["questions"][0] and "XHS-010" in answer["questions"][1]

    for name in units:
        desk.finish(name)
    shutil.copy(SHARED / "samples/six-units/arrives-later/补充材料.zip", desk.project / root)
    assert desk.prepare(name="样本")["unitCount"] == 7
    assert (desk.json(STATE)["stale"], desk.json(STATE)["pending"]) == (
        ["XHS-001_1"],
        ["XHS-009_9"],
    )
    assert "补充评论.txt" in desk.pack("XHS-001_1")


def test_mediacrawler(desk, monkeypatch):
    _, expected = prepare(desk, "mediacrawler-jsonl")
    units, packs = desk.units(), []
    assert units.keys() == expected["units"].keys()
    rows = [
        json.loads(line)
        for path in desk.project.glob("data/**/*.jsonl")
        for line in path.read_bytes().splitlines()
    ]
    distinct = []
    for name, unit in expected["units"].items():
        own, pages = [row for row in rows if row["note_id"] == name], desk.pages(name)
        pack = "\n".join(page["text"] for page in pages)
        assert len(rows_of(units[name], "comments_2026-03-02.jsonl")) == unit["comment_rows"]
        assert f"{unit['unique_comments']}/{unit['declared_comments']}" in pack
        assert f"赞 {unit['liked_count']}" in pack
        texts = {
            row[field].strip()
            for row in own
            for field in ("title", "desc", "content")
            if field in row
        }
        assert [text for text in texts if "@" not in text and one_line(text) not in pack] == []
        assert not any(row["user_id"] in pack for row in own) and "xsec_token" not in pack
        distinct += texts
        packs += [page["text"] for page in pages]

    tiktoken = pytest.importorskip("tiktoken")
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(SHARED / "tokens/tiktoken-cache"))
    sizes = [
        len(tiktoken.get_encoding("o200k_base").encode(text))
        for text in ("\n".join(set(distinct)), *packs)
    ]
    print(f"distinct {sizes[0]}, packs {sum(sizes[1:])}, largest page {max(sizes[1:])}")
    assert sum(sizes[1:]) <= 1.3 * sizes[0]
    assert max(sizes[1:]) <= 8_000


def test_spider_tree(desk):
    _, expected = prepare(desk, "spider-xhs-tree")
    units = desk.units()
    assert units.keys() == expected["units"].keys()
    for name, unit in expected["units"].items():
        assert units[name]["files"] == [f"data/{unit['folder']}/{file}" for file in unit["files"]]
        assert rows_of(units[name], ".xlsx") == [number for _, number in unit["excel_rows"]]
        assert len(desk.refs(name)) == 2  # The note is stored three times.


def test_reviews_with_no_key(desk):
    answer, expected = prepare(desk, "asap-reviews-zh")
    assert 2 < answer["unitCount"] < 10
    assert [row for unit in desk.units().values() for row in rows_of(unit)] == list(range(2, 102))
    assert desk.manifest()["data/点评.csv"]["tables"][0]["textColumn"] == expected["text_column"]


def test_group_by(desk):
    _, expected = prepare(desk, "banking77-support-en", "--group-by", "category")
    assert {name: unit["rows"][0]["rows"] for name, unit in desk.units().items()} == {
        name: unit["rows"] for name, unit in expected["units"].items()
    }


def test_formats(desk):
    _, expected = prepare(desk, "formats")
    unreadable = {
        path: file["reason"]
        for path, file in desk.manifest().items()
        if file["disposition"] == "unreadable"
    }
    assert {path for path, reason in unreadable.items() if "密码" in reason} == {
        f"data/{path}" for path in expected["password"]
    }
    assert len(unreadable) == 3  # And a workbook with no cells.
    assert any("page-1" in path for path in desk.pages("pdf")[0]["images"])
