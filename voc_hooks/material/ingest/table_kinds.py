"""What a table's rows are (notes, records or figures), and which column says their unit."""

from voc_hooks.material.ingest import keys
from voc_hooks.material.ingest.columns import WORDS, Columns
from voc_hooks.material.ingest.meanings import Cells
from voc_hooks.material.ingest.shapes import mostly


def lists_comments(at: dict[str, int], cells: Cells) -> bool:
    if not {"text", "body"} <= at.keys() or "record" in at:
        return False
    bodies, texts = cells[at["body"]], cells[at["text"]]
    is_list = mostly(texts, lambda cell: "\n" in cell or cell.startswith(('["', "['", "[{")))
    return is_list and len(set(bodies)) == len(bodies) >= len(texts)


def choose_key(columns: Columns, cells: Cells) -> None:
    at = columns.at
    for meaning, looks_right in (("sample", keys.is_sample_id), ("link", keys.is_note_link)):
        words = [at.get(name) for name in WORDS]
        found = [
            index
            for index, column in enumerate(cells)
            if index not in words and mostly(column, looks_right)
        ]
        if found and at.get(meaning) not in found:
            at[meaning] = found[0]
    if "link" in at and mostly(cells[at["link"]], keys.is_profile_link):
        at.setdefault("person", at.pop("link"))
    if (
        "id" in at
        and not {"key", "link", "record"} & at.keys()
        and _id_names_a_note(columns, cells)
    ):
        at["key"] = at.pop("id")
    candidates = [
        at[meaning] for meaning in ("sample", "key", "link") if meaning in at and cells[at[meaning]]
    ]
    if (
        not candidates
        and "title" in at
        and (columns.holds_comments or _groups_texts(at, "title", cells))
    ):
        candidates = [at["title"]]
    at.pop("key", None)
    at.update(zip(("key", "other_key"), candidates, strict=False))


def _id_names_a_note(columns: Columns, cells: Cells) -> bool:
    at = columns.at
    is_post = "declared" in at or columns.holds_comments or {"title", "likes"} <= at.keys()
    return (is_post and len(max(cells[at["id"]], default="")) > 8) or _groups_texts(at, "id", cells)


def _groups_texts(at: dict[str, int], meaning: str, cells: Cells) -> bool:
    return "text" in at and 0 < 2 * len(set(cells[at[meaning]])) <= len(set(cells[at["text"]]))


def choose_kind(columns: Columns, sample: list[list[str]]) -> None:
    at = columns.at
    if (
        "followers" in at and not {"key", "text", "title"} & at.keys()
    ):  # Accounts, whose description is no feedback.
        at.pop("body", None)
        columns.prose = []
        return
    may_have_notes = "key" in at and not columns.has_answers and not _are_reviews(at, sample)
    is_post = may_have_notes and "record" not in at
    has_post_figures = "declared" in at or columns.holds_comments
    if (
        is_post
        and has_post_figures
        and "text" in at
        and "body" not in at
        and "评" not in columns.header[at["text"]]
    ):
        at["body"] = at.pop("text")
    has_text = "text" in at or (bool(columns.prose) and "body" not in at)
    is_titled = "title" in at and ("text" in at or columns.holds_comments or not has_text)
    columns.has_notes = may_have_notes and (
        ("body" in at and (is_post or "text" in at)) or is_titled
    )
    has_comments = bool(columns.wide) or columns.listed is not None
    columns.has_records = has_text or has_comments or ("body" in at and not columns.has_notes)


def _are_reviews(at: dict[str, int], sample: list[list[str]]) -> bool:
    """A review too has a title and a body. But a product has many, and a note has one."""
    own = at.get("body", at.get("title"))
    if own is None or "declared" in at:
        return False
    pairs = {(row[at["key"]], row[own]) for row in sample if row[at["key"]] and row[own]}
    is_rated = (
        "rating" in at and "link" not in at and "sample" not in at and len(pairs) == len(sample)
    )
    return is_rated or len(pairs) > 1.5 * len({key for key, _ in pairs}) + 1
