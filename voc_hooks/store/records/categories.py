"""Read the attributes that have few values, for all columns at once.

A questionnaire may have 300 columns, so no query here is asked once for each column, and none
gives a row for each cell.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from operator import getitem
from typing import NamedTuple

from voc_hooks.store.database import Database, Part
from voc_hooks.store.material import CUSTOMER
from voc_hooks.store.records.gate import AttributeGate
from voc_hooks.store.records.selection import Value

# SQLite's JSON keeps only 15 digits of a fraction, so a fraction is known by its exact text.
_KEY = "CASE typeof(value) WHEN 'real' THEN quote(value) ELSE value END"


class Category(NamedTuple):
    """One value of one attribute, such as Region: North."""

    attribute: int  # The id of its name.
    name: str
    value: Value
    key: Value  # The value, as `Categories.of_sets` knows it.


class Categories(Part):
    def __init__(self, database: Database, gate: AttributeGate) -> None:
        super().__init__(database)
        self._gate = gate

    def listed(self, most_values: int) -> list[Category]:
        """List the values of each attribute that has no more than so many."""
        query = f"""
            WITH distinct_values AS (
                SELECT DISTINCT name, value FROM attributes WHERE {self._gate.test()}
            )
            SELECT name, names.text, value, {_KEY}
            FROM distinct_values JOIN names ON names.id = name
            WHERE name IN (SELECT name FROM distinct_values GROUP BY name HAVING count(*) <= ?)
            ORDER BY name, value
        """
        return [Category(*row) for row in self._rows(query, most_values)]

    def large_values(self, attributes: list[int], least: int) -> dict[int, dict[Value, int]]:
        """Count the customers' records of each value that has so many, by attribute."""
        query = f"""
            SELECT name, value, sum(records)
            FROM (
                SELECT profile, count(*) AS records FROM records WHERE voice = ? GROUP BY profile
            ) CROSS JOIN attributes USING (profile)
            WHERE +name IN (SELECT value FROM json_each(?)) AND {self._gate.test()}
            GROUP BY name, value
            HAVING sum(records) >= ?
            ORDER BY 3 DESC, value
        """
        sizes: dict[int, dict[Value, int]] = defaultdict(dict)
        for attribute, value, size in self._rows(query, CUSTOMER, json.dumps(attributes), least):
            sizes[attribute][value] = size
        return sizes

    def of_sets(self, categories: list[Category]) -> Iterator[tuple[int, tuple[int, ...]]]:
        """Give each set of attributes, with the positions in `categories` of those that it has."""
        positions: dict[int, dict[Value, int]] = defaultdict(dict)
        for position, category in enumerate(categories):
            positions[category.attribute][category.key] = position

        @lru_cache(maxsize=100)  # Most sets have the same attributes.
        def positions_for(names: str) -> list[dict[Value, int]]:
            return [positions[name] for name in json.loads(names)]

        # The plus sign keeps SQLite from choosing another order than that of the primary key.
        query = f"""
            SELECT profile, json_group_array(name), json_group_array({_KEY})
            FROM attributes
            WHERE +name IN (SELECT value FROM json_each(?)) AND {self._gate.test()}
            GROUP BY profile
        """
        for number, names, keys in self._rows(query, json.dumps(list(positions))):
            yield number, tuple(map(getitem, positions_for(names), json.loads(keys)))

    def set_sizes(self) -> Iterator[tuple[int, int]]:
        """Give each set of attributes, with the number of customers' records that have it."""
        query = """
            SELECT profile, count(*) FROM records
            WHERE voice = ? AND profile IS NOT NULL
            GROUP BY profile
        """
        return self._rows(query, CUSTOMER)
