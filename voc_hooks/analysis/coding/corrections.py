"""A person's labels. They are kept apart from the model's, and win over them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.labels import save_at_home
from voc_hooks.analysis.counting import settled
from voc_hooks.store.label import Label
from voc_hooks.store.task_rows import NOISE, OTHER, PERSON, RESERVED
from voc_hooks.task.active import ActiveTask

Stances = dict[str, str]  # Of one record, by theme.

TAKEN_AWAY = ""  # In place of a stance.


@dataclass
class Correction:
    given: Stances = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)


def stances_in_force(task: ActiveTask, records: Iterable[int]) -> dict[int, Stances]:
    labels: dict[int, list[Label]] = defaultdict(list)
    for record, theme, stance, by in task.labels.in_force(records):
        labels[record].append(Label(theme, stance, by))
    return {record: stances_of(own) for record, own in labels.items()}


def stances_of(labels: Iterable[Label]) -> Stances:
    return {label.theme: label.stance or "neutral" for label in settled(list(labels))}


def correct(task: ActiveTask, corrections: dict[int, Correction]) -> tuple[list[int], set[int]]:
    """Returns the saves, and the records whose labels are others now."""
    themes, before = Themes(task), stances_in_force(task, corrections)
    own, new = task.labels.labels_by(PERSON, corrections), {}
    for record, correction in corrections.items():
        earlier = own.get(record, frozenset())
        decided = _decided(correction, before.get(record, {}))
        gives_any = any(stance for stance in decided.values())
        kept = {
            (theme, stance)
            for theme, stance in earlier
            if (name := themes.current_name(theme)) not in decided
            and not (gives_any and name in RESERVED)
        }
        if (labels := frozenset(kept | set(decided.items()))) != earlier:
            new[record] = labels
    saves = save_at_home(task, PERSON, new)
    after = stances_in_force(task, new)
    if changed := {record for record in new if after.get(record) != before.get(record)}:
        task.row.is_concluded = False
    return saves, changed


def _decided(correction: Correction, now: Stances) -> Stances:
    """`noise` and `other` say that the record has no theme. One that loses its last theme is `other`."""
    real = {theme: stance for theme, stance in correction.given.items() if theme not in RESERVED}
    given = real or correction.given
    removed = correction.removed | (now.keys() if given and not real else set())
    decided = dict.fromkeys(removed, TAKEN_AWAY) | given
    if not given and not now.keys() - removed:
        decided[NOISE if OTHER in removed else OTHER] = "neutral"
    return decided
