"""Random draws from the customers' records.

A record's rank follows from its id, which is a hash of its content. So a seed gives the same draw
in any clone. In a draw by person it follows from its writer's number, which is a hash too, so all
the records of one person have the same rank.
"""

import json
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from voc_hooks.store.database import Part

RANKS = 2_147_483_647  # A prime. Every record has a rank below it.
_NO_LIMIT = -1

# Each query takes the seed's multiplier as ?1, and the units that are left out as ?2.
_RANKED = f"""
    SELECT
        rowid AS row, id, unit, ref, labels, regular,
        id % {RANKS} * ?1 % {RANKS} AS rank,
        coalesce(person, id) % {RANKS} * ?1 % {RANKS} AS rank_of_person
    FROM records
    WHERE voice = 'customer' AND id IS NOT NULL AND unit NOT IN (SELECT value FROM json_each(?2))
"""

# The records that no draw by person reaches: all but the first ?3 of each person, by their rank.
_PAST_THE_CAP = f"""
    SELECT regular, row FROM (
        SELECT regular, row, row_number() OVER (PARTITION BY regular ORDER BY rank) AS turn
        FROM ({_RANKED})
        WHERE regular IN (
            SELECT regular FROM records WHERE regular IS NOT NULL
            GROUP BY regular HAVING count(*) > ?3
        )
    )
    WHERE turn > ?3
"""

# The two ways to draw. Each takes the cap as ?3, and says which records are within its reach.
_BY_RECORD = f"SELECT id, unit, ref, labels, rank, 1 AS is_in_reach FROM ({_RANKED})"
_BY_PERSON = f"""
    SELECT
        id, unit, ref, labels, rank_of_person AS rank,
        row NOT IN (SELECT row FROM ({_PAST_THE_CAP})) AS is_in_reach
    FROM ({_RANKED})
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
    uncoded: int  # Drawn and not coded.


class Draws(Part):
    def lowest(
        self,
        seed: int,
        left_out: Collection[str],
        most: int = _NO_LIMIT,
        up_to: int = RANKS,
        cap: int | None = None,
    ) -> list[Drawn]:
        """The records with the lowest ranks, from all units but those that are `left_out`.

        With a `cap` the draw is by person, and takes at most so many records of each.
        """
        query = f"""
            SELECT id, unit, ref, rank FROM ({_way(cap)})
            WHERE rank <= ?4 AND is_in_reach ORDER BY rank, id LIMIT ?5
        """
        rows = self._rows(query, _multiplier(seed), json.dumps(list(left_out)), cap, up_to, most)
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

    def tally(
        self, seed: int, up_to: int, left_out: Collection[str], cap: int | None
    ) -> SampleTally:
        """How the records that are coded compare with the sample of those up to a rank.

        Late material may push a drawn person's coded record past the cap, and that is no stray.
        """
        query = f"""
            SELECT
                count(*),
                total(labels > 0),
                total(labels > 0 AND rank > ?4),
                count(CASE WHEN rank <= ?4 AND labels = 0 AND is_in_reach THEN 1 END)
            FROM ({_way(cap)})
        """
        counts = next(self._rows(query, _multiplier(seed), json.dumps(list(left_out)), cap, up_to))
        total, coded, not_drawn, not_coded = map(int, counts)
        drawn = coded - not_drawn + not_coded
        return SampleTally(total, drawn, strays=not_drawn + not_coded, uncoded=not_coded)

    def past_the_cap(self, seed: int, left_out: Collection[str], cap: int) -> dict[int, list[int]]:
        """For each person with more than `cap` records, the rows of those that no draw reaches."""
        rows = defaultdict(list)
        found = self._rows(_PAST_THE_CAP, _multiplier(seed), json.dumps(list(left_out)), cap)
        for person, row in found:
            rows[person].append(row)
        return dict(rows)

    def records_a_person(self, left_out: Collection[str]) -> list[int]:
        """How many records each person has, the busiest first."""
        query = f"""
            SELECT count(*) AS size FROM ({_RANKED})
            GROUP BY coalesce(regular, -row) ORDER BY size DESC
        """
        return self._values(query, 1, json.dumps(list(left_out)))


def _way(cap: int | None) -> str:
    if cap is None:
        return _BY_RECORD
    return _BY_PERSON


def _multiplier(seed: int) -> int:
    """A step of Park and Miller's generator, far enough from its start to scatter any ids."""
    return pow(48_271, 1_000 + seed, RANKS)
