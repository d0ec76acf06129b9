import pytest

from tests.readers.files import cause, parts, zipped
from voc_hooks.material.readers import limits


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_without_the_utf8_flag(write, encoding):
    name = "第一篇\\正文.txt".encode(encoding)
    data = zipped({"x" * len(name): "好"}).replace(b"x" * len(name), name)
    assert [(each.name, each.stream) for each in parts(write("a.zip", data))] == [
        ("第一篇/正文.txt", "好".encode())
    ]


def test_every_name_stays_inside_and_is_its_own(write):
    names = [
        "../../a.txt",
        "/b.txt",
        "C:\\c.txt",
        "d/.. /e?.txt",
        "nul.txt",
        "folder/",
        "A.txt",
        "长" * 100 + ".txt",
    ]
    found = [each.name for each in parts(write("a.zip", zipped(dict.fromkeys(names, "x"))))]
    assert found == [
        "a.txt",
        "b.txt",
        "c.txt",
        "d/e_.txt",
        "_nul.txt",
        "A (5).txt",
        "长" * 66 + ".txt",
    ]


@pytest.mark.parametrize(
    ("offset", "value", "expected"),
    [(8, 1, "password"), (10, 9, "compression"), (16, 0, "damaged")],
)
def test_refusals(write, offset, value, expected):
    data = bytearray(zipped({"a.txt": "text" * 5000}))
    data[data.index(b"PK\x01\x02") + offset] = value
    assert cause(write("a.zip", data)) == expected


def test_expansion_is_limited(write, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_FREE_BYTES", 1000)
    assert cause(write("a.zip", zipped({"a.txt": "0" * 1_000_000}))) == "archive_too_large"
