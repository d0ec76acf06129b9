"""Find the columns that have a meaning of their own: a name proposes, and the values must agree."""

from collections.abc import Callable, Collection

from voc_hooks.material.ingest import dates, keys, names, shapes, values
from voc_hooks.material.ingest.columns import WORDS, Columns
from voc_hooks.material.ingest.names import NAMES, is_question, plain_name, suggests
from voc_hooks.material.ingest.shapes import (
    CHOICE,
    CODE,
    CONTACT,
    DATE,
    FLAG,
    INSTANT,
    NUMBER,
    SENTENCES,
    SHORT,
    Shape,
)

Cells = list[list[str]]  # The filled cells of each column.

_MAY_BE_LONG = (*WORDS, "link", "tags", "keyword")
_LONGEST_NICKNAME = 40  # Bytes, on average.
_MOST_SIDES = 4
_MOST_RATINGS = 11
_DATES_COMPARED = 40


def by_known_names(
    columns: Columns, cells: Cells, fixed: Collection[int], *, has_groups: bool
) -> None:
    """A header of two rows gives `互动.点赞`, which is 点赞 unless another column is. Not so JSON's `a.title`."""
    taken = {*fixed, *columns.taken()}
    backwards = [(index, name) for index, name in enumerate(columns.header) if index not in taken][
        ::-1
    ]
    if columns.beside:
        backwards = [(index, name.removeprefix("一级")) for index, name in backwards]
    places = {
        plain_name(name.rpartition(".")[2]): index
        for index, name in backwards
        if (has_groups or not name.isascii())
        and not names.meaning_of(name)
        and index not in columns.options
    }
    places |= {plain_name(name): index for index, name in backwards}
    at = columns.at
    for meaning, known in NAMES.items():
        free = [name for name in known if name in places and places[name] not in at.values()]
        fitting = [
            places[name]
            for name in free
            if _fits(meaning, name, columns, places[name], cells[places[name]])
        ]
        if fitting and meaning not in at:
            at[meaning] = next((index for index in fitting if cells[index]), fitting[0])
    for index in (at[meaning] for meaning in ("date", "likes") if meaning in at):
        if len(set(cells[index])) > 1 and not any(map(str.isdigit, "".join(cells[index]))):
            columns.unsure.add(index)


def by_patterns(columns: Columns, cells: Cells, fixed: Collection[int]) -> None:
    at, header, shape_at = columns.at, columns.header, columns.shapes

    def free(kind: str | None) -> list[int]:
        taken = {*fixed, *columns.taken(), *columns.options}
        named = (index for index, name in enumerate(header) if kind is None or suggests(name, kind))
        return [index for index in named if index not in taken and cells[index]]

    def take(
        meaning: str, kind: str, fits: Callable[[str, Shape], bool], *, is_sure: bool = True
    ) -> None:
        if meaning not in at and (
            found := [index for index in free(kind) if fits(header[index], shape_at[index])]
        ):
            at[meaning] = _likeliest(meaning, found, shape_at)
            if not is_sure or (len(found) > 1 and meaning in ("rating", "likes")):
                columns.unsure.add(at[meaning])

    is_survey = sum(map(is_question, header)) > 1
    take(
        "record",
        "record",
        lambda name, shape: _is_unique_id(shape) and not suggests(name, "parent"),
    )
    ids = set(cells[own]) if (own := at.get("record", at.get("id"))) is not None else set()
    for index in free("parent"):
        if suggests(header[index], "identifier") and not ids.isdisjoint(cells[index]):
            at.setdefault("parent", index)
    take("rating", "rating", lambda _, shape: shape.kind == NUMBER and shape.lies_within(0, 10))
    for index in free("rating"):
        if (
            shape_at[index].distinct <= _MOST_RATINGS
            and not is_survey
            and all(map(_gives_stars, set(cells[index])))
        ):
            at.setdefault("rating", index)
    take(
        "likes",
        "likes",
        lambda name, shape: shape.kind == NUMBER and shape.is_whole and not is_question(name),
    )
    if not is_survey:
        take("rating", "score", lambda _, shape: shape.lies_within(1, 5), is_sure="likes" in at)
        take(
            "likes",
            "score",
            lambda _, shape: shape.kind == NUMBER and shape.is_whole,
            is_sure=False,
        )
        take(
            "title",
            "title",
            lambda name, shape: shape.kind in (SENTENCES, SHORT) and not is_question(name),
        )
        take(
            "side",
            "side",
            lambda _, shape: shape.kind in (FLAG, CHOICE, SHORT) and shape.distinct <= _MOST_SIDES,
        )
    take(
        "rating",
        "any_score",
        lambda name, shape: shape.lies_within(1, 10) and not is_question(name),
        is_sure=False,
    )
    sides = set(cells[at["side"]]) if "side" in at and shape_at[at["side"]].kind != FLAG else ()
    if sides and not any(suggests(side, "host") for side in sides):
        del at["side"]
    if at.get("date") not in fixed:
        _choose_date(columns, cells, free(None))
    take(
        "person",
        "person",
        lambda name, shape: shape.kind in (CODE, INSTANT, CONTACT) or _is_numbered(name, shape),
    )
    if "person" not in at or is_survey:
        take("name", "person", _may_name_people)
        take("name", "speaker", lambda _, shape: shape.is_wordy and shape.size < _LONGEST_NICKNAME)
    if "person" not in at:
        take("name", "identifier", _holds_nicknames, is_sure=False)


