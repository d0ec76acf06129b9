"""How often a report names a trend or a segment that is not there, and how often a rise that is.

.venv/bin/python benchmarks/false_alarms.py [--seeds 500]
"""

import argparse
import random
import sys
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from voc_hooks.analysis.figures.differences import Table, between, months_between, over_time
from voc_hooks.store.records import CLUSTERS

MONTHS = months_between("2024-01", "2025-12")
SHARES = [
    0.1,
    0.2,
    0.15,
    0.08,
    0.05,
    0.03,
    0.02,
    0.01,
]  # The first rises, or is what a viral note is about.
SEGMENTS = {"region": range(8), "keyword": range(4)}  # Of a comment, and of a note.


@dataclass(frozen=True)
class World:
    notes: int
    records: int
    is_lasting: bool = (
        False  # A note's comments come all through the two years, and not in the months after it.
    )
    likeness: float = (
        0.05  # The correlation of two comments under one note. In one month it is a fifth more.
    )
    rise: float = 1  # What the first theme's share is multiplied by in the second year.
    viral: int = 0  # Notes of the last months, each with a fifth as many comments again, nearly all on that theme.


def simulate(world: World, seed: int) -> dict[str, Table]:
    """The sizes of notes follow Zipf's law."""
    random_ = random.Random(seed)
    sizes = Counter(
        random_.choices(
            range(world.notes), [1 / (n + 2) for n in range(world.notes)], k=world.records
        )
    )
    counts = {field: (Counter(), Counter()) for field in ("month", *SEGMENTS)}

    def around(share: float, likeness: float) -> float:
        share = min(max(share, 1e-6), 0.99)
        return random_.betavariate(share * (1 / likeness - 1), (1 - share) * (1 / likeness - 1))

    def shares_in(own: list[float], month: int) -> list[float]:
        return [
            around(share, world.likeness / 5)
            for share in (own[0] * world.rise ** (month // 12), *own[1:])
        ]

    for note, size in enumerate([*sizes.values(), *[world.records // 5] * world.viral]):
        own, posted, keyword = (
            [around(share, world.likeness) for share in SHARES],
            random_.randrange(24),
            note % 4,
        )
        if is_viral := note >= len(sizes):
            own[0], posted = 0.9, 22
        shares = cache(partial(shares_in, own))
        for _ in range(size):
            soon = min(posted + int(random_.expovariate(1)), 23)
            month = random_.randrange(24) if world.is_lasting and not is_viral else soon
            themes = [
                str(theme) for theme, share in enumerate(shares(month)) if random_.random() < share
            ]
            stance, values = (
                random_.choice("+--"),
                (MONTHS[month], int(random_.expovariate(0.4)) % 8, keyword),
            )
            for (cells, labels), value in zip(counts.values(), values, strict=True):
                cells[note % CLUSTERS, value] += 1
                for theme in themes:
                    labels[note % CLUSTERS, value, theme, stance] += 1
    return {
        field: Table(*([(n, *key) for key, n in each.items()] for each in both))
        for field, both in counts.items()
    }


def rates(world: World, seeds: int) -> str:
    trends = segments = 0
    for seed in range(seeds):
        tables = simulate(world, seed)
        found = over_time(tables["month"]).differences
        if world.rise > 1:
            trends += any(each.subject.theme == "0" and each.score > 0 for each in found)
        else:
            fields = [(field, values, tables[field]) for field, values in SEGMENTS.items()]
            trends, segments = (
                trends + bool(found),
                segments + bool(between(tables["month"], fields).differences),
            )
    return f"{trends / seeds:.1%}" + ("" if world.rise > 1 else f", {segments / seeds:.1%}")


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
    print(f"| Trend named, segment named | {' | '.join(worlds)} |\n|---|---|---|---|")
    for name, change in cases.items():
        row = (rates(replace(world, **change), seeds) for world in worlds.values())
        print(f"| {name} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
