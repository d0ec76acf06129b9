"""Random draws from the customers' records. An id is a hash of the content, so a seed gives the same draw anywhere."""

import json
from collections.abc import Collection
from typing import NamedTuple

from voc_hooks.store.database import Part

RANKS = 2_147_483_647  # A prime. Every record has a rank below it.

_ELIGIBLE = "voice = 'customer' AND id IS NOT NULL AND unit NOT IN (SELECT value FROM json_each(?))"


class Drawn(NamedTuple):
    id: int
    unit: str
    ref: int
    rank: int = 0


class Draws(Part):
    def lowest(
        self, seed: int, left_out: Collection[str], most: int = -1, up_to: int = RANKS
    ) -> list[Drawn]:
        """By rank, from all units but those that are `left_out`."""
        query = f"SELECT id, unit, ref, {_rank(seed)} AS rank FROM records WHERE {_ELIGIBLE} AND rank <= ?"
        rows = self._rows(f"{query} ORDER BY rank LIMIT ?", json.dumps(list(left_out)), up_to, most)
        return [Drawn(*row) for row in rows]

    def coded(self, seed: int, most: int) -> list[int]:
        """The rows of those with a label, by rank."""
        query = (
            f"SELECT rowid FROM records WHERE {_ELIGIBLE} AND labels ORDER BY {_rank(seed)} LIMIT ?"
        )
        return self._values(query, "[]", most)

    def spread(self, left_out: Collection[str], most: int) -> list[Drawn]:
        """One of each unit, then a second of each, and so on."""
        turn = "row_number() OVER (PARTITION BY unit ORDER BY id)"
        query = f"SELECT id, unit, ref, {turn} AS turn FROM records WHERE {_ELIGIBLE} ORDER BY turn, id LIMIT ?"
        return [Drawn(*row) for row in self._rows(query, json.dumps(list(left_out)), most)]

    def tally(
        self, seed: int, up_to: int, left_out: Collection[str]
    ) -> dict[tuple[bool, bool], int]:
        """By whether they are drawn, and whether they are coded."""
        query = f"SELECT {_rank(seed)} <= ?, labels > 0, count(*) FROM records WHERE {_ELIGIBLE} GROUP BY 1, 2"
        rows = self._rows(query, up_to, json.dumps(list(left_out)))
        return {(bool(is_drawn), bool(is_coded)): count for is_drawn, is_coded, count in rows}


def _rank(seed: int) -> str:
    return f"(id % {RANKS} * {pow(48_271, 1_000 + seed, RANKS):d} % {RANKS})"
