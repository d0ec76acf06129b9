"""Sort the columns that have no meaning of their own into words, attributes, and what is private."""

from collections.abc import Collection

from voc_hooks.material.ingest import shapes, values
from voc_hooks.material.ingest.columns import WORDS, Columns
from voc_hooks.material.ingest.meanings import Cells
from voc_hooks.material.ingest.names import is_private, is_question, meaning_of, suggests
from voc_hooks.material.ingest.packed_cells import words_in
from voc_hooks.material.ingest.shapes import CHOICE, NUMBER, PROSE_BYTES, SENTENCES, SHORT, Shape
from voc_hooks.material.readers.parts import PARENT_ROW

Verdict = tuple[
    str | None, bool
]  # The list of `Columns` that it belongs in, and whether that is sure.

_ENOUGH_TO_TELL = 10  # Cells.
_FEWEST_ROWS = 5
_MOST_SHOWN = 8


def sort_leftovers(
    columns: Columns, cells: Cells, rows: list[list[str]], fixed: Collection[int]
) -> None:
    taken = {*fixed, *columns.taken()}
    free = [
        index
        for index, name in enumerate(columns.header)
        if index not in taken and name != PARENT_ROW
    ]
    for index in free:
        place, is_sure = _verdict(columns, index, cells[index])
        if place in ("shown", "unshown", "prose") and _names_the_person(columns, index, rows):
            place, is_sure = "private", True
        if place:
            getattr(columns, place).append(index)
        if not is_sure or _may_be_missed(columns, index, place, cells[index], len(rows)):
            columns.unsure.add(index)
    _settle_words(columns, cells, free)


def trim_shown(columns: Columns) -> None:
    """Each is paid for on every line. A closed answer helps only where the next question asks why."""
    shown = sorted(columns.shown, key=lambda index: -columns.shapes[index].distinct)[:_MOST_SHOWN]
    if columns.has_answers:
        followed = (
            index - 1 for index in columns.words if suggests(columns.header[index], "follow_up")
        )
        kept = [
            index for index in (*columns.shown, *columns.unshown) if index not in columns.options
        ]
        shown = [
            index for index in followed if index in kept and is_question(columns.header[index])
        ]
    columns.unshown = sorted({*columns.unshown, *columns.shown} - set(shown))
    columns.shown = sorted(shown)


def _verdict(columns: Columns, index: int, cells: list[str]) -> Verdict:
    name, shape = columns.header[index], columns.shapes[index]
    if index in columns.options:
        return "unshown", True
    is_asked = is_question(name)
    is_for_words = meaning_of(name) in WORDS or suggests(name, "words")
    is_long = shape.is_wordy and shape.size >= PROSE_BYTES
    if shape.is_wordy and columns.full_names[index].startswith(tuple(columns.options.values())):
        return _beside_options(shape, cells)
    is_long = is_long or (shape.kind == shapes.MARKUP and shapes.mostly(cells[:20], _holds_words))
    if suggests(name, "reply") and (is_long or not cells or (shape.is_wordy and is_for_words)):
        return "replies", True
    if suggests(name, "no_feedback") and not suggests(name, "subject") and is_private(name):
        return "private", True
    if suggests(name, "no_feedback") and is_for_words:
        return None, True
    if is_private(name) and not _outweighs_its_name(
        shape, is_asked=is_asked, is_for_words=is_for_words
    ):
        return "private", shape.kind != SENTENCES
    if not cells:
        return (
            "prose" if is_for_words or (is_asked and not suggests(name, "closed")) else "unseen"
        ), True
    if shape.kind == shapes.MARKUP:
        return None, not is_long
    if not shape.is_wordy:
        return _of_tokens(columns, name, shape)
    if suggests(name, "subject") or (
        suggests(name, "harmless") and not is_for_words and shape.size < 2 * PROSE_BYTES
    ):
        return "unshown" if is_asked else "shown", True
    if suggests(name, "bare_reply") and columns.words:
        return "replies", False
    if shape.kind == CHOICE:
        return _of_choices(name, shape, cells, is_for_words=is_for_words)
    if shape.kind == SENTENCES:
        return "prose", is_for_words or is_asked
    if suggests(name, "place"):
        return "unshown", True
    if is_for_words and any(map(shapes.has_words, cells)):
        return "prose", True
    if is_asked and not suggests(name, "closed") and any(map(shapes.has_words, cells)):
        return "prose", False
    is_unique = shape.filled >= _ENOUGH_TO_TELL and shape.distinct > 0.8 * shape.filled
    return "private" if is_unique else "unshown", not is_unique and (
        is_asked or 2 * shape.distinct <= shape.filled
    )


def _beside_options(shape: Shape, cells: list[str]) -> Verdict:
    """The one column of a question that holds more than an option's name is the blank after "Other"."""
    is_written = shape.kind != CHOICE and any(map(shapes.has_words, cells))
    return "prose" if is_written else "unshown", shape.kind != CHOICE


