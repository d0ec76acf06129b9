"""Print the token estimator's error on the test split of a truth set, and what a call costs.

python benchmarks/token_accuracy.py TRUTH.jsonl
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import timeit
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from voc_hooks.budget.estimate import FAMILIES, UNKNOWN, text_tokens  # noqa: E402

Row = dict[str, Any]

TARGETS = {
    "Chinese": (3, 8),
    "overall": (5, 15),
}  # The median and the 95th percentile, in per cent.
MARGIN = 15
COLD_START = """
import time, voc_hooks.budget
text = "外卖送得很快，but the soup was cold. " * 1000
start = time.perf_counter()
from voc_hooks.budget.estimate import text_tokens
loaded = time.perf_counter()
text_tokens(text, "unknown")
print(loaded - start, time.perf_counter() - loaded)
"""


def read_groups(path: Path) -> dict[str, list[Row]]:
    """The test split: its Chinese texts (prose, reviews, Markdown, CSV and JSON), all of it, and
    each class.
    """
    with path.open(encoding="utf-8") as file:
        rows = [row for row in map(json.loads, file) if row["split"] == "test"]
    classes = {
        name: [row for row in rows if row["class"] == name]
        for name in sorted({row["class"] for row in rows})
    }
    return {
        "Chinese": [row for row in rows if "zh" in row["class"].split("_")],
        "overall": rows,
        **classes,
    }


def errors(rows: list[Row], family: str) -> list[float]:
    """In per cent; negative where the estimate is too low."""
    return [100 * (text_tokens(row["text"], family) / row["tokens"][family] - 1) for row in rows]


def median_and_p95(rows: list[Row], family: str) -> tuple[float, float]:
    sizes = [abs(error) for error in errors(rows, family)]
    p95 = statistics.quantiles(sizes, n=20, method="inclusive")[-1] if len(sizes) > 1 else sizes[0]
    return statistics.median(sizes), p95


def print_errors(groups: dict[str, list[Row]]) -> None:
    print("| Median / p95 error, % | Texts | Target |", " | ".join(FAMILIES), "|")
    print("|---" * (3 + len(FAMILIES)) + "|")
    for name, rows in groups.items():
        target = "{} / {}".format(*TARGETS[name]) if name in TARGETS else ""
        cells = ["{:.1f} / {:.1f}".format(*median_and_p95(rows, family)) for family in FAMILIES]
        print(f"| {name} | {len(rows)} | {target} |", " | ".join(cells), "|")
    rows = groups["overall"]
    short = [
        sum((100 + error) * (100 + MARGIN) < 100**2 for error in errors(rows, family))
        for family in FAMILIES
    ]
    print(
        f"| texts still too low with a {MARGIN}% margin | {len(rows)} | |",
        " | ".join(map(str, short)),
        "|",
    )


def print_costs() -> None:
    with (
        tempfile.TemporaryDirectory() as cache
    ):  # The first run leaves bytecode, as a hook's first run does.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        command = [sys.executable, "-c", COLD_START]
        runs = [
            subprocess.check_output(command, cwd=ROOT, env=environment).split() for _ in range(21)
        ]
    load, call = (statistics.median(float(run[column]) for run in runs) * 1000 for column in (0, 1))
    print(
        f"\nFresh process: {load:.2f} ms to import, {call:.2f} ms for a first call on a long text."
    )
    for name, unit in (
        ("English", "The soup was cold. "),
        ("Chinese", "外卖送得很快，但是汤已经凉了。"),
    ):
        for length in (200, 4000, 10_000_000):
            text = unit * (length // len(unit))
            seconds = min(timeit.repeat(partial(text_tokens, text, UNKNOWN), number=1, repeat=50))
            print(f"{name}, {length:,} characters: {seconds * 1000:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the token estimator.")
    parser.add_argument("truth", type=Path)
    truth = parser.parse_args().truth
    if not truth.is_file():
        parser.error(f"no truth set at {truth}")
    print_errors(read_groups(truth))
    print_costs()


if __name__ == "__main__":
    main()
