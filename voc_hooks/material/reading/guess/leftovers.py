"""Guess whether the columns with no meaning of their own are words, attributes or private."""

from collections.abc import Collection
from typing import NamedTuple

from voc_hooks.material.readers.parts import PARENT_ROW
from voc_hooks.material.reading import shapes, values
from voc_hooks.material.reading.columns import WORDS, Columns
from voc_hooks.material.reading.guess.attribute_kinds import is_personal
from voc_hooks.material.reading.names import is_private, is_question, meaning_of, suggests
from voc_hooks.material.reading.packed_cells import words_in
from voc_hooks.material.reading.shapes import (
    CHOICE,
    CODE,
    NUMBER,
    PROSE_BYTES,
    SENTENCES,
    SHORT,
    Cells,
    ColumnShape,
)

_ENOUGH_TO_TELL = 10  # Cells.
_FEWEST_ROWS = 5
_MOST_SHOWN = 8
_OBJECTS_TRIED = 20


class _Use(NamedTuple):
    """What a column is taken for."""

    place: str | None  # The list of `Columns` that it belongs in. None leaves it out.
    is_sure: bool = True


def sort_leftovers(
    columns: Columns, cells: Cells, rows: list[list[str]], fixed: Collection[int]
) -> None:
    """Put each column that has no use yet into one of the lists of `columns`."""
    taken = {*fixed, *columns.taken()}
    free = [i for i, name in enumerate(columns.header) if i not in taken and name != PARENT_ROW]
    for index in free:
        use = _use_of(columns, index, cells[index])
        if use.place in ("shown", "unshown", "prose") and _names_the_person(columns, index, rows):
            use = _Use("private")
        if use.place in ("shown", "unshown") and is_personal(columns, index, cells):
            use = _Use("private")
        if use.place:
            getattr(columns, use.place).append(index)
        if not use.is_sure or _may_be_missed(columns, index, use.place, cells[index], len(rows)):
            columns.unsure.add(index)
    words = columns.words
    if len(words) == 1 and columns.shapes[words[0]].kind == SENTENCES:
        # The only column of sentences is surely the words.
        columns.unsure.discard(words[0])
    if not any(cells[index] for index in words) and "followers" not in columns.at:
        _take_likeliest_words(columns, cells, free)


def trim_shown(columns: Columns) -> None:
    """Keep only a few attributes in the pack, since each is paid for on every line."""
    attributes = {*columns.shown, *columns.unshown}
    if columns.has_answers:
        # A closed answer helps only where the next question asks why.
        followed = {i - 1 for i in columns.words if suggests(columns.header[i], "follow_up")}
        closed = (followed & attributes) - columns.options.keys()
        shown = [index for index in closed if is_question(columns.header[index])]
    else:
        by_variety = sorted(columns.shown, key=lambda index: -columns.shapes[index].distinct)
        shown = by_variety[:_MOST_SHOWN]
    columns.unshown = sorted(attributes - set(shown))
    columns.shown = sorted(shown)


def _use_of(columns: Columns, index: int, cells: list[str]) -> _Use:
    name = columns.header[index]
    shape = columns.shapes[index]
    if index in columns.options:
        return _Use("unshown")
    if shape.is_wordy and columns.full_names[index].startswith(tuple(columns.options.values())):
        return _use_beside_options(shape, cells)
    use = _use_by_name(name, shape, cells)
    if use:
        return use
    if not cells:
        return _Use("prose" if _is_for_words(name) or _is_open_question(name) else "unseen")
    if shape.kind == shapes.MARKUP:
        return _Use(None, is_sure=not _is_long(shape, cells))
    if not shape.is_wordy:
        return _use_of_tokens(columns, name, shape)
    if suggests(name, "subject") or _is_harmless(name, shape):
        return _Use("unshown" if is_question(name) else "shown")
    if suggests(name, "bare_reply") and columns.words:
        return _Use("replies", is_sure=False)
    if shape.kind == CHOICE:
        return _use_of_choices(name, shape, cells)
    if shape.kind == SENTENCES:
        return _Use("prose", is_sure=_is_for_words(name) or is_question(name))
    return _use_of_short_texts(name, shape, cells)


def _use_by_name(name: str, shape: ColumnShape, cells: list[str]) -> _Use | None:
    """The use of a column whose name says that it is the company's, or is private."""
    if suggests(name, "reply"):
        has_named_words = shape.is_wordy and _is_for_words(name)
        if not cells or has_named_words or _is_long(shape, cells):
            return _Use("replies")
    if suggests(name, "no_feedback"):
        if is_private(name) and not suggests(name, "subject"):
            return _Use("private")
        if _is_for_words(name):
            return _Use(None)
    if is_private(name) and not _outweighs_its_name(name, shape):
        return _Use("private", is_sure=shape.kind != SENTENCES)
    return None


def _use_beside_options(shape: ColumnShape, cells: list[str]) -> _Use:
    """The one column of a question that holds more than an option is the blank after "Other"."""
    if shape.kind == CHOICE:
        return _Use("unshown", is_sure=False)
    return _Use("prose" if any(map(shapes.has_words, cells)) else "unshown")


def _use_of_tokens(columns: Columns, name: str, shape: ColumnShape) -> _Use:
    """The use of a column of codes, links, numbers or the like."""
    is_category = suggests(name, "harmless") or 3 * shape.distinct <= shape.filled
    if shape.kind == CODE and is_category:
        return _Use("unshown")
    if shape.kind in (CODE, shapes.CONTACT):
        return _Use("private")
    if shape.kind in (shapes.LINK, shapes.INSTANT):
        return _Use(None)
    looks_like_stars = shape.kind == NUMBER and shape.lies_within(1, 5) and shape.distinct > 2
    may_be_rating = looks_like_stars and "rating" not in columns.at and not is_question(name)
    return _Use("unshown", is_sure=not may_be_rating)


