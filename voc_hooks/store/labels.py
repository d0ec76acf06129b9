"""Queries on the part of a task's database that holds labels, findings and themes."""

from __future__ import annotations

import time

from voc_hooks import fastjson
from voc_hooks.store.database import Part
from voc_hooks.store.label import Label
from voc_hooks.store.task_rows import Coding, Covered, Save, SavedFinding, Theme

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

LabelsByRecord = dict[int, set[Label]]

# A save with this theme for a record says that its maker now gives the record no label.
NO_LABEL = ""

_END_OF_TIME = 1 << 62

# `theme != ''` leaves out the rows of `NO_LABEL`.
_LATEST_LABELS = """
    SELECT theme, stance, maker, subject, record
    FROM labels AS own
    WHERE record IN (SELECT value FROM json_each(?1))
      AND maker = ?2
      AND theme != ''
      AND save = (
          SELECT max(save) FROM labels WHERE record = own.record AND maker = ?2 AND save < ?3
      )
"""

# `stance != ''` leaves out those rows too, and the themes that a person has taken away.
_NAMES_IN_USE = """
    SELECT DISTINCT theme
    FROM labels AS own
    WHERE stance != ''
      AND save = (SELECT max(save) FROM labels WHERE record = own.record AND maker = own.maker)
"""

_SUBJECTS_IN_USE = """
    SELECT DISTINCT subject
    FROM labels AS own
    WHERE subject != ''
      AND save = (SELECT max(save) FROM labels WHERE record = own.record AND maker = own.maker)
"""

# ?3 says whether the records are to have a save from before as well.
_LABELLED_AFTER = """
    SELECT DISTINCT record
    FROM labels AS own
    WHERE save IN (SELECT id FROM saves WHERE maker = ?1 AND id > ?2)
      AND ?3 = EXISTS (SELECT 1 FROM labels WHERE record = own.record AND maker = ?1 AND save <= ?2)
"""

_LIST_GAPS = """
    REPLACE INTO listings
    SELECT 'gaps', json_group_array(
        json_patch(json_object('unitId', unit_id, 'reason', 'unread'), unread)
    )
    FROM codings
    WHERE unread IS NOT NULL AND json_extract(unread, '$.unrecorded') IS NULL
"""