def _holds_words(cell: str) -> bool:
    return (words := words_in(cell)) != cell and len(
        words.encode("utf-8", "replace")
    ) >= PROSE_BYTES


def _outweighs_its_name(shape: Shape, *, is_asked: bool, is_for_words: bool) -> bool:
    """A question about the mobile app holds no phone numbers."""
    if is_asked and (shape.kind in (CHOICE, shapes.TICKS) or shape.lies_within(0, 100)):
        return shape.distinct < shape.filled or shape.kind == NUMBER
    return shape.kind == SENTENCES and (is_asked or is_for_words)


def _of_tokens(columns: Columns, name: str, shape: Shape) -> Verdict:
    if shape.kind == shapes.CODE and (
        suggests(name, "harmless") or 3 * shape.distinct <= shape.filled
    ):
        return "unshown", True
    if shape.kind in (shapes.CODE, shapes.CONTACT):
        return "private", True
    if shape.kind in (shapes.LINK, shapes.INSTANT):
        return None, True
    may_be_stars = shape.kind == NUMBER and shape.lies_within(1, 5) and shape.distinct > 2
    return "unshown", not may_be_stars or "rating" in columns.at or is_question(name)


def _of_choices(name: str, shape: Shape, cells: list[str], *, is_for_words: bool) -> Verdict:
    """Options may be whole sentences, and a few people may well write the same."""
    is_closed, is_long = suggests(name, "closed"), shape.size >= PROSE_BYTES
    is_worded = any(shapes.has_words(cell) and not shapes.is_no_answer(cell) for cell in set(cells))
    are_options = (
        not is_long and shape.filled >= 4 * shape.distinct >= _ENOUGH_TO_TELL and is_question(name)
    )
    if (
        is_worded
        and not is_closed
        and not are_options
        and (is_for_words or (is_long and is_question(name)))
    ):
        return "prose", is_for_words
    return "unshown", is_closed or not (is_long or (is_for_words and is_worded))


def _may_be_missed(
    columns: Columns, index: int, place: str | None, cells: list[str], rows: int
) -> bool:
    """The table has no people, or no likes, and the values of this column are much like theirs."""
    at, shape = columns.at, columns.shapes[index]
    if shape.filled < max(rows, _FEWEST_ROWS) or is_question(columns.header[index]):
        return False
    if place == "private" and shape.kind in (SHORT, shapes.CODE, shapes.CONTACT):
        return (
            not at.keys() & {"person", "name"} and shape.filled / 2 < shape.distinct < shape.filled
        )
    is_count = place == "unshown" and shape.kind == NUMBER and shape.is_whole and shape.low == 0
    if is_count and shape.high > 10 and "likes" not in at:  # Most have few, and a few have most.
        return shapes.mostly(cells, lambda cell: (values.count(cell) or 0) <= shape.high / 5)
    return False


def _names_the_person(columns: Columns, index: int, rows: list[list[str]]) -> bool:
    """One value for each person, however often they write: as the name that a contact is saved under."""
    who = columns.at.get("person", columns.at.get("name"))
    is_code = columns.shapes[index].kind == shapes.CODE
    if who is None or not (is_code or columns.shapes[index].is_wordy):
        return False
    pairs = [(row[who], row[index]) for row in rows if row[who] and row[index]]
    people, names = (len({pair[side] for pair in pairs}) for side in (0, 1))
    if not 1 < people == names == len(set(pairs)) < len(pairs):
        return False
    if is_code:
        return people >= _FEWEST_ROWS
    is_else = any(suggests(columns.header[index], kind) for kind in ("words", "place", "harmless"))
    return not is_else and people <= len(pairs) // 2


def _settle_words(columns: Columns, cells: Cells, free: list[int]) -> None:
    """The only column of sentences is surely the words. With none, the likeliest is taken."""
    if len(columns.words) == 1 and columns.shapes[columns.words[0]].kind == SENTENCES:
        columns.unsure.discard(columns.words[0])
    if any(cells[index] for index in columns.words) or "followers" in columns.at:
        return
    least = PROSE_BYTES // 3 if len(cells) <= 2 else PROSE_BYTES
    for index in sorted(free, key=lambda index: -columns.shapes[index].size):
        shape, name = columns.shapes[index], columns.header[index]
        is_wordy = (shape.kind == CHOICE and shape.size >= PROSE_BYTES and shape.distinct > 1) or (
            shape.kind == SHORT and shapes.is_prose(cells[index], least)
        )
        if is_wordy and index in columns.unsure and not is_private(name):
            for kind in (columns.unshown, columns.private):
                if index in kind:
                    kind.remove(index)
            columns.prose.append(index)
            if len(cells) == 1:
                columns.unsure.discard(index)
            return
