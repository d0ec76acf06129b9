"""The one error family. Each front door renders it in its own way."""


class VocError(Exception):
    """A refusal. `key` names its message, and the key's last part is the public `error.code`."""

    def __init__(self, key: str, /, **details: object) -> None:
        super().__init__(key, details)
        self.key = key
        self.details = details

    @property
    def code(self) -> str:
        return self.key.partition(".")[2]

    def message(self, language: str) -> str:
        from voc_hooks.messages import say  # Most hooks say nothing, and do not load it.

        return say(language, self.key, **self.details)
