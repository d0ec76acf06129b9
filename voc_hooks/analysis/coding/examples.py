"""Passages of checked records that mark a theme's border, and how workers are shown them."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from voc_hooks.budget.fitting import lines_within
from voc_hooks.store.task_rows import Theme
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json

_EACH_SIDE = 3  # A theme keeps so many examples that count, and as many that do not.
_MOST_TOKENS = 1_500  # Every worker pays for them, however much room the codebook leaves.


class ThemeExample(NamedTuple):
    record: int
    text: str  # It is masked.
    counts: bool


def examples_of(theme: Theme) -> list[ThemeExample]:
    """The examples that were stored under this theme's own name."""
    entries = json.loads(theme.examples)
    return [ThemeExample(int(entry["id"], 16), entry["text"], entry["counts"]) for entry in entries]


def as_stored(examples: Iterable[ThemeExample]) -> str:
    """The first few examples of each side, one to a record, as `Theme.examples` holds them."""
    kept: list[ThemeExample] = []
    for example in examples:
        is_known = any(each.record == example.record or each.text == example.text for each in kept)
        on_its_side = sum(each.counts == example.counts for each in kept)
        if not is_known and on_its_side < _EACH_SIDE:
            kept.append(example)
    return to_json(
        [{"id": f"{each.record:015x}", "text": each.text, "counts": each.counts} for each in kept]
    )


def example_lines(
    task: ActiveTask, examples: dict[str, list[ThemeExample]], tokens: int
) -> dict[str, list[str]]:
    """The lines under each theme. Where room is short, each has its first before any its second."""
    in_turn = [(name, each) for name, own in examples.items() for each in own]
    in_turn.sort(key=lambda pair: examples[pair[0]].index(pair[1]))
    quoted = (f"“{example.text}”" for _, example in in_turn)
    tokens = min(tokens, _MOST_TOKENS)
    fitting = lines_within((task.say("lessons.does_not_count", texts=q) for q in quoted), tokens)
    shown = in_turn[: len(list(fitting))]
    lines: dict[str, list[str]] = {name: [] for name in examples}
    for name in examples:
        for counts, message in ((True, "lessons.counts"), (False, "lessons.does_not_count")):
            texts = [
                f"“{each.text}”" for theme, each in shown if theme == name and each.counts == counts
            ]
            if texts:
                lines[name].append(task.say(message, texts=" ".join(texts)))
    return lines
