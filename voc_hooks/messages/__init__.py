"""Everything that users and the model read, in Chinese and English.

A key is `topic.name`. Each topic is a module of its own, so a hook loads only the topic that
it speaks about.
"""

import os

LANGUAGES = ("zh", "en")


class _Count(int):
    """In a message, `{count:# record is|# records are}` takes the form that fits the number."""

    def __format__(self, spec: str) -> str:
        if "|" not in spec:
            return super().__format__(spec)
        one, many = spec.split("|")
        return (one if self == 1 else many).replace("#", f"{self:,}")


def say(language: str, key: str, /, **values: object) -> str:
    topic, name = key.split(".")
    catalogue: dict[str, str] = __import__(f"{__name__}.{language}.{topic}", fromlist=["TEXT"]).TEXT
    counts = {field: _Count(value) for field, value in values.items() if type(value) is int}
    return catalogue[name].format(**values | counts)


def language_of(text: str) -> str:
    return "zh" if any("\u4e00" <= character <= "\u9fff" for character in text) else "en"


def default_language() -> str:
    """The language to use where no task decides it: `VOC_LANG`, else the locale's."""
    if (chosen := os.environ.get("VOC_LANG", "").lower()[:2]) in LANGUAGES:
        return chosen
    name = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG")
    if not name and os.name == "nt":
        import locale

        name = locale.setlocale(locale.LC_CTYPE)
    return "zh" if (name or "").lower().startswith(("zh", "chinese")) else "en"
