"""How near a review brings shares to the truth, and how often their intervals hold it.

.venv/bin/python benchmarks/corrected_shares.py [--seeds 200]
"""

import argparse
import random
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from voc_hooks.analysis.figures.intervals import wilson
from voc_hooks.analysis.figures.own_correction import Correction
from voc_hooks.analysis.figures.posterior import COUNTED, OUTSIDE, REST, Confusion, true_share


class Theme(NamedTuple):
    share: float
    missed: float = 0  # The chance that the model misses it.
    extra: float = 0  # The chance that the model gives it to a record that lacks it.


# Each theme's border is drawn too wide or too narrow, so that its errors fall on one side.
THEMES = [
    Theme(0.01, extra=0.01),
    Theme(0.02, missed=0.4),
    Theme(0.04, extra=0.05),
    Theme(0.06, missed=0.3),
    Theme(0.1, extra=0.1),
    Theme(0.15, missed=0.4),
    Theme(0.2, extra=0.15),
    Theme(0.25, missed=0.2),
    Theme(0.3, extra=0.05),
    Theme(0.4, missed=0.4),
    Theme(0.5, extra=0.3),
    Theme(0.6, missed=0.25),
]
NOISE = 0.1


@dataclass(frozen=True)
class World:
    checked: int = 100
    records: int = 1_000  # Those that are coded.
    is_perfect: bool = False
    noise_errors: float = 0  # The chance that noise is taken for a record of the base.
    is_sample: bool = False  # Whether the coded records are a sample of very many.


class Trial(NamedTuple):
    theme: Theme
    labelled_error: float
    error: float
    moved: float
    is_covered: bool
    width: float
    error_alone: float  # Of the checked rows alone.
    width_alone: float


def record_of(world: World, theme: Theme, draw: random.Random) -> tuple[int, int]:
    """Draw the kind that the model gives a record, and its true kind."""
    if draw.random() < NOISE:
        return (REST if draw.random() < world.noise_errors else OUTSIDE), OUTSIDE
    return kinds_of(world, theme, draw)


def kinds_of(world: World, theme: Theme, draw: random.Random) -> tuple[int, int]:
    """As `record_of`, for a record that is no noise."""
    truth = COUNTED if draw.random() < theme.share else REST
    if world.is_perfect:
        return truth, truth
    if truth == COUNTED:
        return (REST if draw.random() < theme.missed else COUNTED), truth
    return (COUNTED if draw.random() < theme.extra else REST), truth


def share_of(kinds: list[int]) -> float:
    return kinds.count(COUNTED) / (len(kinds) - kinds.count(OUTSIDE))


def trial(world: World, theme: Theme, draw: random.Random) -> Trial:
    records = [record_of(world, theme, draw) for _ in range(world.records)]
    confusion = Confusion()
    for by_model, truth in records[: world.checked]:
        confusion.known[truth] += 1
        confusion.tested[by_model][truth] += 1
    for by_model, _truth in records[world.checked :]:
        confusion.unchecked[by_model] += 1
    estimate = true_share(confusion)
    true = share_of([truth for _by_model, truth in records])
    labelled = share_of([by_model for by_model, _truth in records])
    if world.is_sample:
        true = theme.share
        people = sum(by_model != OUTSIDE for by_model, _truth in records)
        found = Correction(world.checked, estimate, estimate)
        estimate = found.with_sampling(people, None, None).of_records
    assert estimate
    in_base = world.checked - confusion.known[OUTSIDE]
    low_alone, high_alone = wilson(confusion.known[COUNTED], in_base)
    return Trial(
        theme,
        labelled_error=abs(labelled - true),
        error=abs(estimate.share - true),
        moved=abs(estimate.share - labelled),
        is_covered=estimate.low <= true <= estimate.high,
        width=estimate.high - estimate.low,
        error_alone=abs(confusion.known[COUNTED] / in_base - true),
        width_alone=high_alone - low_alone,
    )


def simulate(world: World, seeds: int) -> dict[str, float]:
    draw = random.Random(1)
    return figures_of([trial(world, theme, draw) for _ in range(seeds) for theme in THEMES])


def figures_of(trials: list[Any]) -> dict[str, float]:
    """Give the mean of each figure over all themes and seeds, and the worst theme's coverage."""
    names = trials[0]._fields[1:]
    figures = {name: mean(getattr(each, name) for each in trials) for name in names}
    by_theme = defaultdict(list)
    for each in trials:
        by_theme[each.theme].append(each.is_covered)
    figures["least_covered"] = min(map(mean, by_theme.values()))
    return figures


def line_of(name: str, figures: dict[str, float]) -> str:
    return f"{name}: " + ", ".join(f"{key} {100 * each:.1f}" for key, each in figures.items())


WORLDS = {
    "100 checked": World(),
    "100, a perfect labeller": World(is_perfect=True),
    "100, of a sample of 400": World(records=400, is_sample=True),
    "100, a third of the noise missed": World(noise_errors=1 / 3),
    "50 checked": World(checked=50),
    "20 checked": World(checked=20),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    seeds = parser.parse_args().seeds
    for name, world in WORLDS.items():
        print(line_of(name, simulate(world, seeds)))


if __name__ == "__main__":
    main()
