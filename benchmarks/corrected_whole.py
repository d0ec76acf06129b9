"""The simulation of `corrected_shares.py`, the whole way through the product's own commands.

.venv/bin/python benchmarks/corrected_whole.py [--seeds 100] [--perfect]

One task is prepared. Each seed starts from a copy of it, draws new true themes, saves a model's
labels of them, fills a blind review from the truth, imports it, and reads what `query` estimates.
"""

import argparse
import random
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.corrected_shares import NOISE, THEMES, Trial, World, figures_of, kinds_of, line_of
from tests.analysis.coding import query, save, set_codebook, texts_of
from tests.analysis.test_review import CHECKED, TEXT, THEME, Book
from tests.desk import Desk
from voc_hooks.analysis.figures.intervals import wilson
from voc_hooks.analysis.figures.posterior import COUNTED

CODES = "ABCDEFGHIJKL"
NAMES = [f"Theme {code}" for code in CODES]

Coding = dict[str, list[str] | None]  # The themes of each text, or None for noise.


def whole_trials(world: World, seeds: int) -> list[Trial]:
    draw = random.Random(1)
    texts = [f"This is what customer {number} has to say" for number in range(world.records)]
    rows = [(f"user{number}", text) for number, text in enumerate(texts)]
    trials = []
    for desk in fresh_copies(lambda desk: prepare(desk, rows), seeds):
        trials += one_study(desk, world, texts, draw)
    return trials


def fresh_copies(set_up: Callable[[Desk], None], copies: int) -> Iterator[Desk]:
    """Set a project up once, and give it so many times as it then was."""
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        root = Path(folder, "work")
        root.mkdir()
        desk = Desk(root, patch)
        desk.set(CLAUDE_CONFIG_DIR=root / "config")
        patch.delenv("CLAUDE_CODE_SESSION_ID", raising=False)
        patch.delenv("CLAUDE_PROJECT_DIR", raising=False)
        set_up(desk)
        prepared = shutil.copytree(root, Path(folder, "prepared"))
        for _ in range(copies):
            yield desk
            patch.chdir(folder)
            shutil.rmtree(root)
            shutil.copytree(prepared, root)
            patch.chdir(desk.project)


def prepare(desk: Desk, rows: list[tuple[str, str]], *flags: object) -> None:
    """Make a task of rows that each have a writer and a text, and give it the twelve themes."""
    desk.table("data/comments.csv", ("user_id", "content"), *rows)
    desk.prepare(*flags)
    lines = [f"{code}|{name}|All about {name}" for code, name in zip(CODES, NAMES, strict=True)]
    set_codebook(desk, "\n".join(lines))


def one_study(desk: Desk, world: World, texts: list[str], draw: random.Random) -> list[Trial]:
    by_model: Coding = dict.fromkeys(texts)
    truth: Coding = dict.fromkeys(texts)
    for text in texts:
        if draw.random() >= NOISE:
            kinds = dict(zip(NAMES, [kinds_of(world, each, draw) for each in THEMES], strict=True))
            by_model[text] = [name for name in NAMES if kinds[name][0] == COUNTED]
            truth[text] = [name for name in NAMES if kinds[name][1] == COUNTED]
    save_labels(desk, by_model)
    checked = review(desk, truth, world.checked)
    groups = query(desk, "--by", "theme")["groups"]
    estimates = {each["value"]: each.get("estimate") for each in groups}
    trials = []
    for name, theme in zip(NAMES, THEMES, strict=True):
        estimate = estimates.get(name) or query(desk, "--theme", name)["estimate"]
        # A query rounds to four places.
        true = round(share_in(truth, name), 4)
        labelled = share_in(by_model, name)
        alone = share_in(checked, name)
        in_base = sum(themes is not None for themes in checked.values())
        low_alone, high_alone = wilson(alone * in_base, in_base)
        trial = Trial(
            theme,
            labelled_error=abs(labelled - true),
            error=abs(estimate["share"] - true),
            moved=abs(estimate["share"] - labelled),
            is_covered=estimate["low"] <= true <= estimate["high"],
            width=estimate["high"] - estimate["low"],
            error_alone=abs(alone - true),
            width_alone=high_alone - low_alone,
        )
        trials.append(trial)
    return trials


def save_labels(desk: Desk, by_model: Coding) -> None:
    while unit := desk.ok("context", "next")["unitId"]:
        lines = []
        for ref, text in texts_of(desk, unit).items():
            themes = by_model[text]
            if themes is None:
                lines.append(f"{ref} noise")
            else:
                lines += [f"{ref} {CODES[NAMES.index(name)]}-" for name in themes]
        reply = save(desk, unit, "\n".join([*lines, "rest other"]), summary="People talk.")
        assert "error" not in reply, reply


def review(desk: Desk, truth: Coding, size: int) -> Coding:
    """Draw a blind review, fill it from the truth and import it. Returns the checked rows."""
    book = Book(desk, None, "--blind", "--size", size)
    checked = {}
    for row in book.rows():
        themes = truth[row[TEXT].value]
        checked[row[TEXT].value] = themes
        row[CHECKED].value = "yes"
        if themes is None:
            row[THEME].value = "noise"
            continue
        for place, name in enumerate(themes or ["other"]):
            row[THEME + 2 * place].value = name
            row[THEME + 2 * place + 1].value = "negative"
    assert book.send()["problems"] == 0
    return checked


def share_in(coding: Coding, name: str) -> float:
    base = [themes for themes in coding.values() if themes is not None]
    return sum(name in themes for themes in base) / len(base)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--perfect", action="store_true", help="The model makes no errors.")
    arguments = parser.parse_args()
    trials = whole_trials(World(is_perfect=arguments.perfect), arguments.seeds)
    print(line_of("100 checked", figures_of(trials)))


if __name__ == "__main__":
    main()
