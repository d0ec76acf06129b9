import json
import os
import random
import subprocess
import sys

import pytest

from tests.desk import SHARED, needs_shared
from tests.readers.files import cause, cells, parts, pdf, picture, workbook, zipped
from tests.rig import REPO
from voc_hooks.errors import VocError
from voc_hooks.material.readers import limits, type_of
from voc_hooks.material.readers.parts import Picture

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
GOOD = {
    "a.csv": "编号,评论\n1,好吃\n2,太贵\n".encode(),
    "a.json": b'{"data": [{"a": 1, "b": [{"c": "x"}]}]}',
    "a.xlsx": workbook([["评论"], ["好"]]),
    "a.pdf": pdf([(30, 300, "Hello")]),
    "a.png": picture(),
    "a.zip": zipped({"a.txt": "text"}),
    "a.html": b"<p>Hello</p>",
    "a.eml": b"From: a@b.example\nSubject: =?utf-8?b?5aW9?=\n\nHello",
}
REFUSED = {
    "a.txt": (b"", "empty"),
    "blank.txt": (b" \r\n\n", "empty"),
    "blank.csv": (b",,\n,,\n", "empty"),
    "a.jpg": (b"<html>403</html>", "not_an_image"),
    "a.png": (picture()[:20], "damaged"),
    "cut.xlsx": (GOOD["a.xlsx"][:500], "damaged"),
    "error.xlsx": (b"403 Forbidden\n", "damaged"),
    "login.xls": (b"<!DOCTYPE html><p>Log in", "damaged"),
    "a.pdf": (b"<html>404</html>", "damaged"),
    "a.db": (b"SQLite format 3\0" + bytes(200), "damaged"),
    "a.docx": (COMPOUND + "EncryptedPackage".encode("utf-16-le"), "password"),
    "old.docx": (COMPOUND + "WordDocument".encode("utf-16-le"), "unsupported"),
    "a.doc": (COMPOUND, "unsupported"),
    "a.pptx": (zipped({"ppt/presentation.xml": ""}), "unsupported"),
    "a.mp4": (b"\0\0\0\x18ftypmp42", "unsupported"),
    "a.zip": (b"Rar!\x1a\x07\0", "unsupported"),
    "a.bin": (bytes(range(256)), "not_text"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_causes(write, name):
    content, expected = REFUSED[name]
    assert cause(write(name, content)) == expected


def test_what_is_not_a_file(tmp_path):
    assert cause(tmp_path) == cause(tmp_path / "missing.txt") == "no_access"
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        assert cause(tmp_path / "pipe") == "no_access"


@pytest.mark.parametrize(
    ("limit", "name", "expected"),
    [
        ("FILE_BYTES", "a.csv", "too_large"),
        ("WHOLE_TEXT_BYTES", "a.json", "too_large"),
        ("PIXELS", "a.png", "too_many_pixels"),
        ("PDF_PAGES", "a.pdf", "too_many_pages"),
        ("ARCHIVE_BYTES", "a.xlsx", "archive_too_large"),
    ],
)
def test_limits(write, monkeypatch, limit, name, expected):
    monkeypatch.setattr(limits, limit, 0)
    assert cause(write(name, GOOD[name])) == expected


def test_breaks_in_cells_and_empty_rows_are_no_rows(write, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 3000)
    (table,) = parts(
        write(
            "a.csv", "id,text\n" + "".join(f'{n},"one\n""two""\nthree"\n,\n\n' for n in range(3000))
        )
    )
    assert len(list(table.rows)) == 3000


def test_too_many_rows(write, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 3000)
    assert cause(write("a.csv", "1,2\n" * 5000)) == "too_many_rows"


@pytest.mark.parametrize("name", GOOD)
def test_damage_gives_parts_or_a_cause(write, name):
    for seed in range(60):
        chance, data = random.Random(seed), bytearray(GOOD[name])
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            assert parts(write(name, data))
        except VocError as error:
            assert error.key.startswith("unreadable.")


def test_types():
    names = {
        "a.XLSX": "table",
        "README": "text",
        "a.pdf": "document",
        "a.HEIC": "image",
        "a.rar": "archive",
    }
    names |= {"a.mov": "video", "v1.2/a.py": "code", "a.exe": "other"}
    assert {name: type_of(name) for name in names} == names


def test_text_loads_no_other_formats_library(write):
    code = (
        "import sys; from voc_hooks.material.readers import read; list(read(sys.argv[1])); "
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output(
        [sys.executable, "-c", code, write("a.txt", "好")], cwd=REPO, text=True
    ).split()
    assert not {"PIL", "python_calamine", "docx2python", "pypdfium2", "openpyxl", "lxml"} & set(
        loaded
    )


@needs_shared
def test_the_formats_sample():
    root = SHARED / "samples/formats"
    expected = json.loads((root / "expected.json").read_text(encoding="utf-8"))
    causes = dict.fromkeys(expected["password"], "password") | {
        "calamine/empty_sheet.xlsx": "empty"
    }
    paths = list((root / "input").glob("*/*"))
    assert len(paths) > len(expected["non_empty_cells"]) > 0
    for path in paths:
        name = path.relative_to(root / "input").as_posix()
        if name in causes:
            assert cause(path) == causes[name]
            continue
        found = parts(path)
        if name in expected["no_text"]:
            assert all(isinstance(part, Picture) for part in found)
        if name in expected["non_empty_cells"]:
            assert (
                sum(bool(cell) for row in cells(*found) for cell in row)
                == expected["non_empty_cells"][name]
            )
