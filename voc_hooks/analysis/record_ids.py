"""Write a record's id for people and models, and read it back."""

import re

from voc_hooks.errors import VocError
from voc_hooks.wording import clip


def record_id(text: str) -> int:
    """Read a record's id, as `shown_id` writes it."""
    text = text.strip().lower()
    if not re.fullmatch(r"[0-9a-f]{15}", text):
        raise VocError("query.bad_id", value=clip(text, 40))
    return int(text, 16)


def shown_id(record: int | None) -> str | None:
    """Write a record's id for people and models. One that has no id yet shows none."""
    if not record:
        return None
    return f"{record:015x}"
