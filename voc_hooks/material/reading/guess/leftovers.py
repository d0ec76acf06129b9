"""Guess whether the columns with no meaning of their own are words, attributes or private."""

from typing import NamedTuple

from voc_hooks.material.readers.parts import PARENT_ROW
from voc_hooks.material.reading import shapes
from voc_hooks.material.reading.columns import WORDS, Columns
from voc_hooks.material.reading.guess.attribute_kinds import is_personal
from voc_hooks.material.reading.name_likeness import looks_like_a_name
from voc_hooks.material.reading.names import (
    is_private,
    is_question,
    may_name_people,
    meaning_of,
    suggests,
)
from voc_hooks.material.reading.shapes import CHOICE, PROSE_BYTES, SENTENCES, Cells, ColumnShape

_ENOUGH_TO_TELL = 10  # Cells.
_SHARED_BY = 4  # So many respondents choose an option, on average.


class _Use(NamedTuple):
    """What a column is taken for."""

    place: str | None  # The list of `Columns` that it belongs in. None leaves it out.
    is_sure: bool = True


def sort_leftovers(columns: Columns, cells: Cells, rows: list[list[str]]) -> None:
    """Put each column that has no use yet into one of the lists of `columns`."""
    free = [index for index in columns.free() if columns.header[index] != PARENT_ROW]
    for index in free:
        use = _use_by_name(columns, index) or _use_by_values(columns, index, cells[index])
        if use.place in ("shown", "unshown", "prose") and is_personal(columns, index, rows):
            use = _Use("private")
        if use.place:
            getattr(columns, use.place).append(index)
        if not use.is_sure:
            columns.unsure.add(index)
    words = columns.words
    if len(words) == 1 and columns.shapes[words[0]].kind == SENTENCES:
        # The only column of sentences is surely the words.
        columns.unsure.discard(words[0])
    if not any(cells[index] for index in words) and "followers" not in columns.at:
        _take_likeliest_words(columns, cells, free)


def _use_by_name(columns: Columns, index: int) -> _Use | None:
    """The use that a column's name gives it, unless its values belie that."""
    name = columns.header[index]
    shape = columns.shapes[index]
    if index in columns.options:
        return _Use("unshown")
    is_long = shape.kind == shapes.MARKUP or (shape.is_wordy and shape.size >= PROSE_BYTES)
    is_worded = shape.is_wordy and _is_for_words(name)
    if suggests(name, "reply") and (is_long or is_worded or not shape.filled):
        return _Use("replies")
    if suggests(name, "quoted") and _is_for_words(name):
        return _Use(None)
    if is_private(name) and not _belies_private_name(name, shape):
        return _Use("private", is_sure=shape.kind != SENTENCES)
    if not shape.is_wordy:
        return None
    if "text" in columns.at and is_long and _describes_the_writer(name):
        return _Use("private", is_sure=False)
    if suggests(name, "bare_reply") and columns.words:
        return _Use("replies", is_sure=False)
    # A question that ends in "product" may ask which one, or what people think of it.
    most_bytes = PROSE_BYTES / 2 if is_question(name) else 2 * PROSE_BYTES
    is_harmless = suggests(name, "harmless") and not is_worded and shape.size < most_bytes
    if is_harmless or suggests(name, "subject"):
        return _Use("unshown" if is_question(name) else "shown")
    return None


def _describes_the_writer(name: str) -> bool:
    """Whether it is a field of the writer's profile, such as `user.bio`, and names no category."""
    path, _, field = name.rpartition(".")
    if not name.isascii() or is_question(name) or meaning_of(field) == "text":
        return False
    if any(suggests(name, kind) for kind in ("harmless", "place", "subject")):
        return False
    return suggests(path.rpartition(".")[2], "person")


def _belies_private_name(name: str, shape: ColumnShape) -> bool:
    """A question on the mobile app holds no phone numbers."""
    if shape.kind == SENTENCES:
        return (is_question(name) or _is_for_words(name)) and not suggests(name, "label")
    are_choices = shape.kind in (CHOICE, shapes.TICKS) and shape.distinct < shape.filled
    return is_question(name) and (are_choices or shape.lies_within(0, 100))


