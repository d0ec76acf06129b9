"""What a client must not find in a report: a way to reach a person, or to act as one."""

import re
from collections.abc import Collection

from voc_hooks.material.masking import MASK, masked
from voc_hooks.material.nameless import nameless
from voc_hooks.store.records import Value

_LONG_ID = re.compile(r"(?<![0-9a-z])[0-9a-f]{24}(?![0-9a-z])", re.IGNORECASE)
# Every long id holds this, which is far quicker to look for.
_MAY_HOLD_LONG_ID = re.compile(r"[0-9a-fA-F][0-9a-fA-F]{23}")


class Mask:
    """Users and notes have ids of one form, so any id that is no unit's is taken for a user's."""

    def __init__(self, unit_ids: Collection[str]) -> None:
        self._unit_ids = {unit_id.lower() for unit_id in unit_ids}

    def text(self, text: str) -> str:
        text = masked(nameless(text))
        if not _MAY_HOLD_LONG_ID.search(text):
            return text
        return _LONG_ID.sub(self._id_or_mask, text)

    def path(self, path: str) -> str:
        return "/".join(self._part_of_path(name) for name in path.split("/"))

    def _part_of_path(self, name: str) -> str:
        """Exporters name a folder `<nickname>_<user id>`, so such a name is masked whole."""
        if any(self._is_a_users(found) for found in _LONG_ID.findall(name)):
            return MASK
        return masked(name)

    def _id_or_mask(self, found: re.Match[str]) -> str:
        return MASK if self._is_a_users(found[0]) else found[0]

    def _is_a_users(self, long_id: str) -> bool:
        return long_id.lower() not in self._unit_ids


def masked_value(value: Value) -> Value:
    """Give a column's value as a model may see it.

    A text was masked when it was stored. A number was not, and may be a phone's.
    """
    if value is None or isinstance(value, str):
        return value
    shown = masked(str(value))
    return value if shown == str(value) else shown
