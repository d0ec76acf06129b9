"""Find the row in which a saved record stood, where its file is unchanged and is read otherwise."""

from collections import defaultdict

from voc_hooks.material.layout import Layout, PlacedFile
from voc_hooks.material.packs.covering import place_mark
from voc_hooks.material.reading.shapes import CHOICE, SENTENCES, SHORT, TICKS
from voc_hooks.record import Origin
from voc_hooks.store.material import MaterialStore
from voc_hooks.store.task_rows import Covered


def rows_still_there(
    store: MaterialStore, layout: Layout, lost: list[Covered]
) -> dict[int, Origin]:
    """The row of each of these records whose table still has it, by the record's id."""
    by_path: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row in lost:
        if row.place:
            by_path[row.path][row.place].append(row.record)
    found = {}
    for file in layout.files:
        wanted = by_path.get(file.path)
        if not wanted or not file.tables:
            continue
        rows = {(sheet, number) for _, sheet, number, *_ in store.outlines(file.source.id)}
        # A save keeps only a mark of each place, so each place that the file has is tried.
        for question in _possible_questions(file):
            if not wanted:
                break
            for sheet, number in rows:
                place = place_mark(file.source.digest, sheet, number, question)
                for record in wanted.pop(place, ()):
                    found[record] = Origin(file.path, sheet, number)
    return found


def _possible_questions(file: PlacedFile) -> list[str | None]:
    """None, and the name of each column that an earlier reading may have taken for answers."""
    names: list[str | None] = [None]
    for table in file.tables:
        for column in table["roles"]:
            if column["shape"]["kind"] in (SENTENCES, SHORT, CHOICE, TICKS):
                names.append(column["name"])
    return list(dict.fromkeys(names))