class LabelStore(Part):
    # Labels. They are only ever added, and analysis/coding/in_force.py says which ones count.

    def add_save(self, save: Save, labels: Mapping[int, Iterable[Label]]) -> None:
        """Store all of a maker's labels for some records. A record may be given none."""
        self.put(save)
        rows = []
        for record in sorted(labels):
            for label in labels[record] or [Label(NO_LABEL, "", save.maker)]:
                rows.append((save.id, record, label.theme, label.subject, label.stance, save.maker))
        columns = "save, record, theme, subject, stance, maker"
        self._run_many(f"REPLACE INTO labels ({columns}) VALUES (?, ?, ?, ?, ?, ?)", rows)

    def new_save(self, unit_id: str, maker: str) -> Save:
        return Save(id=self.now(), unit_id=unit_id, maker=maker)

    def now(self) -> int:
        """The time in microseconds, and later than every save."""
        return max(time.time_ns() // 1000, self.last_save() + 1)

    def labels_by(
        self, maker: str, records: Iterable[int], before: int = _END_OF_TIME
    ) -> LabelsByRecord:
        """A maker's latest labels of those records that have any, under the names as saved."""
        rows = self._rows(_LATEST_LABELS, fastjson.dumps(list(records)), maker, before)
        found: LabelsByRecord = {}
        for label in map(Label._make, rows):
            found.setdefault(label.record, set()).add(label)
        return found

    def labels_of_save(self, save: int) -> LabelsByRecord:
        """What one save gave to each record that it names."""
        query = "SELECT theme, stance, maker, subject, record FROM labels WHERE save = ?"
        found: LabelsByRecord = {}
        for label in map(Label._make, self._rows(query, save)):
            own = found.setdefault(label.record, set())
            if label.theme != NO_LABEL:
                own.add(label)
        return found

    def records_saved_by(self, maker: str) -> list[int]:
        saves = "SELECT id FROM saves WHERE maker = ?"
        return self._values(f"SELECT DISTINCT record FROM labels WHERE save IN ({saves})", maker)

    def save(self, save: int) -> Save | None:
        return self._first(Save, "id = ?", save)

    def saves(self, unit_id: str) -> list[Save]:
        return self._all(Save, "unit_id = ? ORDER BY id", unit_id)

    def last_save(self, maker: str | None = None) -> int:
        query = "SELECT id FROM saves WHERE maker = coalesce(?, maker) ORDER BY id DESC LIMIT 1"
        return int(self._value(query, maker) or 0)

    def first_labelled_after(self, maker: str, at: int) -> list[int]:
        """The records to which a maker gave no label until after that time."""
        return self._values(_LABELLED_AFTER, maker, at, False)

    def labelled_again_after(self, maker: str, at: int) -> list[int]:
        return self._values(_LABELLED_AFTER, maker, at, True)

    def names_in_use(self) -> set[str]:
        """The themes of the latest labels, under the names as saved."""
        return set(self._values(_NAMES_IN_USE))

    def first_uses(self) -> dict[str, int]:
        """The first save that has each theme, under the names as saved."""
        return dict(self._rows("SELECT theme, min(save) FROM labels GROUP BY theme"))

    def subjects_in_use(self) -> set[str]:
        """The subjects of the latest labels, under the names as saved."""
        return set(self._values(_SUBJECTS_IN_USE))

    def units_saved_after(self, save: int) -> set[str]:
        return set(self._values("SELECT unit_id FROM saves WHERE id > ?", save))

    # The records that each unit had when it was saved

    def covered(self, unit_id: str) -> list[Covered]:
        return self._all(Covered, "unit_id = ? ORDER BY ref", unit_id)

    def covered_ids(self, unit_id: str) -> set[int]:
        return set(self._values("SELECT record FROM covered WHERE unit_id = ?", unit_id))

    def cover(self, rows: Iterable[Covered]) -> None:
        values = ((row.unit_id, row.record, row.ref, row.mark, row.path, row.place) for row in rows)
        columns = "unit_id, record, ref, mark, path, place"
        self._run_many(f"REPLACE INTO covered ({columns}) VALUES (?, ?, ?, ?, ?, ?)", values)

    def uncover(self, rows: Iterable[Covered]) -> None:
        keys = ((row.unit_id, row.record) for row in rows)
        self._run_many("DELETE FROM covered WHERE unit_id = ? AND record = ?", keys)

    def forget_unit(self, unit_id: str) -> None:
        """Remove all that was saved of a unit, to make way for what its public file says."""
        saves = "SELECT id FROM saves WHERE unit_id = ?"
        self._run(f"DELETE FROM labels WHERE save IN ({saves})", unit_id)
        for table in ("saves", "covered", "findings", "codings"):
            self._run(f"DELETE FROM {table} WHERE unit_id = ?", unit_id)

    # Findings

    def coding(self, unit_id: str) -> Coding | None:
        return self._first(Coding, "unit_id = ?", unit_id)

    def codings(self) -> dict[str, Coding]:
        return {coding.unit_id: coding for coding in self._all(Coding, "1")}

    def last_sequence(self) -> int:
        return int(self._value("SELECT max(sequence) FROM codings") or 0)

    def set_unread(self, unit_id: str, unread: str | None) -> None:
        self._run("UPDATE codings SET unread = ? WHERE unit_id = ?", unread, unit_id)
        self.list_gaps()

    def list_gaps(self) -> None:
        """Keep ready, for the state's file, the units that were completed with parts unread."""
        self._run(_LIST_GAPS)

    def findings(self, unit_id: str) -> list[SavedFinding]:
        return self._all(SavedFinding, "unit_id = ? ORDER BY rowid", unit_id)

    def illustrated_findings(self) -> list[SavedFinding]:
        """The current findings that have a quote or a picture."""
        condition = "NOT is_replaced AND coalesce(quote, picture) IS NOT NULL"
        return self._all(SavedFinding, f"{condition} ORDER BY rowid")

    def first_finding(self, theme: str) -> SavedFinding | None:
        """A current finding of the theme, with a quote if any has one."""
        return self._first(
            SavedFinding, "theme = ? AND NOT is_replaced ORDER BY quote IS NULL", theme
        )

    def themes_of_findings(self) -> list[str]:
        return self._values("SELECT DISTINCT theme FROM findings WHERE NOT is_replaced")

    def subjects_of_findings(self) -> set[str]:
        query = "SELECT DISTINCT subject FROM findings WHERE subject != '' AND NOT is_replaced"
        return set(self._values(query))

    def retire_findings(self, unit_id: str) -> None:
        self._run("UPDATE findings SET is_replaced = 1 WHERE unit_id = ?", unit_id)

    def move_quotes(self, old: Covered, new: Covered) -> None:
        """Point the quotes of a record at the id that it has now."""
        query = "UPDATE findings SET record = ? WHERE unit_id = ? AND record = ?"
        self._run(query, new.record, old.unit_id, old.record)

    # Themes

    def themes(self) -> list[Theme]:
        return self._all(Theme, "1 ORDER BY rowid")

    def put_theme(self, theme: Theme) -> None:
        """Store a theme. One that is known keeps its place in the codebook."""
        place = self._value("SELECT rowid FROM themes WHERE name = ?", theme.name)
        self.put(Theme(**vars(theme), rowid=place))

    def replace_themes(self, themes: Iterable[Theme]) -> None:
        self._run("DELETE FROM themes")
        for theme in themes:
            self.put(theme)

    def remove_theme(self, name: str) -> None:
        self._run("DELETE FROM themes WHERE name = ?", name)
