"""Name the speakers of a Slack export from its users.json, since a message may give only an id.

The names are stored nowhere. They let a user say who is a host, and are masked in the messages.
"""

import json
import posixpath
from dataclasses import replace

from voc_hooks.material.readers.conversations.slack import names_of_members
from voc_hooks.material.readers.parts import Conversation

_LISTS = ("users.json", "org_users.json")


class SlackMembers:
    def __init__(self) -> None:
        self._disks: dict[str, str] = {}
        self._names: dict[str, dict[str, str]] = {}

    def notice(self, path: str, disk: str) -> None:
        """Remember where a file of the material lies, if it is named like a list of members."""
        folder, name = posixpath.split(path)
        if name in _LISTS:
            self._disks[folder] = disk

    def name_speakers(self, path: str, conversation: Conversation) -> None:
        """Name those who have only an id. `path` is that of a day, in its channel's folder."""
        names = self._names_in(posixpath.dirname(posixpath.dirname(path)))
        for index, turn in enumerate(conversation.turns):
            if names.get(turn.account):
                conversation.turns[index] = replace(turn, speaker=names[turn.account])

    def _names_in(self, folder: str) -> dict[str, str]:
        if folder in self._disks and folder not in self._names:
            try:
                with open(self._disks[folder], "rb") as file:
                    self._names[folder] = names_of_members(json.load(file))
            except (OSError, ValueError):
                # The file is reported when its own turn comes.
                self._names[folder] = {}
        return self._names.get(folder, {})
