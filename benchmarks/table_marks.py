"""How often a table of pure chance has a mark, and how often a real difference gets one.

.venv/bin/python benchmarks/table_marks.py [--seeds 200]
"""

import argparse
import random
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from voc_hooks.analysis.figures.cluster_table import CLUSTERS, added
from voc_hooks.analysis.figures.marks import Clustered, Gap, Mark, Side, judge

SHARES = [0.15, 0.25, 0.1, 0.08, 0.05, 0.03, 0.02, 0.01]  # Of the themes.
GROUPS = range(6)
GROUP_WEIGHTS = [30, 25, 20, 15, 7, 3]

Place = tuple[int, int]  # A theme and a group.


@dataclass(frozen=True)
class World:
    records: int
    notes: int = 0  # With none it is a survey, and records go by their writers.
    is_of_notes: bool = False  # Whether a group is a note's, as a keyword is, or a person's.
    likeness: float = 0.001  # The correlation of two comments under one note.
    regulars: int = 0  # So many people write a third of all, each with pet themes.
    first_share: float = SHARES[0]  # Of the first theme in the first group.


class Comment(NamedTuple):
    writer: int
    cluster: int
    group: int
    themes: list[int]


def comments_of(world: World, seed: int) -> list[Comment]:
    draw = random.Random(seed)

    def leanings(likeness: float) -> list[float]:
        """Draw how much more often than others a note or a person has each theme."""
        weight = 1 / likeness - 1
        return [draw.betavariate(share * weight, (1 - share) * weight) / share for share in SHARES]

    notes = [leanings(world.likeness) for _ in range(max(world.notes, 1))]
    sizes = [1 / (rank + 2) for rank in range(len(notes))]
    regulars = [leanings(0.5) for _ in range(world.regulars)]
    groups = draw.choices(GROUPS, GROUP_WEIGHTS, k=world.regulars + world.records)
    comments = []
    for number, note in enumerate(draw.choices(range(len(notes)), sizes, k=world.records)):
        writer = world.regulars + number
        leaning = notes[note]
        if regulars and number % 3 == 0:
            writer = draw.randrange(world.regulars)
            leaning = regulars[writer]
        group = groups[note if world.is_of_notes else writer]
        shares = [world.first_share if group == 0 else SHARES[0], *SHARES[1:]]
        chances = [share * lean for share, lean in zip(shares, leaning, strict=True)]
        themes = [theme for theme, chance in enumerate(chances) if draw.random() < chance]
        cluster = note if world.notes else writer % CLUSTERS
        comments.append(Comment(writer, cluster, group, themes))
    return comments


def marks_of(comments: list[Comment]) -> dict[Place, Mark]:
    """Judge the table of themes by groups."""
    bases: dict[int, list[Comment]] = defaultdict(list)
    cells: dict[Place, list[Comment]] = defaultdict(list)
    for comment in comments:
        bases[comment.group].append(comment)
        for theme in comment.themes:
            cells[theme, comment.group].append(comment)

    sizes = {group: people(own) for group, own in bases.items()}
    gaps = {}
    for theme in range(len(SHARES)):
        hits = {group: people(cells[theme, group]) for group in bases}
        for group in bases:
            rest = Side(sum(hits.values()) - hits[group], sum(sizes.values()) - sizes[group])
            gaps[theme, group] = Gap(theme, Side(hits[group], sizes[group]), rest)

    def clustered(place: Place) -> Clustered:
        theme, group = place
        hits = added(by_cluster(cells[theme, each]) for each in bases)
        inside = by_cluster(bases[group])
        return Clustered(inside, by_cluster(comments), by_cluster(cells[place]), hits)

    return judge(gaps, clustered).marks


def people(comments: list[Comment]) -> int:
    return len({comment.writer for comment in comments})


def by_cluster(comments: list[Comment]) -> Counter[int]:
    return Counter(comment.cluster for comment in comments)


def rate(world: World, seeds: int) -> float:
    """How often a real difference is marked, or where there is none, anything at all."""
    tables = (marks_of(comments_of(world, seed)) for seed in range(seeds))
    if world.first_share == SHARES[0]:
        return sum(bool(marks) for marks in tables) / seeds
    return sum(marks.get((0, 0)) == "higher" for marks in tables) / seeds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    seeds = parser.parse_args().seeds
    worlds = {
        "A survey of 1,000": World(1_000),
        "40 notes, by region": World(2_000, notes=40, likeness=0.05),
        "200 notes, by keyword": World(2_000, notes=200, likeness=0.05, is_of_notes=True),
    }
    cases = {
        "Chance": {},
        "Chance, notes differ widely": {"likeness": 0.25},
        "Chance, 20 people write a third": {"regulars": 20},
        "30% against 15%": {"first_share": 0.3},
        "45% against 15%": {"first_share": 0.45},
    }
    print(f"| Marked | {' | '.join(worlds)} |\n|---|---|---|---|")
    for name, change in cases.items():
        rates = [rate(replace(world, **change), seeds) for world in worlds.values()]
        print(f"| {name} | {' | '.join(f'{each:.1%}' for each in rates)} |", flush=True)


if __name__ == "__main__":
    main()
