"""Guess the meanings that no known name gave, by the patterns in columns.toml and the values."""

from collections.abc import Callable, Collection

from voc_hooks.material.reading import dates, values
from voc_hooks.material.reading.columns import Columns
from voc_hooks.material.reading.names import is_question, suggests
from voc_hooks.material.reading.shapes import (
    CHOICE,
    CODE,
    CONTACT,
    DATE,
    FLAG,
    INSTANT,
    NICKNAME_BYTES,
    NUMBER,
    SENTENCES,
    SHORT,
    Cells,
    ColumnShape,
)

# Whether a column of this name and this shape can have a meaning.
Fits = Callable[[str, ColumnShape], bool]

_MOST_SIDES = 4
_MOST_RATINGS = 11
_DATES_COMPARED = 40


def find_meanings(columns: Columns, cells: Cells, fixed: Collection[int]) -> None:
    """Fill in `columns.at`. The order matters, since each step takes from the columns left."""
    guesser = _Guesser(columns, cells, fixed)
    guesser.find_ids()
    guesser.find_rating_and_likes()
    guesser.find_title_and_side()
    guesser.find_any_score()
    guesser.drop_side_with_no_host()
    guesser.find_date()
    guesser.find_people()


class _Guesser:
    def __init__(self, columns: Columns, cells: Cells, fixed: Collection[int]) -> None:
        self._columns = columns
        self._at = columns.at
        self._header = columns.header
        self._shapes = columns.shapes
        self._cells = cells
        self._fixed = fixed
        self._is_survey = sum(map(is_question, columns.header)) > 1

    def find_ids(self) -> None:
        """The record's own id, and a column that refers to such ids as its parent."""
        self._take("record", "record", _is_own_id)
        own = self._columns.of("record", "id")
        ids = set(self._cells[own[0]]) if own else set()
        for index in self._free("parent"):
            refers_to_ids = not ids.isdisjoint(self._cells[index])
            if refers_to_ids and suggests(self._header[index], "identifier"):
                self._at.setdefault("parent", index)

    def find_rating_and_likes(self) -> None:
        self._take("rating", "rating", _is_out_of_ten)
        if not self._is_survey:
            for index in self._free("rating"):
                are_few = self._shapes[index].distinct <= _MOST_RATINGS
                if are_few and all(map(_gives_stars, set(self._cells[index]))):
                    self._at.setdefault("rating", index)
        self._take("likes", "likes", _is_unasked_count)
        if not self._is_survey:
            # A `score` is stars in one export and votes in another.
            self._take("rating", "score", _is_out_of_five, is_sure="likes" in self._at)
            self._take("likes", "score", _is_count, is_sure=False)

    def find_title_and_side(self) -> None:
        if not self._is_survey:
            self._take("title", "title", _may_be_title)
            self._take("side", "side", _may_be_side)

    def find_any_score(self) -> None:
        self._take("rating", "any_score", _is_unasked_score, is_sure=False)

    def drop_side_with_no_host(self) -> None:
        index = self._at.get("side")
        if index is None or self._shapes[index].kind == FLAG:
            return
        sides = set(self._cells[index])
        if sides and not any(suggests(side, "host") for side in sides):
            del self._at["side"]

    def find_date(self) -> None:
        """The date of the writing. One that says "2 months ago" gives way to one with dates."""
        known = self._at.get("date")
        if known is not None and (known in self._fixed or self._holds_dates(known)):
            return
        dated = [i for i in self._free() if _may_be_its_date(self._header[i], self._shapes[i])]
        named = [index for index in dated if suggests(self._header[index], "date")]
        spelled = [index for index in dated if self._shapes[index].kind == DATE]
        own = [i for i in sorted({*named, *spelled}) if suggests(self._header[i], "own_date")]
        found = own or named or spelled
        if not found:
            return
        if known is not None:
            self._columns.unsure.discard(known)
        chosen = max(found, key=lambda index: self._shapes[index].filled)
        self._at["date"] = chosen
        if not (own or named) or self._has_rival(chosen, found):
            self._columns.unsure.add(chosen)

    def find_people(self) -> None:
        self._take("person", "person", _is_user_id)
        if "person" not in self._at or self._is_survey:
            self._take("name", "person", _may_name_people)
            self._take("name", "speaker", _may_be_nicknames)
        if "person" not in self._at:
            self._take("name", "identifier", _is_id_of_nicknames, is_sure=False)

    def _free(self, pattern: str | None = None) -> list[int]:
        """The filled columns that have no use yet, and whose names match the pattern."""
        taken = {*self._fixed, *self._columns.taken(), *self._columns.options}
        free = [index for index, cells in enumerate(self._cells) if cells and index not in taken]
        if pattern is None:
            return free
        return [index for index in free if suggests(self._header[index], pattern)]

    def _take(self, meaning: str, pattern: str, fits: Fits, *, is_sure: bool = True) -> None:
        """Give a meaning that is still open to the likeliest column that matches and fits."""
        if meaning in self._at:
            return
        found = [i for i in self._free(pattern) if fits(self._header[i], self._shapes[i])]
        if not found:
            return
        chosen = found[0]
        if meaning in ("person", "name", "record"):
            chosen = max(found, key=lambda index: self._shapes[index].distinct)
        elif meaning == "likes":
            # Those who found it helpful are a part of those who voted.
            chosen = min(found, key=lambda index: self._shapes[index].high)
        self._at[meaning] = chosen
        if not is_sure or (len(found) > 1 and meaning in ("rating", "likes")):
            self._columns.unsure.add(chosen)

    def _holds_dates(self, index: int) -> bool:
        if self._shapes[index].kind in (DATE, INSTANT):
            return True
        return any(map(dates.date, self._cells[index]))

    def _has_rival(self, chosen: int, candidates: list[int]) -> bool:
        """Whether another column is as full and has other days. A start and an end have not."""
        days = [dates.date(cell) for cell in self._cells[chosen][:_DATES_COMPARED]]
        for index in candidates:
            cells = self._cells[index]
            if len(cells) != len(self._cells[chosen]):
                continue
            same = sum(day == dates.date(cell) for day, cell in zip(days, cells, strict=False))
            if same < 0.8 * len(days):
                return True
        return False


