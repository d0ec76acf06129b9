"""What `analysis.counting` writes beside the records, so that they can be counted quickly.

Records whose labels in force are the same share a numbered set of labels.
"""

import json
from collections.abc import Iterable

from voc_hooks.store.database import Database, Part
from voc_hooks.store.label import Label
from voc_hooks.store.material import CUSTOMER, SPAM
from voc_hooks.store.task_rows import MODEL, PERSON

# The first numbers are fixed, so that one comparison tells whether a record is in the base.
UNCODED = 0
NOISE_SETS = {MODEL: 1, PERSON: 2}
FIRST_IN_BASE = 3


class LabelSets(Part):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._label_sets: dict[int, tuple[Label, ...]] = {}

    def label_set(self, number: int) -> tuple[Label, ...]:
        """Give the labels of one set, in order. A set never changes, so it is read only once."""
        if number not in self._label_sets:
            columns = "theme, stance, maker, coalesce(subject, '')"
            rows = self._rows(f"SELECT {columns} FROM label_sets WHERE id = ?", number)
            self._label_sets[number] = tuple(sorted(Label(*row) for row in rows))
        return self._label_sets[number]

    def label_sets(self) -> dict[tuple[Label, ...], int]:
        """Give the number of every set, by its labels."""
        numbers = self._values("SELECT DISTINCT id FROM label_sets")
        return {self.label_set(number): number for number in numbers}

    def add_label_set(self, number: int, labels: Iterable[Label]) -> None:
        rows = [(number, each.theme, each.stance, each.by, each.subject or None) for each in labels]
        self._run("DELETE FROM label_sets WHERE id = ?", number)
        self._run_many("INSERT INTO label_sets VALUES (?, ?, ?, ?, ?)", rows)

    def has_subjects(self) -> bool:
        """Whether any label names a subject, so that a record may have a theme several times."""
        return bool(self._value("SELECT 1 FROM label_sets WHERE subject IS NOT NULL LIMIT 1"))

    def set_labels(self, sets_by_row: dict[int, int]) -> None:
        """Give records their sets. Those that have the right one already are not written."""
        update = "UPDATE records SET labels = ?2 WHERE rowid = ?1 AND labels != ?2"
        self._run_many(update, sets_by_row.items())

    def unlabelled_units(self) -> set[str]:
        """Give the units whose records were stored after labels were last brought to them."""
        return set(self._values("SELECT unit FROM packs WHERE NOT is_labelled"))

    def mark_labelled(self) -> None:
        self._run("UPDATE packs SET is_labelled = 1 WHERE NOT is_labelled")

    def mark_regulars(self) -> None:
        """Mark the records of the people who have more than one."""
        self._run("""
            UPDATE records SET regular = person
            WHERE regular IS NULL
                AND person IN (SELECT person FROM records GROUP BY person HAVING count(*) > 1)
        """)

    def bring_back_spam(self) -> None:
        self._run("UPDATE records SET voice = ? WHERE voice = ?", CUSTOMER, SPAM)

    def set_aside(self, ids: Iterable[int]) -> None:
        """Make records spam: they are no longer the customers', and have no theme."""
        update = """
            UPDATE records SET voice = ?, labels = ?
            WHERE voice = ? AND id IN (SELECT value FROM json_each(?))
        """
        self._run(update, SPAM, NOISE_SETS[PERSON], CUSTOMER, json.dumps(list(ids)))

    def set_voice_of_notes(self, voice: str) -> None:
        self._run("UPDATE records SET voice = ?1 WHERE kind = 'note' AND voice != ?1", voice)
