"""Read the records as responses: all that one row of an export says, with that row's outcome."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from voc_hooks.store.records.selection import Field, Selection, Value
from voc_hooks.store.records.selection_sql import Selecting

_OWN_OUTCOMES = {"rating": "r.rating", "likes": "r.likes"}


class Responses(NamedTuple):
    """Some responses that are alike in all of this."""

    size: int
    regular: int | None  # Their writer, if that person has several records. Then `size` is 1.
    label_sets: str  # The number of each record's set of labels, with commas between them.
    outcome: Value
    path: str
    unit: str  # Empty for a batch, whose records share nothing.
    products: str  # A JSON list, with a value for each column that names what was rated.


class ResponseLists(Selecting):
    def responses(
        self,
        selection: Selection,
        outcome: Field,
        products: Sequence[int],
        batches: Collection[str],
    ) -> Iterator[Responses]:
        """List the selected responses. Those of one person come one after another."""
        where = self._where(selection)
        value = self._only_value(outcome) if isinstance(outcome, int) else _OWN_OUTCOMES[outcome]
        product = f"json_array({', '.join(map(self._only_value, products))})"
        unit = "CASE WHEN r.unit IN (SELECT value FROM json_each(?)) THEN '' ELSE r.unit END"
        values = [json.dumps(list(batches)), *where.values]

        # A row with several records always has a person, so any other record is a whole response.
        of_single_records = f"""
            SELECT count(*), NULL, CAST(r.labels AS TEXT), {value}, r.path, {unit}, {product}
            FROM records r
            WHERE {where.text} AND r.regular IS NULL
            GROUP BY r.labels, 4, 5, 6, 7
        """
        of_regulars = f"""
            SELECT 1, r.regular, group_concat(r.labels), max({value}), r.path, {unit}, {product}
            FROM records r
            WHERE {where.text} AND r.regular IS NOT NULL
            GROUP BY r.regular, r.path, r.sheet, r.number, r.profile, r.rating
            ORDER BY r.regular, r.path, r.sheet, r.number, r.profile, r.rating
        """
        for query in (of_single_records, of_regulars):
            yield from map(Responses._make, self._rows(query, *values))

    def some_values(self, field: Field, most: int) -> list[Value]:
        """Give a field's first values, by which to judge what kind of field it is."""
        if isinstance(field, int):
            query = f"SELECT value FROM attributes WHERE name = ? AND {self.gate.test()} LIMIT ?"
            return self._values(query, field, most)
        column = _OWN_OUTCOMES[field]
        query = f"SELECT {column} FROM records r WHERE {column} IS NOT NULL LIMIT ?"
        return self._values(query, most)

    def _only_value(self, attribute: int) -> str:
        """Give the SQL for a record's value of an attribute. Several ticked options give none."""
        return f"""(
            SELECT CASE count(*) WHEN 1 THEN min(value) END FROM attributes
            WHERE profile = r.profile AND name = {attribute:d} AND {self.gate.test()}
        )"""
