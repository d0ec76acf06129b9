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

        details = {name: _worded(value, language) for name, value in self.details.items()}
        return say(language, self.key, **details)


def _worded(detail: object, language: str) -> object:
    """A detail that is itself a refusal, or a list of them, is put in the same language."""
    if isinstance(detail, VocError):
        return detail.message(language)
    if isinstance(detail, list) and detail and isinstance(detail[0], VocError):
        from voc_hooks.wording import listing

        return listing([each.message(language) for each in detail])
    return detail
