"""What a client must not find in a report: a way to reach a person, or to act as one."""

import re
from collections.abc import Collection

from voc_hooks.material.masking import MASK, masked
from voc_hooks.material.nameless import nameless

_LONG_ID = re.compile(r"(?<![0-9a-z])[0-9a-f]{24}(?![0-9a-z])", re.IGNORECASE)


class Mask:
    """Users and notes have ids of one form, so any that is no unit's is taken for a user's."""

    def __init__(self, unit_ids: Collection[str]) -> None:
        self._unit_ids = {unit_id.lower() for unit_id in unit_ids}

    def text(self, text: str) -> str:
        text = masked(nameless(text))
        return _LONG_ID.sub(
            lambda match: match[0] if match[0].lower() in self._unit_ids else MASK, text
        )

    def path(self, path: str) -> str:
        """Exporters name a folder `<nickname>_<user id>`, so such a name goes whole."""
        return "/".join(
            MASK if self._names_a_user(name) else masked(name) for name in path.split("/")
        )

    def _names_a_user(self, name: str) -> bool:
        return any(found.lower() not in self._unit_ids for found in _LONG_ID.findall(name))
