"""Keep the link of each note that a table gives one for, by the note's key."""

from voc_hooks.material.reading import keys
from voc_hooks.material.reading.apply.rows import TableRow
from voc_hooks.material.reading.note_links import note_link
from voc_hooks.store.material import MaterialStore

_AT_ONCE = 10_000


class RowLinks:
    """Takes the rows of one source, and stores their links in batches."""

    def __init__(self, store: MaterialStore, source: int) -> None:
        self._store = store
        self._source = source
        self._waiting: dict[str, str] = {}

    def add(self, row: TableRow) -> None:
        at = row.frame.columns.at
        index = at.get("link", at.get("key"))
        if index is None or not row.key or row.key in self._waiting:
            return
        cell = row.cells[index]
        if "://" not in cell:
            return
        note_id = "" if index == at.get("key") else row.key
        link = note_link(cell, note_id)
        if link is None:
            return
        # Another file may call the note by the id in its link, and not by this row's key.
        for key in (row.key, keys.of_cell(cell)):
            if key:
                self._waiting[key] = link
        if len(self._waiting) > _AT_ONCE:
            self.flush()

    def flush(self) -> None:
        self._store.add_links(self._source, self._waiting)
        self._waiting = {}