def _is_own_id(name: str, shape: ColumnShape) -> bool:
    is_unique = shape.kind in (CODE, NUMBER, INSTANT) and shape.distinct == shape.filled
    return is_unique and not suggests(name, "parent")


def _is_out_of_ten(_: str, shape: ColumnShape) -> bool:
    return shape.kind == NUMBER and shape.lies_within(0, 10)


def _is_out_of_five(_: str, shape: ColumnShape) -> bool:
    return shape.lies_within(1, 5)


def _is_unasked_score(name: str, shape: ColumnShape) -> bool:
    return shape.lies_within(1, 10) and not is_question(name)


def _is_count(_: str, shape: ColumnShape) -> bool:
    return shape.kind == NUMBER and shape.is_whole


def _is_unasked_count(name: str, shape: ColumnShape) -> bool:
    return _is_count(name, shape) and not is_question(name)


def _gives_stars(cell: str) -> bool:
    """Whether it is a rating in words, as `Rated 4 out of 5` and `star40` are."""
    if len(cell) >= 40 or cell[0].isdigit():
        return False
    stars = values.rating(cell)
    return isinstance(stars, int | float) and 0 <= stars <= 10


def _may_be_title(name: str, shape: ColumnShape) -> bool:
    return shape.kind in (SENTENCES, SHORT) and not is_question(name)


def _may_be_side(_: str, shape: ColumnShape) -> bool:
    return shape.kind in (FLAG, CHOICE, SHORT) and shape.distinct <= _MOST_SIDES


def _may_be_its_date(name: str, shape: ColumnShape) -> bool:
    if suggests(name, "other_date") or is_question(name):
        return False
    # A spreadsheet that has lost its formats shows dates as numbers of days.
    are_days = shape.lies_within(dates.SERIALS.start, dates.SERIALS.stop)
    return shape.kind in (DATE, INSTANT) or are_days


def _is_user_id(name: str, shape: ColumnShape) -> bool:
    if shape.kind == NUMBER:
        return suggests(name, "identifier")
    return shape.kind in (CODE, INSTANT, CONTACT)


def _may_be_nicknames(_: str, shape: ColumnShape) -> bool:
    return shape.is_wordy and shape.size < NICKNAME_BYTES


def _may_name_people(name: str, shape: ColumnShape) -> bool:
    # A question that happens to end in 人 has few answers.
    asks_for_name = shape.kind == SHORT and suggests(name, "private")
    if is_question(name) and not asks_for_name:
        return False
    return _may_be_nicknames(name, shape) and not name.startswith("是否")


def _is_id_of_nicknames(name: str, shape: ColumnShape) -> bool:
    """Ids are codes. Words in their place, of which some come again, are likely people's names."""
    if not name.lower().endswith("id") or shape.kind != SHORT or shape.size >= NICKNAME_BYTES:
        return False
    return shape.filled / 2 < shape.distinct < shape.filled
