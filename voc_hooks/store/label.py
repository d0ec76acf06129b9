"""The one form of a label. Whatever a model or a person writes is parsed into it."""

from typing import NamedTuple


class Label(NamedTuple):
    """What one maker says of one record: it speaks of this theme, with this stance.

    To add a field, add it here, to the table `labels` with its queries in store/labels.py, and
    to a save's entry in task/exports/findings.py.
    """

    theme: str
    stance: str | None  # Noise is counted with none.
    by: str  # `MODEL` or `PERSON`.
    subject: str = ""  # The brand or product that it is about. Nothing gives one yet.
    record: int = 0  # 0 in a set of labels that many records share, as counting keeps them.
