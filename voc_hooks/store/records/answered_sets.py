"""Give records their answers to facets as attributes, so that every count and filter has them.

Records share numbered sets of attributes. One that has answers is moved to a set with a negative
number, which holds a copy of its own attributes and the answers. `answered_sets` remembers the way
back.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from voc_hooks.store.database import Part
from voc_hooks.store.material import CUSTOMER
from voc_hooks.store.records.label_sets import FIRST_IN_BASE

# No record has this set. It makes a facet known as a field before any record has an answer.
_ALL_VALUES = -1


class FacetValue(NamedTuple):
    name: int  # The id of the facet's name.
    value: str | int | float


class _AnsweredSet(NamedTuple):
    own: int | None
    answers: tuple[FacetValue, ...]


class AnsweredSets(Part):
    def clear(self) -> None:
        """Give every record its own attributes back."""
        self._run("""
            UPDATE records SET profile = (SELECT own FROM answered_sets WHERE id = records.profile)
            WHERE profile < 0
        """)
        self._run("DELETE FROM attributes WHERE profile < 0")
        self._run("DELETE FROM answered_sets")

    def is_column(self, name: int) -> bool:
        """Whether a table of the material has an attribute of this name."""
        return bool(self._value("SELECT 1 FROM attributes WHERE name = ? AND profile >= 0", name))

    def fill(
        self,
        possible: Iterable[FacetValue],
        answers: Mapping[int, list[FacetValue]],
        renamed: Mapping[int, int],
    ) -> None:
        """Give the records of the base their answers, which come by record id. Call `clear` first.

        `renamed` gives another name to each column that is called as a facet is.
        """
        rows_by_set: dict[_AnsweredSet, list[int]] = defaultdict(list)
        for row, record, own, is_in_base in self._records():
            given = answers.get(record, []) if is_in_base else []
            if given or (renamed and own is not None):
                rows_by_set[_AnsweredSet(own, tuple(given))].append(row)

        sets = []
        moves = []
        values = [(_ALL_VALUES, *answer) for answer in possible]
        for place, (answered, rows) in enumerate(rows_by_set.items(), 1):
            number = _ALL_VALUES - place
            sets.append((number, answered.own))
            moves += [(number, row) for row in rows]
            values += [(number, *answer) for answer in answered.answers]

        self._run_many("INSERT INTO answered_sets VALUES (?, ?)", sets)
        self._run_many("UPDATE records SET profile = ? WHERE rowid = ?", moves)
        self._run("""
            INSERT INTO attributes (profile, name, value, shown_as, spelled, held_by)
            SELECT id, name, value, shown_as, spelled, held_by
            FROM answered_sets CROSS JOIN attributes ON profile = own
        """)
        rename = "UPDATE OR REPLACE attributes SET name = ?2 WHERE name = ?1 AND profile < 0"
        self._run_many(rename, renamed.items())
        self._run_many("REPLACE INTO attributes (profile, name, value) VALUES (?, ?, ?)", values)

    def _records(self) -> Iterator[tuple[int, int, int | None, bool]]:
        """Each record's row, id and set of attributes, and whether it is in the base."""
        query = "SELECT rowid, id, profile, voice = ? AND labels >= ? FROM records"
        return self._rows(query, CUSTOMER, FIRST_IN_BASE)