def _use_by_values(columns: Columns, index: int, cells: list[str]) -> _Use:
    name = columns.header[index]
    shape = columns.shapes[index]
    if not cells:
        return _Use("prose" if _is_open_question(name) or _is_for_words(name) else "unseen")
    if not shape.is_wordy:
        return _use_of_tokens(name, shape)
    if shape.kind == CHOICE and _are_options(name, shape):
        columns.ruled_out.add(index)
        return _Use("unshown", is_sure=not _is_for_words(name) or suggests(name, "closed"))
    if not _is_for_words(name) and _are_names(name, shape, cells):
        return _Use("private", is_sure=False)
    return _use_as_words(columns, index, cells) or _use_of_labels(name, shape)


def _are_names(name: str, shape: ColumnShape, cells: list[str]) -> bool:
    """Whether a question, however it is put, got a name of their own from nearly everyone."""
    if not is_question(name) or shape.distinct <= 0.8 * shape.filled:
        return False
    return shapes.mostly(cells, looks_like_a_name)


def _use_as_words(columns: Columns, index: int, cells: list[str]) -> _Use | None:
    """The use of a column of texts, if they are what people had to say."""
    name = columns.header[index]
    shape = columns.shapes[index]
    if suggests(name, "label"):
        return None
    if shape.kind == SENTENCES:
        return _Use("prose", is_sure=_is_for_words(name) or is_question(name))
    if not any(shapes.has_words(cell) and not shapes.is_no_answer(cell) for cell in cells):
        return None
    # The one column of a question that holds more than an option is the blank after "Other".
    is_blank = columns.full_names[index].startswith(tuple(columns.options.values()))
    if is_blank or _is_for_words(name):
        return _Use("prose")
    if _is_open_question(name) and (shape.kind != CHOICE or shape.size >= PROSE_BYTES):
        return _Use("prose", is_sure=False)
    # A column that hardly anyone fills, and then with more than a name, holds their remarks.
    rows = max(other.filled for other in columns.shapes)
    if shape.distinct == shape.filled < rows / 100 and shape.size > PROSE_BYTES / 2:
        return _Use("prose", is_sure=False)
    return None


def _use_of_labels(name: str, shape: ColumnShape) -> _Use:
    if suggests(name, "place"):
        return _Use("unshown")
    # Short texts that never come again may well be names.
    if shape.filled >= _ENOUGH_TO_TELL and shape.distinct > 0.8 * shape.filled:
        return _Use("private", is_sure=False)
    are_labels = shape.size < PROSE_BYTES and 2 * shape.distinct <= shape.filled
    return _Use("unshown", is_sure=are_labels or is_question(name))


def _are_options(name: str, shape: ColumnShape) -> bool:
    """A few answers that most respondents share are options, even where they are sentences."""
    is_much_shared = shape.filled >= max(_SHARED_BY * shape.distinct, _ENOUGH_TO_TELL)
    return suggests(name, "closed") or (is_question(name) and is_much_shared)


def _use_of_tokens(name: str, shape: ColumnShape) -> _Use:
    """The use of a column of codes, links, numbers or the like."""
    is_category = suggests(name, "harmless") or 3 * shape.distinct <= shape.filled
    if shape.kind == shapes.CONTACT or (shape.kind == shapes.CODE and not is_category):
        return _Use("private")
    if shape.kind in (shapes.LINK, shapes.INSTANT, shapes.MARKUP):
        return _Use(None)
    return _Use("unshown")


def _is_for_words(name: str) -> bool:
    return meaning_of(name) in WORDS or suggests(name, "words")


def _is_open_question(name: str) -> bool:
    return is_question(name) and not suggests(name, "closed") and not suggests(name, "label")


def _take_likeliest_words(columns: Columns, cells: Cells, free: list[int]) -> None:
    """In a table with no words so far, take the longest unsure column that could be them."""
    least_bytes = PROSE_BYTES // 3 if len(cells) <= 2 else PROSE_BYTES
    for index in sorted(columns.unsure.intersection(free), key=lambda i: -columns.shapes[i].size):
        shape = columns.shapes[index]
        are_shared = shape.kind == CHOICE and shape.size >= PROSE_BYTES and shape.distinct > 1
        are_varied = shape.kind == shapes.SHORT and shapes.is_prose(cells[index], least_bytes)
        if (are_shared or are_varied) and not may_name_people(columns.header[index]):
            columns.unshown = [other for other in columns.unshown if other != index]
            columns.private = [other for other in columns.private if other != index]
            columns.prose.append(index)
            if len(cells) == 1:
                columns.unsure.discard(index)
            return
