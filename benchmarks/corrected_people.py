"""How well a review corrects shares of people, where each person writes one to five records.

.venv/bin/python benchmarks/corrected_people.py [--seeds 200]
"""

import argparse
import random
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.corrected_shares import NOISE, THEMES, Theme, figures_of, line_of
from voc_hooks.analysis.figures.people_share import share_of_people
from voc_hooks.analysis.figures.posterior import (
    COUNTED,
    OUTSIDE,
    REST,
    Confusion,
    cancelling_errors,
    true_share,
)
from voc_hooks.store.records import Count

PEOPLE = 333  # They write about 1,000 records.
CHECKED = 100


class World(NamedTuple):
    """Each chance is that of a person's records being all alike in that respect."""

    same_theme: float
    same_errors: float
    is_perfect: bool = False


class Record(NamedTuple):
    person: int
    by_model: int
    truth: int


class Trial(NamedTuple):
    theme: Theme
    labelled_error: float
    error: float
    moved: float
    is_covered: bool
    width: float


def lots(count: int, same: float, draw: random.Random) -> list[float]:
    """Draw a number from 0 to 1 for each of a person's records."""
    if draw.random() < same:
        return [draw.random()] * count
    return [draw.random() for _ in range(count)]


def records_of(person: int, world: World, theme: Theme, draw: random.Random) -> list[Record]:
    count = draw.randint(1, 5)
    of_theme = lots(count, world.same_theme, draw)
    of_errors = lots(count, world.same_errors, draw)
    records = []
    for theme_lot, error_lot in zip(of_theme, of_errors, strict=True):
        if draw.random() < NOISE:
            records.append(Record(person, OUTSIDE, OUTSIDE))
        elif theme_lot < theme.share:
            is_missed = error_lot < theme.missed and not world.is_perfect
            records.append(Record(person, REST if is_missed else COUNTED, COUNTED))
        else:
            is_extra = error_lot < theme.extra and not world.is_perfect
            records.append(Record(person, COUNTED if is_extra else REST, REST))
    return records


def count_of(records: list[Record]) -> Count:
    return Count(len(records), len({record.person for record in records}))


def trial(world: World, theme: Theme, draw: random.Random) -> Trial:
    records = [each for person in range(PEOPLE) for each in records_of(person, world, theme, draw)]
    draw.shuffle(records)
    confusion = Confusion()
    for record in records[:CHECKED]:
        confusion.known[record.truth] += 1
        confusion.tested[record.by_model][record.truth] += 1
    for record in records[CHECKED:]:
        confusion.unchecked[record.by_model] += 1
    in_force = [each for each in records[:CHECKED] if each.truth == COUNTED]
    in_force += [each for each in records[CHECKED:] if each.by_model == COUNTED]
    in_base = [each for each in records if each.truth != OUTSIDE]
    base = count_of(in_base)
    writers = Counter(Counter(each.person for each in in_base).values())
    of_records = true_share(confusion)
    assert of_records
    estimate = share_of_people(
        of_records, count_of(in_force), base, writers, cancelling_errors(confusion)
    )
    true = count_of([each for each in records if each.truth == COUNTED]).people / base.people
    labelled = count_of([each for each in records if each.by_model == COUNTED]).people / base.people
    return Trial(
        theme,
        labelled_error=abs(labelled - true),
        error=abs(estimate.share - true),
        moved=abs(estimate.share - labelled),
        is_covered=estimate.low - 1e-9 <= true <= estimate.high + 1e-9,
        width=estimate.high - estimate.low,
    )


def simulate(world: World, seeds: int) -> dict[str, float]:
    draw = random.Random(1)
    return figures_of([trial(world, theme, draw) for _ in range(seeds) for theme in THEMES])


WORLDS = {
    "Nothing alike": World(same_theme=0, same_errors=0),
    "Half of the people alike, in themes and in errors": World(same_theme=0.5, same_errors=0.5),
    "Themes and errors alike": World(same_theme=1, same_errors=1),
    "Only themes alike": World(same_theme=1, same_errors=0),
    "Only errors alike": World(same_theme=0, same_errors=1),
    "A perfect labeller": World(same_theme=0.5, same_errors=0, is_perfect=True),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    seeds = parser.parse_args().seeds
    for name, world in WORLDS.items():
        print(line_of(name, simulate(world, seeds)))


if __name__ == "__main__":
    main()
