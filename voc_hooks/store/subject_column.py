"""The subjects that rows name in a column with the role `subject`.

Such a column is stored as an attribute, and is known by its place in a pack, which is the first.
"""

import json
from collections.abc import Iterable

from voc_hooks.store.database import Part

SUBJECT_PLACE = -1  # The index `subject_values` has this number too.


class SubjectColumn(Part):
    def names(self) -> list[str]:
        query = f"SELECT DISTINCT value FROM attributes WHERE shown_as = {SUBJECT_PLACE}"
        return [str(value) for value in self._values(query)]

    def attributes(self) -> set[int]:
        """The ids of the names of the columns that have the role."""
        query = f"SELECT DISTINCT name FROM attributes WHERE shown_as = {SUBJECT_PLACE}"
        return set(self._values(query))

    def of_records(self, records: Iterable[int], unit: str | None = None) -> dict[int, str]:
        """The subject of each record whose row names just one. With their unit, it is quicker."""
        within = "1" if unit is None else "r.unit = ?2"
        values = [json.dumps(list(records))] + ([] if unit is None else [unit])
        query = f"""
            SELECT r.id, min(a.value)
            FROM records r CROSS JOIN attributes a ON a.profile = r.profile
            WHERE {within} AND r.id IN (SELECT value FROM json_each(?1))
                AND +a.shown_as = {SUBJECT_PLACE}
            GROUP BY r.id
            HAVING count(DISTINCT a.value) = 1
        """
        return {record: str(value) for record, value in self._rows(query, *values)}
