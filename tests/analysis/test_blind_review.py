"""A review whose workbook leaves the model's labels out."""

import pytest

from tests.analysis import test_subjects
from tests.analysis.coding import clone, coded, labels, record_with, stances
from tests.analysis.test_review import CHECKED, STANCE, THEME, Book


@pytest.fixture
def book(desk):
    coded(desk, notes=1)
    return Book(desk, None, "--blind")


def kinds(desk):
    reviews = desk.json("outputs/voc-context/changes.json")["reviews"]
    return [review["is_blind"] for review in reviews.values()]


def test_no_cell_holds_a_label_and_an_untouched_row_changes_nothing(desk, book):
    before = labels(desk)
    assert len(book.rows()) == 8
    assert not any(cell.value for row in book.rows() for cell in row[CHECKED:])
    reply = book.send()
    assert (reply["changed"], reply["problems"], reply["agreement"]["records"]) == (0, 0, 0)
    assert labels(desk) == before


def test_a_row_is_compared_with_what_the_model_had_in_a_clone_too(desk, book):
    [row] = book.rows("价格太贵")
    row[CHECKED].value = "是"
    row[THEME].value = "价格"
    clone(desk)
    reply = book.send()
    assert (reply["agreement"]["precision"], reply["agreement"]["recall"]) == (0.5, 1)
    assert stances(desk, record_with(desk, "价格太贵")) == {"价格": ("negative", "person")}
    assert kinds(desk) == [True]
    assert book.send()["changed"] == 0


def test_a_stance_that_was_left_empty_does_not_count_as_agreeing(desk, book):
    [row] = book.rows("价格太贵")
    row[CHECKED].value = "是"
    row[THEME].value = "价格"
    assert "态度也一致的占 -" in book.send()["message"]
    row[STANCE].value = "负面"
    assert "态度也一致的占 100%" in book.send()["message"]


@pytest.mark.parametrize(
    ("word", "theme"), [("风扇", "other"), ("天气", "other"), ("哈哈", "noise")]
)
def test_a_checked_empty_row_has_no_theme(desk, book, word, theme):
    book.rows(word)[0][CHECKED].value = "是"
    assert book.send()["agreement"]["records"] == 1
    assert list(stances(desk, record_with(desk, word))) == [theme]


def test_a_filled_row_that_is_not_checked_corrects_and_does_not_measure(desk, book):
    [row] = book.rows("风扇")
    row[THEME].value = "物流"
    row[STANCE].value = "positive"
    assert book.send()["agreement"]["records"] == 0
    assert stances(desk, record_with(desk, "风扇")) == {"物流": ("positive", "person")}


def test_without_its_mark_it_is_not_taken_for_an_earlier_workbook_that_was_cleared(desk):
    coded(desk, notes=1)
    shown = Book(desk)
    blind = Book(desk, None, "--blind")
    blind.sheet.delete_cols(blind.sheet.max_column)
    assert blind.send()["changed"] == 0
    shown.check_all()
    assert shown.send()["changed"] == 0
    assert kinds(desk) == [False] * 8


def test_subjects_are_given_and_measured(desk):
    test_subjects.coded(desk)
    book = Book(desk, None, "--blind")
    for word, cells in (("掉电", ["续航", "负面", "菊厂"]), ("断流", ["信号", None, "荣耀"])):
        [row] = book.rows(word)
        for cell, value in zip(row[CHECKED:], ["是", *cells], strict=False):
            cell.value = value
    reply = book.send()
    assert (reply["changed"], reply["agreement"]["subject"]) == (1, 0.5)
    assert test_subjects.labels_with(desk, "掉电") == [("续航", "华为", "negative")]
