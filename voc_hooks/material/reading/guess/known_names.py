"""Guess the columns whose names are listed in columns.toml. The values must agree with the name."""

from collections.abc import Collection

from voc_hooks.material.reading import keys, values
from voc_hooks.material.reading.columns import WORDS, Columns
from voc_hooks.material.reading.names import NAMES, meaning_of, plain_name
from voc_hooks.material.reading.shapes import (
    CHOICE,
    NICKNAME_BYTES,
    PROSE_BYTES,
    SENTENCES,
    Cells,
    mostly,
)

_MAY_BE_LONG = (*WORDS, "link", "tags", "keyword")


def find_meanings(
    columns: Columns, cells: Cells, fixed: Collection[int], *, has_groups: bool
) -> None:
    """Find the column of each meaning, such as the date, by the names that exports give it.

    `NAMES` lists the likeliest name first, and a column with values wins over an empty one.
    `fixed` are the indexes of the columns whose role is already decided.
    """
    by_name = _free_columns(columns, fixed, has_groups=has_groups)
    for meaning, names in NAMES.items():
        fitting = []
        for name in names:
            index = by_name.get(name)
            if index is None or index in columns.at.values():
                continue
            if _fits(meaning, name, columns, index, cells[index]):
                fitting.append(index)
        filled = [index for index in fitting if cells[index]]
        if filled:
            columns.at.setdefault(meaning, filled[0])
        elif fitting:
            columns.at.setdefault(meaning, fitting[0])
    _doubt_figures_without_digits(columns, cells)


def _doubt_figures_without_digits(columns: Columns, cells: Cells) -> None:
    """A column that is named as the date or the likes may hold only words."""
    for index in columns.of("date", "likes"):
        has_digits = any(map(str.isdigit, "".join(cells[index])))
        if len(set(cells[index])) > 1 and not has_digits:
            columns.unsure.add(index)


def _free_columns(columns: Columns, fixed: Collection[int], *, has_groups: bool) -> dict[str, int]:
    """The columns that have no use yet, by their plain names. Of two alike, the first counts."""
    taken = {*fixed, *columns.taken()}
    by_whole_name: dict[str, int] = {}
    by_last_part: dict[str, int] = {}
    for index, name in enumerate(columns.header):
        if index in taken:
            continue
        if columns.beside:
            name = name.removeprefix("一级")
        by_whole_name.setdefault(plain_name(name), index)
        # A header of two rows gives `互动.点赞`, which is 点赞. JSON's `a.title` is no title.
        is_grouped = has_groups or not name.isascii()
        if is_grouped and not meaning_of(name) and index not in columns.options:
            by_last_part.setdefault(plain_name(name.rpartition(".")[2]), index)
    return by_last_part | by_whole_name


def _fits(meaning: str, name: str, columns: Columns, index: int, cells: list[str]) -> bool:
    """Whether the values allow the meaning. 评论 may be a count, and `feedback` may be 0 or 1."""
    shape = columns.shapes[index]
    if name in NAMES["text"] and (name in NAMES["declared"] or name in NAMES["rating"]):
        return mostly(cells, _is_figure) == (meaning != "text")
    if meaning in WORDS:
        return not _gives_way_to_sentences(meaning, columns, index)
    if meaning == "name":
        return shape.size < NICKNAME_BYTES or not shape.is_wordy
    if meaning in _MAY_BE_LONG or shape.kind != SENTENCES:
        return True
    return mostly(cells, keys.is_sample_id)


def _gives_way_to_sentences(meaning: str, columns: Columns, index: int) -> bool:
    """Whether a column that is named for words holds mere marks, while another has sentences."""
    shape = columns.shapes[index]
    if not shape.filled:
        return False
    are_short_choices = shape.kind == CHOICE and shape.size < PROSE_BYTES // 2
    are_marks = not shape.is_wordy or (meaning == "text" and are_short_choices)
    return are_marks and any(other.kind == SENTENCES for other in columns.shapes)


def _is_figure(cell: str) -> bool:
    return values.count(cell) is not None or cell.strip("-") in ("", "1")