def _use_of_choices(name: str, shape: ColumnShape, cells: list[str]) -> _Use:
    """Options may be whole sentences, and a few people may well write the same."""
    if suggests(name, "closed"):
        return _Use("unshown")
    is_long = shape.size >= PROSE_BYTES
    is_worded = any(shapes.has_words(cell) and not shapes.is_no_answer(cell) for cell in set(cells))
    is_much_repeated = shape.filled >= 4 * shape.distinct >= _ENOUGH_TO_TELL
    are_options = is_question(name) and is_much_repeated and not is_long
    if is_worded and _is_for_words(name):
        return _Use("unshown", is_sure=False) if are_options else _Use("prose")
    if is_worded and is_long and is_question(name):
        return _Use("prose", is_sure=False)
    return _Use("unshown", is_sure=not is_long)


def _use_of_short_texts(name: str, shape: ColumnShape, cells: list[str]) -> _Use:
    if suggests(name, "place"):
        return _Use("unshown")
    if _is_for_words(name) and any(map(shapes.has_words, cells)):
        return _Use("prose")
    if _is_open_question(name) and any(map(shapes.has_words, cells)):
        return _Use("prose", is_sure=False)
    # Short texts that never come again may well be names.
    if shape.filled >= _ENOUGH_TO_TELL and shape.distinct > 0.8 * shape.filled:
        return _Use("private", is_sure=False)
    return _Use("unshown", is_sure=is_question(name) or 2 * shape.distinct <= shape.filled)


def _is_for_words(name: str) -> bool:
    return meaning_of(name) in WORDS or suggests(name, "words")


def _is_open_question(name: str) -> bool:
    return is_question(name) and not suggests(name, "closed")


def _is_harmless(name: str, shape: ColumnShape) -> bool:
    return suggests(name, "harmless") and not _is_for_words(name) and shape.size < 2 * PROSE_BYTES


def _is_long(shape: ColumnShape, cells: list[str]) -> bool:
    """Whether the cells are as long as sentences, or are objects that hold sentences."""
    if shape.kind == shapes.MARKUP:
        return shapes.mostly(cells[:_OBJECTS_TRIED], _holds_words)
    return shape.is_wordy and shape.size >= PROSE_BYTES


def _holds_words(cell: str) -> bool:
    words = words_in(cell)
    return words != cell and shapes.size_of(words) >= PROSE_BYTES


def _outweighs_its_name(name: str, shape: ColumnShape) -> bool:
    """Whether the values belie a private name. A question on the mobile app holds no numbers."""
    if shape.kind == SENTENCES:
        return is_question(name) or _is_for_words(name)
    are_answers = shape.kind in (CHOICE, shapes.TICKS) or shape.lies_within(0, 100)
    if are_answers and is_question(name):
        return shape.distinct < shape.filled or shape.kind == NUMBER
    return False


def _may_be_missed(
    columns: Columns, index: int, place: str | None, cells: list[str], rows: int
) -> bool:
    """Whether the table has no people, or no likes, and this column's values look like theirs."""
    shape = columns.shapes[index]
    if shape.filled < max(rows, _FEWEST_ROWS) or is_question(columns.header[index]):
        return False
    if place == "private" and shape.kind in (SHORT, CODE, shapes.CONTACT):
        some_come_again = shape.filled / 2 < shape.distinct < shape.filled
        return some_come_again and not columns.has_any("person", "name")
    is_count = shape.kind == NUMBER and shape.is_whole and shape.low == 0 and shape.high > 10
    if place == "unshown" and is_count and "likes" not in columns.at:
        # Most have few likes, and a few have most.
        return shapes.mostly(cells, lambda cell: (values.count(cell) or 0) <= shape.high / 5)
    return False


def _names_the_person(columns: Columns, index: int, rows: list[list[str]]) -> bool:
    """Whether it has one value for each person, as the name that a contact is saved under has."""
    writers = columns.of("person", "name")
    shape = columns.shapes[index]
    if not writers or not (shape.kind == CODE or shape.is_wordy):
        return False
    who = writers[0]
    pairs = [(row[who], row[index]) for row in rows if row[who] and row[index]]
    people = len({person for person, _ in pairs})
    names = len({name for _, name in pairs})
    is_one_to_one = people == names == len(set(pairs))
    if not is_one_to_one or not 1 < people < len(pairs):
        return False
    if shape.kind == CODE:
        return people >= _FEWEST_ROWS
    if any(suggests(columns.header[index], kind) for kind in ("words", "place", "harmless")):
        return False
    return people <= len(pairs) // 2


def _take_likeliest_words(columns: Columns, cells: Cells, free: list[int]) -> None:
    """In a table with no words so far, take the longest unsure column that could be them."""
    least_bytes = PROSE_BYTES // 3 if len(cells) <= 2 else PROSE_BYTES
    for index in sorted(free, key=lambda index: -columns.shapes[index].size):
        if index not in columns.unsure or is_private(columns.header[index]):
            continue
        if not _could_be_words(columns.shapes[index], cells[index], least_bytes):
            continue
        for place in (columns.unshown, columns.private):
            if index in place:
                place.remove(index)
        columns.prose.append(index)
        if len(cells) == 1:
            columns.unsure.discard(index)
        return


def _could_be_words(shape: ColumnShape, cells: list[str], least_bytes: int) -> bool:
    if shape.kind == CHOICE:
        return shape.size >= PROSE_BYTES and shape.distinct > 1
    return shape.kind == SHORT and shapes.is_prose(cells, least_bytes)
