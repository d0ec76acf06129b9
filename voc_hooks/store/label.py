"""The one form of a label. Whatever a model or a person writes is parsed into it."""

from __future__ import annotations

from typing import NamedTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class About(NamedTuple):
    """What a label is about. A record has one label in force for each."""

    theme: str
    subject: str = ""


class Label(NamedTuple):
    """What one maker says of one record: it speaks of this theme, with this stance.

    A new field has to be carried along these steps.

    1. Add it here. Rows are read by position, so add it to the queries in store/labels.py in the
       same order.
    2. Add it to the table `labels` in store/schemas/task.sql, as store/migrations says.
    3. Write and read it in task/exports/findings.py, and describe it in docs/formats.md.
    4. Parse it where labels are made: `unit_labels`, `extract_labels`, `review_import` and
       `corrections` in analysis/coding, and operations/labelling.py.
    5. Say in analysis/coding/in_force.py, and in tests/analysis/reference.py, what becomes of two
       labels that differ only in it.
    6. To count by it, add it to `label_sets` in store/schemas/material.sql, to
       store/records/label_sets.py, and to `_LabelSets.number` in analysis/counting.py, which
       keeps only the fields that are counted.
    """

    theme: str
    stance: str | None  # Noise is counted with none.
    by: str  # `MODEL` or `PERSON`. `by` is reserved in SQL, so the column is `maker`.
    subject: str = ""  # The brand, product or shop that it is about, if it names one.
    record: int = 0  # 0 in a set of labels that many records share, as counting keeps them.

    @property
    def about(self) -> About:
        return About(self.theme, self.subject)


def themes_in(labels: Iterable[Label]) -> list[str]:
    """The themes that a record counts in: each once, however many subjects it has."""
    return list(dict.fromkeys(label.theme for label in labels))


def sides_in(labels: Iterable[Label]) -> list[tuple[str, str | None]]:
    """Each theme of a record with each stance that it holds of some subject, once."""
    return list(dict.fromkeys((label.theme, label.stance) for label in labels))
