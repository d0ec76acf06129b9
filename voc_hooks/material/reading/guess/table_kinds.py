"""Guess what a table's rows are (notes, records or figures), and which column says their unit."""

from collections.abc import Callable

from voc_hooks.material.reading import keys
from voc_hooks.material.reading.columns import WORDS, Columns
from voc_hooks.material.reading.names import is_question
from voc_hooks.material.reading.readings import TableReading
from voc_hooks.material.reading.shapes import Cells, mostly

_LONGEST_ROW_NUMBER = 8


def choose_key(columns: Columns, cells: Cells, link: str | None) -> None:
    """Set the "key". The user's wins, then the table's own, then the `link` to another table."""
    at = columns.at
    if _lists_comments(at, cells):
        columns.listed = at.pop("text")
    _find_own_key(columns, cells)
    chosen = [index for index, role in columns.fixed.items() if role == "key"]
    if "key" not in at:
        named = [index for index in range(len(cells)) if columns.name(index) == link]
        chosen += [index for index in named if index not in columns.fixed]
    if chosen:
        columns.at = {meaning: index for meaning, index in at.items() if index != chosen[0]}
        columns.at.pop("other_key", None)
        columns.at["key"] = chosen[0]


def _find_own_key(columns: Columns, cells: Cells) -> None:
    at = columns.at
    _find_by_values(columns, cells, "sample", keys.is_sample_id)
    _find_by_values(columns, cells, "link", keys.is_note_link)
    if "link" in at and mostly(cells[at["link"]], keys.is_profile_link):
        at.setdefault("person", at.pop("link"))
    has_only_id = "id" in at and not columns.has_any("key", "link", "record")
    if has_only_id and _id_names_a_note(columns, cells):
        at["key"] = at.pop("id")
    candidates = [index for index in columns.of("sample", "key", "link") if cells[index]]
    at.pop("key", None)
    if candidates:
        at["key"] = candidates[0]
    elif "title" in at and (columns.holds_comments or _groups_texts(at, "title", cells)):
        at["key"] = at["title"]
    if len(candidates) > 1:
        at["other_key"] = candidates[1]


def choose_kind(columns: Columns, sample: list[list[str]], reading: TableReading) -> None:
    """Tell whether the rows are notes, records or answers. A table with none holds figures."""
    at = columns.at
    for key in columns.of("key"):
        shape = columns.shapes[key]
        columns.fills_down = shape.distinct == shape.filled < len(sample)
    if reading.has_notes:
        _take_as_notes(columns)
    _find_answers(columns, reading)
    are_accounts = "followers" in at and not columns.has_any("key", "text", "title")
    if are_accounts and "text" not in columns.fixed.values():
        # An account's description is no feedback.
        at.pop("body", None)
        columns.prose = []
        return
    may_have_notes = "key" in at and not columns.has_answers and not _are_reviews(at, sample)
    if may_have_notes and _text_is_a_posts(columns):
        at["body"] = at.pop("text")
    has_text = "text" in at or (bool(columns.prose) and "body" not in at)
    if may_have_notes:
        has_notes_body = "body" in at and ("record" not in at or "text" in at)
        has_notes_title = "title" in at and ("text" in at or columns.holds_comments or not has_text)
        columns.has_notes = has_notes_body or has_notes_title
    has_comments = bool(columns.wide) or columns.listed is not None
    columns.has_records = has_text or has_comments or ("body" in at and not columns.has_notes)


def _take_as_notes(columns: Columns) -> None:
    """Another table holds the comments on this one's rows, so its words are notes' bodies."""
    at = columns.at
    if "key" not in at or "body" in at or columns.holds_comments:
        return
    if "text" in at:
        at["body"] = at.pop("text")
    elif columns.prose:
        at["body"] = columns.prose.pop(0)


def _find_answers(columns: Columns, reading: TableReading) -> None:
    """A review with a follow-up is one record. Answers to several questions are several."""
    at = columns.at
    words = set(columns.words)
    if columns.holds_comments or not words or ("key" in at and "body" in at):
        return
    asked = {index for index, name in enumerate(columns.header) if is_question(name)}
    is_survey = bool(asked & words) or (len(asked) > 1 and "key" not in at)
    has_no_main_column = len(columns.prose) > 1 and not columns.has_any("text", "body")
    columns.has_answers = is_survey or has_no_main_column or _are_told_apart(columns, reading)
    if columns.has_answers or columns.replies or columns.beside:
        former = {*columns.prose, *columns.replies}
        if columns.beside:
            former.add(columns.beside["text"])
        columns.former_prose = sorted(former)


def _are_told_apart(columns: Columns, reading: TableReading) -> bool:
    """Whether the reading adds a text, gives one a date of its own, or names several as texts."""
    texts = set(columns.words) - {columns.at.get("title")}
    if len(texts) < 2:
        return False
    if "text" in columns.fixed.values() or "later_date" in columns.fixed.values():
        return True
    named = [index for index in texts if reading.roles.get(columns.name(index)) == "text"]
    return len(named) > 1


def _lists_comments(at: dict[str, int], cells: Cells) -> bool:
    """Whether each row is a note, with all its comments in the one cell for text."""
    if "text" not in at or "body" not in at or "record" in at:
        return False
    bodies = cells[at["body"]]
    texts = cells[at["text"]]
    has_a_note_a_row = len(set(bodies)) == len(bodies) >= len(texts)
    return has_a_note_a_row and mostly(texts, _is_list)


def _is_list(cell: str) -> bool:
    return "\n" in cell or cell.startswith(('["', "['", "[{"))


def _find_by_values(
    columns: Columns, cells: Cells, meaning: str, looks_right: Callable[[str], bool]
) -> None:
    """Give a meaning to a column whose values look right, whatever it is called."""
    taken = {*columns.of(*WORDS), *columns.fixed}
    found = [i for i, column in enumerate(cells) if i not in taken and mostly(column, looks_right)]
    if found and columns.at.get(meaning) not in found:
        columns.at[meaning] = found[0]


def _id_names_a_note(columns: Columns, cells: Cells) -> bool:
    at = columns.at
    is_post = "declared" in at or columns.holds_comments or ("title" in at and "likes" in at)
    if is_post and len(max(cells[at["id"]], default="")) > _LONGEST_ROW_NUMBER:
        return True
    return _groups_texts(at, "id", cells)


def _groups_texts(at: dict[str, int], meaning: str, cells: Cells) -> bool:
    """Whether each value of this column stands beside two texts or more, on average."""
    if "text" not in at:
        return False
    return 0 < 2 * len(set(cells[at[meaning]])) <= len(set(cells[at["text"]]))


def _text_is_a_posts(columns: Columns) -> bool:
    """Whether the column of text holds posts, since its rows count or hold comments."""
    at = columns.at
    if "text" not in at or columns.has_any("body", "record"):
        return False
    if "评" in columns.header[at["text"]]:
        return False
    return "declared" in at or columns.holds_comments


def _are_reviews(at: dict[str, int], sample: list[list[str]]) -> bool:
    """A review too has a title and a body. But a product has many, and a note has one."""
    key = at["key"]
    words = at.get("body", at.get("title"))
    if words is None or "declared" in at:
        return False
    pairs = {(row[key], row[words]) for row in sample if row[key] and row[words]}
    is_rated = "rating" in at and "link" not in at and "sample" not in at
    if is_rated and len(pairs) == len(sample):
        return True
    products = {product for product, _ in pairs}
    return len(pairs) > 1.5 * len(products) + 1