def wide_comments(header: list[str]) -> list[dict[str, int]]:
    comments: dict[str, dict[str, int]] = {}
    for index, name in enumerate(map(plain_name, header)):
        if match := names.pattern("wide").match(name):
            part = match[2] or match[3] or "text"
            comments.setdefault(match[1] or match[4], {}).setdefault(
                names.part_of_comment(part) or part, index
            )
    wide = [comment for comment in comments.values() if "text" in comment]
    return wide if len(wide) > 1 else []


def reply_beside(columns: Columns, fixed: Collection[int]) -> dict[str, int]:
    """With no writer of its own, a reply is more likely the company's."""
    found: dict[str, int] = {}
    for index, name in enumerate(map(plain_name, columns.header)):
        if index not in fixed and (prefix := names.pattern("any_reply").match(name)):
            meaning = names.part_of_comment(name[prefix.end() :] or "text")
            if meaning in ("name", "person", "date", "likes") or (
                meaning == "text" and columns.shapes[index].is_wordy
            ):
                found.setdefault(meaning, index)
    others = (shape for index, shape in enumerate(columns.shapes) if index not in found.values())
    if "text" not in found or not any(shape.is_wordy and shape.size > 12 for shape in others):
        return {}
    is_second_level = names.pattern("second_level").match(plain_name(columns.header[found["text"]]))
    return found if is_second_level or found.keys() & {"name", "person"} else {}


def _fits(meaning: str, name: str, columns: Columns, index: int, cells: list[str]) -> bool:
    """评论 may be a count, 样本 may be the words themselves, and a `feedback` may be 0 or 1."""
    shape = columns.shapes[index]
    if name in NAMES["text"] and (name in NAMES["declared"] or name in NAMES["rating"]):
        is_figure = shapes.mostly(
            cells, lambda cell: values.count(cell) is not None or cell.strip("-") in ("", "1")
        )
        return is_figure == (meaning != "text")
    if (
        meaning in WORDS
        and shape.filled
        and not (shape.is_wordy and shape.size >= shapes.PROSE_BYTES // 2)
    ):
        is_mark = not shape.is_wordy or (shape.kind == CHOICE and meaning == "text")
        return not (is_mark and any(other.kind == SENTENCES for other in columns.shapes))
    if meaning == "name":
        return shape.size < _LONGEST_NICKNAME or not shape.is_wordy
    return (
        meaning in _MAY_BE_LONG
        or shape.kind != SENTENCES
        or shapes.mostly(cells, keys.is_sample_id)
    )


def _likeliest(meaning: str, found: list[int], shape_at: list[Shape]) -> int:
    if meaning in ("person", "name", "record"):
        return max(found, key=lambda index: shape_at[index].distinct)
    if meaning == "likes":  # Those who found it helpful are a part of those who voted.
        return min(found, key=lambda index: shape_at[index].high)
    return found[0]


def _choose_date(columns: Columns, cells: Cells, free: list[int]) -> None:
    """One that says "2 months ago" gives way to one with dates. Where several differ, only a name is sure."""
    at, header = columns.at, columns.header
    if "date" in at and (
        columns.shapes[at["date"]].kind in (DATE, INSTANT)
        or any(map(dates.date, cells[at["date"]]))
    ):
        return
    dated = [
        index
        for index in free
        if _may_be_dates(columns.shapes[index]) and _may_be_its_date(header[index])
    ]
    named = [index for index in dated if suggests(header[index], "date")]
    spelled = [index for index in dated if columns.shapes[index].kind == DATE]
    own = [
        index
        for index in dated
        if suggests(header[index], "own_date") and index in (*named, *spelled)
    ]
    if found := own or named or spelled:
        columns.unsure.discard(at.get("date", -1))
        at["date"] = max(found, key=lambda index: columns.shapes[index].filled)
        days = [dates.date(cell) for cell in cells[at["date"]][:_DATES_COMPARED]]
        rivals = [index for index in found if len(cells[index]) == len(cells[at["date"]])]
        if not (own or named) or not all(_are_mostly(days, cells[index]) for index in rivals):
            columns.unsure.add(at["date"])


def _may_be_dates(shape: Shape) -> bool:
    """A spreadsheet that has lost its formats shows them as numbers of days."""
    return shape.kind in (DATE, INSTANT) or shape.lies_within(
        dates.SERIALS.start, dates.SERIALS.stop
    )


def _are_mostly(days: list[str | None], cells: list[str]) -> bool:
    """As the start and the end of a questionnaire are."""
    return sum(
        day == dates.date(cell) for day, cell in zip(days, cells, strict=False)
    ) >= 0.8 * len(days)


def _is_unique_id(shape: Shape) -> bool:
    return shape.kind in (CODE, NUMBER, INSTANT) and shape.distinct == shape.filled


def _gives_stars(cell: str) -> bool:
    """As `Rated 4 out of 5` and `star40` do."""
    stars = values.rating(cell) if len(cell) < 40 and not cell[0].isdigit() else None
    return isinstance(stars, int | float) and 0 <= stars <= 10


def _holds_nicknames(name: str, shape: Shape) -> bool:
    """Ids are codes. Words in their place, of which some come again, are likely people's."""
    is_id = name.lower().endswith("id") and shape.kind == SHORT and shape.size < _LONGEST_NICKNAME
    return is_id and shape.filled / 2 < shape.distinct < shape.filled


def _may_be_its_date(name: str) -> bool:
    return not suggests(name, "other_date") and not is_question(name)


def _is_numbered(name: str, shape: Shape) -> bool:
    return shape.kind == NUMBER and suggests(name, "identifier")


def _may_name_people(name: str, shape: Shape) -> bool:
    """A question that happens to end in 人 has few answers."""
    if is_question(name) and not (shape.kind == SHORT and suggests(name, "private")):
        return False
    return shape.is_wordy and shape.size < _LONGEST_NICKNAME and not name.startswith("是否")
