"""Tell which attributes are private, which are known to be harmless, and which are held back."""

import re

from voc_hooks.material.masking import masked
from voc_hooks.material.reading import shapes, values
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.names import is_question, suggests
from voc_hooks.material.reading.shapes import Cells, mostly

_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "是", "否"}
_MAY_BE_PHONE = re.compile(r"\+?(?:\d[ ().-]{0,2}){10,13}")
_SMALL = 10_000  # A higher number may be a postcode, or a part of a phone number.
_VALUES_TRIED = 100


def is_personal(columns: Columns, index: int, cells: Cells) -> bool:
    """Whether a column holds contacts or the table's own people, whatever its name."""
    name = columns.header[index]
    distinct = list(dict.fromkeys(cells[index]))
    some = distinct[:_VALUES_TRIED]
    if mostly(some, _is_small_number) or columns.shapes[index].kind == shapes.SENTENCES:
        return False
    if mostly(some, shapes.is_contact):
        return True
    # A product's code may have as many digits as a phone number.
    names_a_code = suggests(name, "identifier") or suggests(name, "harmless")
    is_time = columns.shapes[index].kind in (shapes.DATE, shapes.INSTANT)
    if not (names_a_code or is_time) and mostly(some, _MAY_BE_PHONE.fullmatch):
        return True
    people = {cell for writer in columns.of("person", "name") for cell in cells[writer]}
    return 2 * len(people.intersection(distinct)) >= len(distinct) > 0


def hold_back(columns: Columns, cells: Cells) -> None:
    """Hold back each attribute that is not known to be harmless, and has no role set."""
    for index in (*columns.kept, *columns.unseen):
        if index not in columns.given and not _is_harmless(columns, index, cells[index]):
            columns.held_back.add(index)
    columns.unshown += [index for index in columns.shown if index in columns.held_back]
    columns.shown = [index for index in columns.shown if index not in columns.held_back]


def _is_harmless(columns: Columns, index: int, cells: list[str]) -> bool:
    shape = columns.shapes[index]
    distinct = list(dict.fromkeys(cells))
    if shape.kind == shapes.DATE or index in columns.options:
        return True
    if shape.kind == shapes.NUMBER and columns.kind == "reference":
        return True
    if distinct and all(map(_tells_of_no_one, distinct)):
        return True
    if any(map(_holds_contact, distinct[:_VALUES_TRIED])):
        return False
    if index == columns.at.get("side"):
        return all(suggests(side, "host") or suggests(side, "customer") for side in distinct)
    name = columns.header[index]
    if index in columns.at.values():
        return True
    if suggests(name, "about_someone"):
        return False
    if is_question(name):
        return shape.kind in (shapes.CHOICE, shapes.TICKS, shapes.NUMBER)
    if suggests(name, "place"):
        # With a number in it, a place may be an address.
        return not any(map(str.isdigit, "".join(distinct)))
    return suggests(name, "harmless") or suggests(name, "subject")


def _tells_of_no_one(cell: str) -> bool:
    return _is_small_number(cell) or cell.lower() in _YES_OR_NO or shapes.is_no_answer(cell)


def _is_small_number(cell: str) -> bool:
    number = values.number(cell)
    return number is not None and abs(number) < _SMALL


def _holds_contact(cell: str) -> bool:
    return masked(cell) != cell or _MAY_BE_PHONE.fullmatch(cell) is not None
