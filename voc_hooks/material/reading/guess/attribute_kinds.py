"""Tell which attributes are private, which are known to be harmless, and which are held back."""

import re

from voc_hooks.material.masking import masked
from voc_hooks.material.reading import shapes, values
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.names import is_question, suggests
from voc_hooks.material.reading.shapes import Cells, mostly

_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "是", "否"}
_MAY_BE_PHONE = re.compile(r"\+?(?:\d[ ().-]{0,2}){10,13}")
_BAND = re.compile(r"\d{1,3} ?(?:[-–~] ?\d{1,3}|\+)")  # Such as 18-24, or 65+.
_SMALL = 10_000  # A higher number may be a postcode, or a part of a phone number.
_VALUES_TRIED = 100
_MOST_SHOWN = 8
_SHORTEST_ACCOUNT = 20  # Characters. A product's code is shorter.


def is_personal(columns: Columns, index: int, rows: list[list[str]]) -> bool:
    """Whether a column holds contacts or the table's own people, whatever its name."""
    shape = columns.shapes[index]
    name = columns.header[index]
    if not (shape.is_wordy or shape.kind in (shapes.CODE, shapes.NUMBER)):
        return False
    distinct = list(dict.fromkeys(row[index] for row in rows if row[index]))
    some = distinct[:_VALUES_TRIED]
    if mostly(some, _is_small_number):
        return False
    if mostly(some, shapes.is_contact):
        return True
    people = {row[writer] for writer in columns.of("person", "name") for row in rows}
    if 2 * len(people.intersection(distinct)) >= len(distinct):
        return True
    if shape.kind == shapes.CODE and _are_accounts(columns, index, rows):
        return True
    is_vouched_for = any(suggests(name, kind) for kind in ("words", "place", "harmless"))
    return not is_vouched_for and _has_one_for_each_person(columns, index, rows)


def _are_accounts(columns: Columns, index: int, rows: list[list[str]]) -> bool:
    """Long codes of which each person has their own are accounts, as a video site's channel is."""
    for who in columns.of("person", "name")[:1]:
        pairs = {(row[who], row[index]) for row in rows if row[who] and row[index]}
        codes = {code for _, code in pairs}
        are_long = all(len(code) >= _SHORTEST_ACCOUNT for code in codes)
        return are_long and len(codes) > 2 and len(codes) >= 0.9 * len(pairs)
    return False


def _has_one_for_each_person(columns: Columns, index: int, rows: list[list[str]]) -> bool:
    """The name that a contact is saved under comes again whenever that person does."""
    for who in columns.of("person", "name")[:1]:
        pairs = [(row[who], row[index]) for row in rows if row[who] and row[index]]
        people = len({person for person, _ in pairs})
        names = len({name for _, name in pairs})
        return people == names == len(set(pairs)) and 1 < people <= len(pairs) // 2
    return False


def choose_shown(columns: Columns) -> None:
    """Keep only a few attributes in the pack, since each is paid for on every line."""
    attributes = {*columns.shown, *columns.unshown}
    shown = columns.shown
    if columns.kind == "reference":
        # Figures are all that such rows have to say.
        figures = [i for i in columns.unshown if columns.shapes[i].kind == shapes.NUMBER]
        shown += [index for index in figures if columns.full_names[index]]
    elif columns.has_answers:
        # A closed answer helps only where the next question asks why.
        followed = {i - 1 for i in columns.words if suggests(columns.header[i], "follow_up")}
        closed = (followed & attributes) - columns.options.keys()
        shown = [index for index in closed if is_question(columns.header[index])]
    elif columns.has_records:
        shown = sorted(shown, key=lambda index: -columns.shapes[index].distinct)[:_MOST_SHOWN]
    columns.unshown = sorted(attributes - set(shown))
    columns.shown = sorted(shown)


def hold_back(columns: Columns, cells: Cells) -> None:
    """Hold back each attribute that is not known to be harmless, and has no role set."""
    for index in columns.fields:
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
        are_options = shape.kind in (shapes.CHOICE, shapes.TICKS, shapes.NUMBER)
        return are_options and not suggests(name, "label")
    if suggests(name, "place"):
        # With a number in it, a place may be an address.
        return not any(map(str.isdigit, "".join(distinct)))
    return suggests(name, "harmless") or suggests(name, "subject")


def _tells_of_no_one(cell: str) -> bool:
    if _BAND.fullmatch(cell):
        return True
    return _is_small_number(cell) or cell.lower() in _YES_OR_NO or shapes.is_no_answer(cell)


def _is_small_number(cell: str) -> bool:
    number = values.number(cell)
    return number is not None and abs(number) < _SMALL


def _holds_contact(cell: str) -> bool:
    return masked(cell) != cell or _MAY_BE_PHONE.fullmatch(cell) is not None
