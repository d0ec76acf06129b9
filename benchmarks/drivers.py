"""Check the intervals of drivers by simulation, through the code that `context drivers` runs.

    .venv/bin/python benchmarks/drivers.py [--studies 400]

Each study draws reviews of four products from a world whose true effects are known. The worst
product draws the most complaints, a third of the people write several reviews and have habits of
their own, and the outcome is bounded and heaped at the top. Box has no effect, and only travels
with Battery. Smell is rare. The truth is found without the
product's code: least squares on two million reviews.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from voc_hooks.analysis.drivers.estimating import estimate
from voc_hooks.analysis.drivers.observations import gather
from voc_hooks.store.label import Label
from voc_hooks.store.records import FIRST_IN_BASE
from voc_hooks.store.records.responses import Responses

THEMES = ("Battery", "Box", "Price", "Screen", "Smell")
PULLS = np.array([-1.3, 0, -0.5, 0.6, -1.0])  # On a hidden satisfaction, whose noise is about 1.
BASELINES = np.array([0.5, 0.1, -0.1, -0.6])
# A review gets a point for each of these that its satisfaction passes.
STEPS = {
    "1-5": [-1.9, -1.5, -1.0, -0.3],
    "0-10": [-2.6, -2.3, -2.0, -1.7, -1.4, -1.0, -0.7, -0.3, 0.2, 0.7],
    "yes/no": [-1.2],
}
SIZES = (100, 300, 3_000)


class Reviews(NamedTuple):
    person: np.ndarray
    product: np.ndarray
    themes: np.ndarray
    outcome: np.ndarray


class Result(NamedTuple):
    coverage: float  # Of all the intervals.
    worst_coverage: float  # Of the theme that is covered least, among those given 100 times.
    traveller_effect: float  # Box's mean effect.
    traveller_gap: float  # The plain difference between reviews with Box and without.
    traveller_marked: float  # How often Box's interval leaves out 0.


def draw(random: np.random.Generator, size: int, scale: str) -> Reviews:
    reviews_each = random.choice([1, 2, 5], size, p=[0.67, 0.22, 0.11])
    person = np.repeat(np.arange(size), reviews_each)[:size]
    product = random.integers(4, size=size)
    minds_price = random.random(size)[person] < 0.3
    battery = random.random(size) < 0.12 + 0.08 * product
    box = random.random(size) < np.where(battery, 0.65, 0.08)
    price = random.random(size) < np.where(minds_price, 0.7, 0.05)
    screen = random.random(size) < 0.3
    smell = random.random(size) < 0.04
    themes = np.column_stack([battery, box, price, screen, smell])
    noise = 0.6 * random.normal(size=size)[person] + 0.8 * random.normal(size=size)
    satisfaction = BASELINES[product] + themes @ PULLS + noise
    outcome = np.searchsorted(STEPS[scale], satisfaction) + (scale == "1-5")
    return Reviews(person, product, themes, outcome)


def true_effects(scale: str, size: int) -> dict[str, float]:
    world = draw(np.random.default_rng(0), size, scale)
    columns = np.column_stack([world.themes, np.eye(4)[world.product]])
    effects = np.linalg.solve(columns.T @ columns, columns.T @ world.outcome)
    return dict(zip(THEMES, effects, strict=False))


def labels_of(number: int) -> tuple[Label, ...]:
    """A set's number has a bit for each theme."""
    bits = number - FIRST_IN_BASE
    themes = [theme for place, theme in enumerate(THEMES) if bits >> place & 1]
    return tuple(Label(theme, "negative", "model") for theme in themes)


def as_responses(reviews: Reviews) -> list[Responses]:
    sets = FIRST_IN_BASE + reviews.themes @ 2 ** np.arange(len(THEMES))
    columns = (reviews.person, sets, reviews.outcome, reviews.product)
    return [
        Responses(1, person, str(number), outcome, "reviews.csv", "", f"[{product}]")
        for person, number, outcome, product in np.column_stack(columns).tolist()
    ]


def simulate(scale: str, size: int, studies: int, truth: dict[str, float]) -> Result:
    random = np.random.default_rng(size)
    given: Counter[str] = Counter()
    covered: Counter[str] = Counter()
    travellers = []
    gaps = []
    for _ in range(studies):
        reviews = draw(random, size, scale)
        for driver in estimate(gather(as_responses(reviews)), labels_of).drivers:
            theme = driver.terms[0].theme
            given[theme] += 1
            covered[theme] += bool(driver.low <= truth[theme] <= driver.high)
            if theme == "Box":
                has_box = reviews.themes[:, THEMES.index("Box")]
                travellers.append(driver)
                gaps.append(reviews.outcome[has_box].mean() - reviews.outcome[~has_box].mean())
    often = [theme for theme in given if given[theme] >= min(100, studies / 2)]
    return Result(
        coverage=covered.total() / given.total(),
        worst_coverage=min(covered[theme] / given[theme] for theme in often),
        traveller_effect=float(np.mean([driver.effect for driver in travellers])),
        traveller_gap=float(np.mean(gaps)),
        traveller_marked=float(np.mean([driver.is_clear for driver in travellers])),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=400)
    studies = parser.parse_args().studies
    print("| Outcome | Reviews | Covered | Worst theme | Box: gap | Box: effect | Box: marked |")
    print("|---|---|---|---|---|---|---|")
    for scale in STEPS:
        truth = true_effects(scale, 2_000_000)
        for size in SIZES:
            result = simulate(scale, size, studies, truth)
            print(
                f"| {scale} | {size:,} | {result.coverage:.1%} | {result.worst_coverage:.1%} "
                f"| {result.traveller_gap:+.2f} | {result.traveller_effect:+.3f} "
                f"| {result.traveller_marked:.1%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
