"""How often a report names a trend or a segment that is not there, and how often a rise that is.

.venv/bin/python benchmarks/false_alarms.py [--seeds 500]
"""

import argparse
import random
import sys
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from voc_hooks.analysis.figures.cluster_table import CLUSTERS, ClusterTable, topics_of
from voc_hooks.analysis.figures.differences import (
    Difference,
    Segments,
    between,
    months_between,
    over_time,
)

MONTHS = months_between("2024-01", "2025-12")
# The themes' shares. The first one rises, or is what a viral note is about.
SHARES = [0.1, 0.2, 0.15, 0.08, 0.05, 0.03, 0.02, 0.01]
# A region belongs to a comment, and a keyword to a note.
SEGMENTS = {"region": range(8), "keyword": range(4)}


@dataclass(frozen=True)
class World:
    notes: int
    records: int
    # Whether a note's comments come all through the two years, and not in the months after it.
    is_lasting: bool = False
    # The correlation of two comments under one note. In one month it is a fifth more.
    likeness: float = 0.05
    # What the first theme's share is multiplied by in the second year.
    rise: float = 1
    # Late notes that each add a fifth to the comments, nearly all of them on the first theme.
    viral: int = 0


class Simulation:
    """Invents the comments of one world, and counts them in a table for each field."""

    def __init__(self, world: World, seed: int) -> None:
        self.tables = {field: ClusterTable() for field in ("month", *SEGMENTS)}
        self._world = world
        self._random = random.Random(seed)
        zipf = [1 / (rank + 2) for rank in range(world.notes)]
        sizes = Counter(self._random.choices(range(world.notes), zipf, k=world.records))
        for note, size in enumerate(sizes.values()):
            self._add_note(note, size, is_viral=False)
        for note in range(len(sizes), len(sizes) + world.viral):
            self._add_note(note, world.records // 5, is_viral=True)

    def _add_note(self, note: int, size: int, *, is_viral: bool) -> None:
        shares = [self._around(share, self._world.likeness) for share in SHARES]
        posted = self._random.randrange(24)
        if is_viral:
            shares[0] = 0.9
            posted = 22
        shares_by_month: dict[int, list[float]] = {}
        for _ in range(size):
            month = min(posted + int(self._random.expovariate(1)), 23)
            if self._world.is_lasting and not is_viral:
                month = self._random.randrange(24)
            if month not in shares_by_month:
                shares_by_month[month] = self._shares_in(month, shares)
            self._add_comment(note, month, shares_by_month[month])

    def _add_comment(self, note: int, month: int, shares: list[float]) -> None:
        themes = [theme for theme, share in enumerate(shares) if self._random.random() < share]
        stance = self._random.choice("+--")
        topics = [topic for theme in themes for topic in topics_of(str(theme), stance)]
        region = int(self._random.expovariate(0.4)) % 8
        values = {"month": MONTHS[month], "region": region, "keyword": note % 4}
        for field, value in values.items():
            self.tables[field].add([note % CLUSTERS], value, topics)

    def _shares_in(self, month: int, of_note: list[float]) -> list[float]:
        risen = of_note[0] * self._world.rise ** (month // 12)
        return [self._around(share, self._world.likeness / 5) for share in (risen, *of_note[1:])]

    def _around(self, share: float, likeness: float) -> float:
        """Draw a share from the beta distribution with this mean and correlation."""
        share = min(max(share, 1e-6), 0.99)
        weight = 1 / likeness - 1
        return self._random.betavariate(share * weight, (1 - share) * weight)


def _has_the_rise(trends: list[Difference]) -> bool:
    return any(each.subject.theme == "0" and each.score > 0 for each in trends)


def rises_found(world: World, seeds: int) -> str:
    """Say how often the rise is named, and how often it is named or on the watch list."""
    named = 0
    listed = 0
    for seed in range(seeds):
        trends = over_time(Simulation(world, seed).tables["month"])
        named += _has_the_rise(trends.differences)
        listed += _has_the_rise(trends.differences + trends.to_watch)
    return f"{named / seeds:.1%}; {listed / seeds:.1%}"


def false_alarms(world: World, seeds: int) -> str:
    """Say how often a trend and a segment are named, and how often and how much is watched."""
    trends = 0
    segments = 0
    watch_lists = []
    for seed in range(seeds):
        tables = Simulation(world, seed).tables
        fields = [Segments(field, values, tables[field]) for field, values in SEGMENTS.items()]
        tested = over_time(tables["month"])
        trends += bool(tested.differences)
        segments += bool(between(tables["month"], fields).differences)
        if tested.to_watch:
            watch_lists.append(len(tested.to_watch))
    length = sum(watch_lists) / max(len(watch_lists), 1)
    named = f"{trends / seeds:.1%}, {segments / seeds:.1%}"
    return f"{named}; {len(watch_lists) / seeds:.0%} ({length:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=500)
    seeds = parser.parse_args().seeds
    worlds = {
        "200 notes, 10,000 records": World(200, 10_000),
        "40 notes, 4,000": World(40, 4_000),
        "6 products, 4,000": World(6, 4_000, is_lasting=True),
    }
    cases = {
        "Pure chance": {"likeness": 0.0001},
        "Notes that differ": {},
        "Notes that differ widely": {"likeness": 0.25},
        "One viral note": {"viral": 1},
        "A rise from 10% to 20%": {"rise": 2},
        "A rise from 10% to 30%": {"rise": 3},
    }
    print(f"| Named; on the watch list | {' | '.join(worlds)} |\n|---|---|---|---|")
    for name, change in cases.items():
        rates = rises_found if "rise" in change else false_alarms
        row = [rates(replace(world, **change), seeds) for world in worlds.values()]
        print(f"| {name} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
