"""The review workbook is masked like the report, and still imports."""

import openpyxl
import pytest

from tests.report.conftest import checkpoint
from tests.report.outputs import clients_files, found

TEXTS = [
    "寄到北京市朝阳区青禾路88号3号楼2单元501室",
    "I live at 221B Alder Street, Apt 4B",
    "my number is 4155550133",
    "Ask 5f3a9c0b1d2e4f5a6b7c8d9e",
]
THEME = "Hotline 400-800-1234"
TEXT, CHECKED, STANCE = 2, 3, 5


@pytest.fixture
def book(desk):
    desk.table("data/reviews.csv", ("review", "rating"), *((text, 2) for text in TEXTS))
    desk.prepare("--question", "What went wrong?")
    [unit] = desk.units()
    finding = {"theme": THEME, "stance": "negative", "refs": list(desk.refs(unit).values())}
    assert "error" not in checkpoint(desk, unit, "People talk.", [finding])
    desk.review_path = desk.ok("context", "review")["reviewPath"]
    return openpyxl.load_workbook(desk.review_path)


def rows_of(book):
    return sorted(book.active.iter_rows(min_row=2), key=lambda row: row[TEXT].value)


def imported(desk, book):
    for row in rows_of(book):
        row[CHECKED].value = "yes"
        row[STANCE].value = "positive"
    book.save(desk.review_path)
    return desk.ok("context", "review", "--import", desk.review_path)


def test_it_is_masked_and_imports(desk, book):
    secrets = ["青禾路", "Alder", "4155550133", "5f3a9c0b", "800-1234"]
    assert found(secrets, clients_files(desk)) == []
    result = imported(desk, book)
    assert (result["changed"], result["problems"]) == (4, 0)


def test_a_workbook_from_before_the_masking_imports(desk, book):
    in_order = [TEXTS[3], TEXTS[1], TEXTS[2], TEXTS[0]]
    for row, text in zip(rows_of(book), in_order, strict=True):
        row[TEXT].value = text
        row[STANCE - 1].value = THEME
    result = imported(desk, book)
    assert (result["changed"], result["problems"]) == (4, 0)


def test_another_records_masked_text_is_refused(desk, book):
    first, *_, last = rows_of(book)
    first[TEXT].value, last[TEXT].value = last[TEXT].value, first[TEXT].value
    assert imported(desk, book)["problems"] == 2
