"""A value is one group however it is spelled."""

import pytest

from tests.analysis.coding import code_all, query, sizes


def write(desk, name, regions):
    rows = [(f"Review {n} in {name}: the lid leaks", region) for n, region in enumerate(regions)]
    desk.table(f"data/{name}.csv", ("review", "region"), *rows)


@pytest.mark.parametrize(
    ("commonest", "others"),
    [
        ("North", ["NORTH", "north", " North\u00a0", "Ｎｏｒｔｈ", "North\u200b"]),
        ("north east", ["North  East", "NORTH\u3000EAST"]),
        ("Москва", ["МОСКВА", "москва"]),
        ("Αθήνας", ["ΑΘΉΝΑΣ"]),
        ("Diyarbakır", ["DİYARBAKIR"]),
        ("Gießen", ["GIESSEN"]),
        ("Île", ["I\u0302LE"]),
        ("华东(1区)", ["华 东（１区）"]),
    ],
)
def test_spellings_are_one_group_across_files(desk, commonest, others):
    write(desk, "a", [*others, "South", "South"])
    write(desk, "b", [commonest] * 4)
    desk.prepare()
    count = len(others) + 4
    assert sizes(desk, "region") == {commonest: count, "South": 2}
    for spelling in (commonest, *others):
        assert query(desk, "--where", f"region={spelling}")["total"]["records"] == count


def test_the_commonest_spelling_follows_the_files(desk):
    write(desk, "a", ["north", "north", "North", "Süd", "Sud"])
    write(desk, "b", ["NORTH"] * 3)
    desk.prepare()
    assert sizes(desk, "region") == {"NORTH": 6, "Süd": 1, "Sud": 1}
    (desk.project / "data/b.csv").unlink()
    desk.prepare()
    assert sizes(desk, "region") == {"north": 3, "Süd": 1, "Sud": 1}


def test_full_width_digits_are_the_same_number(desk):
    write(desk, "a", ["7", "７", "7", "8"])
    desk.prepare()
    assert sizes(desk, "region") == {7: 3, 8: 1}


def test_the_report_has_one_spelling(desk):
    write(desk, "a", ["Northland"] * 30 + ["NORTHLAND", "northland"] * 10 + ["South"] * 40)
    desk.prepare()
    code_all(desk, {"Leaks": "leaks"})
    report = desk.project / desk.ok("context", "report")["reportPath"]
    page = report.with_suffix(".html").read_text(encoding="utf-8")
    assert "Northland" in page
    assert "NORTHLAND" not in page
    assert "northland" not in page
