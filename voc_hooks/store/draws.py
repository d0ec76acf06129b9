"""Random draws from the customers' records.

A record's rank follows from its id, which is a hash of its content. So a seed gives the same draw
in any clone.
"""

import json
from collections.abc import Collection
from typing import NamedTuple

from voc_hooks.store.database import Part

RANKS = 2_147_483_647  # A prime. Every record has a rank below it.
_NO_LIMIT = -1

# Each query takes the seed's multiplier as ?1, and the units that are left out as ?2.
_RANKED = f"""
    SELECT rowid AS row, id, unit, ref, labels, id % {RANKS} * ?1 % {RANKS} AS rank
    FROM records
    WHERE voice = 'customer' AND id IS NOT NULL AND unit NOT IN (SELECT value FROM json_each(?2))
"""


class Drawn(NamedTuple):
    id: int
    unit: str
    ref: int
    rank: int = 0


class SampleTally(NamedTuple):
    total: int
    drawn: int
    strays: int  # Drawn and not coded, or coded and not drawn.


class Draws(Part):
    def lowest(
        self, seed: int, left_out: Collection[str], most: int = _NO_LIMIT, up_to: int = RANKS
    ) -> list[Drawn]:
        """The records with the lowest ranks, from all units but those that are `left_out`."""
        query = f"""
            SELECT id, unit, ref, rank FROM ({_RANKED}) WHERE rank <= ?3 ORDER BY rank LIMIT ?4
        """
        rows = self._rows(query, _multiplier(seed), json.dumps(list(left_out)), up_to, most)
        return [Drawn(*row) for row in rows]

    def coded(self, seed: int, most: int) -> list[int]:
        """The rows of the records that have a label, by rank."""
        query = f"SELECT row FROM ({_RANKED}) WHERE labels ORDER BY rank LIMIT ?3"
        return self._values(query, _multiplier(seed), "[]", most)

    def spread(self, left_out: Collection[str], most: int) -> list[Drawn]:
        """One record of each unit, then a second of each, and so on."""
        query = f"""
            SELECT id, unit, ref, row_number() OVER (PARTITION BY unit ORDER BY id) AS turn
            FROM ({_RANKED}) ORDER BY turn, id LIMIT ?3
        """
        return [Drawn(*row) for row in self._rows(query, 1, json.dumps(list(left_out)), most)]

    def tally(self, seed: int, up_to: int, left_out: Collection[str]) -> SampleTally:
        """How the records that are coded compare with the sample of those up to a rank."""
        query = f"""
            SELECT count(*), total(rank <= ?3), total((rank <= ?3) != (labels > 0)) FROM ({_RANKED})
        """
        counts = next(self._rows(query, _multiplier(seed), json.dumps(list(left_out)), up_to))
        return SampleTally(*map(int, counts))


def _multiplier(seed: int) -> int:
    """A step of Park and Miller's generator, far enough from its start to scatter any ids."""
    return pow(48_271, 1_000 + seed, RANKS)
