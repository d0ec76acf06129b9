"""Queries on the part of a task's database that holds findings, labels and themes. Hooks seldom need it."""

from __future__ import annotations

import time

from voc_hooks import fastjson
from voc_hooks.store.database import Part
from voc_hooks.store.task_rows import Coding, Covered, Finding, Save, Theme

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping

    Labels = frozenset[tuple[str, str]]  # Of one record: themes, each with a stance.

_AMONG = "record IN (SELECT value FROM json_each(?))"


class LabelStore(Part):
    # Labels

    def add_labels(
        self, unit_id: str, maker: str, labels: Mapping[int, Labels], save: int | None = None
    ) -> int:
        """Returns the save's id, or 0 where there was nothing to save."""
        if not labels:
            return 0
        save = save or self.now()
        self.put(Save(id=save, unit_id=unit_id, maker=maker))
        rows = (
            (save, record, *label, maker)
            for record in sorted(labels)
            for label in labels[record] or [("", "")]
        )
        self._run_many("REPLACE INTO labels VALUES (?, ?, ?, ?, ?)", rows)
        return save

    def now(self) -> int:
        """The time in microseconds, and later than every save."""
        return max(time.time_ns() // 1000, self.last_save() + 1)

    def before(self, save: int) -> tuple[Save | None, dict[int, Labels], set[int]]:
        """A save, the labels that its records had until then, and those records that its maker has saved since."""
        others = "SELECT {}(save) FROM labels WHERE record = own.record AND maker = own.maker AND save {} own.save"
        query = (
            "SELECT own.record, coalesce(old.theme, ''), coalesce(old.stance, '') FROM labels AS own LEFT JOIN labels"
            f" AS old ON old.record = own.record AND old.save = ({others.format('max', '<')}) WHERE own.save = ?"
        )
        later = self._values(
            f"SELECT record FROM labels AS own WHERE save = ? AND ({others.format('min', '>')})",
            save,
        )
        earlier = {
            record: own - {("", "")} for record, own in _by_record(self._rows(query, save)).items()
        }
        return self._first(Save, "id = ?", save), earlier, set(later)

    def labels_by(self, maker: str, records: Iterable[int]) -> dict[int, Labels]:
        """The latest, under the names that they were given."""
        query = f"SELECT record, given, stance FROM latest_labels WHERE {_AMONG} AND maker = ? AND given != ''"
        return _by_record(self._rows(query, fastjson.dumps(list(records)), maker))

    def in_force(self, records: Iterable[int]) -> Iterator[tuple[int, str, str, str]]:
        """Record, theme, stance and maker, with merges applied."""
        return self._rows(
            f"SELECT * FROM labels_in_force WHERE {_AMONG}", fastjson.dumps(list(records))
        )

    def last_save(self, maker: str | None = None) -> int:
        query = "SELECT id FROM saves WHERE maker = coalesce(?, maker) ORDER BY id DESC LIMIT 1"
        return int(self._value(query, maker) or 0)

    def names_in_force(self) -> set[str]:
        """As the labels were given them."""
        return set(self._values("SELECT DISTINCT given FROM latest_labels WHERE stance != ''"))

    def units_saved_after(self, save: int) -> set[str]:
        return set(self._values("SELECT unit_id FROM saves WHERE id > ?", save))

    def history(self, unit_id: str) -> Iterator[tuple[Save, dict[int, Labels]]]:
        for save in self._all(Save, "unit_id = ? ORDER BY id", unit_id):
            yield (
                save,
                _by_record(
                    self._rows("SELECT record, theme, stance FROM labels WHERE save = ?", save.id)
                ),
            )

    # What each unit's last save covered

    def covered(self, unit_id: str) -> list[Covered]:
        return self._all(Covered, "unit_id = ? ORDER BY ref", unit_id)

    def covered_anywhere(self, records: Iterable[int]) -> set[int]:
        return set(
            self._values(
                f"SELECT record FROM covered WHERE {_AMONG}", fastjson.dumps(list(records))
            )
        )

    def cover(self, rows: Iterable[Covered]) -> None:
        values = ((row.unit_id, row.record, row.ref, row.mark, row.path) for row in rows)
        self._run_many("REPLACE INTO covered VALUES (?, ?, ?, ?, ?)", values)

    def uncover(self, unit_id: str, records: Iterable[int]) -> None:
        self._run(
            f"DELETE FROM covered WHERE unit_id = ? AND {_AMONG}",
            unit_id,
            fastjson.dumps(list(records)),
        )

    def forget_unit(self, unit_id: str) -> None:
        """Only to make way for what the public files say of it."""
        self._run(
            "DELETE FROM labels WHERE save IN (SELECT id FROM saves WHERE unit_id = ?)", unit_id
        )
        for table in ("saves", "covered", "findings", "codings"):
            self._run(f"DELETE FROM {table} WHERE unit_id = ?", unit_id)

    # Findings and themes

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
        gap = "json_patch(json_object('unitId', unit_id, 'reason', 'unread'), unread)"
        is_gap = "unread IS NOT NULL AND json_extract(unread, '$.unrecorded') IS NULL"
        self._run(
            f"REPLACE INTO listings SELECT 'gaps', json_group_array({gap}) FROM codings WHERE {is_gap}"
        )

    def findings(self, unit_id: str) -> list[Finding]:
        return self._all(Finding, "unit_id = ? ORDER BY rowid", unit_id)

    def illustrated_findings(self) -> list[Finding]:
        return self._all(
            Finding, "NOT is_replaced AND coalesce(quote, picture) IS NOT NULL ORDER BY rowid"
        )

    def first_finding(self, theme: str) -> Finding | None:
        return self._first(Finding, "theme = ? AND NOT is_replaced ORDER BY quote IS NULL", theme)

    def retire_findings(self, unit_id: str) -> None:
        self._run("UPDATE findings SET is_replaced = 1 WHERE unit_id = ?", unit_id)

    def themes(self) -> list[Theme]:
        return self._all(Theme, "1 ORDER BY rowid")

    def put_theme(self, theme: Theme) -> None:
        """One that is known keeps its place in the codebook."""
        self.put(
            Theme(
                **vars(theme),
                rowid=self._value("SELECT rowid FROM themes WHERE name = ?", theme.name),
            )
        )

    def replace_themes(self, themes: Iterable[Theme]) -> None:
        self._run("DELETE FROM themes")
        for theme in themes:
            self.put(theme)

    def remove_theme(self, name: str) -> None:
        self._run("DELETE FROM themes WHERE name = ?", name)

    def theme_uses(self) -> list[tuple[str, int]]:
        query = "SELECT theme, count(DISTINCT unit_id) FROM findings WHERE NOT is_replaced GROUP BY theme"
        return list(self._rows(query))


def _by_record(rows: Iterable[tuple[int, str, str]]) -> dict[int, Labels]:
    found: dict[int, Labels] = {}
    for record, theme, stance in rows:
        found[record] = found.get(record, frozenset()) | {(theme, stance)}
    return found
